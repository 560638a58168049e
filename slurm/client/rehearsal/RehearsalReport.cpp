#include "slurm/client/rehearsal/RehearsalReport.h"

#include "slurm/client/queue/JobOrigin.h"
#include "slurm/script/Request.h"
#include "slurm/shell/Needs.h"
#include "slurm/text/Paths.h"

#include <QRegularExpression>

namespace slurm {
namespace {

/// A tool's complaint, without the advice that follows it and the place in the plan.
QString gistOf(QString said)
{
    constexpr qsizetype longest = 240;
    static const QRegularExpression noise(uR"(\x1b\[[\d;]*m|\S*/plan: line \d+: )"_s);
    return said.remove(noise).trimmed().section(u"\n\n"_s, 0, 0).simplified().left(longest);
}

class RehearsalJudge
{
public:
    RehearsalJudge(const Script &script, const Flow &flow, const JobOrigin &origin)
        : m_script(script)
        , m_flow(flow)
        , m_origin(origin)
    {
    }

    RehearsalReport judge(const QList<RehearsalNote> &notes);

private:
    void readNeed(const RehearsalNote &note, const Call &call);
    void readDoubtfulScript(const RehearsalNote &note, const Call &call);
    void readUnbound(const RehearsalNote &note, const Call &call);
    /// `siblings` is a name that is not there, a slash, and the names beside it.
    void reportIfSlip(const CallWord &word, const QString &siblings, const Call &call);
    void readArgument(const RehearsalNote &note, const Call &call);
    void readSetUp(const RehearsalNote &note, const Call &call);
    void readShellSyntax(const RehearsalNote &note, const Call &call);
    void readExit(const RehearsalNote &note, const Call &call);
    void readBlindness(const RehearsalNote &note, const Call &call);
    void readPython(const RehearsalNote &note, const Call &call);
    void readTorch(const RehearsalNote &note, const Call &call);
    void readBypass(const RehearsalNote &note, const Call &call);
    void readArchitectures(const RehearsalNote &note, const Call &call);
    Finding &report(Rule rule, Range range, const QString &message, Severity severity = Severity::Error);
    qsizetype lineOf(const Call &call) const { return m_script.lines().lineAt(call.range.begin) + 1; }

