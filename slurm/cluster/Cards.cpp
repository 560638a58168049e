#include "slurm/cluster/Cards.h"

#include "slurm/cluster/Makers.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>

namespace slurm {
namespace {

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

QList<Card> readCards()
{
    QFile table(u":/cards.txt"_s);
    if (!table.open(QIODevice::ReadOnly | QIODevice::Text))
        qFatal("The table of cards was not built in.");
    QList<Card> cards;
    for (const QString &line : QString::fromUtf8(table.readAll()).split(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith(u'#'))
            continue;
        const auto cell = [&line](int column) {
            const QString text = line.section(u'|', column, column).trimmed();
            return text == u"-" ? QString() : text;
        };
        Card card{.name = cell(0),
                  .spelling = cell(1),
                  .maker = makerNamed(cell(3)),
                  .computeCapability = cell(4),
                  .example = cell(5)};
        for (const QString &size : cell(2).split(u','))
            card.memoryGb << size.toInt();
        cards << card;
    }
    return cards;
}

/// Finds the card that a GRES type or a feature names.
class CardMatcher
{
public:
    explicit CardMatcher(const QList<Card> &userCards)
    {
        static const QRegularExpression run(uR"(\p{L}+|\d+)"_s);
        for (const Card &card : userCards + knownCards()) {
            QStringList runs;
            for (const auto &match : run.globalMatch(card.spelling.isEmpty() ? card.name : card.spelling))
                runs << match.captured();
            // Sites drop the brand: "3090" and "a6000" are as common as "rtx3090".
            const bool branded = runs.size() > 1 && (runs[0] == u"RTX" || runs[0] == u"GTX");
            QString brand;
            if (branded)
                brand = u"(?:%1[-_ .]?)?"_s.arg(runs.takeFirst());
            const QString pattern = uR"((?:(?<![a-z0-9])|(?<=gpu|tesla|nvidia))%1%2(?![a-z0-9]))"_s.arg(
                brand, runs.join(u"[-_ .]?"));
            if (!runs.isEmpty())
                m_cards << Spelling{card, runs.last(), QRegularExpression(pattern, anyCase)};
        }
        m_userCards = userCards.size();
    }

    /// The user's card, or else the one that explains most of the name.
    const Card *find(const QString &name)
    {
        if (const auto known = m_found.constFind(name); known != m_found.cend())
            return *known;
        const Card *best = nullptr;
        qsizetype bestLength = 0;
        for (qsizetype i = 0; i < m_cards.size(); ++i) {
            if (best && i == m_userCards)
                break;
            const auto &[card, ending, pattern] = m_cards.at(i);
            // A pattern is compiled at its first use, and this spares nearly all of them.
            if (!name.contains(ending, Qt::CaseInsensitive))
                continue;
            if (const qsizetype length = pattern.match(name).capturedLength(); length > bestLength) {
                best = &card;
                bestLength = length;
            }
        }
        m_found.insert(name, best);
        return best;
    }

private:
    struct Spelling {
        Card card;
        QString ending;
        QRegularExpression pattern;
    };

