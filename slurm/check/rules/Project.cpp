#include "slurm/check/Rules.h"

#include "slurm/shell/NamedPaths.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"

#include <QDir>
#include <QRegularExpression>

// Whether a project's job runs the code that is sent with it, and finds what is not sent.
namespace slurm {
namespace {

/// Each costs a look at the cluster's file system.
constexpr qsizetype mostPathsJudged = 30;

void checkLeftOutPaths(CheckContext &context)
{
    const RunFacts &run = *context.run();
    QSet<QString> judged;
    for (const NamedPath &named : namedPaths(context.script(), context.body(), run.arguments)) {
        const QString path = cleanedPath(context.folder() + u'/' + named.path);
        if (named.role == NamedPath::Role::Output || path.size() <= run.folder().size()
            || !context.isInRun(path))
            continue;
        const QStringList levels = pathsDownTo(path.sliced(run.folder().size() + 1));
        const auto isLeftOut = [&](const QString &level) { return run.leftOut.contains(level); };
        const auto found = std::ranges::find_if(levels, isLeftOut);
        if (found == levels.end() || judged.contains(*found) || judged.size() >= mostPathsJudged)
            continue;
        judged << *found;
        if (context.lookUp(run.folder() + u'/' + *found) == PathKind::Missing) {
            context.warning(Rule::NotSent, named.range,
                            Tr::tr("%1 stays on this computer, and the runs share nothing of that name. Say "
                                   "where it is on the cluster under Run, Review.")
                                .arg(quoted(*found)));
        }
    }
}

bool isSourceName(const QString &path)
{
    static const QRegularExpression ending(
        uR"(\.(?:py|sh|sbatch|slurm|[rR]|jl|m|c|cc|cpp|cu|[fF]90|ya?ml|toml)\z)"_s);
    return path.contains(ending);
}

/// Follows the script's plain assignments, to see where its paths lead.
class CheckoutFinder
{
public:
    explicit CheckoutFinder(CheckContext &context)
        : m_context(context)
        , m_run(*context.run())
    {
        if (const Snapshot *snapshot = context.snapshot())
            m_values = {{u"HOME"_s, snapshot->home}, {u"USER"_s, snapshot->user}};
    }

    void checkWorkingFolder();
    void checkCommand(const ShellCommand &command);

private:
    enum class Wanted { Folder, Source };

    QString expanded(const QString &text) const;
    void checkAssignment(const Word &word);
    std::optional<QString> pathInOtherCheckout(const QString &typed, Wanted wanted);
    QStringList namedSources(const QString &inProject) const;
    bool holdsTheCode(const QString &folder, const QString &inProject);
    /// From the folder that the job is submitted from.
    QString relativePathTo(const QString &inProject) const;
    QString wordFor(const QString &inProject) const;
    Finding &report(Range range, const QString &path);
    void checkWord(const Word &word, Wanted wanted);

