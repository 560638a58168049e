#include "slurm/check/Rules.h"

#include "slurm/shell/NamedPaths.h"
#include "slurm/shell/Needs.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"

// The programs, scripts and sources that the commands name, sought among the job's files and on the cluster.
namespace slurm {
namespace {

class FileSeeker
{
public:
    explicit FileSeeker(CheckContext &context)
        : m_context(context)
    {
        for (const QString &name : context.files().attached)
            m_made << joinedPath(context.folder(), name);
        m_logFolders = logFolders(context.script(), {}, context.snapshot()->user);
    }

    /// False once there is nothing more to find.
    bool follow(const Call &call);

private:
    /// Absolute; empty if it is not known.
    static QString pathOf(const CallWord &word, const Call &call);
    bool isMissing(const QString &path);
    /// Among the files beside it in the project; empty if it has none.
    QString nameMeantBy(const QString &path) const;
    void report(const Need &need, const QString &path, const Call &call);

    CheckContext &m_context;
    QStringList m_made;
    QStringList m_logFolders;
    /// A command may have made any file, so only a slip in a name still counts.
    bool m_isUnsure = false;
    /// Each costs a look at the cluster's file system.
    int m_looksLeft = 30;
};

QString FileSeeker::pathOf(const CallWord &word, const Call &call)
{
    const QString folder = call.variables.value(u"PWD"_s).value().text();
    const bool isAbsolute = word.text().startsWith(u'/');
    if (!word.isPlain() || (!isAbsolute && folder.isEmpty()))
        return {};
    return cleanedPath(isAbsolute ? word.text() : folder + u'/' + word.text());
}

bool FileSeeker::isMissing(const QString &path)
{
    const auto isMade = [&](const QString &made) { return isWithin(path, made) || isWithin(made, path); };
    if (std::ranges::any_of(m_made, isMade) || isWithin(m_context.folder(), path) || --m_looksLeft < 0)
        return false;
    const bool isUsersOwn = isWithin(path, m_context.folder()) || m_context.isInRun(path)
        || isWithin(path, m_context.snapshot()->home);
    if (!isUsersOwn && mayBeOnlyOnNodes(path))
        return false;
    const std::optional<PathKind> kind = m_context.lookUp(path);
    if (kind != PathKind::Missing && kind != PathKind::Unreachable)
        return false;
    if (isUsersOwn)
        return true;
    // A whole file system may be mounted on the nodes alone.
    const std::optional<PathKind> parent = m_context.lookUp(parentOf(path));
    return parent == PathKind::Folder || parent == PathKind::ReadOnlyFolder;
}

QString FileSeeker::nameMeantBy(const QString &path) const
{
    if (!m_context.isInRun(path))
        return {};
    const QString folder = parentOf(path.mid(m_context.run()->folder().size() + 1));
    QStringList names;
    for (auto other = m_context.run()->code.keyBegin(); other != m_context.run()->code.keyEnd(); ++other) {
        if (other->startsWith(folder) && parentOf(*other) == folder)
            names << lastPartOf(*other);
    }
    names.sort();
    return likelyMeant(lastPartOf(path), names);
}

void FileSeeker::report(const Need &need, const QString &path, const Call &call)
{
    const bool isInFolder = isWithin(path, m_context.folder());
    const QString what =
        describe(need.kind, quoted(isInFolder ? path.sliced(m_context.folder().size() + 1) : path));
    QString message = Tr::tr("%1 is not on the cluster.").arg(what);
    if (need.kind == Need::Kind::OutputFolder)
        message = Tr::tr("%1 does not exist, so the command would not start.").arg(what);
    else if (m_context.isInRun(path))
        message = Tr::tr("%1 is neither in the project's code nor shared with its runs.").arg(what);
    else if (isInFolder)
        message =
            Tr::tr("%1 is not in the job's folder. Attach it, or choose the folder that has it.").arg(what);
    Finding &finding = m_context.warning(Rule::MissingFile, need.word.range, message);
    const QString name = lastPartOf(path);
    if (need.kind == Need::Kind::OutputFolder) {
        m_made << path;
        if (need.word.typedRange() && !call.isInChildShell) {
            const qsizetype start = call.statement.begin;
            finding.fixes << Fix{Tr::tr("Make it first"),
                                 {{{start, start}, u"mkdir -p %1\n"_s.arg(quoteForShell(need.word.text()))}}};
        }
    } else if (const QString meant = nameMeantBy(path); !meant.isEmpty() && need.word.text().endsWith(name)) {
        m_context.offer(finding, need.word.sliced(need.word.size() - name.size()), meant);
    }
}

bool FileSeeker::follow(const Call &call)
{
    for (const Need &need : needsOf(call)) {
        // "source activate" is sought on the PATH too.
        const bool isOnPath = !need.word.text().contains(u'/')
            && (need.kind == Need::Kind::Program || (call.sources() && !need.word.text().contains(u'.')));
        const QString path = pathOf(need.word, call);
        const bool isLogFolder =
            need.kind == Need::Kind::OutputFolder && m_logFolders.contains(need.word.text());
        const bool mayBeMade = isLogFolder || (m_isUnsure && need.kind != Need::Kind::Script);
        if (call.isConditional || call.isTested || isOnPath || mayBeMade || path.isEmpty()
            || !isMissing(path))
            continue;
        if (!m_context.hasFindingAt(need.word.range) && (!m_isUnsure || !nameMeantBy(path).isEmpty()))
            report(need, path, call);
        if (need.kind == Need::Kind::Folder)
            return false;
    }
    const Effects effects = effectsOf(call);
    for (const CallWord &made : effects.made) {
        const qsizetype unknown = made.text().indexOf(ShellText::unknownMark);
        const QString path = pathOf(made, call);
        if (!path.isEmpty())
            m_made << path;
        else if (unknown == 0 && call.role == ProgramRole::Compiler)
            return false;
    }
    const bool sourcesUsersFile = call.sources() && !call.words.value(1).text().contains(u"activate")
        && !call.words.value(1).text().contains(u"/etc/")
        && !call.words.value(1).text().endsWith(u"/.bashrc");
    m_isUnsure = m_isUnsure || effects.mayMakeOtherFiles;
    return (!m_isUnsure || m_context.run()) && !sourcesUsersFile && m_looksLeft > 0;
}

} // namespace

void checkNamedFiles(CheckContext &context)
{
    if (!context.files().isFolderChosen || !context.folder().startsWith(u'/') || !context.snapshot()
        || context.hasFound(Rule::OtherCheckout) || !context.wouldList(Rule::MissingFile))
        return;
    FileSeeker seeker(context);
    for (const Call &call : context.flow().calls) {
        if (!seeker.follow(call))
            return;
    }
}

} // namespace slurm
