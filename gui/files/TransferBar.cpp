#include "gui/files/TransferBar.h"

#include "gui/widgets/Parts.h"
#include "gui/workspace/PlainCommands.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"

#include <QDir>

namespace gui {

TransferBar::TransferBar()
{
    setLayout(column({}));
}

bool TransferBar::isBusy() const
{
    return !std::ranges::all_of(findChildren<TransferRow *>(), &TransferRow::hasEnded);
}

void TransferBar::start(slurm::ClusterSession &session, const TransferRow::Order &order, QObject *context,
                        const Done &done)
{
    for (TransferRow *old : findChildren<TransferRow *>()) {
        if (old->hasEnded())
            old->dismiss();
    }
    auto *transfer = new TransferRow(session, order);
    connect(transfer, &TransferRow::ended, context, done);
    layout()->addWidget(transfer);
}

void TransferBar::upload(slurm::ClusterSession &session, const QStringList &localPaths,
                         const QString &remoteFolder, QObject *context, const Done &done)
{
    PlainCommands::of(session).upload(localPaths, remoteFolder);
    const auto plan =
        std::bind_front(ssh::planUpload, std::ref(session.connection()), localPaths, remoteFolder);
    start(session, {TransferRow::Direction::Up, slurm::abbreviatedPath(remoteFolder, session.home()), plan},
          context, done);
}

void TransferBar::download(slurm::ClusterSession &session, const QString &remoteFolder,
                           const QStringList &names, const QString &localFolder)
{
    PlainCommands::of(session).download(remoteFolder, names, localFolder);
    const auto plan =
        std::bind_front(ssh::planDownload, std::ref(session.connection()), remoteFolder, names, localFolder);
    start(session, {TransferRow::Direction::Down, QDir::toNativeSeparators(localFolder), plan}, this,
          [](bool) {});
}

} // namespace gui
