#include "gui/form/Questions.h"

#include "gui/form/ChoicePopup.h"
#include "gui/form/FieldBox.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/SoftwareDiscovery.h"
#include "slurm/script/Placeholders.h"
#include "slurm/shell/Variables.h"

namespace gui {
namespace {

using templates::Parameter;

constexpr qsizetype mostQuestions = 30;

} // namespace

Questions::Questions(Workspace &workspace, QWidget *predecessor)
    : m_workspace(workspace)
    , m_predecessor(predecessor)
    , m_complaint(paragraph({}, Look::Danger))
{
    m_complaint->setObjectName("questionComplaint"_L1);
    setLayout(column({label(tr("This script"), Look::Section), m_complaint}, 7));
    complain({});
    hide();
}

QList<Questions::Question> Questions::questionsOf(const QList<slurm::Blank> &blanks,
                                                  const QList<Parameter> &parameters) const
{
    QList<Question> questions;
    for (const Parameter &parameter : parameters) {
        if (const auto value = variableIn(m_script, parameter.name))
            questions << Question{parameter,
                                  slurm::findPlaceholders(*value) == QList{slurm::Range{0, value->size()}}
                                      ? QString()
                                      : *value};
    }
    for (const slurm::Blank &blank : blanks) {
        const auto described = std::ranges::find(parameters, blank.name(), &Parameter::name);
        const auto isIt = [&](const Question &asked) { return asked.parameter.name == blank.name(); };
        if (std::ranges::none_of(questions, isIt))
            questions << Question{
                described == parameters.end() ? Parameter{blank.name(), blank.text} : *described, {}, blank};
    }
    return questions.mid(0, mostQuestions);
}

void Questions::display(const slurm::Review &review, const QList<Parameter> &parameters)
{
    if (review.script.text() != m_script.text())
        complain({});
    m_script = review.script;
    m_questions = questionsOf(review.blanks, parameters);
    QMap<QString, QWidget *> unused = std::exchange(m_rows, {});
    QWidget *previous = m_predecessor;
    for (const auto &[parameter, value, blank] : std::as_const(m_questions)) {
        QWidget *line = unused.take(parameter.name);
        if (!line)
            line = makeRow(parameter.name);
        m_rows.insert(parameter.name, line);
        const bool hasList = !parameter.choices.isEmpty() || (blank && !blank->suggestions.isEmpty())
            || (parameter.type == Parameter::Type::Environment && m_workspace.isReady());
        auto *box = line->findChild<FieldBox *>();
        setTabOrder(std::exchange(previous, box), box);
        line->findChild<QLabel *>()->setText(parameter.label);
        FieldBox::Input input = FieldBox::Input::TypedOrPicked;
        if (!hasList)
            input = FieldBox::Input::Typed;
        else if (parameter.type == Parameter::Type::Choice)
            input = FieldBox::Input::Picked;
        const QString hint = parameter.help.isEmpty() ? tr("To fill in") : parameter.help;
        box->setState({parameter.label, value, value, hint}, input);
        box->setToolTip(asToolTip(parameter.help));
        box->setAccessibleDescription(parameter.help);
        setStyleProperty(box, "severity", value.isEmpty() ? u"warning"_s : u"note"_s);
    }
    // One of them may be the reason why we are here.
    for (QWidget *line : std::as_const(unused)) {
        line->hide();
        line->deleteLater();
    }
    setHidden(m_questions.isEmpty());
}

QWidget *Questions::makeRow(const QString &name)
{
    auto *box = new FieldBox(name);
    connect(box, &FieldBox::typed, this, [this, name](const QString &text) { answer(name, text.trimmed()); });
    connect(box, &FieldBox::listRequested, this, [this, name, box] { openList(name, box); });
    connect(box, &FieldBox::pointedAt, this, [this, name] {
        const QString help = question(name).parameter.help;
        emit pointedAt(help.isEmpty() ? tr("The script asks for this. What you type goes into it.") : help);
    });
    QWidget *line = panel({}, captionedField(label({}, Look::Caption), box));
    static_cast<QBoxLayout *>(layout())->insertWidget(layout()->count() - 1, line);
    return line;
}

Questions::Question Questions::question(const QString &name) const
{
    const auto found =
        std::ranges::find(m_questions, name, [](const Question &one) { return one.parameter.name; });
    return found == m_questions.end() ? Question() : *found;
}

void Questions::complain(const QString &message)
{
    m_complaint->setText(message);
    m_complaint->setVisible(!message.isEmpty());
}

void Questions::answer(const QString &name, const QString &value)
{
    const Question asked = question(name);
    const QString objection = asked.parameter.objectionTo(value);
    complain(objection.isEmpty() ? objection : tr("“%1” was not used. %2").arg(value, objection));
    if (!objection.isEmpty() || (asked.blank && value.isEmpty()))
        emit scriptChanged(m_script.text());
    else
        emit scriptChanged((asked.blank ? withBlankFilled(m_script, *asked.blank, value)
                                        : withVariable(m_script, name, value))
                               .text());
}

void Questions::openList(const QString &name, FieldBox *box)
{
    const Question asked = question(name);
    const auto offer = [=, this](const QStringList &values) {
        QList<slurm::Choice> choices;
        for (const QString &value : values)
            choices << slurm::Choice{value, value};
        connect(new ChoicePopup(choices, asked.value, box), &ChoicePopup::chosen, this,
                [=, this](const QString &value) { answer(name, value); });
    };
    if (!asked.parameter.choices.isEmpty())
        return offer(asked.parameter.choices);
    if (asked.parameter.type == Parameter::Type::Environment) {
        return slurm::discoverEnvironments(
            m_workspace.session()->connection(), box,
            [=, this, home = m_workspace.session()->home()](QStringList folders) {
                for (QString &folder : folders)
                    folder = slurm::abbreviatedPath(folder, home);
                if (folders.isEmpty())
                    complain(tr("No environment was found in your home folder. Type its "
                                "path, or make one in the Terminal: python3 -m venv ~/env"));
                else
                    offer(folders);
            });
    }
    QList<slurm::Choice> choices;
    for (const slurm::Fix &fix : asked.blank.value_or(slurm::Blank()).suggestions)
        choices << slurm::Choice{m_script.edited(fix.edits).text(), fix.title};
    connect(new ChoicePopup(choices, {}, box), &ChoicePopup::chosen, this, &Questions::scriptChanged);
}

} // namespace gui
