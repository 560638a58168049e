#include "slurm/output/Metrics.h"

#include "slurm/output/Traceback.h"
#include "slurm/text/Wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace slurm {
namespace {

constexpr qsizetype mostTracks = 120;
constexpr qsizetype fewestSamples = 3;
/// One line of JSON may hold many numbers.
constexpr qsizetype longestMetricsLine = 8000;

constexpr int ordinaryImportance = 3;

/// Of work that went back to a checkpoint: what it did again replaces what was lost. Empty if x falls in
/// another way, as a step does that starts again with each epoch.
QList<QPointF> withoutLostWork(const QList<QPointF> &points)
{
    constexpr double leastShareSaved = 0.25;
    const double start = points.first().x();
    QList<QPointF> kept;
    for (const QPointF &point : points) {
        if (!kept.isEmpty() && point.x() - start <= leastShareSaved * (kept.last().x() - start))
            return {};
        while (!kept.isEmpty() && kept.last().x() >= point.x())
            kept.removeLast();
        kept << point;
    }
    return kept.size() > points.size() / 2 ? kept : QList<QPointF>();
}

} // namespace

int importanceOf(const QString &metricName)
{
    static const QRegularExpression mainLoss(
        uR"(^(?:(?:train|val|test|eval|lm|total|avg|average)\w*[ _/])*loss(?: \(|$))"_s);
    static const QRegularExpression outcome(
        u"loss(?![ _]scale)|residual|acc|reward|error|perplexity|ppl|map"_s);
    const QString name = metricName.toLower();
    if (name.contains(mainLoss))
        return 0;
    if (name.contains(u"loss") && name.contains(outcome))
        return 1;
    return name.contains(outcome) ? 2 : ordinaryImportance;
}

bool Metric::isWorthOffering() const
{
    static const QRegularExpression ofResult(u"^(?:final|best|test|val|eval)|score|f1|auc|bleu"_s,
                                             QRegularExpression::CaseInsensitiveOption);
    // A whole number is more often a count or a code, as in "error: 2".
    const bool isMeasured = summary.isBroken || summary.last != std::floor(summary.last);
    return isCurve
        || (isMeasured && (importanceOf(series.name) < ordinaryImportance || series.name.contains(ofResult)));
}

Metrics::Metrics(qsizetype mostSamples)
    : m_mostSamples(mostSamples)
    , m_decoder(0, longestMetricsLine)
{
}

void Metrics::feed(QByteArray bytes, qint64 offset)
{
    if (offset != m_decoder.offset()) {
        m_decoder = LogDecoder(offset, longestMetricsLine);
        m_isLineCut = true;
        m_progress = {};
    }
    // Each state of a progress bar is a line of its own here.
    for (const LogLine &line : m_decoder.feed(bytes.replace('\r', '\n'))) {
        if (m_isLineCut)
            m_isLineCut = false;
        else if (!line.text.isEmpty())
            read(line);
    }
}

void Metrics::finish()
{
    feed("\n", m_decoder.offset());
}

void Metrics::read(const LogLine &line)
{
    static const QRegularExpression rankInPrefix(uR"(\[(?:rank|default|GPU) ?(\d+)\])"_s);
    followBox(line);
    std::optional<LineReadings> found = m_tables.read(line.text);
    if (!found
        && std::ranges::none_of(line.text, [](QChar c) { return c.isDigit() || c == u'n' || c == u'N'; }))
        return;
    if (!found) {
        const auto [prefix, text] = splitPrefix(line.text);
        found = readPairs(text);
        const QRegularExpressionMatch rank = rankInPrefix.match(line.text);
        // Without a step, "3: loss 0.4" may be the third step as well as the third rank.
        const bool isLabelled =
            !prefix.isEmpty() && prefix[0].isDigit() && (found->progress.step || found->progress.epoch);
        if (rank.hasMatch())
            found->rank = rank.capturedView(1).toInt();
        else if (isLabelled)
            found->rank = prefix.section(u':', 0, 0).toInt();
    }
    if (m_boxOffset && found->progress.step && found->readings.isEmpty())
        backdateBox(*found->progress.step);
    found->isSummary = !found->progress.step && !found->progress.epoch;
    found->progress = completed(found->progress);
    for (const Reading &reading : std::as_const(found->readings))
        add(reading, *found, line.offset);
}

void Metrics::followBox(const LogLine &line)
{
    if (!line.text.startsWith(u'|') || line.text.count(u'|') != 3) {
        m_boxOffset.reset();
    } else if (!m_boxOffset) {
        m_boxOffset = line.offset;
        m_progress = {};
    }
}

/// A box's step holds for the lines above it too.
void Metrics::backdateBox(const Reading &step)
{
    for (Track &track : m_tracks) {
        if (!track.samples.isEmpty() && track.samples.last().offset >= m_boxOffset) {
            track.samples.last().step = step.value;
            track.stepName = step.name;
        }
    }
}

/// A line that names neither an epoch nor a step belongs to those of the lines before.
Progress Metrics::completed(const Progress &stated)
{
    if (stated.epoch || (stated.step && !stated.isStepGuessed)) {
        const std::optional<Reading> epoch = stated.epoch ? stated.epoch : m_progress.epoch;
        m_progress = stated;
        m_progress.epoch = epoch;
        return m_progress;
    }
    if (!stated.step)
        return m_progress;
    Progress result = stated;
    result.epoch = m_progress.epoch;
    return result;
}

