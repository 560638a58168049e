#include "gui/editor/EditorTabs.h"

#include "core/Json.h"
#include "core/Storage.h"
#include "gui/editor/EditingTools.h"
#include "gui/editor/FindBar.h"
#include "gui/theme/Icons.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"

#include <QClipboard>
#include <QDateTime>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>

namespace gui {
namespace {

QString pathOf(const Draft &draft)
{
    return draft.remotePath.isEmpty() ? draft.localPath : draft.remotePath;
}

/// The file's name, and the job's where that says more.
QString tabTitleOf(const Document &document)
{
    constexpr int linesRead = 100;
    constexpr qsizetype longestName = 24;
    const Draft &draft = document.draft();
    if (draft.isPlain)
        return draft.fileName;
    QString head;
    for (int line = 0; line < std::min(document.lines(), linesRead); ++line)
        head += document.lineLength(line) < 1000 ? document.text(line) : u"#\n"_s;
    const slurm::Script script(head);
    const slurm::Setting *setting = script.effective(slurm::Opt::JobName);
    const QString job = setting ? setting->text().left(longestName) : QString();
    if (job.isEmpty() || draft.fileName.startsWith(job))
        return draft.fileName;
    return u"%1 · %2"_s.arg(job, draft.fileName);
}

} // namespace

EditorTabs::EditorTabs(QString draftFolder, ScriptEditor::FactsSource facts,
                       Document::RemoteReader readRemote)
    : m_draftFolder(std::move(draftFolder))
    , m_facts(std::move(facts))
    , m_readRemote(std::move(readRemote))
    , m_tabs(tabBar(u"scriptTabs"_s))
    , m_fileBanner(new Banner(u"fileBanner"_s))
    , m_editors(new QStackedWidget)
    , m_find(new FindBar)
    , m_tools(new EditingTools)
    , m_menu(new QMenu(this))
{
    QToolButton *menuButton = iconButton(u"down"_s, tr("More ways to open and save"));
    menuButton->setObjectName("fileMenu"_L1);
    menuButton->setMenu(m_menu);
    menuButton->setPopupMode(QToolButton::InstantPopup);
    registerAction(ActionId::SaveAs, m_menu, this, &EditorTabs::saveAsRequested);
    QToolButton *newButton = iconButton(u"plus"_s, actionInfo(ActionId::NewScript).title);
    QToolButton *findButton = actionButton(ActionId::Find, u"find"_s);
    QToolButton *openButton = actionButton(ActionId::OpenScript, u"open"_s);
    QToolButton *saveButton = actionButton(ActionId::Save, u"save"_s);
    setLayout(column(
        {panel(u"tabRow"_s,
               column({new FoldingRow(row({m_tabs, newButton, stretch()}, 4),
                                      row({m_tools, findButton, openButton, saveButton, menuButton}, 4),
                                      {6, 0, 10, 0})})),
         m_fileBanner, stretched(m_editors), m_find}));

    connect(newButton, &QToolButton::clicked, this, &EditorTabs::newRequested);
    connect(findButton, &QToolButton::clicked, m_find, &FindBar::open);
    connect(openButton, &QToolButton::clicked, this, &EditorTabs::openRequested);
    connect(saveButton, &QToolButton::clicked, this, &EditorTabs::saveRequested);

    m_tabs->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tabs, &QWidget::customContextMenuRequested, this, &EditorTabs::showTabMenu);
    registerAction(ActionId::Replace, this, m_find, &FindBar::openToReplace);
    registerAction(ActionId::CloseScript, this, this, [this] { closeTab(current()); });
    registerAction(ActionId::NextScript, this, this,
                   [this] { m_tabs->setCurrentIndex((m_tabs->currentIndex() + 1) % m_tabs->count()); });
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        emit aboutToLeave();
        m_editors->setCurrentIndex(index);
        emit currentChanged();
    });
    connect(this, &EditorTabs::currentChanged, this, [this] {
        m_find->setEditor(current());
        m_tools->setEditor(current());
    });
    connect(this, &EditorTabs::currentChanged, this, &EditorTabs::showFileState);
    connect(this, &EditorTabs::draftsChanged, this, [this] {
        for (Document *document : documents())
            nameTab(document);
    });
    restoreDrafts();
}

void EditorTabs::showEvent(QShowEvent *)
{
    // A tab bar scrolls to its current tab only while it is shown, and when a title is set.
    QTimer::singleShot(0, this, [this] {
        if (current())
            nameTab(current());
    });
}

Document *EditorTabs::current() const
{
    return qobject_cast<Document *>(m_editors->currentWidget());
}

