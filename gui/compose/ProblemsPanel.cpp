#include "gui/compose/ProblemsPanel.h"

#include "gui/editor/SeverityLook.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Pill.h"
#include "slurm/script/Script.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollArea>

#include <algorithm>

namespace gui {
namespace {

using slurm::Severity;

constexpr qsizetype mostProblemRows = 30;
constexpr int tallestList = 190;

QString countFindings(slurm::Report report, bool isRehearsed)
{
    report.findings.removeIf([](const slurm::Finding &finding) { return finding.isFolded(); });
    QStringList parts;
    if (const auto count = static_cast<int>(report.count(Severity::Error)); count > 0)
        parts << Tr::tr("%n error(s)", nullptr, count);
    if (const auto count = static_cast<int>(report.count(Severity::Warning)); count > 0)
        parts << Tr::tr("%n warning(s)", nullptr, count);
    if (const auto count = static_cast<int>(report.count(Severity::Note)); count > 0)
        parts << Tr::tr("%n note(s)", nullptr, count);
    QString counts = parts.isEmpty() ? Tr::tr("None") : parts.join(u", ");
    if (isRehearsed)
        counts = Tr::tr("%1, after a rehearsal").arg(counts);
    const QString shown = report.findings.size() > mostProblemRows
        ? Tr::tr("%1; the first %2 are listed").arg(counts).arg(mostProblemRows)
        : counts;
    return report.caveat.isEmpty() ? shown : shown + u". "_s + report.caveat;
}

QLayout *sentenceRow(const QString &word, Tone tone, const QString &sentence)
{
    QLabel *text = paragraph(sentence);
    text->setMinimumWidth(160);
    return row({new Pill(word, tone), stretched(text)}, 8);
}

} // namespace

ProblemsPanel::ProblemsPanel()
    : m_counts(label({}, Look::Muted))
    , m_unfold(button({}, u"styleNotes"_s))
    , m_fixAll(button(tr("Fix all"), u"fixAll"_s))
    , m_list(scrolling(new QWidget))
{
    setObjectName("problems"_L1);
    m_counts->setMinimumWidth(1);
    m_counts->setMinimumHeight(30);
    m_fixAll->setToolTip(tr("Applies every fix that leaves the requested resources as they are"));
    setLayout(column({row({label(tr("Problems"), Look::Strong), stretched(m_counts), m_unfold, m_fixAll}, 10,
                          {16, 0, 16, 0}),
                      m_list},
                     0, {0, 5, 0, 5}));
    m_unfold->setCheckable(true);
    m_unfold->setProperty("small", true);
    m_unfold->setToolTip(tr("ShellCheck's advice, which seldom matters to a job"));
    connect(m_unfold, &QPushButton::toggled, this, &ProblemsPanel::showRows);
    registerButton(ActionId::FixAll, m_fixAll);
    connect(m_fixAll, &QPushButton::clicked, this, &ProblemsPanel::allFixesRequested);
}

QLayout *ProblemsPanel::makeRow(const slurm::Finding &finding, qsizetype line, qsizetype index)
{
    QString word = tr("Note");
    if (finding.severity == Severity::Error)
        word = tr("Error");
    else if (finding.severity == Severity::Warning)
        word = tr("Warning");
    QPushButton *place = button(tr("line %1").arg(line + 1));
    place->setFlat(true);
    place->setToolTip(tr("Show it in the script"));
    connect(place, &QPushButton::clicked, this, [this, index] { emit findingChosen(index); });
    QLabel *message = paragraph(finding.message);
    message->setMinimumWidth(160);
    const QString comment = u"# jobsmith: disable="_s + codeOf(finding.rule);
    message->setToolTip(asToolTip(tr("To silence this rule, add the comment\n%1").arg(comment)));
    message->setObjectName("problem"_L1);
    message->setContextMenuPolicy(Qt::ActionsContextMenu);
    message->addAction(tr("Show it in the script"), place, &QPushButton::click);
    message->addAction(tr("Copy the message"), message,
                       [text = finding.message] { QGuiApplication::clipboard()->setText(text); });
    message->addAction(tr("Copy the comment that silences it"), message,
                       [comment] { QGuiApplication::clipboard()->setText(comment); });
    QList<Cell> fixes;
    for (qsizetype i = 0; i < finding.fixes.size(); ++i) {
        QPushButton *fix =
            button(fontMetrics().elidedText(finding.fixes[i].title, Qt::ElideMiddle, 220), u"fix"_s);
        fix->setToolTip(asToolTip(finding.fixes[i].title));
        connect(fix, &QPushButton::clicked, this, [this, index, i] { emit fixChosen(index, i); });
        // A click leaves the focus where the user is typing.
        fix->setFocusPolicy(Qt::TabFocus);
        fixes << fix;
    }
    QList<Cell> cells{new Pill(word, toneOf(finding.severity)), place};
    if (m_isNarrow)
        return column({row(cells << stretch(), 8), message, column(fixes, 4)}, 4);
    return row(cells << stretched(message) << fixes, 8);
}

void ProblemsPanel::display(const slurm::Script &script, const slurm::Report &report,
                            const std::optional<slurm::RehearsalReport> &rehearsal)
{
    m_lines = script.lines();
    m_findings = report.findings;
    m_rehearsal = rehearsal.value_or(slurm::RehearsalReport());
    m_counts->setText(countFindings(report, rehearsal.has_value()));
    m_fixAll->setVisible(std::ranges::any_of(report.findings, [](const slurm::Finding &finding) {
        return std::ranges::any_of(finding.fixes, &slurm::Fix::safe);
    }));
    const auto folded = static_cast<int>(std::ranges::count_if(report.findings, &slurm::Finding::isFolded));
    m_unfold->setText(tr("%n note(s) on style", nullptr, folded));
    m_unfold->setVisible(folded > 0);
    showRows();
}

void ProblemsPanel::showRows()
{
    QList<qsizetype> listed;
    QStringList content = m_rehearsal.confirmed + m_rehearsal.unchecked;
    for (qsizetype i = 0; i < m_findings.size() && listed.size() < mostProblemRows; ++i) {
        const slurm::Finding &finding = m_findings[i];
        if (finding.isFolded() && !m_unfold->isChecked())
            continue;
        listed << i;
        content << QString::number(i) << QString::number(m_lines.lineAt(finding.range.begin))
                << codeOf(finding.severity) << finding.message;
        for (const slurm::Fix &fix : finding.fixes)
            content << fix.title;
    }
    m_list->setVisible(!content.isEmpty());
    if (m_shown == content)
        return;
    m_shown = content;
    QList<Cell> rows;
    for (const qsizetype i : std::as_const(listed))
        rows << makeRow(m_findings[i], m_lines.lineAt(m_findings[i].range.begin), i);
    if (!m_rehearsal.confirmed.isEmpty())
        rows << sentenceRow(tr("Confirmed"), Tone::Success,
                            m_rehearsal.confirmed.mid(0, mostProblemRows).join(u'\n'));
    if (!m_rehearsal.unchecked.isEmpty())
        rows << sentenceRow(tr("Unchecked"), Tone::Neutral,
                            m_rehearsal.unchecked.mid(0, mostProblemRows).join(u'\n'));
    // One of its buttons may be the reason why we are here.
    m_list->takeWidget()->deleteLater();
    m_list->setWidget(panel(u"problemRows"_s, column(rows, 6, {16, 3, 16, 5})));
    fitHeight();
}

void ProblemsPanel::resizeEvent(QResizeEvent *)
{
    constexpr int narrowestForRows = 700;
    if (const bool isNarrow = width() < narrowestForRows; isNarrow != m_isNarrow) {
        m_isNarrow = isNarrow;
        m_shown.clear();
        showRows();
    }
    fitHeight();
}

void ProblemsPanel::fitHeight()
{
    m_list->setFixedHeight(std::clamp(m_list->widget()->heightForWidth(width()), 0, tallestList));
}

} // namespace gui