    const Script &m_script;
    const Flow &m_flow;
    const JobOrigin &m_origin;
    bool m_mayHaveMadeFiles = false;
    RehearsalReport m_report;
};

RehearsalReport RehearsalJudge::judge(const QList<RehearsalNote> &notes)
{
    using Self = RehearsalJudge;
    static const QHash<QString, void (Self::*)(const RehearsalNote &, const Call &)> readers{
        {u"found"_s, &Self::readNeed},
        {u"missing"_s, &Self::readNeed},
        {u"no-program"_s, &Self::readNeed},
        {u"not-executable"_s, &Self::readNeed},
        {u"windows-lines"_s, &Self::readNeed},
        {u"perhaps-missing"_s, &Self::readDoubtfulScript},
        {u"unbound"_s, &Self::readUnbound},
        {u"no-interpreter"_s, &Self::readPython},
        {u"relative-import"_s, &Self::readPython},
        {u"present"_s, &Self::readArgument},
        {u"absent"_s, &Self::readArgument},
        {u"dangling"_s, &Self::readArgument},
        {u"set-up"_s, &Self::readSetUp},
        {u"set-up-fails"_s, &Self::readSetUp},
        {u"shell-syntax"_s, &Self::readShellSyntax},
        {u"exit"_s, &Self::readExit},
        {u"blind"_s, &Self::readBlindness},
        {u"sound"_s, &Self::readPython},
        {u"sound-but-paths"_s, &Self::readPython},
        {u"no-package"_s, &Self::readPython},
        {u"python-syntax"_s, &Self::readPython},
        {u"torch"_s, &Self::readTorch},
        {u"bypass"_s, &Self::readBypass},
        {u"architectures"_s, &Self::readArchitectures}};
    for (const RehearsalNote &note : notes) {
        if (readers.contains(note.kind))
            std::invoke(readers[note.kind], this, note, m_flow.calls.value(note.call));
    }
    const auto isEnd = [](const RehearsalNote &note) { return note.kind == u"end" || note.kind == u"exit"; };
    if (std::ranges::none_of(notes, isEnd))
        m_report.unchecked << Tr::tr(
            "The set-up ended the rehearsal or took too long, so the rest was not looked at.");
    if (m_flow.isCutShort)
        m_report.unchecked << Tr::tr("The script is too long to be followed to its end.");
    if (m_flow.calls.isEmpty())
        m_report.unchecked << Tr::tr(
            "Only the commands of a script for bash or its relatives can be rehearsed.");
    if (std::ranges::any_of(m_flow.calls, &Call::isSealed))
        m_report.unchecked << Tr::tr(
            "What runs inside a container, or under a tool such as uv run, was not looked at.");
    m_report.confirmed.removeDuplicates();
    return m_report;
}

Finding &RehearsalJudge::report(Rule rule, Range range, const QString &message, Severity severity)
{
    const auto same = std::ranges::find(m_report.findings, message, &Finding::message);
    if (same != m_report.findings.end()) {
        same->fixes.clear();
        return *same;
    }
    return m_report.findings.emplace_back(Finding{rule, severity, Verdict::Ok, range, message});
}

void RehearsalJudge::readNeed(const RehearsalNote &note, const Call &call)
{
    const Need need = needsOf(call).value(note.first.toInt(), {Need::Kind::Folder, call.words.value(1)});
    const QString what = describe(need.kind, note.second);
    if (note.kind == u"missing") {
        report(Rule::MissingFile, need.word.range, Tr::tr("%1 is not there when the job starts.").arg(what));
    } else if (note.kind == u"no-program") {
        report(Rule::MissingProgram, need.word.range,
               Tr::tr("There is no program %1 at this point. Load its module, or activate its environment.")
                   .arg(note.second));
    } else if (note.kind == u"not-executable") {
        report(Rule::MissingProgram, need.word.range,
               Tr::tr("%1 may not be run. It needs chmod +x.").arg(what));
    } else if (note.kind == u"windows-lines") {
        report(Rule::SyntaxError, need.word.range,
               Tr::tr("%1 has Windows line ends, which the shell cannot read. Save it with Unix line ends.")
                   .arg(what));
    } else if ((call.doesWork() && need.kind != Need::Kind::OutputFolder) || need.kind == Need::Kind::Image) {
        m_report.confirmed << Tr::tr("%1 is there.").arg(what);
    }
}

void RehearsalJudge::readArgument(const RehearsalNote &note, const Call &call)
{
    const qsizetype index = note.first.toInt();
    const std::optional<CallWord> word =
        index > 0 && index < call.words.size() ? pathArgument(call, index) : std::nullopt;
    if (!word)
        return;
    if (note.kind == u"present") {
        m_report.confirmed << Tr::tr("%1 is there.").arg(note.second);
        return;
    }
    if (note.kind == u"dangling") {
        report(Rule::MissingFile, word->range,
               Tr::tr("This leads through a link to %1, which does not exist.").arg(note.second));
        return;
    }
    reportIfSlip(*word, note.second, call);
}

void RehearsalJudge::readDoubtfulScript(const RehearsalNote &note, const Call &call)
{
    reportIfSlip(needsOf(call).value(note.first.toInt()).word, note.second, call);
}

void RehearsalJudge::readUnbound(const RehearsalNote &note, const Call &)
{
    const auto use = std::ranges::find_if(m_flow.expansions, [&](const Expansion &expansion) {
        return expansion.mustBeInherited && expansion.name == note.first;
    });
    if (use == m_flow.expansions.end())
        return;
    // A site may set a variable of its own as the job starts.
    const bool isSearchPath = note.first.endsWith(u"PATH");
    Finding &finding = report(Rule::UnsetVariable, use->range,
                              Tr::tr("%1 is not set, and under set -u that ends the script.").arg(note.first),
                              isSearchPath ? Severity::Error : Severity::Warning);
    const QString lenient = u"${%1:-}"_s.arg(note.first);
    if (isSearchPath && m_script.text(use->range) == use->code)
        finding.fixes << Fix{Tr::tr("Use %1").arg(lenient), {{use->range, lenient}}};
}

void RehearsalJudge::reportIfSlip(const CallWord &word, const QString &siblings, const Call &call)
{
    const QString name = siblings.section(u'/', 0, 0);
    const QString meant = likelyMeant(name, siblings.section(u'/', 1).split(u'\n'));
    // A command that names both reads the one, and writes the other.
    const auto namesIt = [&](const CallWord &other) { return lastPartOf(other.text()) == meant; };
    if (meant.isEmpty() || std::ranges::any_of(call.words, namesIt)) {
        m_report.unchecked
            << Tr::tr("%1 is not there. That is fine if the job writes it.").arg(m_flow.describe(word));
        return;
    }
    Finding &finding = report(Rule::MissingFile, word.range,
                              Tr::tr("There is no %1, but there is %2.").arg(name, meant), Severity::Warning);
    static const QRegularExpression needsNoQuotes(uR"(^[\w.+-]+$)"_s);
    const qsizetype at = word.text().lastIndexOf(name);
    if (const auto typed = at < 0 ? std::nullopt : word.sliced(at, name.size()).typedRange();
        typed && meant.contains(needsNoQuotes))
        finding.fixes << Fix{Tr::tr("Use %1").arg(meant), {{*typed, meant}}};
}

void RehearsalJudge::readSetUp(const RehearsalNote &note, const Call &call)
{
    QStringList words;
    for (const CallWord &word : call.words)
        words << m_flow.describe(word);
    if (note.kind == u"set-up")
        m_report.confirmed << Tr::tr("“%1” works.").arg(words.join(u' '));
    else
        report(Rule::SetupFails, call.range,
               Tr::tr("“%1” fails. %2").arg(words.join(u' '), gistOf(note.first)).trimmed());
}

void RehearsalJudge::readShellSyntax(const RehearsalNote &note, const Call &call)
{
    static const QRegularExpression complaint(uR"(line (\d+): ((?:syntax error|unexpected).*))"_s);
    const QRegularExpressionMatch match = complaint.match(note.second);
    if (!match.hasMatch())
        return;
    if (!note.first.isEmpty()) {
        report(Rule::SyntaxError, call.range,
               Tr::tr("bash cannot read line %1 of %2: %3.")
                   .arg(match.captured(1), note.first, match.captured(2)));
        return;
    }
    // For an open block, bash names the line after the last.
    const Lines &lines = m_script.lines();
    qsizetype line = std::clamp<qsizetype>(match.capturedView(1).toInt() - 1, 0, lines.count() - 1);
    while (line > 0 && lines.range(line).isEmpty())
        --line;
    report(Rule::SyntaxError, lines.range(line),
           Tr::tr("bash cannot read the script: %1.").arg(match.captured(2)));
}

void RehearsalJudge::readExit(const RehearsalNote &note, const Call &call)
{
    if (!call.isConditional)
        return;
    if (m_report.findings.isEmpty() && note.first.toInt() != 0)
        report(Rule::SetupFails, call.range, Tr::tr("The script's own test makes it stop here."),
               Severity::Warning);
    m_report.unchecked
        << Tr::tr("The script would end on line %1, so the rest was not looked at.").arg(lineOf(call));
}

void RehearsalJudge::readBlindness(const RehearsalNote &note, const Call &call)
{
    const bool isOfFiles = note.first == u"files";
    m_mayHaveMadeFiles = m_mayHaveMadeFiles || isOfFiles;
    const auto after = m_flow.calls.begin() + std::clamp<qsizetype>(note.call + 1, 0, m_flow.calls.size());
    if (std::none_of(after, m_flow.calls.end(), [](const Call &later) { return later.doesWork(); }))
        return;
    m_report.unchecked
        << (isOfFiles ? Tr::tr("Line %1 may make files, so those that are missing after it do not count.")
                      : Tr::tr("After line %1 the environment is not known, so programs and packages were "
                               "not sought."))
               .arg(lineOf(call));
}

void RehearsalJudge::readPython(const RehearsalNote &note, const Call &call)
{
    const Range entry = call.operand ? call.words[*call.operand].range : call.range;
    const auto describePlace = [](const QString &place) {
        if (place.startsWith(u"-c:"))
            return Tr::tr("this command's code");
        return Tr::tr("%1, line %2").arg(place.section(u':', 0, -2), place.section(u':', -1));
    };
    if (note.kind == u"no-interpreter") {
        m_report.unchecked
            << Tr::tr("%1 is not Python itself, so it was not asked about your code.").arg(note.first);
    } else if (note.kind == u"relative-import") {
        report(Rule::MissingPackage, entry,
               Tr::tr("A file that is run as a script cannot make the relative import in %1. Run it with "
                      "python -m.")
                   .arg(describePlace(note.first)));
    } else if (note.kind == u"python-syntax") {
        report(Rule::SyntaxError, entry,
               Tr::tr("Python cannot read %1: %2.").arg(describePlace(note.first), note.second));
    } else if (note.kind == u"no-package") {
        const QString message = note.second.isEmpty()
            ? Tr::tr("This Python cannot find the module %1.").arg(note.first)
            : Tr::tr("This Python cannot find %1, which is imported in %2.")
                  .arg(note.first, describePlace(note.second));
        report(Rule::MissingPackage, entry, message,
               m_mayHaveMadeFiles ? Severity::Warning : Severity::Error);
    } else {
        const int files = note.first.section(u' ', 1).toInt();
        const QString version = note.first.section(u' ', 0, 0);
        m_report.confirmed << (files == 0 ? Tr::tr("Python %1 finds %2.").arg(version, note.second)
                                          : Tr::tr("Python %1 compiles %2 (%3 of your code).")
                                                .arg(version, note.second, countedFiles(files)));
        if (note.kind != u"sound")
            m_report.unchecked << Tr::tr(
                                      "%1 changes Python's search path, so not all its imports were judged.")
                                      .arg(note.second);
        else if (files > 0)
            m_report.confirmed
                << Tr::tr("What %1 imports at the top of its files can be found.").arg(note.second);
    }
}

void RehearsalJudge::readTorch(const RehearsalNote &note, const Call &call)
{
    if (!note.second.isEmpty()) {
        m_report.confirmed << Tr::tr("PyTorch %1 is built for %2.").arg(note.first, note.second);
    } else if (!note.first.isEmpty() && Request::of(m_script).wantsGpus()) {
        report(Rule::CpuOnlyTorch, call.words.first().range,
               Tr::tr("This environment's PyTorch %1 is built without CUDA, so it cannot use the job's GPUs.")
                   .arg(note.first));
    }
}

void RehearsalJudge::readBypass(const RehearsalNote &note, const Call &call)
{
    if (!m_origin.isRun())
        return;
    Finding &finding = report(
        Rule::OtherCheckout, call.words.first().range,
        Tr::tr("Python takes %1 from %2, where it is installed, and not from the code that you submit.")
            .arg(parentOf(note.first), note.second),
        Severity::Warning);
    QString folder;
    if (m_origin.startsBesideScript)
        folder = u"/.."_s.repeated(m_origin.scriptPath.count(u'/'));
    if (lastPartOf(note.first) != u".")
        folder += u'/' + lastPartOf(note.first);
    const QString line =
        u"export PYTHONPATH=\"$SLURM_SUBMIT_DIR%1${PYTHONPATH:+:$PYTHONPATH}\"\n"_s.arg(folder);
    finding.fixes << Fix{Tr::tr("Use the run's own code"),
                         {{{call.statement.begin, call.statement.begin}, line}}};
}

/// It is the last note.
void RehearsalJudge::readArchitectures(const RehearsalNote &note, const Call &)
{
    QStringList others = note.second.split(u'\n', Qt::SkipEmptyParts).replaceInStrings(u"Arch="_s, QString());
    others.removeAll(note.first);
    if (others.isEmpty())
        return;
    for (Finding &finding : m_report.findings)
        finding.severity = Severity::Warning;
    m_report.unchecked
        << Tr::tr("The job's nodes are %1 and the login node is %2, so their software may differ.")
               .arg(others.first(), note.first);
}

} // namespace

QList<RehearsalNote> parseRehearsalNotes(const QByteArray &output)
{
    const QStringList fields = QString::fromUtf8(output).split(QChar::Null);
    QList<RehearsalNote> notes;
    for (qsizetype i = 0; i + 3 < fields.size(); i += 4)
        notes << RehearsalNote{fields[i].toInt(), fields[i + 1], fields[i + 2], fields[i + 3]};
    return notes;
}

RehearsalReport judgeRehearsal(const Script &script, const Flow &flow, const QList<RehearsalNote> &notes,
                               const JobOrigin &origin)
{
    return RehearsalJudge(script, flow, origin).judge(notes);
}

} // namespace slurm
