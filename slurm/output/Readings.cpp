#include "slurm/output/Readings.h"

#include <QRegularExpression>
#include <QSet>

#include <cmath>

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

/// `compute(text)`, from memory if it can be. A log has the same few words between its numbers on every line.
template <auto compute>
auto remembered(QStringView text)
{
    constexpr qsizetype mostTexts = 2000;
    thread_local QHash<QString, decltype(compute(QString()))> known;
    if (const auto found = known.constFind(QString::fromRawData(text.data(), text.size()));
        found != known.cend())
        return *found;
    if (known.size() == mostTexts)
        known.clear();
    const QString key = text.toString();
    return *known.insert(key, compute(key));
}

/// What a name says of its number.
struct Meaning {
    bool isEpoch = false;
    /// What to call it if it counts steps; else empty.
    QString stepName;
    bool isRank = false;
    /// It counts what was right, as in "accuracy 93/100".
    bool isHits = false;
    /// It is nothing but a word such as "train".
    bool isPhase = false;
    bool namesPhase = false;
};

Meaning meaningOf(const QString &name)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression counter(
        uR"(^(?:(?!per |time )\w+[ /_]){0,2}(?:(epoch|ep)|step|iter|iteration|itr|it|batch|batch_idx|update|num_updates|episode|round|cycle|generation|timesteps?)$)"_s,
        anyCase);
    static const QRegularExpression ofOneStep(u"per[ _]|(?:loss|time|acc|s)[_/]"_s, anyCase);
    static const QRegularExpression rank(uR"((?:^|\W|global_)rank$)"_s, anyCase);
    static const QRegularExpression ofHits(u"acc|correct"_s, anyCase);
    static const QRegularExpression phase(u"^(?:train(?:ing)?|val(?:id(?:ation)?)?|test|eval)$"_s, anyCase);
    static const QRegularExpression namesPhase(u"(?<![a-z])(?:train|val|test|eval)"_s, anyCase);
    Meaning meaning{.isRank = name.contains(rank),
                    .isHits = name.contains(ofHits),
                    .isPhase = name.contains(phase),
                    .namesPhase = name.contains(namesPhase)};
    const QRegularExpressionMatch match = counter.match(name);
    if (match.hasMatch() && !name.contains(ofOneStep)) {
        meaning.isEpoch = match.hasCaptured(1);
        if (!meaning.isEpoch)
            meaning.stepName = name.section(u' ', -1).toLower();
    }
    return meaning;
}

/// What stands before a number.
struct Label {
    QString name;
    /// An equals sign or a colon ties it to the number.
    bool isTied = false;
    /// The Ux of "Solving for Ux, residual = ".
    QString subject;
};

bool isProse(const QString &word)
{
    static const QSet<QString> words = [] {
        const QStringList list = u"of to in at on for with from by and or is are was be after than the a an "
                                 u"job task part gpu cuda pid line "
                                 "version device node port took info warning debug size"_s.split(u' ');
        return QSet<QString>(list.begin(), list.end());
    }();
    return words.contains(word.toLower());
}

