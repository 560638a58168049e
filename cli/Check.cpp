#include "cli/Commands.h"

#include "cli/OpenProject.h"
#include "cli/Rehearse.h"
#include "slurm/check/Checker.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/cluster/SnapshotParts.h"
#include "slurm/script/ScriptFile.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cli {
namespace {

/// Checks the scripts one after another.
class CheckRun : public QObject
{
public:
    CheckRun(const QCommandLineParser &parser, QObject *owner)
        : QObject(owner)
        , m_waiting(parser.positionalArguments())
        , m_folder(parser.value(u"dir"_s))
        , m_asJson(parser.value(u"format"_s) == u"json")
        , m_fixes(parser.isSet(u"fix"_s))
        , m_rehearses(parser.isSet(u"rehearse"_s))
    {
    }

    void start(const slurm::ClusterFacts &facts, const slurm::Dialect &dialect,
               slurm::ClusterSession *session = nullptr)
    {
        m_facts = facts;
        m_dialect = dialect;
        m_session = session;
        if (!m_project) {
            m_files.folder = session ? slurm::absoluteFolder(m_folder, session->home()) : QString();
            m_files.isFolderChosen = !m_folder.isEmpty();
            return next();
        }
        const core::Result<slurm::Listing> listing =
            slurm::listProject(m_project->root, m_project->leftOut, m_project->added);
        if (!listing)
            return quit(Exit::Trouble, listing.error().message);
        const auto begin = [this, listing](const QString &projectFolder) {
            m_files = filesOfRun(*m_project, *listing, projectFolder);
            next();
        };
        if (session)
            withProjectFolder(*session, *m_project, m_folder,
                              m_rehearses ? slurm::Claim::Take : slurm::Claim::OnlyLook, this, begin);
        else
            begin({});
    }

    void setProject(const slurm::Project &project) { m_project = project; }

private:
    core::Result<QString> pathOf(const QString &typed) const
    {
        if (!m_project)
            return typed;
        return scriptPathIn(*m_project, typed).map([this](const QString &path) {
            return m_project->root + u'/' + path;
        });
    }

    core::Result<slurm::Script> readFile(const QString &file) const
    {
        const core::Result<QString> text = slurm::readScriptFile(file);
        if (!text)
            return core::failure(text.error());
        const slurm::Script script(*text, m_dialect);
        if (!m_fixes)
            return script;
        const slurm::Script fixed = withSafeFixes(script, m_facts);
        if (fixed.text() == *text)
            return script;
        const core::Result<void> written = slurm::writeScriptFile(file, fixed.text());
        if (!written)
            return core::failure(written.error());
        printNotice(Tr::tr("Fixed %1.").arg(file));
        return fixed;
    }

    void next()
    {
        while (!m_waiting.isEmpty()) {
            const QString file = m_waiting.takeFirst();
            const core::Result<QString> path = pathOf(file);
            const auto script = path.and_then(std::bind_front(&CheckRun::readFile, this));
            if (script) {
                slurm::FileFacts files = m_files;
                files.fileName = QFileInfo(*path).fileName();
                files.stages = slurm::readStages({files.fileName, script->text()},
                                                 slurm::localStageReader(QFileInfo(*path).absolutePath()));
                return checkFully(*script, m_facts, m_session, files, this,
                                  std::bind_front(&CheckRun::takeReport, this, file, *script));
            }
            printNotice(script.error().message);
            m_reports << QJsonObject{{u"file"_s, file},
                                     {u"verdict"_s, QJsonValue()},
                                     {u"findings"_s, QJsonArray()},
                                     {u"error"_s, script.error().message}};
            m_status = Exit::Trouble;
        }
        if (m_asJson)
            printOutput(QJsonDocument(m_reports).toJson());
        quit(m_status);
    }

    void takeReport(const QString &file, const slurm::Script &script, const slurm::Report &report)
    {
        if (!m_rehearses)
            return record(file, script, report, {});
        const QString folder = m_files.run ? m_files.run->projectFolder : m_files.folder;
        const QString path = m_project ? scriptPathIn(*m_project, file).value_or(file) : file;
        rehearse(*m_session, m_project, folder, path, script, this,
                 [=, this](const slurm::RehearsalReport &rehearsal) {
                     slurm::Report whole = report;
                     slurm::addFindings(whole, script, rehearsal.findings);
                     if (whole.count(slurm::Severity::Error) > report.count(slurm::Severity::Error))
                         whole.caveat = Tr::tr("The rehearsal found errors. %1").arg(whole.caveat).trimmed();
                     record(file, script, whole, rehearsal);
                 });
    }

