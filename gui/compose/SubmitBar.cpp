#include "gui/compose/SubmitBar.h"

#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Pill.h"

#include <QMenu>

namespace gui {

SubmitBar::SubmitBar()
    : m_verdict(new Pill)
    , m_summary(label({}))
    , m_compare(button(tr("Start sooner…"), u"compare"_s))
    , m_interactive(button(tr("Interactive"), u"interactive"_s))
    , m_rehearse(button(tr("Rehearse"), u"rehearse"_s))
    , m_more(menuButton(tr("Try"), u"tryMenu"_s))
    , m_submit(primaryButton({}, u"submit"_s))
{
    setObjectName("submitBar"_L1);
    m_verdict->setObjectName("verdict"_L1);
    m_summary->setObjectName("summary"_L1);
    m_summary->setMinimumWidth(120);
    setLayout(column({new FoldingRow(row({m_verdict, stretched(m_summary)}, 10),
                                     row({m_compare, m_interactive, m_rehearse, m_more, m_submit}, 8),
                                     {16, 11, 16, 11})}));
    m_compare->setToolTip(tr("Where would it start soonest?"));
    m_interactive->setToolTip(
        tr("Opens a shell with these resources and modules, in place of running the script"));
    connect(m_interactive, &QPushButton::clicked, this, &SubmitBar::interactiveRequested);
    connect(m_compare, &QPushButton::clicked, this, &SubmitBar::comparisonRequested);
    connect(m_submit, &QPushButton::clicked, this, &SubmitBar::submitRequested);
    const QAction *submit = registerButton(ActionId::Submit, m_submit);
    m_submit->setToolTip(submit->shortcut().toString(QKeySequence::NativeText));
    registerButton(ActionId::StartInteractive, m_interactive);
    registerButton(ActionId::CompareStarts, m_compare);
    m_rehearse->setToolTip(
        tr("Runs only the script's set-up on the login node, and looks for what its commands need"));
    connect(m_rehearse, &QPushButton::clicked, this, &SubmitBar::rehearsalRequested);
    registerButton(ActionId::Rehearse, m_rehearse);
    fillMenu();
}

void SubmitBar::fillMenu()
{
    registerAction(ActionId::TryBriefly, m_more->menu(), this, &SubmitBar::shortTryRequested);
    m_rehearsesFirst = registerAction(ActionId::RehearseBeforeSubmit, m_more->menu(), this,
                                      &SubmitBar::rehearsesFirstChosen);
    m_rehearsesFirst->setCheckable(true);
}

void SubmitBar::setRehearsesFirst(bool rehearses)
{
    m_rehearsesFirst->setChecked(rehearses);
}

void SubmitBar::display(const slurm::Report &report, const QString &summary, bool clusterIsKnown,
                        bool failsRehearsal)
{
    showVerdict(report, clusterIsKnown);
    if (failsRehearsal && report.verdict() == slurm::Verdict::Ok && !report.isClean())
        m_verdict->set(tr("It fails its rehearsal"), Tone::Danger);
    m_verdict->setToolTip(asToolTip(report.caveat));
    m_summary->setText(summary);
    m_summary->setToolTip(asToolTip(summary));
    m_isClean = report.isClean();
    updateButtons();
}

void SubmitBar::showVerdict(const slurm::Report &report, bool clusterIsKnown)
{
    if (report.verdict() != slurm::Verdict::Ok)
        m_verdict->set(describe(report.verdict()), Tone::Danger);
    else if (!report.isClean())
        m_verdict->set(report.lacksFacts ? tr("It has errors") : tr("It would start, but has errors"),
                       Tone::Warning);
    else if (!clusterIsKnown)
        m_verdict->set(tr("No fault found offline"), Tone::Neutral);
    else if (report.lacksFacts)
        m_verdict->set(tr("Only partly checked"), Tone::Neutral);
    else if (!report.caveat.isEmpty())
        m_verdict->set(tr("Slurm's own rules allow this"), Tone::Success);
    else
        m_verdict->set(describe(report.verdict()), Tone::Success);
}

void SubmitBar::showChecking()
{
    m_verdict->set(tr("Checking…"), Tone::Neutral);
    m_verdict->setToolTip({});
}

void SubmitBar::setReadiness(Readiness readiness)
{
    m_readiness = readiness;
    updateButtons();
}

void SubmitBar::updateButtons()
{
    for (QPushButton *online : {m_compare, m_interactive, m_rehearse, m_more})
        online->setVisible(m_readiness != Readiness::Offline);
    const bool isBusy = m_readiness == Readiness::Submitting || m_readiness == Readiness::Rehearsing;
    for (QPushButton *starter : {m_rehearse, m_more, m_submit})
        starter->setEnabled(!isBusy);
    m_rehearse->setText(m_readiness == Readiness::Rehearsing ? tr("Rehearsing…") : tr("Rehearse"));
    switch (m_readiness) {
    case Readiness::Offline:
        m_submit->setText(tr("Connect to submit"));
        break;
    case Readiness::Submitting:
        m_submit->setText(tr("Submitting…"));
        break;
    case Readiness::Ready:
    case Readiness::Rehearsing:
        m_submit->setText(m_isClean ? tr("Submit") : tr("Submit anyway"));
        break;
    }
    setStyleProperty(m_submit, "primary", m_isClean);
}

} // namespace gui