    CheckContext &m_context;
    const RunFacts &m_run;
    QHash<QString, QString> m_values;
    QSet<QString> m_made;
    qsizetype m_foldersJudged = 0;
};

QString CheckoutFinder::expanded(const QString &text) const
{
    constexpr qsizetype longestPath = 4096;
    static const QRegularExpression variable(uR"(\$(?|\{(\w+)\}|(\w+))|^~(?=/))"_s);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : variable.globalMatch(text)) {
        const QString name = match.hasCaptured(1) ? match.captured(1) : u"HOME"_s;
        result += text.sliced(done, match.capturedStart() - done) + m_values.value(name, match.captured());
        done = match.capturedEnd();
        if (result.size() > longestPath)
            return {};
    }
    return result + text.sliced(done);
}

/// The sources below a folder of the project that the script names from there, or as modules.
QStringList CheckoutFinder::namedSources(const QString &inProject) const
{
    QStringList sources;
    for (const ShellCommand &command : m_context.body().commands) {
        for (qsizetype i = 0; i < command.words.size(); ++i) {
            QString path = cleanedPath(command.words[i].text);
            if (command.words.value(i - 1).text == u"-m")
                path = path.replace(u'.', u'/') + u".py"_s;
            if (m_run.code.contains(joinedPath(inProject, path)) && isSourceName(path))
                sources << path;
        }
    }
    return sources;
}

/// Whether the cluster's `folder` has a source file that the project's has too. Data and results are
/// often kept in a folder that only bears the project's name.
bool CheckoutFinder::holdsTheCode(const QString &folder, const QString &inProject)
{
    constexpr qsizetype mostSamples = 3;
    QStringList samples;
    for (const auto &[path, kind] : m_run.code.asKeyValueRange()) {
        const bool isSource = kind != PathKind::Folder && isSourceName(path);
        if (isSource && (inProject.isEmpty() || isWithin(path, inProject)))
            samples << (inProject.isEmpty() ? path : path.sliced(inProject.size() + 1));
    }
    const auto last = samples.begin() + std::min(samples.size(), mostSamples);
    std::ranges::partial_sort(samples, last, {},
                              [](const QString &path) { return std::pair(path.count(u'/'), path); });
    const QStringList likeliest = samples.mid(0, mostSamples) + namedSources(inProject).mid(0, mostSamples);
    bool isFound = false;
    for (const QString &sample : likeliest) {
        const std::optional<PathKind> kind = m_context.lookUp(folder + u'/' + sample);
        if (kind == PathKind::File || kind == PathKind::Program)
            isFound = true;
    }
    return isFound;
}

/// Gives what the path is called in the project; empty for its root.
std::optional<QString> CheckoutFinder::pathInOtherCheckout(const QString &typed, Wanted wanted)
{
    const QString path = cleanedPath(typed);
    if (!path.startsWith(u'/') && !path.startsWith(u'$'))
        return std::nullopt;
    if (path.contains(u"SLURM_SUBMIT_DIR") || path.contains(u"PWD") || path.contains(u"$(")
        || isWithin(path, m_run.projectFolder + u"/shared"_s))
        return std::nullopt;
    const QString name = u'/' + lastPartOf(m_run.localRoot) + u'/';
    const qsizetype at = (path + u'/').indexOf(name, 0, Qt::CaseInsensitive);
    const QString inProject = at < 0 ? QString() : path.mid(at + name.size());
    const std::optional<PathKind> kind = m_run.code.value(inProject);
    if (wanted == Wanted::Source)
        return kind && isSourceName(inProject) ? std::optional(inProject) : std::nullopt;
    if (!inProject.isEmpty() && kind != PathKind::Folder)
        return std::nullopt;
    if (path == m_run.projectFolder || isWithin(path, m_run.localRoot))
        return inProject;
    if (m_made.contains(path) || ++m_foldersJudged > mostPathsJudged)
        return std::nullopt;
    // Where a site's variable cannot be followed, or nothing is there, the name has to do.
    const bool bearsTheName = at >= 0;
    if (path.contains(u'$') || m_context.lookUp(path) == PathKind::Missing)
        return bearsTheName ? std::optional(inProject) : std::nullopt;
    return holdsTheCode(path, inProject) ? std::optional(inProject) : std::nullopt;
}

QString CheckoutFinder::relativePathTo(const QString &inProject) const
{
    const QString start = cleanedPath(u'/' + m_context.folder());
    return QDir(start).relativeFilePath(cleanedPath(u'/' + joinedPath(m_run.folder(), inProject)));
}

QString CheckoutFinder::wordFor(const QString &inProject) const
{
    const QString relative = relativePathTo(inProject);
    const QString start = uR"("$SLURM_SUBMIT_DIR")"_s;
    return relative == u"." ? start : start + quoteForShell(u'/' + relative);
}

Finding &CheckoutFinder::report(Range range, const QString &path)
{
    return m_context.warning(
        Rule::OtherCheckout, range,
        Tr::tr("%1 is outside the run's own copy of the code, so the job would not run what you submit.")
            .arg(quoted(path)));
}

void CheckoutFinder::checkWorkingFolder()
{
    const Setting *chdir = m_context.script().effective(Opt::Chdir);
    const auto inProject = chdir ? pathInOtherCheckout(chdir->text(), Wanted::Folder) : std::nullopt;
    if (!inProject)
        return;
    Finding &finding = report(chdir->valueRange, chdir->text());
    if (relativePathTo(*inProject) == u".")
        m_context.offerRemoval(finding, *chdir);
    else
        m_context.offer(finding, *chdir, relativePathTo(*inProject));
}

void CheckoutFinder::checkWord(const Word &word, Wanted wanted)
{
    if (const auto inProject = pathInOtherCheckout(expanded(word.text), wanted)) {
        report(word.range, word.text).fixes
            << Fix{Tr::tr("Use the run's own code"), {{word.range, wordFor(*inProject)}}};
    }
}

void CheckoutFinder::checkAssignment(const Word &word)
{
    const QString name = word.text.section(u'=', 0, 0);
    const QString value = word.text.section(u'=', 1);
    if (name != u"PYTHONPATH") {
        m_values.insert(name, expanded(value));
        return;
    }
    QString other;
    QStringList mended;
    for (const QString &part : value.split(u':')) {
        const auto inProject = pathInOtherCheckout(expanded(part), Wanted::Folder);
        if (inProject)
            other = part;
        // Unquoted, a part keeps the meaning of its "~" and its variables.
        mended << (inProject ? wordFor(*inProject) : part);
    }
    if (other.isEmpty())
        return;
    Finding &finding = report(word.range, other);
    static const QRegularExpression needsQuotes(uR"([\s;&|<>()'"\\])"_s);
    if (!value.contains(needsQuotes))
        finding.fixes << Fix{Tr::tr("Use the run's own code"),
                             {{word.range, name + u'=' + mended.join(u':')}}};
}

void CheckoutFinder::checkCommand(const ShellCommand &command)
{
    for (const Word &assignment : command.assignments)
        checkAssignment(assignment);
    const QStringView program = command.program();
    if (program == u"echo")
        return;
    for (const Word &word : command.words) {
        if (program == u"mkdir")
            m_made << cleanedPath(expanded(word.text));
        else if (program == u"export" && word.text.contains(u'='))
            checkAssignment(word);
        else
            checkWord(word, program == u"cd" || program == u"pushd" ? Wanted::Folder : Wanted::Source);
    }
}

} // namespace

void checkProject(CheckContext &context)
{
    if (!context.run())
        return;
    checkLeftOutPaths(context);
    CheckoutFinder finder(context);
    finder.checkWorkingFolder();
    for (const ShellCommand &command : context.body().commands)
        finder.checkCommand(command);
}

} // namespace slurm