    QList<Spelling> m_cards;
    qsizetype m_userCards = 0;
    QHash<QString, const Card *> m_found;
};

QString sliceProfile(const QString &type)
{
    static const QRegularExpression profile(uR"(\d+g\.\d+gb|mig.*)"_s, anyCase);
    return profile.match(type).captured();
}

std::optional<int> gigabytesIn(const QString &name)
{
    static const QRegularExpression size(
        uR"((?<![a-z0-9])(\d{1,3})gb?(?![a-z0-9.])|(?:vram|gpu_?mem|gmem)\D?(\d{1,3})(?!\d))"_s, anyCase);
    const auto match = size.match(name);
    return parseCount(match.capturedView(match.lastCapturedIndex()));
}

/// A bare "32gb" is as likely the host's memory; it counts only if the card comes in that size.
std::optional<int> gpuMemoryInFeature(const QString &feature, const Card *card, CardMatcher &matcher)
{
    static const QRegularExpression aboutGpus(u"gpu|vram|gmem"_s, anyCase);
    const auto size = gigabytesIn(feature);
    const bool meansGpu = size
        && (feature.contains(aboutGpus) || matcher.find(feature) || (card && card->memoryGb.contains(*size)));
    return meansGpu ? size : std::nullopt;
}

/// From a non-consumable resource such as gpumem:t4:no_consume:16G.
std::optional<int> gpuMemoryInGres(const NodeGroup &group, const QString &type)
{
    static const QRegularExpression aboutGpuMemory(u"^(?:(?:gpu|card)[-_]?mem|(?:gpu[-_]?)?vram)"_s, anyCase);
    for (const Gres &gres : group.gres) {
        if (gres.name.contains(aboutGpuMemory) && !gres.consumable && gres.count >= 1 << 30
            && (gres.type.isEmpty() || gres.type == type))
            return static_cast<int>(gres.count >> 30);
    }
    return std::nullopt;
}

const Card *cardInFeatures(const NodeGroup &group, CardMatcher &matcher)
{
    for (const QString &feature : group.features) {
        if (const Card *card = matcher.find(feature))
            return card;
    }
    return nullptr;
}

/// Such a size is the host's, as in nvidia_gh200_480gb. A smaller one may be that of a slice.
bool isMoreThanSold(std::optional<int> gigabytes, const Card *card)
{
    return gigabytes && card && !card->memoryGb.isEmpty() && *gigabytes > std::ranges::max(card->memoryGb);
}

GpuKind identifyKind(const NodeGroup &group, const Gres &gres, CardMatcher &matcher)
{
    const QString profile = sliceProfile(gres.type);
    // A node's features speak of its only kind of whole card; among several, of the one they fit.
    const bool onlyKind =
        std::ranges::count_if(group.gres,
                              [](const Gres &g) { return g.isGpu() && sliceProfile(g.type).isEmpty(); })
        <= 1;
    const Card *card = matcher.find(gres.type);
    if (!card && onlyKind)
        card = cardInFeatures(group, matcher);

    GpuKind kind{gres.type, static_cast<int>(gres.count), card ? card->name : gres.type};
    kind.maker = card ? card->maker : std::nullopt;
    if (!kind.maker)
        kind.maker = makerIn(gres.type, onlyKind ? group.features : QStringList());
    kind.computeCapability = card ? card->computeCapability : QString();
    if (!profile.isEmpty()) {
        static const QRegularExpression size(uR"((\d+)gb)"_s, anyCase);
        kind.model = card ? card->name + u' ' + profile : gres.type;
        kind.memoryGb = parseCount(size.match(profile).capturedView(1));
        return kind;
    }

    kind.memoryGb = gigabytesIn(gres.type);
    if (isMoreThanSold(kind.memoryGb, card))
        kind.memoryGb.reset();
    if (!kind.memoryGb)
        kind.memoryGb = gpuMemoryInGres(group, gres.type);
    for (const QString &feature : group.features) {
        const Card *named = matcher.find(feature);
        const auto size = gpuMemoryInFeature(feature, card, matcher);
        if (named && (!card || named->name != card->name))
            continue;
        if (named)
            kind.modelFeatures << feature;
        if (size && !isMoreThanSold(size, card) && size == kind.memoryGb.value_or(*size)
            && (onlyKind || named || (card && card->memoryGb.contains(*size)))) {
            kind.memoryGb = size;
            kind.memoryFeatures << feature;
        }
    }
    if (!kind.memoryGb && card && card->memoryGb.size() == 1)
        kind.memoryGb = card->memoryGb.first();
    // Plain names first: "v100" says less than "v100-32g".
    std::ranges::stable_sort(kind.modelFeatures, {},
                             [&](const QString &f) { return kind.memoryFeatures.contains(f); });
    std::ranges::stable_sort(kind.memoryFeatures, {},
                             [&](const QString &f) { return kind.modelFeatures.contains(f); });
    return kind;
}

} // namespace

const QList<Card> &knownCards()
{
    static const QList<Card> cards = readCards();
    return cards;
}

std::optional<Card> knownCardIn(const QString &name)
{
    CardMatcher matcher({});
    const Card *card = matcher.find(name);
    return card ? std::optional(*card) : std::nullopt;
}

void identifyGpus(Snapshot &snapshot, const QList<Card> &userCards)
{
    CardMatcher matcher(userCards);
    for (NodeGroup &group : snapshot.nodeGroups) {
        group.gpus.clear();
        for (const Gres &gres : std::as_const(group.gres)) {
            if (gres.isGpu() && gres.count > 0)
                group.gpus << identifyKind(group, gres, matcher);
        }
    }
}

} // namespace slurm
