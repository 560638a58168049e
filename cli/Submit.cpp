#include "cli/Commands.h"
#include "cli/Follow.h"
#include "cli/OpenProject.h"
#include "core/Background.h"
#include "slurm/client/project/Freezing.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/submit/SubmitFlow.h"
#include "slurm/client/submit/Submitter.h"
#include "slurm/script/ScriptFile.h"

#include <QFileInfo>

namespace cli {
namespace {

/// From a script that has been read to the program's end.
class SubmitRun : public QObject
{
public:
    SubmitRun(const QCommandLineParser &parser, QString text, QObject *owner)
        : QObject(owner)
        , m_file(parser.positionalArguments().first())
        , m_arguments(parser.positionalArguments().sliced(1))
        , m_text(std::move(text))
        , m_note(parser.value(u"note"_s))
        , m_folder(parser.value(u"dir"_s))
        , m_follows(parser.isSet(u"follow"_s))
        , m_isForced(parser.isSet(u"force"_s))
        , m_overwrites(parser.isSet(u"overwrite"_s))
        , m_isAgain(parser.isSet(u"again"_s))
    {
    }

    void setProject(const slurm::Project &project, const QString &scriptPath)
    {
        m_project = project;
        m_scriptPath = scriptPath;
    }

    void start(slurm::ClusterSession &session)
    {
        m_session = &session;
        m_request = {.script = slurm::Script(m_text, session.facts().dialect()),
                     .folder = slurm::absoluteFolder(m_folder, session.home()),
                     .fileName = QFileInfo(m_file).fileName(),
                     .arguments = m_arguments,
                     .overwrite = m_overwrites,
                     .origin = {.note = m_note},
                     .duplicates = slurm::SubmitRequest::Duplicates::AnswerRetry,
                     .permissions = QFile::permissions(m_file)};
        const slurm::Submitter &submitter = slurm::Submitter::of(session);
        connect(&submitter, &slurm::Submitter::recovered, this, [](const slurm::SubmitOutcome &outcome) {
            printNotice(Tr::tr("An earlier submission: %1").arg(outcome.message));
        });
        if (m_project)
            freeze();
        else
            check({.folder = m_request.folder, .isFolderChosen = true, .attached = {m_request.fileName}});
    }

private:
    void freeze()
    {
        using enum slurm::Surprise::Kind;
        slurm::FreezeOrder order = freezeOrderFor(*m_project, m_session->profile().key());
        order.scriptPath = m_scriptPath;
        order.script = m_text;
        order.accepted = {LargeFile, ManyFiles, ChangedUpload, HiddenByShared};
        if (m_isForced)
            order.accepted << Secret;
        // The login is kept alive meanwhile.
        core::Background::runFor(this, [this, order, store = slurm::ContentStore(m_session->dataFolder())] {
            return [this, changed = findChangedUploads(order), frozen = freezeProject(order, store)] {
                for (const slurm::Surprise &upload : changed)
                    printNotice(describe(upload));
                takeCode(frozen);
            };
        });
    }

    void takeCode(const core::Result<slurm::Freeze> &frozen)
    {
        if (!frozen)
            return quit(Exit::Trouble, slurm::nothingSubmitted(frozen.error()).message);
        for (const slurm::Surprise &surprise : frozen->surprises)
            printNotice(describe(surprise));
        if (!frozen->code)
            return quit(Exit::Rejected, Tr::tr("Nothing was sent. Have git ignore that, or use --force."));
        for (const auto &[path, reason] : frozen->listing.leftOut.asKeyValueRange()) {
            if (reason == slurm::Listing::Reason::NotUtf8 || reason == slurm::Listing::Reason::EmptySubmodule)
                printNotice(Tr::tr("Left out: %1. %2.").arg(path, describe(reason)));
        }
        withProjectFolder(*m_session, *m_project, m_folder, slurm::Claim::Take, this,
                          [this, frozen](const QString &folder) {
                              slurm::FileFacts files = filesOfRun(*m_project, frozen->listing, folder);
                              if (files.run)
                                  files.run->arguments = m_arguments;
                              m_request.origin.project = m_project->root;
                              m_request.origin.scriptPath = m_scriptPath;
                              m_request.origin.code = *frozen->code;
                              m_request.origin.projectFolder = folder;
                              m_request.placeIn(files.folder);
                              m_request.permissions.reset();
                              check(files);
                          });
    }

    void check(slurm::FileFacts files)
    {
        const QFileInfo script(m_project ? m_project->root + u'/' + m_scriptPath : m_file);
        files.fileName = script.fileName();
        files.stages = readStages(m_request.firstStage(), slurm::localStageReader(script.absolutePath()));
        // A project's stages come from its frozen code.
        if (!m_project) {
            m_request.stages = files.stages;
            m_request.origin.localScript = script.absoluteFilePath();
        }
        checkFully(m_request.script, m_session->facts(), m_session, files, this,
                   std::bind_front(&SubmitRun::review, this));
    }

    void review(slurm::Report report)
    {
        report.findings.removeIf([](const slurm::Finding &finding) { return finding.isFolded(); });
        if (!report.findings.isEmpty())
            printNotice(formatReport(m_file, m_request.script, report).trimmed());
        if (!report.isClean() && !m_isForced)
            return quit(Exit::Rejected, Tr::tr("Nothing was submitted. Mend the script, or use --force."));
        if (!m_follows)
            return submit();
        m_follow = new Follow(*m_session, this);
        m_follow->prepare(m_request, [this] { submit(); });
    }

