#pragma once

#include <QObject>

namespace slurm {
class ClusterSession;
}

namespace gui {

/// What a person would have typed for the things that the user does on one cluster. It is only ever shown.
class PlainCommands : public QObject
{
    Q_OBJECT

public:
    explicit PlainCommands(slurm::ClusterSession &session);
    static PlainCommands &of(slurm::ClusterSession &session);

    /// With a `folder`, a cd comes first.
    void onCluster(const QStringList &words, const QString &folder = {});
    /// With these options besides the cluster's own.
    void ssh(const QStringList &options = {});
    void upload(const QStringList &localPaths, const QString &folder);
    void download(const QString &folder, const QStringList &names, const QString &localFolder);

signals:
    /// With a prompt that says where it is typed.
    void used(const QString &line);

private:
    QString remote(const QString &path) const;
    void onLaptop(const QStringList &words);

    slurm::ClusterSession &m_session;
};

} // namespace gui
