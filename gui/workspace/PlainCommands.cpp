#include "gui/workspace/PlainCommands.h"

#include "gui/theme/Global.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"
#include "ssh/transport/LoginLine.h"

namespace gui {
namespace {

struct Login {
    QStringList options;
    QString account;
};

/// ssh and scp differ in their letter for the port.
Login loginTo(const ssh::Destination &destination, const QString &portOption)
{
    ssh::LoginLine line = ssh::parseLoginLine(destination.host).value_or(ssh::LoginLine());
    Login login;
    for (const auto &[option, value] : {std::pair(u"-F"_s, destination.configFile),
                                        {u"-i"_s, destination.keyFile},
                                        {u"-J"_s, destination.jumpHosts},
                                        {portOption, line.port}}) {
        if (!value.isEmpty())
            login.options << option << value;
    }
    line.port.clear();
    login.account = line.address();
    return login;
}

} // namespace

PlainCommands::PlainCommands(slurm::ClusterSession &session)
    : QObject(&session)
    , m_session(session)
{
    connect(&session.connection(), &ssh::Connection::opened, this, [this] { ssh(); });
}

PlainCommands &PlainCommands::of(slurm::ClusterSession &session)
{
    return session.attached<PlainCommands>();
}

void PlainCommands::onCluster(const QStringList &words, const QString &folder)
{
    QStringList abbreviated;
    for (const QString &word : words)
        abbreviated << (word == m_session.home() ? u"~/"_s : slurm::abbreviatedPath(word, m_session.home()));
    QString line = slurm::joinArguments(abbreviated);
    if (!folder.isEmpty() && folder != m_session.home())
        line.prepend(
            u"cd %1 && "_s.arg(slurm::quoteForShell(slurm::abbreviatedPath(folder, m_session.home()))));
    emit used(tr("cluster$ %1").arg(line));
}

void PlainCommands::onLaptop(const QStringList &words)
{
    emit used(tr("laptop$ %1").arg(slurm::joinArguments(words)));
}

void PlainCommands::ssh(const QStringList &options)
{
    const Login login = loginTo(m_session.connection().destination(), u"-p"_s);
    onLaptop(QStringList(u"ssh"_s) << options << login.options << login.account);
}

QString PlainCommands::remote(const QString &path) const
{
    return loginTo(m_session.connection().destination(), {}).account + u':' + path;
}

void PlainCommands::upload(const QStringList &localPaths, const QString &folder)
{
    onLaptop(QStringList{u"scp"_s, u"-r"_s} << loginTo(m_session.connection().destination(), u"-P"_s).options
                                            << localPaths << remote(folder));
}

void PlainCommands::download(const QString &folder, const QStringList &names, const QString &localFolder)
{
    QStringList words{u"scp"_s, u"-r"_s};
    words << loginTo(m_session.connection().destination(), u"-P"_s).options;
    for (const QString &name : names)
        words << remote(slurm::joinedPath(folder, name));
    onLaptop(words << localFolder);
}

} // namespace gui
