#include "gui/form/FormPanel.h"

#include "gui/files/RemoteDialogs.h"
#include "gui/form/Attachments.h"
#include "gui/form/ChoicePopup.h"
#include "gui/form/ConstraintBox.h"
#include "gui/form/Questions.h"
#include "gui/theme/Icons.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/form/FieldHelp.h"

#include <QDropEvent>
#include <QRegularExpressionValidator>
#include <QTabBar>
#include <QTimer>

namespace gui {
namespace {

using slurm::Field;

constexpr int formWidth = 340;
constexpr int narrowFormWidth = 290;
constexpr int helpHeight = 58;
constexpr int narrowHelpHeight = 74;

QLayout *sideBySide(const QList<QLayout *> &fields)
{
    QList<Cell> cells;
    for (QLayout *field : fields)
        cells << stretched(field);
    return row(cells, 8);
}

void markFindings(FieldBox &box, Field field, const QList<slurm::Finding> &findings)
{
    QList<slurm::Finding> own;
    for (const slurm::Finding &finding : findings) {
        if (finding.fields.contains(field))
            own << finding;
    }
    box.mark(own);
}

FieldBox::Input inputFor(Field field, const slurm::ClusterFacts &facts)
{
    using enum FieldBox::Input;
    const bool hasAccounts = facts.snapshot && !facts.snapshot->accounts().isEmpty();
    switch (field) {
    case Field::Partition:
    case Field::Flavour:
    case Field::GpuMemory:
        return facts.snapshot ? Picked : Typed;
    case Field::Account:
    case Field::Qos:
        return hasAccounts ? TypedOrPicked : Typed;
    case Field::Constraint:
        return facts.snapshot ? TypedOrPicked : Typed;
    case Field::Modules:
        return facts.modules && !facts.modules->prerequisites.isEmpty() ? TypedOrPicked : Typed;
    case Field::Dependency:
    case Field::MailType:
    case Field::Memory:
        return TypedOrPicked;
    default:
        return Typed;
    }
}

} // namespace

FormPanel::FormPanel(Workspace &workspace, ScriptSource currentScript, QWidget *runPage)
    : m_workspace(workspace)
    , m_currentScript(std::move(currentScript))
    , m_title(label({}, Look::Heading))
    , m_help(paragraph({}, Look::Caption))
    , m_folder(new FieldBox(u"folder"_s))
    , m_arguments(new FieldBox(u"arguments"_s))
    , m_attachments(new Attachments)
{
    QPushButton *gallery = button(tr("Templates…"), u"templates"_s);
    m_title->setMinimumWidth(1);
    m_title->setWordWrap(true);
    m_questions = new Questions(workspace, gallery);
    QTabBar *tabs = tabBar(u"formTabs"_s);
    tabs->setUsesScrollButtons(false);
    const int resourcesTab = tabs->addTab(tr("Resources"));
    const int runTab = tabs->addTab(tr("Run"));
    QWidget *resources = makeResourcesPage();
    gallery->setProperty("small", true);
    setWidget(panel({},
                    column({row({tabs, stretch(), gallery}, 8, {10, 0, 16, 0}),
                            column({resources, runPage, stretch()}, 0, {16, 6, 16, 8})})));
    runPage->hide();
    connect(tabs, &QTabBar::currentChanged, this, [=, this](int tab) {
        commit();
        tabs->setFocus();
        resources->setVisible(tab == resourcesTab);
        runPage->setVisible(tab == runTab);
        if (tab == runTab) {
            m_explained = nullptr;
            m_help->setText(
                tr("A sweep runs once for each value (--array). A job can go on after its time limit "
                   "(--requeue), and another can follow it (--dependency)."));
        }
        setFocusProxy(tab == runTab ? static_cast<QWidget *>(tabs) : m_boxes[Field::Partition]);
    });
    registerAction(ActionId::ResourcesTab, this, tabs, [=] { tabs->setCurrentIndex(resourcesTab); });
    registerAction(ActionId::RunTab, this, tabs, [=] { tabs->setCurrentIndex(runTab); });
    m_arguments->setProperty("takesAnyText", true);
    addHelp();
    setObjectName("form"_L1);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setNarrow(true);
    setAcceptDrops(true);
    setFocusProxy(m_boxes[Field::Partition]);
    m_boxes[Field::GpuCount]->setValidator(
        new QRegularExpressionValidator(QRegularExpression(u"[0-9]{0,6}"_s), this));

    connect(gallery, &QPushButton::clicked, this, &FormPanel::galleryRequested);
    connect(m_folder, &FieldBox::typed, this, [this](const QString &text) { setFolder(text.trimmed()); });
    connect(m_folder, &FieldBox::listRequested, this, [this] {
        askForRemoteFolder(this, *m_workspace.session(), tr("The job's folder"), m_folder->text(),
                           [this, home = m_workspace.session()->home()](const QString &path) {
                               setFolder(slurm::abbreviatedPath(path, home));
                           });
    });
    connect(m_arguments, &FieldBox::typed, this,
            [this](const QString &text) { emit draftEdited([&](Draft &draft) { draft.arguments = text; }); });
    connect(m_questions, &Questions::scriptChanged, this, &FormPanel::scriptChanged);
    connect(m_attachments, &Attachments::edited, this, &FormPanel::draftEdited);
    connect(m_attachments, &Attachments::attachRequested, this, &FormPanel::attachRequested);
    connect(m_attachments, &Attachments::fileRequested, this, &FormPanel::fileRequested);
}

void FormPanel::addHelp()
{
    m_help->setObjectName("fieldHelp"_L1);
    m_help->setParent(this);
    for (const FieldBox *box : m_boxes.values() + QList{m_folder, m_arguments}) {
        connect(box, &FieldBox::pointedAt, this, [this, box] {
            m_explained = box;
            showHelp();
        });
    }
    connect(m_questions, &Questions::pointedAt, this, [this](const QString &help) {
        m_explained = nullptr;
        m_help->setText(help);
    });
    m_help->setText(tr("Point at a field to learn what it means."));
}

void FormPanel::showHelp()
{
    if (m_explained)
        m_help->setText(m_explained->state().help);
}

void FormPanel::resizeEvent(QResizeEvent *event)
{
    QScrollArea::resizeEvent(event);
    m_help->setGeometry(0, viewport()->height(), viewport()->width(), viewportMargins().bottom());
}

QWidget *FormPanel::makeResourcesPage()
{
    m_loneFields = panel(
        {},
        column({captionedField(label(tr("Folder on the cluster"), Look::Caption), m_folder), m_attachments},
               7));
    return panel(
        {},
        column(
            {
                m_title,
                m_questions,
                label(tr("GPUs"), Look::Section),
                addField(Field::Partition, u"partition"_s),
                addField(Field::Flavour, u"flavour"_s),
                sideBySide(
                    {addField(Field::GpuCount, u"gpuCount"_s), addField(Field::GpuMemory, u"gpuMemory"_s)}),
                addField(Field::Constraint, u"constraint"_s),
                label(tr("CPUs, memory and time"), Look::Section),
                sideBySide({addField(Field::Nodes, u"nodes"_s), addField(Field::Tasks, u"tasks"_s),
                            addField(Field::Cpus, u"cpus"_s)}),
                sideBySide({addField(Field::Memory, u"memory"_s), addField(Field::Time, u"time"_s)}),
                label(tr("Job"), Look::Section),
                sideBySide({addField(Field::Name, u"name"_s), addField(Field::Account, u"account"_s)}),
                addField(Field::Modules, u"modules"_s),
                m_loneFields,
                makeMoreSection(),
            },
            7));
}

QLayout *FormPanel::addField(Field field, const QString &objectName)
{
    FieldBox *box = field == Field::Constraint ? new ConstraintBox(objectName) : new FieldBox(objectName);
    m_boxes[field] = box;
    m_captions[field] = label({}, Look::Caption);
    connect(box, &FieldBox::typed, this, [this, field](const QString &text) { change(field, text); });
    connect(box, &FieldBox::listRequested, this, [this, field] { openList(field); });
    box->setAcceptDrops(false);
    return captionedField(m_captions[field], box);
}

QWidget *FormPanel::makeMoreSection()
{
    QFrame *more = panel(
        {},
        column(
            {captionedField(label(tr("The script's arguments"), Look::Caption), m_arguments),
             sideBySide({addField(Field::Array, u"array"_s), addField(Field::Qos, u"qos"_s)}),
             addField(Field::Dependency, u"dependency"_s),
             sideBySide({addField(Field::MailUser, u"mailUser"_s), addField(Field::MailType, u"mailType"_s)}),
             sideBySide({addField(Field::Output, u"outputFile"_s), addField(Field::Error, u"errorFile"_s)})},
            7));
    more->hide();
    QPushButton *toggle = button(tr("Arguments, array, mail, logs and more"), u"more"_s);
    toggle->setFlat(true);
    toggle->setMinimumWidth(1);
    toggle->setIcon(icon(u"right"_s));
    connect(toggle, &QPushButton::clicked, this, [this, toggle, more] {
        more->setVisible(more->isHidden());
        toggle->setIcon(icon(more->isHidden() ? u"right"_s : u"down"_s));
        QTimer::singleShot(0, this, [this, more] {
            widget()->adjustSize();
            ensureWidgetVisible(more);
        });
    });
    return panel({}, column({toggle, more}, 2));
}

void FormPanel::display(const slurm::Review &review, const Draft &draft)
{
    for (const auto &[field, box] : m_boxes.asKeyValueRange()) {
        slurm::FieldState state = review.fields.value(field);
        if (field == Field::Memory)
            state.hint = review.fields.value(Field::MemoryScope).display;
        m_captions[field]->setText(state.caption);
        box->setState(state, inputFor(field, m_workspace.facts()));
        markFindings(*box, field, review.report.findings);
    }
    markFindings(*m_folder, Field::Folder, review.report.findings);
    m_title->setText(draft.title);
    // A file's name is on its tab.
    m_title->setHidden(draft.hasFile());
    m_loneFields->setVisible(draft.project.isEmpty());
    m_questions->display(review, draft.parameters);
    m_attachments->display(draft.attachments);
    m_arguments->setState({.caption = tr("The script's arguments"),
                           .value = draft.arguments,
                           .display = draft.arguments,
                           .placeholder = tr("None"),
                           .help = tr("Words that follow the script's name after sbatch. The script reads "
                                      "them as $1, $2 and so on.")});
    const QString browse = m_workspace.isReady() ? tr("Browse") : QString();
    m_folder->setState({.caption = tr("Folder on the cluster"),
                        .value = draft.folder,
                        .display = draft.folder,
                        .placeholder = u"~"_s,
                        .hint = browse,
                        .help = tr("%1\nIn the script: $SLURM_SUBMIT_DIR").arg(explain(Field::Folder))},
                       m_workspace.isReady() ? FieldBox::Input::TypedOrPicked : FieldBox::Input::Typed);
    showHelp();
}

void FormPanel::setNarrow(bool isNarrow)
{
    setFixedWidth(isNarrow ? narrowFormWidth : formWidth);
    setViewportMargins(0, 0, 0, isNarrow ? narrowHelpHeight : helpHeight);
}

void FormPanel::commit()
{
    for (FieldBox *box : findChildren<FieldBox *>())
        box->commit();
}

void FormPanel::change(Field field, const QString &value)
{
    emit scriptChanged(slurm::Form(m_currentScript(), m_workspace.facts()).with(field, value).text());
}

void FormPanel::openList(Field field)
{
    FieldBox *box = m_boxes[field];
    const Field listed = field == Field::Memory ? Field::MemoryScope : field;
    const slurm::Form form(m_currentScript(), m_workspace.facts());
    const QList<slurm::Job> jobs =
        m_workspace.session() ? m_workspace.session()->jobs() : QList<slurm::Job>();
    const QList<slurm::Choice> choices =
        field == Field::Dependency ? slurm::dependencyChoices(jobs) : form.choices(listed);
    if (auto *constraint = qobject_cast<ConstraintBox *>(box))
        return constraint->offer(choices);
    if (choices.isEmpty())
        return;
    const QString present = form.state(listed).value;
    connect(new ChoicePopup(choices, present, box), &ChoicePopup::chosen, this,
            [this, listed, present](const QString &value) {
                if (listed != Field::Modules)
                    return change(listed, value);
                const QStringList loaded = present.split(u' ', Qt::SkipEmptyParts);
                change(listed, slurm::withModuleAdded(loaded, value.split(u' ')).join(u' '));
            });
}

void FormPanel::setFolder(const QString &folder)
{
    emit draftEdited([&](Draft &draft) {
        draft.folder = folder.isEmpty() ? u"~"_s : folder;
        draft.hasDefaultFolder = false;
    });
}

void FormPanel::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!m_loneFields->isHidden() && !localPathsIn(event->mimeData()).isEmpty());
}

void FormPanel::dropEvent(QDropEvent *event)
{
    emit attachRequested(localPathsIn(event->mimeData()));
    ensureWidgetVisible(m_attachments);
}

} // namespace gui