    void submit()
    {
        const auto *flow = new slurm::SubmitFlow(*m_session, m_request);
        connect(flow, &slurm::SubmitFlow::finished, this, &SubmitRun::report);
    }

    void report(const slurm::SubmitOutcome &outcome)
    {
        using enum slurm::SubmitOutcome::Kind;
        printNotice(outcome.remark);
        printNotice(outcome.slurmSaid);
        switch (outcome.kind) {
        case Accepted:
            return reportJob(outcome);
        case Refused:
            printNotice(outcome.message);
            return quitWhenTidy(Exit::Rejected);
        case Impossible:
            return quit(Exit::Rejected, outcome.message);
        case Duplicate:
            if (!m_isAgain)
                return quit(Exit::Trouble,
                            Tr::tr("%1 Nothing was submitted now. Look at the queue, and add --again if the "
                                   "job is not there.")
                                .arg(outcome.message));
            slurm::Submitter::of(*m_session).stopLookingFor(outcome.token);
            m_request.duplicates = slurm::SubmitRequest::Duplicates::Allow;
            return submit();
        case FileInTheWay:
            return quit(
                Exit::Rejected,
                Tr::tr("%1 Choose another --dir, or replace it with --overwrite.").arg(outcome.message));
        case NotSubmitted:
            return quit(Exit::Trouble, outcome.message);
        case Unknown:
            return quit(Exit::Trouble,
                        Tr::tr("%1 Run the same command again: it finds the job if there is one, and submits "
                               "the script only if there is none.")
                            .arg(outcome.message));
        }
    }

    void reportJob(const slurm::SubmitOutcome &outcome)
    {
        if (m_follow || outcome.wasEarlier || outcome.isElsewhere)
            printNotice(outcome.message);
        if (m_follow && !outcome.isElsewhere)
            return m_follow->start(outcome);
        if (!m_follow)
            printOutput(QByteArray::number(outcome.number) + '\n');
        const Exit status = m_follow ? Exit::Trouble : Exit::Success;
        if (outcome.wasEarlier)
            quit(status);
        else
            quitWhenTidy(status);
    }

    void quitWhenTidy(Exit status)
    {
        connect(&slurm::Submitter::of(*m_session), &slurm::Submitter::tidied, this,
                [status] { quit(status); });
    }

    QString m_file;
    QStringList m_arguments;
    QString m_text;
    QString m_note;
    QString m_folder;
    bool m_follows;
    bool m_isForced;
    bool m_overwrites;
    bool m_isAgain;
    std::optional<slurm::Project> m_project;
    QString m_scriptPath;
    slurm::ClusterSession *m_session = nullptr;
    slurm::SubmitRequest m_request;
    Follow *m_follow = nullptr;
};

} // namespace

void runSubmit(const QStringList &arguments, QObject *owner)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        Tr::tr("Checks a script, copies it to the cluster, submits it, and prints the job's id."));
    parser.setOptionsAfterPositionalArgumentsMode(QCommandLineParser::ParseAsPositionalArguments);
    parser.addPositionalArgument(u"SCRIPT"_s, Tr::tr("A batch script on this computer, and its arguments."),
                                 u"SCRIPT [ARG...]"_s);
    parser.addOptions({
        {u"dir"_s,
         Tr::tr("Submit from this folder, which is made if need be. The default is the home folder. For a "
                "project, it holds the runs."),
         u"REMOTE_FOLDER"_s},
        {u"project"_s,
         Tr::tr("Give the job its own copy of the code in this folder, which holds the script."),
         u"FOLDER"_s},
        {u"note"_s, Tr::tr("Keep this text with the job, for the window to show."), u"TEXT"_s},
        {u"follow"_s, Tr::tr("Print the job's output instead of its id, and succeed only if the job does.")},
        {u"force"_s, Tr::tr("Submit whatever the checker says, and send likely secrets too.")},
        {u"overwrite"_s, Tr::tr("Replace a file of the script's name even if Jobsmith did not write it.")},
        {u"again"_s,
         Tr::tr("Submit even though an interrupted submission of this script may have made a job.")},
    });
    if (!parseArguments(parser, arguments))
        return;
    if (parser.positionalArguments().isEmpty())
        return quit(Exit::Trouble, Tr::tr("Name a script."));
    QString file = parser.positionalArguments().first();
    std::optional<slurm::Project> project;
    QString scriptPath;
    if (parser.isSet(u"project"_s)) {
        const core::Result<QString> path = openProject(parser).and_then([&](const slurm::Project &opened) {
            project = opened;
            return scriptPathIn(opened, file);
        });
        if (!path)
            return quit(Exit::Trouble, path.error().message);
        scriptPath = *path;
        file = project->root + u'/' + scriptPath;
    }
    const core::Result<QString> text = slurm::readScriptFile(file);
    if (!text)
        return quit(Exit::Trouble, text.error().message);
    const slurm::MendedText mended = slurm::mendFileFormat(*text);
    printNotice(mended.note);
    auto *run = new SubmitRun(parser, mended.text, owner);
    if (project)
        run->setProject(*project, scriptPath);
    withCluster(parser, owner, std::bind_front(&SubmitRun::start, run));
}

} // namespace cli
