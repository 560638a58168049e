#include "gui/cluster/SummaryCard.h"

#include "gui/widgets/Parts.h"
#include "gui/widgets/Pill.h"

#include <QPainter>

namespace gui {
namespace {

constexpr int gaugesAtFirst = 4;

class GaugeRow : public QWidget
{
public:
    explicit GaugeRow(const slurm::Gauge &gauge)
        : m_gauge(gauge)
    {
        setAccessibleName(u"%1: %2"_s.arg(gauge.title, gauge.amount));
        setAccessibleDescription(gauge.hint);
        setToolTip(asToolTip(accessibleName() + u'\n' + gauge.hint));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override { return {0, fontMetrics().height() + 4 + barHeight}; }

protected:
    void paintEvent(QPaintEvent *) override
    {
        const Theme &theme = Theme::current();
        QPainter painter(this);
        painter.setPen(m_gauge.isAlarming ? theme.danger : theme.muted);
        painter.drawText(rect(), Qt::AlignRight | Qt::AlignTop, m_gauge.amount);
        const int room = width() - fontMetrics().horizontalAdvance(m_gauge.amount) - 12;
        painter.setPen(theme.text);
        painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop,
                         fontMetrics().elidedText(m_gauge.title, Qt::ElideMiddle, room));

        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        QRectF bar(0, height() - barHeight, width(), barHeight);
        painter.setBrush(theme.border);
        painter.drawRoundedRect(bar, 3, 3);
        if (m_gauge.share <= 0)
            return;
        bar.setWidth(std::max<double>(width() * std::min(m_gauge.share, 1.0), barHeight));
        painter.setBrush(m_gauge.isAlarming ? theme.danger : theme.accent);
        painter.drawRoundedRect(bar, 3, 3);
    }

private:
    static constexpr int barHeight = 6;

    slurm::Gauge m_gauge;
};

QString markFor(slurm::Summary::Status status)
{
    using enum slurm::Summary::Status;
    switch (status) {
    case Hidden:
        return Tr::tr("Hidden");
    case NotRecorded:
        return Tr::tr("Not recorded");
    case Failed:
        return Tr::tr("Could not be read");
    case Unread:
    case Known:
        break;
    }
    return {};
}

void showUnlessEmpty(QLabel *target, const QString &text)
{
    target->setText(text);
    target->setVisible(!text.isEmpty());
}

} // namespace

SummaryCard::SummaryCard(const QString &objectName, const QString &title)
    : m_title(label(title, Look::Strong))
    , m_mark(new Pill)
    , m_heading(row({stretched(m_title), m_mark}, 8))
    , m_lead(paragraph({}))
    , m_rows(column({}, 9))
    , m_more(button({}, objectName + u"More"_s))
    , m_notes(paragraph({}, Look::Muted))
    , m_column(column({m_heading, m_lead, m_rows, m_more, m_notes}, 8, {16, 13, 16, 13}))
{
    setObjectName(objectName);
    setProperty("card", true);
    // Cards share a row by their stretch, however long their words are.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_more->setFlat(true);
    m_column->addStretch();
    setLayout(m_column);
    connect(m_more, &QPushButton::clicked, this, [this] {
        m_showsAll = !m_showsAll;
        showGauges();
    });
    setSummary({});
}

void SummaryCard::setTitle(const QString &title)
{
    m_title->setText(title);
}

void SummaryCard::addTool(QWidget *tool)
{
    m_heading->addWidget(tool);
}

void SummaryCard::addBody(QWidget *body)
{
    m_column->insertWidget(m_column->indexOf(m_notes), body, 1);
}

void SummaryCard::setSummary(const slurm::Summary &summary)
{
    using enum slurm::Summary::Status;
    m_mark->set(markFor(summary.status), summary.status == Failed ? Tone::Danger : Tone::Neutral);
    m_mark->setVisible(!m_mark->text().isEmpty());
    showUnlessEmpty(m_lead, summary.lead);
    showUnlessEmpty(m_notes, summary.status == Unread ? tr("Reading…") : summary.notes.join(u'\n'));
    m_gauges = summary.gauges;
    showGauges();
}

void SummaryCard::showGauges()
{
    while (m_rows->count() > 0)
        delete m_rows->itemAt(0)->widget();
    int extra = 0;
    for (qsizetype i = 0; i < m_gauges.size(); ++i) {
        const bool isExtra = i >= gaugesAtFirst && !m_gauges[i].isAlarming;
        if (isExtra)
            ++extra;
        if (!isExtra || m_showsAll)
            m_rows->addWidget(new GaugeRow(m_gauges[i]));
    }
    m_more->setText(m_showsAll ? tr("Show fewer") : tr("Show %1 more").arg(extra));
    m_more->setVisible(extra > 0);
}

QString SummaryCard::text() const
{
    QStringList lines{m_title->text(), m_mark->text(), m_lead->text()};
    for (int i = 0; i < m_rows->count(); ++i)
        lines << m_rows->itemAt(i)->widget()->accessibleName();
    lines << m_notes->text();
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace gui
