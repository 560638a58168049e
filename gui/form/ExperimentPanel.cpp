#include "gui/form/ExperimentPanel.h"

#include "gui/form/ChoicePopup.h"
#include "gui/form/FieldBox.h"
#include "gui/theme/Icons.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "slurm/shell/SweptWords.h"

#include <QIntValidator>

namespace gui {
namespace {

using slurm::Choice, slurm::ExperimentComment;

QString describeContinuations(int count)
{
    return count == 0 ? Tr::tr("Stop") : Tr::tr("Continue, up to %n more time(s)", nullptr, count);
}

void markComment(FieldBox &box, const ExperimentComment &comment, const slurm::Report &report)
{
    QList<slurm::Finding> own = report.findings;
    own.removeIf([&](const slurm::Finding &finding) { return !finding.range.overlaps(comment.range); });
    box.mark(own);
}

} // namespace

ExperimentPanel::ExperimentPanel(std::function<slurm::Script()> currentScript,
                                 std::function<QStringList()> nearbyScripts)
    : m_currentScript(std::move(currentScript))
    , m_nearbyScripts(std::move(nearbyScripts))
    , m_sweepLayout(column({}, 5))
    , m_stageLayout(column({}, 5))
    , m_vary(button({}, u"vary"_s))
    , m_atOnce(new FieldBox(u"atOnce"_s))
    , m_cost(paragraph({}, Look::Muted))
    , m_continuations(new FieldBox(u"continuations"_s))
    , m_warning(paragraph({}, Look::Muted))
{
    m_vary->setFlat(true);
    m_vary->setIcon(icon(u"plus"_s));
    m_atOnce->setValidator(new QIntValidator(0, slurm::Sweep::mostRuns, this));
    m_atOnce->setFixedWidth(100);
    m_cost->setObjectName("cost"_L1);
    m_warning->setObjectName("limitWarning"_L1);
    setLayout(column({label(tr("Sweep"), Look::Section), m_sweepLayout, row({m_vary, stretch(), m_atOnce}),
                      m_cost, label(tr("At the time limit"), Look::Section), m_continuations, m_warning,
                      label(tr("Then"), Look::Section), m_stageLayout},
                     5));

    connect(m_vary, &QPushButton::clicked, this, [this] {
        offerVariables(m_vary, slurm::Experiment::of(m_currentScript()).commentsOf(Kind::Sweep).size());
    });
    connect(m_atOnce, &FieldBox::typed, this, [this](const QString &text) { change(Kind::AtOnce, 0, text); });
    connect(m_continuations, &FieldBox::listRequested, this, &ExperimentPanel::offerContinuations);
}

void ExperimentPanel::addSweepRow()
{
    const qsizetype index = m_sweepRows.size();
    auto *name = new FieldBox(u"sweptName%1"_s.arg(index));
    auto *values = new FieldBox(u"sweptValues%1"_s.arg(index));
    QToolButton *remove = iconButton(u"close"_s, tr("Do not vary it"));
    remove->setObjectName(u"unsweep%1"_s.arg(index));
    name->setFixedWidth(104);
    m_sweepRows << SweepRow{panel({}, row({name, stretched(values), remove}, 5)), name, values};
    m_sweepLayout->addWidget(m_sweepRows.last().whole);
    setTabOrder(m_vary->previousInFocusChain(), name);
    setTabOrder(name, values);
    setTabOrder(values, remove);

    connect(name, &FieldBox::listRequested, this, [=, this] { offerVariables(name, index); });
    connect(name, &FieldBox::typed, this, [=, this](const QString &text) {
        setVariable(index, text.trimmed(), sweepComment(index).typedValues());
    });
    connect(values, &FieldBox::typed, this, [=, this](const QString &text) {
        setVariable(index, sweepComment(index).variable(), text.trimmed());
    });
    connect(remove, &QToolButton::clicked, this, [=, this] {
        for (const SweepRow &other : std::as_const(m_sweepRows)) {
            other.name->commit();
            other.values->commit();
        }
        change(Kind::Sweep, index, {});
    });
}

void ExperimentPanel::addStageBox()
{
    const qsizetype index = m_stageBoxes.size();
    auto *box = new FieldBox(u"stage%1"_s.arg(index));
    m_stageLayout->addWidget(box);
    setTabOrder(index == 0 ? m_continuations : m_stageBoxes.last(), box);
    m_stageBoxes << box;
    connect(box, &FieldBox::listRequested, this, [=, this] { offerStages(index); });
    connect(box, &FieldBox::typed, this,
            [=, this](const QString &text) { change(Kind::Then, index, text.trimmed()); });
}

void ExperimentPanel::display(const slurm::Review &review)
{
    showSweep(review);
    showStages(review);
    const int count = review.experiment.continuations;
    m_continuations->setState({tr("At the time limit"), QString::number(count), describeContinuations(count)},
                              FieldBox::Input::Picked);
    markComment(*m_continuations, review.experiment.commentsOf(Kind::Continue).value(0), review.report);
    m_warning->setText(review.limitWarning);
    m_warning->setVisible(count > 0);
}

void ExperimentPanel::showSweep(const slurm::Review &review)
{
    const QList<ExperimentComment> comments = review.experiment.commentsOf(Kind::Sweep);
    while (m_sweepRows.size() < comments.size())
        addSweepRow();
    for (qsizetype i = 0; i < m_sweepRows.size(); ++i) {
        const ExperimentComment comment = comments.value(i);
        const SweepRow &fields = m_sweepRows[i];
        fields.whole->setVisible(i < comments.size());
        fields.name->setState({tr("Variable"), comment.variable(), comment.variable()},
                              FieldBox::Input::TypedOrPicked);
        fields.values->setState({tr("Values of %1").arg(comment.variable()), comment.typedValues(),
                                 comment.typedValues(), tr("a, b, c or 1..5")});
        markComment(*fields.values, comment, review.report);
    }
    m_vary->setText(comments.isEmpty() ? tr("Vary a value") : tr("Vary another value"));
    const QString atOnce = review.experiment.commentsOf(Kind::AtOnce).value(0).argument;
    m_atOnce->setState({tr("Runs at a time"), atOnce, atOnce, QString::number(slurm::Experiment::usualAtOnce),
                        tr("at a time")});
    m_atOnce->setVisible(!comments.isEmpty());
    m_cost->setText(review.cost);
    m_cost->setVisible(!review.experiment.sweep.isEmpty());
}

void ExperimentPanel::showStages(const slurm::Review &review)
{
    const QList<ExperimentComment> comments = review.experiment.commentsOf(Kind::Then);
    while (m_stageBoxes.size() <= comments.size())
        addStageBox();
    for (qsizetype i = 0; i < m_stageBoxes.size(); ++i) {
        const QString path = comments.value(i).path();
        m_stageBoxes[i]->setVisible(i <= comments.size());
        m_stageBoxes[i]->setState({tr("The script that follows"), path, path,
                                   i == 0 ? tr("Nothing") : tr("Nothing more"),
                                   path.isEmpty() ? QString() : tr("if all succeed")},
                                  FieldBox::Input::TypedOrPicked);
        markComment(*m_stageBoxes[i], comments.value(i), review.report);
    }
}

void ExperimentPanel::offerVariables(QWidget *anchor, qsizetype index)
{
    const slurm::Script script = m_currentScript();
    const QStringList swept = slurm::Experiment::of(script).sweep.names();
    QList<Choice> choices;
    for (const slurm::SweptVariable &variable : variablesToSweep(script)) {
        if (!swept.contains(variable.name))
            choices << Choice{variable.name, variable.name, slurm::formatSweepValues(variable.values)};
    }
    choices << Choice{{}, tr("Another variable…")};
    const auto take = [=, this](const QString &name) {
        const auto choice = std::ranges::find(choices, name, &Choice::value);
        const QString typed = sweepComment(index).typedValues();
        setVariable(index, name, typed.isEmpty() && choice != choices.end() ? choice->detail : typed);
        if (index < m_sweepRows.size())
            m_sweepRows[index].values->setFocus();
    };
    connect(
        new ChoicePopup(choices, u"?"_s, anchor), &ChoicePopup::chosen, this, [=, this](const QString &name) {
            if (name.isEmpty())
                askForText(this, tr("Its name. The script reads it as \"$NAME\"."), {}, tr("Vary it"), take);
            else
                take(name);
        });
}

void ExperimentPanel::offerContinuations()
{
    QList<Choice> choices;
    for (const int count : {0, 1, 2, 3, 5, 10, 20})
        choices << Choice{QString::number(count), describeContinuations(count)};
    connect(new ChoicePopup(choices, m_continuations->state().value, m_continuations), &ChoicePopup::chosen,
            this,
            [this](const QString &count) { change(Kind::Continue, 0, count == u"0" ? QString() : count); });
}

void ExperimentPanel::offerStages(qsizetype index)
{
    QList<Choice> choices{{{}, tr("Nothing")}};
    for (const QString &path : m_nearbyScripts())
        choices << Choice{path, path};
    FieldBox *box = m_stageBoxes[index];
    connect(new ChoicePopup(choices, box->state().value, box), &ChoicePopup::chosen, this,
            [=, this](const QString &path) { change(Kind::Then, index, path); });
}

ExperimentComment ExperimentPanel::sweepComment(qsizetype index) const
{
    return slurm::Experiment::of(m_currentScript()).commentsOf(Kind::Sweep).value(index);
}

void ExperimentPanel::setVariable(qsizetype index, const QString &name, const QString &typedValues)
{
    // Without quotes, a # would start a remark.
    const core::Result<QStringList> values = slurm::parseSweepValues(typedValues);
    const QString text =
        values && typedValues.contains(u'#') ? slurm::formatSweepValues(*values) : typedValues;
    change(Kind::Sweep, index, name.isEmpty() ? QString() : name.trimmed() + u'=' + text);
}

void ExperimentPanel::change(Kind kind, qsizetype index, const QString &argument)
{
    slurm::Script script = withComment(m_currentScript(), kind, index, argument);
    if (kind == Kind::Sweep && slurm::Experiment::of(script).commentsOf(kind).isEmpty())
        script = withoutComments(script, Kind::AtOnce);
    emit scriptChanged(script.text());
}

} // namespace gui
