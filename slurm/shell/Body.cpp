#include "slurm/shell/Body.h"

#include "slurm/script/Script.h"
#include "slurm/text/Wording.h"

#include <QRegularExpression>

namespace slurm {

QString interpreterOf(const Script &script)
{
    static const QRegularExpression firstLine(
        uR"(^\x{FEFF}?#![ \t]*(?:\S*/env[ \t]+(?:-\S+[ \t]+)*)?(?:\S*/)?(\S+))"_s);
    return firstLine.match(script.text(script.lines().range(0)).left(256).toString()).captured(1);
}

bool isForBourneShell(const Script &script)
{
    static const QStringList others{u"fish"_s, u"tclsh"_s, u"wish"_s, u"pwsh"_s, u"xonsh"_s};
    const QString interpreter = interpreterOf(script);
    return interpreter.isEmpty()
        || (interpreter.endsWith(u"sh") && !interpreter.endsWith(u"csh") && !others.contains(interpreter));
}

Body bodyOf(const Script &script)
{
    if (script.firstCommandLine() == script.lines().count())
        return {};
    if (!isForBourneShell(script)) {
        // Other languages are not read, so anything from Python's first long string on may be data.
        const qsizetype longString = script.text().indexOf(QRegularExpression(uR"("""|''')"_s));
        Body body;
        if (longString >= 0)
            body.data << Range{longString, script.text().size()};
        return body;
    }
    const ShellSyntax syntax =
        parseShell(script.text(), script.lines().range(script.firstCommandLine()).begin);
    return {commandsIn(syntax.root), syntax.data, syntax.root};
}

} // namespace slurm
