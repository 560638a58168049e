#include "slurm/client/usage/DiskSurvey.h"

#include "slurm/client/remote/Remote.h"
#include "slurm/commands/Quota.h"
#include "ssh/Connection.h"

namespace slurm {
namespace {

/// Longer than the time limits in disk-room.sh together.
constexpr std::chrono::seconds diskDeadline(20);

/// It lives as long as its commands' context.
class DiskSurvey : public QObject
{
public:
    DiskSurvey(ssh::Connection &connection, QObject *context, std::function<void(const Summary &)> changed)
        : QObject(context)
        , m_connection(connection)
        , m_changed(std::move(changed))
    {
    }

    void measure(const QString &title, const QString &folder)
    {
        const qsizetype place = m_folders.size();
        m_folders << FolderRoom{title, failure(Error::Kind::Timeout, Tr::tr("No answer yet."))};
        run(remoteScript("disk-room"_L1, u"df"_s, {folder}), [this, place](const Result<QString> &output) {
            m_folders[place].room = output.and_then(parseDiskRoom);
        });
    }

    void findFolders(const QString &home)
    {
        const QString title = Tr::tr("Work and scratch folders");
        run(remoteScript("find-roomy-folders"_L1, title), [=, this](const Result<QString> &output) {
            if (!output)
                m_folders << FolderRoom{title, failure(output.error())};
            QStringList folders = output.value_or(QString()).split(QChar::Null, Qt::SkipEmptyParts);
            folders.removeDuplicates();
            for (const QString &folder : std::as_const(folders))
                measure(abbreviatedPath(folder, home), folder);
        });
    }

private:
    void run(ssh::Command command, const Callback<QString> &read)
    {
        command.deadline = diskDeadline;
        ++m_open;
        m_connection.run(command, this, [=, this](const Result<ssh::Reply> &reply) {
            if (!reply && reply.error().kind == Error::Kind::Timeout)
                read(failure(Error::Kind::Timeout, Tr::tr("The file system did not answer in time.")));
            else
                read(outputOf(command.title(), reply));
            --m_open;
            const Summary summary = describeDisks(m_folders);
            if (m_open == 0 || summary.status == Summary::Status::Known)
                m_changed(summary);
        });
    }

    ssh::Connection &m_connection;
    std::function<void(const Summary &)> m_changed;
    QList<FolderRoom> m_folders;
    int m_open = 0;
};

} // namespace

void surveyDisks(ssh::Connection &connection, const QString &home, QObject *context,
                 const std::function<void(const Summary &)> &changed)
{
    auto *survey = new DiskSurvey(connection, context, changed);
    survey->measure(Tr::tr("Home"), home);
    survey->findFolders(home);
}

} // namespace slurm
