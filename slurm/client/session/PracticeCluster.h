#pragma once

#include "ssh/transport/HostConfig.h"

#include <QProcess>

namespace slurm {

struct Job;

/// Runs resources/practice/start. The cluster ends when this object does, or the program, however
/// it dies: the script stops when its input closes.
class PracticeCluster : public QObject
{
    Q_OBJECT

public:
    struct Options {
        bool samples = false;
        QString home; ///< Kept between runs; empty for a temporary one.
        QString layout; ///< Empty for the usual one.
        qint64 firstJobNumber = 1;
        QStringList launcher; ///< A command that runs the script elsewhere, such as in another Debian.
        bool exercises = false; ///< Put them into the home folder, unless they are there.
    };

    explicit PracticeCluster(const Options &options, QObject *parent = nullptr);
    ~PracticeCluster() override;

    /// Whether this computer has its packages, or can install them.
    static bool canRunHere();
    /// Whether it is one of those that `Options::samples` submits.
    static bool isSample(const Job &job);

    /// Returns at once, and deletes this object when the cluster has gone.
    void stopAndDelete();

signals:
    void progressed(int done, int total, const QString &activity);
    void ready(const ssh::Destination &destination);
    /// It did not start, or has ended by itself.
    void failed(const QString &message);

private:
    void readLines();

    QProcess m_process;
    QString m_error;
};

} // namespace slurm