QList<Document *> EditorTabs::documents() const
{
    QList<Document *> inOrder;
    for (int index = 0; index < m_editors->count(); ++index)
        inOrder << static_cast<Document *>(m_editors->widget(index));
    return inOrder;
}

void EditorTabs::restoreDrafts()
{
    for (const QFileInfo &file : QDir(m_draftFolder).entryInfoList({u"*.json"_s}, QDir::Files, QDir::Name)) {
        auto lock = claimDraft(file.filePath());
        if (!lock)
            continue;
        const auto stored = core::json::loadWhole<Draft>(file.filePath());
        if (!stored) {
            m_startupProblem += u' ' + core::setAsideIfDamaged(file.filePath(), stored.error());
            continue;
        }
        Draft draft = *stored;
        // Drafts of format 1 may have no name.
        if (draft.fileName.isEmpty())
            draft.fileName = unusedName(u"job.sh"_s);
        addTab(draft, file.filePath(), std::move(lock));
    }
}

QString EditorTabs::unusedName(const QString &fileName) const
{
    QStringList taken;
    for (const Document *open : documents())
        taken << open->draft().fileName;
    const QString stem = QFileInfo(fileName).completeBaseName();
    const QString ending = QFileInfo(fileName).fileName().sliced(stem.size());
    QString name = fileName;
    for (int copy = 2; taken.contains(name); ++copy)
        name = u"%1-%2%3"_s.arg(stem, QString::number(copy), ending);
    return name;
}

Document &EditorTabs::add(Draft draft)
{
    if (!draft.hasFile() && draft.project.isEmpty())
        draft.fileName = unusedName(draft.fileName);
    if (m_complete)
        m_complete(draft);
    // The names sort by age.
    const QString name = u"%1-%2-%3.json"_s.arg(QDateTime::currentMSecsSinceEpoch())
                             .arg(m_tabs->count(), 3, 10, QChar(u'0'))
                             .arg(QCoreApplication::applicationPid());
    const QString path = m_draftFolder + u'/' + name;
    addTab(draft, path, claimDraft(path));
    return *current();
}

bool EditorTabs::raise(const std::function<bool(const Draft &)> &isSought)
{
    const QList<Document *> open = documents();
    const auto found = std::ranges::find_if(open, isSought, &Document::draft);
    if (found == open.end())
        return false;
    m_tabs->setCurrentIndex(m_editors->indexOf(*found));
    emit currentChanged();
    return true;
}

void EditorTabs::addTab(const Draft &draft, const QString &draftPath, std::unique_ptr<QLockFile> lock)
{
    auto *document = new Document(draft, draftPath, std::move(lock), m_facts, m_readRemote);
    m_editors->addWidget(document);
    const int index = addClosableTab(*m_tabs, {}, [this, document] { closeTab(document); });
    connect(document, &Document::draftChanged, this, &EditorTabs::currentEdited);
    connect(document, &Document::draftChanged, this, &EditorTabs::draftsChanged);
    connect(document, &Document::fileStateChanged, this, [this, document] { nameTab(document); });
    connect(document, &Document::fileStateChanged, this, &EditorTabs::showFileState);
    connect(document, &Document::textChanged, this, &EditorTabs::currentEdited);
    auto *renaming = new QTimer(document);
    renaming->setSingleShot(true);
    renaming->setInterval(std::chrono::milliseconds(300));
    connect(document, &Document::textChanged, renaming, qOverload<>(&QTimer::start));
    connect(renaming, &QTimer::timeout, this, [this, document] { nameTab(document); });
    connect(document, &Document::saved, this, [this, document] { emit saved(document); });
    connect(document, &Document::draftNotKept, this, [this](const QString &message) {
        emit messagePosted(Tone::Danger, tr("%1 Save your script somewhere else.").arg(message));
    });
    connect(document, &Document::draftKeptAgain, this,
            [this] { emit messagePosted(Tone::Success, tr("Your changes are being kept again.")); });
    m_tabs->setCurrentIndex(index);
    emit draftsChanged();
}

void EditorTabs::nameTab(Document *document)
{
    const int index = m_editors->indexOf(document);
    const Draft &draft = document->draft();
    QString title = tabTitleOf(*document);
    const bool hasNamesake = std::ranges::any_of(documents(), [&](const Document *other) {
        return other->draft().fileName == draft.fileName && other->draft().hasFile()
            && pathOf(other->draft()) != pathOf(draft);
    });
    if (hasNamesake && draft.hasFile())
        title = tr("%1 (%2)").arg(title, QFileInfo(pathOf(draft)).dir().dirName());
    else if (draft.copied)
        title = tr("%1 (copy)").arg(title);
    m_tabs->setTabText(index, withoutMnemonics(title) + (document->holdsOnlyCopy() ? u" •"_s : QString()));
    m_tabs->setTabIcon(index, draft.remotePath.isEmpty() ? QIcon() : icon(u"cluster"_s));
    QString place = tr("A draft, kept until you close its tab");
    if (!draft.remotePath.isEmpty())
        place = tr("%1, on the cluster").arg(draft.remotePath);
    else if (!draft.localPath.isEmpty())
        place = draft.localPath;
    m_tabs->setTabToolTip(index, asToolTip(place));
    m_tabs->updateGeometry();
}