    void record(const QString &file, const slurm::Script &script, const slurm::Report &report,
                const slurm::RehearsalReport &rehearsal)
    {
        QJsonObject object = reportToJson(file, script, report);
        if (m_rehearses) {
            object.insert("confirmed"_L1, QJsonArray::fromStringList(rehearsal.confirmed));
            object.insert("unchecked"_L1, QJsonArray::fromStringList(rehearsal.unchecked));
        }
        m_reports << object;
        QString text;
        for (const QString &sentence : rehearsal.confirmed)
            text += Tr::tr("%1: confirmed: %2\n").arg(file, sentence);
        for (const QString &sentence : rehearsal.unchecked)
            text += Tr::tr("%1: unchecked: %2\n").arg(file, sentence);
        if (!m_asJson)
            printOutput((text + formatReport(file, script, report)).toUtf8());
        if (!report.isClean() && m_status == Exit::Success)
            m_status = Exit::Rejected;
        // A script that goes on after a success must not take a failed sinfo for one.
        const bool lacksNodes = m_session && !m_session->problem().isEmpty()
            && !hasPart(*m_facts.snapshot, slurm::SnapshotPart::Nodes);
        if (report.isClean() && lacksNodes)
            m_status = Exit::Trouble;
        next();
    }

    QStringList m_waiting;
    QString m_folder;
    bool m_asJson;
    bool m_fixes;
    bool m_rehearses;
    std::optional<slurm::Project> m_project;
    slurm::FileFacts m_files;
    slurm::ClusterFacts m_facts;
    slurm::Dialect m_dialect;
    slurm::ClusterSession *m_session = nullptr;
    QJsonArray m_reports;
    Exit m_status = Exit::Success;
};

QString misuseOf(const QCommandLineParser &parser)
{
    if (parser.positionalArguments().isEmpty())
        return Tr::tr("Name at least one script.");
    if (parser.value(u"format"_s) != u"text" && parser.value(u"format"_s) != u"json")
        return Tr::tr("--format takes text or json.");
    if (parser.isSet(u"host"_s) + parser.isSet(u"snapshot"_s) + parser.isSet(u"slurm-version"_s) > 1)
        return Tr::tr("Give only one of --host, --snapshot and --slurm-version.");
    if (parser.isSet(u"rehearse"_s) && !parser.isSet(u"host"_s))
        return Tr::tr("--rehearse needs a cluster. Name it with --host.");
    if (parser.isSet(u"slurm-version"_s)
        && slurm::Version::parse(parser.value(u"slurm-version"_s)) < slurm::oldestVersion)
        return Tr::tr("--slurm-version takes a release from 20.02 on, such as 23.11.");
    return {};
}

} // namespace

void runCheck(const QStringList &arguments, QObject *owner)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        Tr::tr("Says what Slurm will do with each script, and what is wrong with it."));
    parser.addPositionalArgument(u"SCRIPT"_s, Tr::tr("A batch script on this computer."), u"SCRIPT..."_s);
    parser.addOptions({
        {u"snapshot"_s, Tr::tr("Check against a saved snapshot of a cluster."), u"FILE"_s},
        {u"slurm-version"_s, Tr::tr("Check against no cluster, as this release reads scripts."), u"X.Y"_s},
        {u"dir"_s, Tr::tr("With --host, where relative paths start. The default is the home folder."),
         u"REMOTE_FOLDER"_s},
        {u"project"_s, Tr::tr("Check the scripts as submit would with this option."), u"FOLDER"_s},
        {u"rehearse"_s,
         Tr::tr("With --host, also run each script's set-up on the login node, and look for what its "
                "commands need.")},
        {u"format"_s, Tr::tr("text or json."), u"FORMAT"_s, u"text"_s},
        {u"fix"_s,
         Tr::tr("First apply, in place, the fixes that leave the requested resources as they are.")},
    });
    if (!parseArguments(parser, arguments))
        return;
    if (const QString misuse = misuseOf(parser); !misuse.isEmpty())
        return quit(Exit::Trouble, misuse);

    auto *run = new CheckRun(parser, owner);
    if (parser.isSet(u"project"_s)) {
        const core::Result<slurm::Project> project = openProject(parser);
        if (!project)
            return quit(Exit::Trouble, project.error().message);
        run->setProject(*project);
    }
    if (parser.isSet(u"host"_s)) {
        withCluster(parser, owner, [run](slurm::ClusterSession &session) {
            run->start(session.facts(), session.facts().dialect(), &session);
        });
    } else if (!parser.isSet(u"snapshot"_s)) {
        run->start({}, {slurm::Version::parse(parser.value(u"slurm-version"_s))});
    } else if (auto facts = slurm::loadSnapshot(parser.value(u"snapshot"_s))) {
        identifyGpus(*facts->snapshot, {});
        run->start(*facts, facts->dialect());
    } else {
        quit(Exit::Trouble, facts.error().message);
    }
}

} // namespace cli
