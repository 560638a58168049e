#pragma once

#include "gui/files/TransferRow.h"

namespace gui {

/// The transfers of all clusters, a row each. It takes no room while there are none.
class TransferBar : public QWidget
{
    Q_OBJECT

public:
    /// With whether all was copied.
    using Done = std::function<void(bool)>;

    TransferBar();

    bool isBusy() const;
    void start(slurm::ClusterSession &session, const TransferRow::Order &order, QObject *context,
               const Done &done);
    void upload(slurm::ClusterSession &session, const QStringList &localPaths, const QString &remoteFolder,
                QObject *context, const Done &done);
    void download(slurm::ClusterSession &session, const QString &remoteFolder, const QStringList &names,
                  const QString &localFolder);
};

} // namespace gui
