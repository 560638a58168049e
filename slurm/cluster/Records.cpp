#include "slurm/cluster/Records.h"

#include "slurm/script/Wording.h"

#include <QRandomGenerator>

namespace slurm {

RecordFormat RecordFormat::random()
{
    // A leading letter, or Slurm would read the digits as part of the field's width.
    const QString word =
        QString::number(QRandomGenerator::global()->generate64() >> 24 | Q_UINT64_C(1) << 39, 36);
    return {u'Z' + word, u'E' + word};
}

QString RecordFormat::layout(const QStringList &fields) const
{
    return fields.join(u":0"_s + separator + u',') + u":0"_s + end;
}

QList<QList<QStringView>> RecordFormat::split(QStringView text) const
{
    QList<QList<QStringView>> records;
    for (QStringView record : text.split(end)) {
        while (!record.isEmpty() && record.front().isSpace())
            record = record.sliced(1);
        if (!record.isEmpty())
            records << record.split(separator);
    }
    return records;
}

QString excerptOf(const QList<QStringView> &fields)
{
    QString text;
    for (const QStringView field : fields.mid(0, 4))
        text += field.left(80).toString() + u' ';
    return text.simplified();
}

QString unlessNull(QStringView field)
{
    const bool isNull = field == u"(null)" || field == u"N/A" || field == u"n/a" || field == u"None assigned";
    return isNull ? QString() : field.toString();
}

QStringList commaList(QStringView field)
{
    return unlessNull(field).split(u',', Qt::SkipEmptyParts);
}

} // namespace slurm
