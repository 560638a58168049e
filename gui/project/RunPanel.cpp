#include "gui/project/RunPanel.h"

#include "gui/files/RemoteDialogs.h"
#include "gui/form/ChoicePopup.h"
#include "gui/project/CodeWording.h"
#include "gui/project/FolderBox.h"
#include "gui/project/Projects.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/project/Freezing.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/text/Paths.h"

namespace gui {
namespace {

constexpr QLatin1StringView ownCopy{"copy"};
constexpr QLatin1StringView inPlace{"place"};
constexpr QLatin1StringView alone{"alone"};

QList<slurm::Choice> waysToRun()
{
    return {{ownCopy, RunPanel::tr("gets its own copy of the code")},
            {inPlace, RunPanel::tr("runs in place"), RunPanel::tr("in a checkout on the cluster")},
            {alone, RunPanel::tr("gets only the script"), RunPanel::tr("and attached files")}};
}

QList<slurm::Choice> startsFor(const Draft &draft)
{
    const QString folder = slurm::parentOf(draft.scriptPath);
    return {{{}, RunPanel::tr("the project's root")},
            {folder, RunPanel::tr("the script's folder, %1").arg(folder)}};
}

QList<slurm::Choice> codesFor(const CopiedRun &copied)
{
    QList<slurm::Choice> choices;
    for (const CodeChoice choice : allCodeChoices)
        choices << slurm::Choice{QString::number(static_cast<int>(choice)),
                                 describeCode(choice, copied.origin)};
    return choices;
}

void showChoice(FieldBox &box, const QList<slurm::Choice> &choices, const QString &value)
{
    const auto chosen = std::ranges::find(choices, value, &slurm::Choice::value);
    box.setState({box.accessibleName(), value, chosen->label}, FieldBox::Input::Picked);
}

/// Its parent is the field with its caption, to be hidden as one.
QWidget *captionedPanel(const QString &caption, FieldBox *box)
{
    box->setAccessibleName(caption);
    return panel({}, captionedField(label(caption, Look::Caption), box));
}

} // namespace

RunPanel::RunPanel(Projects &projects)
    : m_projects(projects)
    , m_headline(paragraph({}, Look::Strong))
    , m_details(paragraph({}, Look::Muted))
    , m_review(button(tr("Review"), u"review"_s))
    , m_join(button({}, u"joinProject"_s))
    , m_code(new FieldBox(u"codeChoice"_s))
    , m_folder(new FolderBox(projects, u"projectFolder"_s))
    , m_checkout(new FieldBox(u"checkout"_s))
    , m_way(new FieldBox(u"eachRun"_s))
    , m_start(new FieldBox(u"startsIn"_s))
    , m_note(new FieldBox(u"note"_s))
{
    setLayout(column(
        {label(tr("Code and data"), Look::Section), makeCard(), captionedPanel(tr("This copy runs"), m_code),
         captionedPanel(tr("Folder on the cluster"), m_folder),
         captionedPanel(tr("The checkout on the cluster"), m_checkout), captionedPanel(tr("Each run"), m_way),
         captionedPanel(tr("The job starts in"), m_start), captionedPanel(tr("Note"), m_note)},
        7));
    connectFields();
}

QWidget *RunPanel::makeCard()
{
    m_headline->setObjectName("codeHeadline"_L1);
    m_details->setObjectName("codeDetails"_L1);
    m_headline->setMinimumWidth(1);
    m_details->setMinimumWidth(1);
    m_review->setProperty("small", true);
    m_join->setMinimumWidth(1);
    QFrame *card = panel(
        {}, column({row({stretched(m_headline), m_review}, 8), m_details, m_join}, 5, {12, 10, 12, 10}));
    card->setProperty("card", true);
    connect(m_review, &QPushButton::clicked, this, &RunPanel::reviewRequested);
    connect(m_join, &QPushButton::clicked, this, &RunPanel::projectRequested);
    return card;
}

void RunPanel::connectFields()
{
    connect(m_note, &FieldBox::typed, this, [this](const QString &note) {
        emit draftEdited([&](Draft &draft) { draft.note = note.trimmed(); });
    });
    connect(m_folder, &FolderBox::chosen, this, [this](const QString &folder) {
        // Another folder shares other things, so the next submission shows them.
        m_projects.changePlace([&](slurm::ProjectPlace &place) {
            if (folder != place.folder)
                place = {.folder = folder, .checkout = place.checkout};
        });
    });
    const auto setCheckout = [this](const QString &folder) {
        m_projects.changePlace([&](slurm::ProjectPlace &place) { place.checkout = folder.trimmed(); });
    };
    connect(m_checkout, &FieldBox::typed, this, setCheckout);
    connect(m_checkout, &FieldBox::listRequested, this, [this, setCheckout] {
        slurm::ClusterSession &session = *m_projects.workspace().session();
        askForRemoteFolder(this, session, tr("The checkout"), m_checkout->text(),
                           [setCheckout, home = session.home()](const QString &path) {
                               setCheckout(slurm::abbreviatedPath(path, home));
                           });
    });
    connect(m_way, &FieldBox::listRequested, this,
            [this] { offer(m_way, waysToRun(), std::bind_front(&RunPanel::chooseWay, this)); });
    connect(m_start, &FieldBox::listRequested, this, [this] {
        offer(m_start, startsFor(m_draft), [this](const QString &folder) {
            emit draftEdited([&](Draft &draft) { draft.startsBesideScript = !folder.isEmpty(); });
        });
    });
    connect(m_code, &FieldBox::listRequested, this, [this] {
        offer(m_code, codesFor(*m_draft.copied), [this](const QString &choice) {
            emit draftEdited([&](Draft &draft) {
                if (draft.copied)
                    draft.copied->code = static_cast<CodeChoice>(choice.toInt());
            });
        });
    });
}

void RunPanel::offer(FieldBox *box, const QList<slurm::Choice> &choices,
                     const std::function<void(const QString &)> &take)
{
    connect(new ChoicePopup(choices, box->state().value, box), &ChoicePopup::chosen, this, take);
}

void RunPanel::chooseWay(const QString &way)
{
    if (way == alone)
        emit standsAloneChosen(true);
    else
        m_projects.changePlace([&](slurm::ProjectPlace &place) { place.runsInPlace = way == inPlace; });
}

void RunPanel::showEvent(QShowEvent *)
{
    m_projects.resurvey();
}

void RunPanel::display(const Draft &draft, qsizetype unsavedFiles)
{
    m_draft = draft;
    m_note->setState({tr("Note"), draft.note, draft.note, tr("What is different about this run?")});
    showFields();
    if (draft.project.isEmpty())
        showLoneScript();
    else
        showProject(unsavedFiles);
}

void RunPanel::showFields()
{
    const slurm::ProjectPlace place = m_projects.place();
    const bool isInProject = !m_draft.project.isEmpty();
    const bool hasCluster = isInProject && m_projects.workspace().session();
    const bool isInPlace = place.runsInPlace && !m_draft.copied;
    m_code->parentWidget()->setVisible(m_draft.copied.has_value());
    m_folder->parentWidget()->setVisible(hasCluster && !isInPlace
                                         && m_draft.codeChoice() == CodeChoice::Today);
    m_checkout->parentWidget()->setVisible(hasCluster && isInPlace);
    m_way->parentWidget()->setVisible(hasCluster && !m_draft.copied);
    m_start->parentWidget()->setVisible(isInProject && m_draft.scriptPath.contains(u'/'));
    m_review->setVisible(isInProject && !isInPlace && m_draft.codeChoice() != CodeChoice::OfThatRun);
    m_join->setVisible(!isInProject);

    if (m_draft.copied)
        showChoice(*m_code, codesFor(*m_draft.copied),
                   QString::number(static_cast<int>(m_draft.copied->code)));
    m_folder->display(m_projects.folder());
    const bool isReady = m_projects.workspace().isReady();
    m_checkout->setState({m_checkout->accessibleName(),
                          place.checkout,
                          place.checkout,
                          {},
                          isReady ? tr("Browse") : QString()},
                         isReady ? FieldBox::Input::TypedOrPicked : FieldBox::Input::Typed);
    showChoice(*m_way, waysToRun(), isInPlace ? inPlace : ownCopy);
    showChoice(*m_start, startsFor(m_draft),
               m_draft.startsBesideScript ? slurm::parentOf(m_draft.scriptPath) : QString());
}

void RunPanel::showLoneScript()
{
    m_headline->setText(tr("Only this script and its attached files"));
    m_details->setText(tr(
        "In a project, every job gets its own copy of all the code, and Jobsmith keeps what each one ran."));
    const QString root = m_draft.localPath.isEmpty() ? QString() : m_projects.rootAround(m_draft.localPath);
    if (!root.isEmpty())
        m_join->setText(tr("Send the project %1 with it").arg(withoutMnemonics(slurm::lastPartOf(root))));
    else if (m_projects.current())
        m_join->setText(tr("Save it in the project %1…").arg(withoutMnemonics(m_projects.current()->name())));
    else
        m_join->setText(tr("Open a folder as a project…"));
}

void RunPanel::showProject(qsizetype unsavedFiles)
{
    const auto say = [this](const QString &headline, const QStringList &details) {
        m_headline->setText(headline);
        m_details->setText(details.join(u'\n'));
    };
    const slurm::ProjectPlace place = m_projects.place();
    if (m_draft.codeChoice() == CodeChoice::OfThatRun) {
        const slurm::JobOrigin &origin = m_draft.copied->origin;
        return say(describe(origin.code),
                   {tr("As %1 had it, with this tab's script.").arg(nameOfRun(origin))});
    }
    if (place.runsInPlace && !m_draft.copied) {
        return say(
            tr("Only the script is sent"),
            {tr("The job runs whatever the checkout holds when it starts. Your edits here do not travel.")});
    }
    const auto &survey = m_projects.survey();
    if (!survey)
        return say(tr("Reading the project…"), {});
    if (!*survey)
        return say(tr("It cannot be sent"), {survey->error().message});

    const slurm::Listing &listing = (*survey)->listing;
    QStringList details{
        tr("%1, %2 · %L3 left out")
            .arg(slurm::countedFiles(listing.files.size()), slurm::describeSize((*survey)->bytes))
            .arg(listing.leftOut.size())};
    if (unsavedFiles > 0)
        details << tr("With %n unsaved tab(s), as shown", nullptr, slurm::pluralCount(unsavedFiles));
    if (!place.shared.isEmpty())
        details << tr("Shared by all runs: %1").arg(slurm::listed(place.shared));
    const slurm::FrozenCode code{
        .commit = listing.commit, .branch = listing.branch, .changedFiles = listing.changed.size()};
    say(listing.commit.isEmpty() ? slurm::lastPartOf(listing.root) : describe(code), details);
}

} // namespace gui