void EditorTabs::showFileState()
{
    if (!current())
        return m_fileBanner->clear();
    BannerAction action;
    if (current()->fileState() == Document::FileState::Changed) {
        action = {tr("Load the file"), [this] {
                      const core::Result<void> loaded = current()->loadFile();
                      if (loaded)
                          emit messagePosted(Tone::Accent, tr("Undo brings your own changes back."));
                      else
                          emit messagePosted(Tone::Danger, loaded.error().message);
                  }};
    }
    m_fileBanner->post(Tone::Warning, current()->describeFileState(), {}, action);
}

void EditorTabs::showTabMenu(const QPoint &place)
{
    Document *document = documents().value(m_tabs->tabAt(place));
    if (!document)
        return;
    auto *menu = new QMenu(this);
    menu->setObjectName("tabMenu"_L1);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Draft &draft = document->draft();
    const QString path = pathOf(draft);
    menu->addAction(tr("Close"), document, [this, document] { closeTab(document); });
    menu->addAction(tr("Close the other saved tabs"), document, [this, document] { closeOthers(document); });
    menu->addAction(tr("Copy the path"), this, [path] { QGuiApplication::clipboard()->setText(path); })
        ->setEnabled(!path.isEmpty());
    menu->addAction(draft.isPlain ? tr("Use it as a job script") : tr("Show it as plain text"), document,
                    [this, document] {
                        emit aboutToLeave();
                        document->setPlain(!document->draft().isPlain);
                        emit kindChanged(document);
                        emit currentChanged();
                    });
    menu->popup(m_tabs->mapToGlobal(place));
}

void EditorTabs::closeOthers(const Document *kept)
{
    emit aboutToLeave();
    for (Document *document : documents()) {
        if (document == kept)
            continue;
        document->checkFileThen(document, [this, document] {
            if (!document->holdsOnlyCopy() && !document->holdsEditedFiles())
                discard(document);
        });
    }
}

void EditorTabs::closeTab(Document *document)
{
    emit aboutToLeave();
    document->checkFileThen(document, [this, document] { closeOrAsk(document); });
}

void EditorTabs::closeOrAsk(Document *document)
{
    if (!document->holdsOnlyCopy() && !document->holdsEditedFiles())
        return discard(document);
    const QString name = document->draft().fileName;
    QString reason = tr("You have edited the files that came with %1. Close it and lose them?").arg(name);
    if (document->draft().edited)
        reason = tr("%1 has changes that are not saved. Close it and lose them?").arg(name);
    else if (document->holdsOnlyCopy())
        reason = tr("%1 Close it and lose its text?").arg(document->describeFileState());
    Alternative save;
    if (document->draft().edited && !document->draft().localPath.isEmpty()
        && document->fileState() == Document::FileState::Same)
        save = {tr("Save and close"), [this, document] { saveAndClose(document); }};
    else if (document->draft().edited)
        save = {tr("Save…"), [this, document] {
                    // An earlier question may have closed it.
                    const int index = m_editors->indexOf(document);
                    if (index < 0)
                        return;
                    m_tabs->setCurrentIndex(index);
                    emit saveRequested();
                }};
    confirm(
        this, reason, tr("Close without saving"), tr("Keep it open"), [this, document] { discard(document); },
        save);
}

void EditorTabs::saveAndClose(Document *document)
{
    // The file may have changed while the question was open.
    if (document->checkFile() != Document::FileState::Same)
        return closeOrAsk(document);
    if (const core::Result<void> written = document->saveAs(document->draft().localPath))
        discard(document);
    else
        emit messagePosted(Tone::Danger, written.error().message);
}

void EditorTabs::discard(Document *document)
{
    const int index = m_editors->indexOf(document);
    // It can be closed twice while the cluster is asked about its file.
    if (index < 0)
        return;
    document->discardDraft();
    m_editors->removeWidget(document);
    document->setParent(nullptr);
    document->deleteLater();
    m_tabs->removeTab(index);
    emit currentChanged();
    emit draftsChanged();
}

} // namespace gui