Metrics::Track *Metrics::trackFor(const QString &name, const LineReadings &line)
{
    const auto known = std::ranges::find_if(m_tracks, [&](const Track &track) {
        return track.rank == line.rank && track.isSummary == line.isSummary && track.name == name;
    });
    if (known != m_tracks.end())
        return &*known;
    // A list of settings at the start must not keep out what recurs later.
    if (m_tracks.size() == mostTracks) {
        const auto single =
            std::ranges::find_if(m_tracks, [](const Track &track) { return track.samples.size() <= 1; });
        if (single == m_tracks.end())
            return nullptr;
        m_tracks.erase(single);
    }
    return &m_tracks.emplace_back(Track{name, line.rank, line.isSummary});
}

void Metrics::add(const Reading &reading, const LineReadings &line, qint64 offset)
{
    Track *track = trackFor(reading.name, line);
    if (!track || track->lastOffset == offset)
        return;
    track->lastOffset = offset;
    MetricSummary &summary = track->summary;
    summary.last = reading.value;
    summary.isBroken = !std::isfinite(reading.value);
    if (summary.isBroken)
        return;
    summary.lowest = std::min(summary.lowest.value_or(reading.value), reading.value);
    summary.highest = std::max(summary.highest.value_or(reading.value), reading.value);
    const Progress &progress = line.progress;
    Sample sample{offset, reading.value, {}, {}, progress.stepsInAll};
    if (progress.epoch)
        sample.epoch = progress.epoch->value;
    if (progress.step) {
        sample.step = progress.step->value;
        track->stepName = progress.step->name;
    }
    QList<Sample> &samples = track->samples;
    if (!samples.isEmpty()) {
        const Sample &last = samples.last();
        const bool isSameMoment =
            (sample.step || sample.epoch) && last.step == sample.step && last.epoch == sample.epoch;
        if (isSameMoment && (line.isBar || last.value == sample.value))
            samples.removeLast();
    }
    if (samples.size() >= m_mostSamples) {
        // One sample stays for each equal stretch of the file.
        const qint64 stretch = (offset - samples.first().offset) / (m_mostSamples / 2) + 1;
        const auto repeats =
            std::ranges::unique(samples, {}, [stretch](const Sample &one) { return one.offset / stretch; });
        samples.erase(repeats.begin(), repeats.end());
        track->isThinned = true;
    }
    samples << sample;
}

Series Metrics::plotted(const Track &track)
{
    using Axis = std::function<std::optional<double>(const Sample &)>;
    // Counted from 1, the first epoch still runs from 0 to 1.
    const double firstEpoch = std::min(track.samples.first().epoch.value_or(0), 1.0);
    const Axis partOfEpoch = [firstEpoch](const Sample &sample) -> std::optional<double> {
        if (!sample.epoch || !sample.step || sample.stepsInAll <= 0)
            return std::nullopt;
        return *sample.epoch - firstEpoch + *sample.step / *sample.stepsInAll;
    };
    const std::pair<QString, Axis> axes[] = {
        {track.stepName, &Sample::step}, {u"epoch"_s, &Sample::epoch}, {u"epoch"_s, partOfEpoch}};
    Series series{track.name, {}, {}, track.summary.isBroken, track.isThinned};
    // A setting that was printed before the work began has no step.
    QList<Sample> samples = track.samples;
    if (!samples[0].step && !samples[0].epoch && (samples[1].step || samples[1].epoch)
        && samples.size() > fewestSamples)
        samples.removeFirst();
    for (const bool mayGoBack : {false, true}) {
        for (const auto &[name, axis] : axes) {
            if (!std::ranges::all_of(samples,
                                     [&of = axis](const Sample &one) { return of(one).has_value(); }))
                continue;
            QList<QPointF> points;
            for (const Sample &sample : std::as_const(samples))
                points << QPointF(*axis(sample), sample.value);
            if (std::ranges::adjacent_find(points, std::greater_equal(), &QPointF::x) != points.end())
                points = mayGoBack ? withoutLostWork(points) : QList<QPointF>();
            if (!points.isEmpty())
                return {track.name, name, points, series.isBroken, series.isThinned};
        }
    }
    for (const Sample &sample : track.samples)
        series.points << QPointF(static_cast<double>(sample.offset), sample.value);
    return series;
}

QString Metrics::distinctNameOf(const Track &track) const
{
    const auto isNamesake = [&track](const Track &other) {
        return &other != &track && other.name == track.name && other.samples.size() >= fewestSamples;
    };
    const auto isItsDetail = [&](const Track &other) { return isNamesake(other) && !other.isSummary; };
    if (track.isSummary && std::ranges::any_of(m_tracks, isItsDetail))
        return Tr::tr("%1 (summary)").arg(track.name);
    if (track.rank && std::ranges::any_of(m_tracks, isNamesake))
        return Tr::tr("%1 (rank %2)").arg(track.name, QString::number(*track.rank));
    return track.name;
}

QList<Metric> Metrics::all() const
{
    QList<Metric> found;
    for (const Track &track : m_tracks) {
        Series series{track.name, {}, {}, track.summary.isBroken};
        if (track.samples.size() >= fewestSamples)
            series = plotted(track);
        if (series.name == series.xName)
            continue;
        const bool varies = std::ranges::adjacent_find(series.points, std::not_equal_to(), &QPointF::y)
            != series.points.end();
        series.name = distinctNameOf(track);
        found << Metric{series, track.summary, varies, track.lastOffset};
    }
    std::ranges::stable_sort(found, {}, [](const Metric &metric) {
        return std::pair(!metric.isCurve, importanceOf(metric.series.name));
    });
    return found;
}

QList<Series> Metrics::series() const
{
    QList<Series> found;
    for (const Metric &metric : all()) {
        if (metric.isCurve)
            found << metric.series;
    }
    return found;
}

} // namespace slurm
