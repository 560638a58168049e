#include "slurm/check/Rules.h"

#include "slurm/script/Placeholders.h"
#include "slurm/text/Paths.h"

#include <QRegularExpression>

#include <algorithm>

// What must exist on the cluster for the job to launch.
namespace slurm {
namespace {

bool isAbsent(std::optional<PathKind> kind)
{
    return kind == PathKind::Missing || kind == PathKind::Unreachable;
}

QString resolved(const QString &base, const QString &path)
{
    return cleanedPath(path.startsWith(u'/') || base.isEmpty() ? path : base + u'/' + path);
}

void offerToCreate(Finding &finding, const QString &folder)
{
    finding.fixes << Fix{.title = Tr::tr("Create the folder"), .folder = folder};
}

bool checkOwnFolder(CheckContext &context)
{
    const PathKind kind = context.lookUp(context.folder()).value_or(PathKind::Folder);
    if (kind == PathKind::Folder || kind == PathKind::Missing)
        return true;
    context.error(
               Rule::MissingFolder, Verdict::Fails, Range(),
               Tr::tr("You cannot write in %1. Choose another folder on the cluster.").arg(context.folder()))
            .fields
        << Field::Folder;
    return false;
}

/// Returns whether the log's path names a folder instead of a file.
bool checkLogIsNoFolder(CheckContext &context, const Setting &log, const QString &workingFolder)
{
    const bool isPlain = !log.text().contains(u'%') && !log.text().startsWith(u"/dev/");
    const PathKind kind = isPlain
        ? context.lookUp(resolved(workingFolder, log.text())).value_or(PathKind::File)
        : PathKind::File;
    if (!log.text().endsWith(u'/') && kind != PathKind::Folder && kind != PathKind::ReadOnlyFolder)
        return false;
    Finding &finding =
        context.error(Rule::MissingFolder, Verdict::Fails, log,
                      Tr::tr("This is a folder. The log needs a file name, or the job dies at once."));
    const QString name = log.id() == Opt::Error ? u"%x-%j.err"_s : u"%x-%j.out"_s;
    context.offer(finding, log, cleanedPath(joinedPath(log.text(), name)));
    return true;
}

/// Returns the folder in which the job runs.
QString checkWorkingFolder(CheckContext &context)
{
    const Setting *chdir = context.script().effective(Opt::Chdir);
    if (!chdir)
        return context.folder();
    QString folder = resolved(context.folder(), chdir->text());
    const auto kind = folder == context.folder() ? PathKind::Folder : context.lookUp(folder);
    if (!isAbsent(kind) && kind != PathKind::File && kind != PathKind::Program)
        return folder;
    const Setting *output = context.script().effective(Opt::Output);
    const bool logsThere = !output || !output->text().startsWith(u'/');
    const bool fails =
        logsThere && (kind != PathKind::Missing || !context.script().dialect().isAtLeast({23, 2}));
    Finding &finding =
        context.error(Rule::MissingFolder, fails ? Verdict::Fails : Verdict::Ok, *chdir,
                      Tr::tr("The working folder %1 does not exist on the cluster.").arg(folder));
    if (kind == PathKind::Missing && !context.isInRun(folder))
        offerToCreate(finding, folder);
    return context.isSilenced(Rule::MissingFolder) ? folder : QString();
}

bool bodyMakes(const CheckContext &context, const QString &folder)
{
    return std::ranges::any_of(context.body().commands, [&](const ShellCommand &command) {
        return command.program() == u"mkdir" && std::ranges::any_of(command.words, [&](const Word &word) {
                   return cleanedPath(word.text) == folder;
               });
    });
}

void checkLogFolder(CheckContext &context, const Setting &log, const QString &workingFolder)
{
    static const QRegularExpression perJob(uR"(%\d*[jJAaN])"_s);
    // From 23.02 on, Slurm makes the folder itself where it can.
    const bool slurmMakesIt = context.script().dialect().isAtLeast({23, 2});
    QString written = log.text().left(
        std::max<qsizetype>(log.text().lastIndexOf(u'/'), log.text().startsWith(u'/') ? 1 : 0));
    if (context.snapshot())
        written.replace(u"%u"_s, context.snapshot()->user);
    if (const Setting *name = context.script().effective(Opt::JobName))
        written.replace(u"%x"_s, name->text());
    // Without --job-name, %x is the file's name, which is unknown here; the folder above it is not.
    if (const qsizetype unknown = written.indexOf(u"%x"); unknown >= 0)
        written.truncate(std::max<qsizetype>(written.lastIndexOf(u'/', unknown), 0));
    if (written == u"/dev" || (workingFolder.isEmpty() && written.isEmpty()))
        return;
    const QString folder = resolved(workingFolder, written);
    std::optional<PathKind> kind;
    if (!folder.contains(u'%'))
        kind = context.lookUp(folder);
    // Nobody has a folder named $HOME or [user], or one named after a job that has no number yet.
    const bool isPerJob = written.contains(perJob);
    const bool isUnexpanded = hasPlaceholder(written) || written.contains(u'$') || written.startsWith(u'~');
    if (!kind && (isUnexpanded || isPerJob))
        kind = written.startsWith(u'/') && !isPerJob ? PathKind::Unreachable : PathKind::Missing;

    const bool submittingMakesIt = (context.folder() + u'/').startsWith(folder + u'/')
        || (context.isInRun(folder) && !isPerJob && !isUnexpanded);
    if (kind == PathKind::Missing && !slurmMakesIt && !submittingMakesIt) {
        Finding &finding =
            context.error(Rule::MissingFolder, Verdict::Fails, log,
                          Tr::tr("The folder %1 does not exist, and this Slurm does not make it: "
                                 "the job would die without a log.")
                              .arg(folder));
        if (folder.startsWith(u'/') && !folder.contains(u'%') && !context.isInRun(folder))
            offerToCreate(finding, folder);
    } else if (kind && kind != PathKind::Folder && kind != PathKind::Missing) {
        Finding &finding =
            context.error(Rule::MissingFolder, Verdict::Fails, log,
                          Tr::tr("You cannot write in %1, so the job would die without a log.").arg(folder));
        if (!written.isEmpty() && kind != PathKind::File)
            context.offer(finding, log, log.text().section(u'/', -1));
    } else if (!kind && !slurmMakesIt && !context.isInRun(folder)
               && bodyMakes(context, cleanedPath(written))) {
        context.warning(
            Rule::MissingFolder, log,
            Tr::tr("Before Slurm 23.02 this folder must exist when the job starts; the script's mkdir "
                   "comes too late."));
    }
}

} // namespace

void checkPaths(CheckContext &context)
{
    if (!checkOwnFolder(context) && !context.isSilenced(Rule::MissingFolder))
        return;
    const QString folder = checkWorkingFolder(context);
    for (const Opt id : {Opt::Output, Opt::Error}) {
        if (const Setting *log = context.script().effective(id);
            log && !checkLogIsNoFolder(context, *log, folder))
            checkLogFolder(context, *log, folder);
    }
    const Setting *input = context.script().effective(Opt::Input);
    if (input && !input->text().contains(u'%') && input->text() != u"none"
        && isAbsent(context.lookUp(resolved(folder, input->text()))))
        context.offerRemoval(context.error(Rule::MissingInput, Verdict::Fails, *input,
                                           Tr::tr("This input file does not exist on the cluster.")),
                             *input);
}

} // namespace slurm
