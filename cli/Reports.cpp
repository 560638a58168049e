#include "cli/Commands.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cli {
namespace {

struct Place {
    qint64 line = 0;
    qint64 column = 0;
};

/// From 1, in characters.
Place placeOf(const slurm::Script &script, qsizetype position)
{
    const qsizetype line = script.lines().lineAt(position);
    return {line + 1, script.text({script.lines().range(line).begin, position}).toUcs4().size() + 1};
}

} // namespace

QString formatReport(const QString &file, const slurm::Script &script, const slurm::Report &report)
{
    QString text;
    for (const slurm::Finding &finding : report.findings) {
        const auto [line, column] = placeOf(script, finding.range.begin);
        text +=
            u"%1:%2:%3: %4: %5 [%6]\n"_s.arg(file, QString::number(line), QString::number(column),
                                             codeOf(finding.severity), finding.message, codeOf(finding.rule));
        for (const slurm::Fix &fix : finding.fixes)
            text += (fix.safe ? Tr::tr("    fix: %1 (--fix does this)\n") : Tr::tr("    fix: %1\n"))
                        .arg(fix.title);
    }
    QString explanation = report.caveat;
    if (report.verdict() != slurm::Verdict::Ok)
        explanation = describe(report.verdict()) + u". "_s + report.caveat;
    return text + u"%1: %2. %3"_s.arg(file, codeOf(report.verdict()), explanation).trimmed() + u'\n';
}

QJsonObject reportToJson(const QString &file, const slurm::Script &script, const slurm::Report &report)
{
    QJsonArray findings;
    for (const slurm::Finding &finding : report.findings) {
        QJsonArray fixes;
        for (const slurm::Fix &fix : finding.fixes)
            fixes << QJsonObject{{u"title"_s, fix.title}, {u"safe"_s, fix.safe}};
        const Place begin = placeOf(script, finding.range.begin);
        const Place end = placeOf(script, finding.range.end);
        findings << QJsonObject{{u"code"_s, codeOf(finding.rule)}, {u"severity"_s, codeOf(finding.severity)},
                                {u"line"_s, begin.line},           {u"column"_s, begin.column},
                                {u"endLine"_s, end.line},          {u"endColumn"_s, end.column},
                                {u"message"_s, finding.message},   {u"fixes"_s, fixes}};
    }
    QJsonObject object{
        {u"file"_s, file}, {u"verdict"_s, codeOf(report.verdict())}, {u"findings"_s, findings}};
    if (!report.caveat.isEmpty())
        object.insert("caveat"_L1, report.caveat);
    return object;
}

} // namespace cli
