#include "tests/support/Fixtures.h"

#include "core/Json.h"
#include "slurm/cluster/Cards.h"

#include <QDir>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace test {

QString sourcePath(const QString &relative)
{
    return QStringLiteral(SOURCE_FOLDER "/") + relative;
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString writeFile(const QString &path, const QByteArray &bytes)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(path));
    return path;
}

const slurm::ClusterFacts &practiceFacts()
{
    static const slurm::ClusterFacts facts = [] {
        slurm::ClusterFacts loaded =
            slurm::loadSnapshot(sourcePath(u"resources/sample-cluster.json"_s)).value();
        identifyGpus(*loaded.snapshot, {});
        return loaded;
    }();
    return facts;
}

QString scriptWith(const QString &directives, const QString &body)
{
    QString text = u"#!/bin/bash\n"_s;
    for (const QString &directive : directives.split(u';', Qt::SkipEmptyParts))
        text += u"#SBATCH "_s + directive.trimmed() + u'\n';
    return text + body + u'\n';
}

slurm::Report checkText(const QString &text, const slurm::ClusterFacts &facts, const slurm::FileFacts &files)
{
    return check(slurm::Script(text, facts.dialect()), facts, files);
}

QString codesIn(const slurm::Report &report)
{
    QStringList codes;
    for (const slurm::Finding &finding : report.findings) {
        if (finding.severity != slurm::Severity::Note)
            codes << codeOf(finding.rule);
    }
    return codes.join(u' ');
}

QList<QJsonObject> casesIn(const QString &name)
{
    QList<QJsonObject> cases;
    for (const QByteArray &line : readFile(sourcePath(u"tests/data/"_s + name)).trimmed().split('\n'))
        cases << QJsonDocument::fromJson(line).object();
    return cases;
}

QList<RecordedCase> recordedCases()
{
    QList<RecordedCase> cases;
    for (const QByteArray &line : readFile(sourcePath(u"tests/data/scripts.jsonl"_s)).trimmed().split('\n')) {
        const QJsonDocument row = QJsonDocument::fromJson(line);
        QString script = row["script"_L1].toString();
        // The JSON reader swallows a byte-order mark at the start of a string.
        if (line.contains("\xEF\xBB\xBF") && !script.startsWith(QChar::ByteOrderMark))
            script.prepend(QChar::ByteOrderMark);
        cases << RecordedCase{row["name"_L1].toString(), script, row["slurm"_L1].toString(),
                              core::json::read<QList<int>>(row["flag"_L1])};
    }
    return cases;
}

} // namespace test