/// `text` is that since the last number.
Label labelIn(QString text)
{
    static const QRegularExpression tie(
        uR"(['"]?(?:\s*([=:<~])\s*|\s+\|\s+|\s*)(?:(?:tensor|np\.float\d+|array)\(|['"#\[]\s*)?$)"_s);
    static const QRegularExpression name(
        uR"((?:(?<![\w/@.-])[\p{L}][\w/@.%'-]* ){0,5}(?<![\w/@.-])[\p{L}][\w/@.%-]*(?: ?\([\w/%]+\))?$)"_s,
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression unit(uR"(^(?:m?s|secs?|[kKMG]i?B|it/s|INFO|DEBUG)(?: |$))"_s);
    static const QRegularExpression subject(uR"(\bfor (\w+), *$)"_s);
    const QRegularExpressionMatch end = tie.match(text);
    text.truncate(end.capturedStart());
    const QRegularExpressionMatch match = name.match(text);
    if (!match.hasMatch())
        return {};
    return {match.captured().remove(unit), end.hasCaptured(1) || end.capturedView().contains(u'|'),
            subject.match(text.first(match.capturedStart())).captured(1)};
}

class PairReader
{
public:
    explicit PairReader(const QString &line)
        : m_line(line)
    {
    }

    LineReadings read();

private:
    void readNumber(const QRegularExpressionMatch &number, QStringView before);
    void addReading(const Label &label, QStringView typed, double value);
    void qualifyNames();

    const QString &m_line;
    LineReadings m_result;
    /// What the line is about, as its first label says.
    QString m_subject;
    /// Whole numbers after a word, which count only on a line that reports progress.
    QList<Reading> m_doubtful;
};

LineReadings PairReader::read()
{
    // Dates, times and versions are matched too, so that no part of them is taken for a number.
    static const QRegularExpression token(
        uR"((?<![\w@./+-])(?:[-+]?\.?\d(?:[\w.+-]|[:,]\d|/ *(?=\d)|/)*%?|-?(?i:nan|inf)\b(?! [a-z]+:)))"_s);
    m_result.isBar = m_line.contains(u"%|") || m_line.contains(u"it/s") || m_line.contains(u"ETA")
        || m_line.contains(u"/step");
    qsizetype end = 0;
    for (const QRegularExpressionMatch &number : token.globalMatch(m_line)) {
        readNumber(number, QStringView(m_line).sliced(end, number.capturedStart() - end));
        end = number.capturedEnd();
    }
    Progress &progress = m_result.progress;
    if (progress.epoch || (progress.step && !progress.isStepGuessed))
        m_result.readings += m_doubtful;
    // A simulation states its time on a line of its own.
    const QString only = m_result.readings.size() == 1 ? m_result.readings[0].name.toLower() : QString();
    if ((only == u"time" || only == u"t") && !progress.step && !progress.epoch && m_line.contains(u" = "))
        progress.step = m_result.readings.takeFirst();
    qualifyNames();
    return m_result;
}

void PairReader::readNumber(const QRegularExpressionMatch &number, QStringView before)
{
    constexpr qsizetype longestLabel = 90;
    const QStringView typed = number.capturedView();
    const std::optional<double> value = numberIn(typed);
    if (!value)
        return;
    const Label label = remembered<labelIn>(before.right(longestLabel));
    const Meaning meaning = remembered<meaningOf>(label.name);
    Progress &progress = m_result.progress;
    const qsizetype slash = typed.indexOf(u'/');
    const std::optional<double> total =
        slash < 0 ? std::nullopt : numberIn(typed.sliced(slash + 1).trimmed());
    if (meaning.isRank) {
        m_result.rank = static_cast<int>(std::clamp(std::isfinite(*value) ? *value : 0, 0.0, 1e6));
        return;
    }
    const bool hadStep = progress.step && !progress.isStepGuessed;
    // "Train: 3 [50/200]" leaves out the word.
    const bool isBareEpoch =
        meaning.isPhase && !total && QStringView(m_line).sliced(number.capturedEnd()).startsWith(u" [");
    const bool isLeadingCount = number.capturedStart() == 1 && m_line[0] == u'['
        && QStringView(m_line).sliced(number.capturedEnd()).startsWith(u']');
    const bool isBarsPercentage = QStringView(m_line).sliced(number.capturedEnd() - 1).startsWith(u"%|");
    const double count = typed.endsWith(u'k', Qt::CaseInsensitive) ? std::round(*value * 1000) : *value;
    if (total > 0 && meaning.isHits) {
        addReading(label, u"%", 100 * *value / *total);
    } else if (progress.take({isBareEpoch ? u"epoch"_s : label.name, count})) {
        if (!hadStep && progress.step && !progress.isStepGuessed)
            progress.stepsInAll = total;
    } else if ((total || isLeadingCount) && !progress.step) {
        progress.step = Reading{u"step"_s, *value};
        progress.stepsInAll = total;
        progress.isStepGuessed = true;
    } else if (!total && !isBarsPercentage) {
        addReading(label, typed, *value);
    }
}

void PairReader::addReading(const Label &label, QStringView typed, double value)
{
    constexpr qsizetype mostLooseWords = 3;
    if (label.name.isEmpty())
        return;
    if (m_result.readings.isEmpty())
        m_subject = label.subject;
    if (label.isTied) {
        m_result.readings << Reading{label.name, value};
        return;
    }
    const QStringList words = label.name.split(u' ');
    const auto lastProse = std::find_if(words.rbegin(), words.rend(), isProse);
    const qsizetype count = std::min<qsizetype>(lastProse - words.rbegin(), mostLooseWords);
    if (count == 0)
        return;
    const bool isMeasured =
        !std::isfinite(value) || typed.contains(u'.') || typed.contains(u"e-") || typed.endsWith(u'%');
    const Reading reading{words.last(count).join(u' '), value};
    if (isMeasured)
        m_result.readings << reading;
    else
        m_doubtful << reading;
}

/// Keeps "Train: loss 1" apart from "Test: loss 2".
void PairReader::qualifyNames()
{
    static const QRegularExpression phase(
        uR"((?<![\w/-])(train(?:ing)?|val(?:id(?:ation|ating)?)?|test(?:ing)?|eval(?:uation|uating)?)(?![\w/.-]))"_s,
        QRegularExpression::CaseInsensitiveOption);
    const auto namesPhase = [](const QString &name) { return remembered<meaningOf>(name).namesPhase; };
    if (m_result.readings.isEmpty())
        return;
    const qsizetype firstName = m_line.indexOf(m_result.readings[0].name);
    QString qualifier = phase.match(m_line.left(firstName)).captured(1);
    QStringList names;
    for (const Reading &reading : std::as_const(m_result.readings))
        names << reading.name;
    const bool hasSeveralPhases = std::ranges::count_if(names, namesPhase) > 1;
    for (Reading &reading : m_result.readings) {
        // In "val loss 1, acc 2" the word holds for both. After two such words, only a repeated name needs
        // one.
        if (namesPhase(reading.name))
            qualifier = phase.match(reading.name).captured(1);
        else if (!qualifier.isEmpty() && (!hasSeveralPhases || names.count(reading.name) > 1))
            reading.name.prepend(qualifier + u' ');
        if (!m_subject.isEmpty())
            reading.name.prepend(m_subject + u' ');
    }
}

} // namespace

bool Progress::take(const Reading &reading)
{
    const Meaning meaning = remembered<meaningOf>(reading.name);
    if (!std::isfinite(reading.value))
        return false;
    if (meaning.isEpoch) {
        epoch = Reading{u"epoch"_s, reading.value};
        return true;
    }
    if (meaning.stepName.isEmpty() || reading.value != std::floor(reading.value))
        return false;
    if (!step || isStepGuessed || reading.name.contains(u"global", Qt::CaseInsensitive))
        step = Reading{meaning.stepName, reading.value};
    isStepGuessed = false;
    return true;
}

std::optional<double> numberIn(QStringView text)
{
    static const QRegularExpression form(
        uR"(^([-+]?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(?:%|[a-zA-Z]{1,3}(?:/[a-z]+)?|/s|/ *\d+|\.)?$)"_s);
    bool isNumber = false;
    if (const double plain = text.toDouble(&isNumber); isNumber)
        return plain;
    if (text.compare(u"-nan", Qt::CaseInsensitive) == 0)
        return qQNaN();
    const double value = form.match(text.toString()).captured(1).remove(u',').toDouble(&isNumber);
    return isNumber ? std::optional(value) : std::nullopt;
}

LineReadings readPairs(const QString &line)
{
    return PairReader(line).read();
}

} // namespace slurm
