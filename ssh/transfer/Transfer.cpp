#include "ssh/transfer/Transfer.h"

#include "ssh/CommandChannel.h"
#include "ssh/Connection.h"
#include "ssh/channel/Logging.h"
#include "ssh/transfer/ShellChannel.h"

namespace ssh {

Transfer::Transfer(Connection &connection, TransferPlan plan, Command command, Fallback fallback,
                   QObject *parent)
    : QObject(parent)
    , m_connection(&connection)
    , m_plan(std::move(plan))
    , m_command(std::move(command))
    , m_fallback(fallback)
{
    constexpr qint64 tinyBytes = 32'000;
    constexpr qsizetype tinyItems = 30;
    m_usesShell = m_plan.bytes <= tinyBytes && m_plan.items.size() <= tinyItems;
    openChannel();
}

void Transfer::openChannel()
{
    qCDebug(lcTransfer) << m_command.scriptName << "files:" << m_plan.files << "bytes:" << m_plan.bytes
                        << "through the shell:" << m_usesShell;
    if (m_usesShell)
        m_channel = new ShellChannel(*m_connection, m_command, this);
    else
        m_channel = new CommandChannel(*m_connection, m_command, {}, this);
    connect(m_channel, &Channel::opened, this, &Transfer::begin);
    connect(m_channel, &Channel::received, this, &Transfer::receive);
    connect(m_channel, &Channel::ended, this, &Transfer::takeEnd);
}

void Transfer::closeChannel()
{
    m_channel->disconnect(this);
    m_channel->deleteLater();
    m_channel = nullptr;
}

void Transfer::takeEnd(const Result<Reply> &reply)
{
    const bool wasRefused = !reply && reply.error().kind == Error::Kind::OneChannel;
    if (wasRefused && m_fallback == Fallback::UseShell && m_connection) {
        closeChannel();
        m_usesShell = true;
        openChannel();
    } else if (!reply) {
        finish(reply.error());
    } else if (reply->status != 0 || !isComplete()) {
        QString cause = reply->standardError.section(u'\n', -1);
        if (cause.isEmpty())
            cause = Tr::tr("The connection broke. Start it again, and only what is missing is copied.");
        finish(Error{Error::Kind::Command,
                     Tr::tr("The copy stopped in %1. %2").arg(m_plan.remoteFolder, cause).trimmed()});
    } else {
        finish({});
    }
}

void Transfer::sendPiece(const QByteArrayList &parts)
{
    if (m_usesShell) {
        m_channel->write(parts.join());
        return;
    }
    for (const QByteArray &part : parts)
        m_channel->write(part);
}

void Transfer::finishSending()
{
    m_channel->finishWriting();
}

void Transfer::addProgress(qint64 bytes)
{
    // A file may have grown since the plan was made.
    m_progress = std::min(m_progress + bytes, m_plan.bytes);
    emit progressed(m_progress);
}

void Transfer::finish(const std::optional<Error> &error)
{
    if (m_isOver)
        return;
    m_isOver = true;
    qCDebug(lcTransfer) << m_command.scriptName << "ended after" << m_progress
                        << "bytes; failed:" << error.has_value();
    closeChannel();
    // Later, so that the receiver may destroy this.
    QMetaObject::invokeMethod(this, [this, error] { emit finished(error); }, Qt::QueuedConnection);
}

tl::unexpected<Error> changedWhileRead(const QString &path)
{
    return failure(
        Error::Kind::File,
        Tr::tr("Cannot copy %1: it changed while it was read. Try again once nothing writes to it.")
            .arg(path));
}

} // namespace ssh
