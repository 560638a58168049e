#include "slurm/client/session/PracticeCluster.h"

#include "core/Storage.h"

#include "slurm/jobs/Job.h"
#include "slurm/text/Wording.h"

#include <QDir>

namespace slurm {
namespace {

QString describeStep(const QString &name)
{
    const QHash<QString, QString> activities{{u"authentication"_s, Tr::tr("Starting authentication")},
                                             {u"database"_s, Tr::tr("Starting the database")},
                                             {u"accounting"_s, Tr::tr("Setting up accounts")},
                                             {u"controller"_s, Tr::tr("Starting Slurm's controller")},
                                             {u"nodes"_s, Tr::tr("Starting the nodes")},
                                             {u"login"_s, Tr::tr("Starting the login node")}};
    return activities.value(name, name);
}

} // namespace

PracticeCluster::PracticeCluster(const Options &options, QObject *parent)
    : QObject(parent)
{
    QStringList arguments{u"--first-job-id"_s, QString::number(options.firstJobNumber)};
    if (options.samples)
        arguments << u"--samples"_s;
    if (options.exercises)
        arguments << u"--exercises"_s;
    if (!options.home.isEmpty())
        arguments << u"--home"_s << options.home;
    if (!options.layout.isEmpty())
        arguments << u"--layout"_s << options.layout;

    const QString program = core::installedFile(u"practice/start"_s);
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &PracticeCluster::readLines);
    connect(&m_process, &QProcess::finished, this, [this] {
        emit failed(m_error.isEmpty()
                        ? Tr::tr("The practice cluster has stopped. %1")
                              .arg(QString::fromUtf8(m_process.readAllStandardError().right(400)))
                              .trimmed()
                        : m_error);
    });
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this, program](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                emit failed(Tr::tr("The practice cluster runs on Linux only, and needs its files in %1.")
                                .arg(QFileInfo(program).path()));
        },
        Qt::QueuedConnection);
    const QStringList command = options.launcher + QStringList{program} + arguments;
    m_process.start(command.first(), command.sliced(1));
}

PracticeCluster::~PracticeCluster()
{
    m_process.disconnect(this);
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

bool PracticeCluster::canRunHere()
{
    return QFile::exists(core::installedFile(u"practice/start"_s))
        && (QFile::exists(u"/usr/bin/apt-get"_s) || QFile::exists(u"/usr/sbin/slurmctld"_s));
}

bool PracticeCluster::isSample(const Job &job)
{
    return job.name.startsWith(u"sample-") && job.submissionToken().isEmpty();
}

void PracticeCluster::stopAndDelete()
{
    disconnect();
    connect(&m_process, &QProcess::finished, this, &QObject::deleteLater);
    if (m_process.state() == QProcess::NotRunning)
        deleteLater();
    m_process.closeWriteChannel();
}

void PracticeCluster::readLines()
{
    while (m_process.canReadLine()) {
        const QString line = QString::fromUtf8(m_process.readLine()).trimmed();
        const QStringList words = line.split(u' ');
        if (words[0] == u"step")
            emit progressed(words.value(1).toInt(), words.value(2).toInt(), describeStep(words.value(3)));
        else if (words[0] == u"ready")
            emit ready({u"practice"_s, line.section(u' ', 1)});
        else if (words[0] == u"error")
            m_error = line.section(u' ', 1);
    }
}

} // namespace slurm
