#include "slurm/check/Rules.h"

#include "slurm/script/ScriptFile.h"

#include <QRegularExpression>

namespace slurm {
namespace {

void checkLineEnds(CheckContext &context)
{
    const QString &text = context.script().text();
    const bool windows = text.contains(u"\r\n");
    if (!windows && (text.contains(u'\n') || !text.contains(u'\r')))
        return;
    const qsizetype first = windows ? text.indexOf(u"\r\n") : text.indexOf(u'\r');
    const QString mark = text.startsWith(QChar::ByteOrderMark) ? text.first(1) : QString();
    const Verdict verdict = windows ? Verdict::Refused : Verdict::Fails;
    const QString message = windows ? Tr::tr("The lines end as on Windows, which sbatch refuses.")
                                    : Tr::tr("The lines end as on an old Mac, so Slurm sees only one line.");
    Finding &finding = context.error(Rule::LineEnds, verdict, {first, first + 1}, message);
    finding.fixes << Fix{
        Tr::tr("Use Unix line ends"), {difference(text, mark + mendFileFormat(text).text)}, true};
}

/// Some editors and web pages take a leading # for a heading, and drop it.
bool checkLostHashes(CheckContext &context, qsizetype start)
{
    const Script &script = context.script();
    if (!QStringView(script.text()).sliced(start).startsWith(u"!/"))
        return false;
    qsizetype header = 1;
    for (qsizetype line = 1; line < script.lines().count(); ++line) {
        if (script.text(script.lines().range(line)).startsWith(u"SBATCH"))
            header = line + 1;
    }
    Fix fix{Tr::tr("Restore every #"), {{{start, start}, u"#"_s}}, true};
    for (qsizetype line = 1; line < header; ++line) {
        const Range range = script.lines().range(line);
        if (const QStringView content = script.text(range).trimmed();
            !content.isEmpty() && !content.startsWith(u'#'))
            fix.edits << TextEdit{{range.begin, range.begin}, u"#"_s};
    }
    // Further down, "# A comment" has become " A comment", where no block asks for indentation.
    static const QRegularExpression opensBlock(uR"((?:\\|\{|\||\b(?:do|then|else|in))\s*$|<<)"_s);
    // And "#Run the job" has become words that no command looks like.
    static const QRegularExpression heading(
        uR"(^(?!Rscript|Xvfb|Xvnc|Xorg|Trinity|Mathematica)[A-Z][a-z]+(?: [A-Za-z]+,?)*[.:]? *$)"_s);
    for (qsizetype line = header; line < script.lines().count(); ++line) {
        const Range range = script.lines().range(line);
        const QStringView content = script.text(range);
        if ((content.size() > 1 && content[0] == u' ' && content[1].isLetter())
            || content.toString().contains(heading))
            fix.edits << TextEdit{{range.begin, range.begin}, u"#"_s};
        else if (content.toString().contains(opensBlock))
            break;
    }
    context.error(Rule::LostHashes, Verdict::Refused, {start, start + 1},
                  Tr::tr("The # at the start of these lines was lost, probably in copying."))
            .fixes
        << fix;
    return true;
}

void checkFirstLine(CheckContext &context, qsizetype start)
{
    const Script &script = context.script();
    const QString &text = script.text();
    if (QStringView(text).sliced(start).startsWith(u"#!"))
        return;
    static const QRegularExpression misplaced(uR"(^[ \t]*(#![^\n]*\n?))"_s,
                                              QRegularExpression::MultilineOption);
    static const QRegularExpression mangled(uR"(\G(# +!|!#|#(?=/(?:usr/)?bin/)))"_s);
    const Range firstLine = script.lines().range(0);
    const auto later = misplaced.match(text, start);
    if (later.hasMatch() && script.lines().lineAt(later.capturedStart()) <= script.firstCommandLine()) {
        const Range marker{later.capturedStart(1), later.capturedStart(1) + 2};
        const bool onlyBlanks = script.text({start, marker.begin}).trimmed().isEmpty();
        Fix fix{.title = Tr::tr("Move it to the top"), .safe = true};
        if (onlyBlanks) {
            fix.edits << TextEdit{{start, marker.begin}, {}};
        } else {
            fix.edits << TextEdit{{start, start}, later.captured(1).trimmed() + u'\n'};
            fix.edits << TextEdit{{later.capturedStart(), later.capturedEnd()}, {}};
        }
        Finding &finding = context.error(Rule::FirstLine, Verdict::Refused, marker,
                                         Tr::tr("#! must be the very first two characters of the script."));
        finding.fixes << fix;
        return;
    }
    const auto mangledLine = mangled.match(text, start);
    const Range range = mangledLine.hasMatch() ? Range{start, mangledLine.capturedEnd()}
                                               : Range{start, std::min(start + 1, firstLine.end)};
    Finding &finding = context.error(Rule::FirstLine, Verdict::Refused, range,
                                     Tr::tr("The first line must name the interpreter, as in #!/bin/bash."));
    if (mangledLine.hasMatch())
        finding.fixes << Fix{Tr::tr("Use #!"), {{range, u"#!"_s}}, true};
    else
        finding.fixes << Fix{Tr::tr("Add #!/bin/bash"), {{{start, start}, u"#!/bin/bash\n"_s}}, true};
}

} // namespace

bool checkFile(CheckContext &context)
{
    const QString &text = context.script().text();
    const qsizetype start = text.startsWith(QChar::ByteOrderMark) ? 1 : 0;
    if (QStringView(text).sliced(start).trimmed().isEmpty()) {
        context.error(Rule::EmptyScript, Verdict::Refused, Range(),
                      Tr::tr("The script is empty. Pick a template, or start with #!/bin/bash."))
                .fixes
            << Fix{Tr::tr("Add #!/bin/bash"), {{{0, text.size()}, u"#!/bin/bash\n"_s}}};
        return false;
    }
    if (start > 0) {
        context.error(Rule::ByteOrderMark, Verdict::Refused, {0, 1},
                      Tr::tr("The file starts with an invisible byte-order mark, which sbatch refuses."))
                .fixes
            << Fix{Tr::tr("Remove the mark"), {{{0, 1}, {}}}, true};
    }
    checkLineEnds(context);
    if (checkLostHashes(context, start) && !context.isSilenced(Rule::LostHashes))
        return false;
    checkFirstLine(context, start);
    const bool isOneMacLine = text.contains(u'\r') && !text.contains(u'\n');
    return !isOneMacLine || context.isSilenced(Rule::LineEnds);
}

} // namespace slurm
