#include "slurm/script/Sweep.h"

#include "slurm/script/options/Values.h"

#include <QRegularExpression>

namespace slurm {
namespace {

Result<QStringList> splitAtCommas(const QString &typed)
{
    QStringList pieces{QString()};
    bool isQuoted = false;
    for (const QChar character : typed) {
        if (character == u'"')
            isQuoted = !isQuoted;
        if (character == u',' && !isQuoted)
            pieces << QString();
        else
            pieces.last() += character;
    }
    if (isQuoted)
        return failure(Error::Kind::Input, Tr::tr("A double quote in these values is not closed."));
    return pieces;
}

bool isQuotedWhole(const QString &piece)
{
    return piece.size() >= 2 && piece.startsWith(u'"') && piece.endsWith(u'"')
        && !piece.sliced(1, piece.size() - 2).remove(u"\"\""_s).contains(u'"');
}

Error tooManyValues()
{
    return {Error::Kind::Input, Tr::tr("A sweep can have %L1 runs at most.").arg(Sweep::mostRuns)};
}

/// "08..10" keeps its zeros.
Result<QStringList> countedValues(const QString &from, const QString &to)
{
    const qint64 first = from.toLongLong();
    const qint64 last = to.toLongLong();
    if (std::abs(last - first) >= Sweep::mostRuns)
        return failure(tooManyValues());
    const bool isPadded = from.size() > 1 && from.startsWith(u'0') && last >= 0;
    const qint64 step = last < first ? -1 : 1;
    QStringList values;
    for (qint64 value = first; value != last + step; value += step)
        values << QString::number(value).rightJustified(isPadded ? from.size() : 0, u'0');
    return values;
}

Result<QStringList> valuesIn(const QString &piece)
{
    static const QRegularExpression range(uR"(^(-?\d{1,15}) ?\.\. ?(-?\d{1,15})$)"_s);
    static const QRegularExpression otherRange(uR"(^-?\d[\d.e+-]*\.\.[\d.e+-]+$)"_s);
    if (isQuotedWhole(piece))
        return QStringList{piece.sliced(1, piece.size() - 2).replace(u"\"\""_s, u"\""_s)};
    if (piece.isEmpty())
        return failure(Error::Kind::Input, Tr::tr("A value is missing. For an empty one, write \"\"."));
    if (const QRegularExpressionMatch match = range.match(piece); match.hasMatch())
        return countedValues(match.captured(1), match.captured(2));
    if (piece.contains(otherRange)) {
        return failure(Error::Kind::Input,
                       Tr::tr("A range counts in whole numbers, as in 1..5. List other values with commas."));
    }
    return QStringList{piece};
}

} // namespace

qint64 Sweep::runs() const
{
    return strideOf(-1);
}

qint64 Sweep::strideOf(qsizetype variable) const
{
    qint64 stride = 1;
    for (qsizetype later = variable + 1; later < variables.size(); ++later)
        stride = cappedProduct(stride, variables[later].values.size());
    return stride;
}

QStringList Sweep::names() const
{
    QStringList all;
    for (const SweptVariable &variable : variables)
        all << variable.name;
    return all;
}

std::optional<QString> Sweep::valueOf(const QString &name, qint64 task) const
{
    const auto found = std::ranges::find(variables, name, &SweptVariable::name);
    if (found == variables.end() || task < 0 || task >= runs())
        return std::nullopt;
    return found->values[task / strideOf(found - variables.begin()) % found->values.size()];
}

QString Sweep::describe(qint64 task) const
{
    QStringList settings;
    for (const SweptVariable &variable : variables)
        settings << variable.name + u'=' + valueOf(variable.name, task).value_or(QString());
    return settings.join(u' ');
}

Result<QStringList> parseSweepValues(const QString &typed)
{
    Result<QStringList> pieces = splitAtCommas(typed);
    if (!pieces)
        return pieces;
    QStringList values;
    for (const QString &piece : std::as_const(*pieces)) {
        Result<QStringList> more = valuesIn(piece.trimmed());
        if (!more)
            return more;
        values << *more;
        if (values.size() > Sweep::mostRuns)
            return failure(tooManyValues());
    }
    return values;
}

QString formatSweepValues(const QStringList &values)
{
    static const QRegularExpression needsQuotes(uR"(^$|^\s|\s$|[,"#]|\.\.)"_s);
    QStringList pieces;
    for (QString value : values)
        pieces << (value.contains(needsQuotes) ? u'"' + value.replace(u'"', u"\"\""_s) + u'"' : value);
    return pieces.join(u',');
}

} // namespace slurm
