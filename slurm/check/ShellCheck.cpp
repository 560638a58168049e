#include "slurm/check/ShellCheck.h"

#include "slurm/shell/Body.h"
#include "slurm/text/Table.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QTimer>

namespace slurm {
namespace {

/// ShellCheck's time and memory grow much faster than the script.
constexpr qsizetype longestScript = 200'000;
constexpr std::chrono::seconds shellCheckDeadline{20};

/// ShellCheck counts lines and code points from 1.
qsizetype positionOf(const Script &script, const QJsonValue &line, const QJsonValue &column)
{
    const Range range =
        script.lines().range(std::clamp<qsizetype>(line.toInt() - 1, 0, script.lines().count() - 1));
    qsizetype position = range.begin;
    for (int skipped = 1; skipped < column.toInt() && position < range.end; ++skipped)
        position += script.text()[position].isHighSurrogate() ? 2 : 1;
    return position;
}

Range spanOf(const Script &script, const QJsonValue &item)
{
    return {positionOf(script, item["line"_L1], item["column"_L1]),
            positionOf(script, item["endLine"_L1], item["endColumn"_L1])};
}

/// Empty for what is unlikely to break a job.
QString warningFor(int code)
{
    static const auto warnings = [] {
        QHash<int, QString> byCode;
        for (const TableRow &row : readTable(u":/shellcheck.txt"_s)) {
            for (const QString &number : row.words("codes"_L1))
                byCode.insert(number.toInt(), row.value("says"_L1));
        }
        return byCode;
    }();
    return warnings.value(code);
}

QList<Finding> parseShellCheck(const Script &script, const QByteArray &reply)
{
    constexpr int cannotParse = 1073;
    QList<Finding> findings;
    const QJsonArray comments = QJsonDocument::fromJson(reply)["comments"_L1].toArray();
    const bool namesCause = std::ranges::any_of(comments, [](const QJsonValue &comment) {
        return !warningFor(comment["code"_L1].toInt()).isEmpty();
    });
    for (const QJsonValue comment : comments) {
        const int code = comment["code"_L1].toInt();
        QString warning = warningFor(code);
        if (code == cannotParse && !namesCause)
            warning = Tr::tr("The shell cannot read what starts here, and the job stops at it. Look for a "
                             "missing quote, bracket, fi or done.");
        const QString message = warning.isEmpty() ? comment["message"_L1].toString() : warning;
        Finding finding{Rule::ShellCheck, warning.isEmpty() ? Severity::Note : Severity::Warning, Verdict::Ok,
                        spanOf(script, comment), u"%1 (SC%2)"_s.arg(message, QString::number(code))};
        Fix fix{Tr::tr("Apply ShellCheck's fix")};
        const QJsonArray replacements = comment["fix"_L1]["replacements"_L1].toArray();
        for (const QJsonValue replacement : replacements)
            fix.edits << TextEdit{spanOf(script, replacement), replacement["replacement"_L1].toString()};
        if (!fix.edits.isEmpty())
            finding.fixes << fix;
        findings << finding;
    }
    return findings;
}

} // namespace

void runShellCheck(const Script &script, QObject *context,
                   const std::function<void(const QList<Finding> &)> &done)
{
    const QString program = QStandardPaths::findExecutable(u"shellcheck"_s);
    const QString shell = interpreterOf(script);
    if (program.isEmpty() || !QStringList{u"bash"_s, u"sh"_s, u"dash"_s, u"ksh"_s}.contains(shell)
        || script.text().size() > longestScript) {
        QTimer::singleShot(0, context, [done] { done({}); });
        return;
    }
    // It outlives `context`, so that it can be killed and reaped without anyone waiting for it.
    auto *process = new QProcess(QCoreApplication::instance());
    const auto finish = [process, script, done] {
        done(parseShellCheck(script, process->readAllStandardOutput()));
    };
    QObject::connect(process, &QProcess::finished, context, finish);
    QObject::connect(process, &QProcess::finished, process, &QObject::deleteLater);
    // A program that cannot be started never finishes. start() may report that before it returns.
    const auto giveUp = [process, done](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        process->deleteLater();
        done({});
    };
    QObject::connect(process, &QProcess::errorOccurred, context, giveUp, Qt::QueuedConnection);
    QObject::connect(context, &QObject::destroyed, process, &QProcess::kill);
    QTimer::singleShot(shellCheckDeadline, process, &QProcess::kill);
    // Left out: files to source are on the cluster, and variables may be for a sourced file or come from the
    // profile.
    process->start(program,
                   {u"--norc"_s, u"--format=json1"_s, u"--severity=warning"_s, u"--shell="_s + shell,
                    u"--exclude=SC1090,SC1091,SC2034"_s, u"-"_s});
    process->write(script.text().toUtf8());
    process->closeWriteChannel();
}

} // namespace slurm
