#include "gui/gallery/Gallery.h"

#include "gui/files/RemoteDialogs.h"
#include "gui/gallery/ClusterTemplates.h"
#include "gui/gallery/Preview.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "templates/Centres.h"
#include "templates/Fitting.h"
#include "templates/Folders.h"

#include <QDir>
#include <QListWidget>
#include <QMenu>
#include <QShortcut>

namespace gui {

using templates::Template;

Gallery::Gallery(Workspace &workspace, TransferBar &transfers)
    : m_workspace(workspace)
    , m_transfers(transfers)
    , m_search(filterField(u"templateSearch"_s, tr("Search the templates")))
    , m_list(new QListWidget)
    , m_preview(new Preview)
    , m_back(button(tr("Back"), u"back"_s))
{
    m_search->setMaximumWidth(QWIDGETSIZE_MAX);
    m_search->setProperty("takesAnyText", false);
    m_list->setObjectName("templateList"_L1);
    m_list->setAccessibleName(tr("Templates"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addAction(tr("Use this template"), this, &Gallery::useCurrent);
    m_delete = m_list->addAction(tr("Delete this template…"), this, &Gallery::deleteCurrent);
    m_delete->setObjectName("deleteTemplate"_L1);
    m_back->setShortcut(Qt::Key_Escape);
    QFrame *index = panel(
        u"galleryIndex"_s,
        column({column({label(tr("What do you want to run?"), Look::Heading), m_search}, 10, {16, 14, 16, 4}),
                stretched(m_list), makeOtherWays()},
               0, {0, 0, 1, 0}));
    index->setMaximumWidth(341);
    QBoxLayout *parts = row({stretched(index), stretched(m_preview), stretch()});
    parts->setStretch(2, 0);
    setLayout(parts);
    setFocusProxy(m_search);

    connect(m_search, &QLineEdit::textChanged, this, &Gallery::fillList);
    connect(m_search, &QLineEdit::returnPressed, this, &Gallery::useCurrent);
    new QShortcut(Qt::Key_Down, m_search, [this] { m_list->setFocus(); }, Qt::WidgetShortcut);
    connect(m_list, &QListWidget::currentItemChanged, this, [this] {
        m_userHasChosen = true;
        showCurrent();
    });
    connect(m_list, &QListWidget::itemActivated, this, &Gallery::useCurrent);
    connect(m_preview, &Preview::useRequested, this, &Gallery::useCurrent);
    connect(m_back, &QPushButton::clicked, this, &Gallery::backRequested);
    connect(&workspace, &Workspace::sessionChanged, this, [this] { m_onDemand.clear(); });
    connect(&workspace, &Workspace::factsChanged, this, &Gallery::fillList);
    connect(&workspace, &Workspace::readinessChanged, this, &Gallery::searchCluster);
}

Gallery::~Gallery() = default;

QWidget *Gallery::makeOtherWays()
{
    QPushButton *open = menuButton(tr("Open"), u"openMenu"_s);
    QPushButton *blank = button(tr("Empty script"), u"emptyScript"_s);
    QMenu *menu = open->menu();
    registerAction(ActionId::OpenScript, menu, this, &Gallery::fileRequested);
    menu->addAction(actionInfo(ActionId::OpenProject).title, this, &Gallery::projectRequested);
    QAction *remoteScript =
        registerAction(ActionId::OpenRemoteScript, menu, this, &Gallery::remoteFileRequested);
    registerAction(ActionId::OpenTemplate, menu, this, [this] {
        askForFolder(this, tr("Open a template"),
                     [this](const QString &path) { use(templates::load(path)); });
    });
    QAction *remoteTemplate = registerAction(ActionId::OpenRemoteTemplate, menu, this, [this] {
        askForRemoteFolder(this, *m_workspace.session(), tr("Open a template"), {},
                           [this](const QString &path) { fetch(path); });
    });
    const auto followStatus = [=, this] {
        remoteScript->setEnabled(m_workspace.isReady());
        remoteTemplate->setEnabled(m_workspace.isReady());
    };
    connect(&m_workspace, &Workspace::statusChanged, this, followStatus);
    followStatus();
    registerButton(ActionId::EmptyScript, blank);
    connect(blank, &QPushButton::clicked, this, [this] {
        emit chosen({.name = tr("New script"), .fileName = u"job.sh"_s, .script = u"#!/bin/bash\n"_s});
    });
    return panel({}, row({open, blank, stretch(), m_back}, 8, {16, 10, 16, 12}));
}

void Gallery::setCanGoBack(bool can)
{
    m_back->setVisible(can);
}

void Gallery::showEvent(QShowEvent *)
{
    reload();
}

void Gallery::reload()
{
    m_search->clear();
    QStringList problems;
    m_own = templates::loadAll(m_workspace.templateFolder(), problems);
    if (!problems.isEmpty())
        emit errorOccurred(problems.first());
    fillList();
    searchCluster();
}

void Gallery::searchCluster()
{
    m_clusterSearch = std::make_unique<QObject>();
    if (!isVisible() || !m_workspace.isReady())
        return;
    findOnDemandTemplates(*m_workspace.session(), m_clusterSearch.get(),
                          [this](const QList<Template> &found, const QStringList &problems) {
                              if (!problems.isEmpty() && isVisible())
                                  emit errorOccurred(
                                      tr("In your Open OnDemand templates: %1").arg(problems.first()));
                              if (m_onDemand.isEmpty() && found.isEmpty())
                                  return;
                              m_onDemand = found;
                              fillList();
                          });
}

QList<Gallery::Entry> Gallery::entries() const
{
    const QList<const Template *> alike = templates::centresLike(m_workspace.facts());
    QList<Entry> all;
    for (Template one : m_own) {
        // As after a corrected workshop file.
        if (std::ranges::count(m_own, one.name, &Template::name) > 1)
            one.name =
                tr("%1, of %2")
                    .arg(one.name, locale().toString(QFileInfo(one.folder).lastModified(), u"d MMM hh:mm"));
        all << Entry{tr("Yours"), one};
    }
    for (const Template &one : m_onDemand)
        all << Entry{tr("Yours, in Open OnDemand"), one, true};
    // A cluster that looks like several centres is none of them.
    for (const Template &one : templates::builtIn()) {
        if (alike == QList{&one})
            all.prepend({tr("For this cluster"), one});
        else
            all << Entry{one.category, one};
    }
    return all;
}

void Gallery::fillList()
{
    if (!isVisible())
        return;
    const QString before = current() && m_userHasChosen ? current()->content.folder : QString();
    const QStringList words = m_search->text().split(u' ', Qt::SkipEmptyParts);
    const QSignalBlocker notTheUser(m_list);
    m_list->clear();
    m_listed = entries();
    QString heading;
    for (qsizetype i = 0; i < m_listed.size(); ++i) {
        const Template &one = m_listed[i].content;
        const QString searched = one.name + u' ' + m_listed[i].heading + u' ' + one.notes;
        if (!std::ranges::all_of(
                words, [&](const QString &word) { return searched.contains(word, Qt::CaseInsensitive); }))
            continue;
        if (heading != m_listed[i].heading) {
            heading = m_listed[i].heading;
            auto *item = new QListWidgetItem(m_list);
            item->setFlags(Qt::NoItemFlags);
            item->setSizeHint({0, 32});
            m_list->setItemWidget(item, label(heading, Look::Section));
        }
        auto *item = new QListWidgetItem(one.name.simplified(), m_list);
        item->setData(Qt::UserRole, i);
        if (!m_list->currentItem() || one.folder == before)
            m_list->setCurrentItem(item);
    }
    if (m_list->count() == 0)
        (new QListWidgetItem(tr("No template matches"), m_list))->setFlags(Qt::NoItemFlags);
    showCurrent();
}

const Gallery::Entry *Gallery::current() const
{
    const QVariant index = m_list->currentIndex().data(Qt::UserRole);
    return index.isValid() ? &m_listed[index.toInt()] : nullptr;
}

bool Gallery::isOwn(const Entry *entry) const
{
    return entry && !entry->isOnCluster
        && std::ranges::count(m_own, entry->content.folder, &Template::folder) > 0;
}

void Gallery::deleteCurrent()
{
    if (!isOwn(current()))
        return;
    const Template &chosen = current()->content;
    confirm(this,
            tr("Delete the template %1 and its files? Scripts that you made from it stay.").arg(chosen.name),
            tr("Delete"), tr("Keep"), [this, folder = chosen.folder] {
                // The user may have linked a folder of their own into the library.
                const bool isGone =
                    QFileInfo(folder).isSymLink() ? QFile::remove(folder) : QDir(folder).removeRecursively();
                if (!isGone)
                    emit errorOccurred(tr("%1 could not be deleted.").arg(QDir::toNativeSeparators(folder)));
                reload();
            });
}

void Gallery::showCurrent()
{
    m_delete->setEnabled(isOwn(current()));
    m_preview->setVisible(current() != nullptr);
    if (!current())
        return;
    const Template &shown = current()->content;
    QString script = m_workspace.forClass(shown.script);
    if (shown.wantsFitting)
        script = fit(script, m_workspace.facts(), shown.needs, m_workspace.gpuSpelling());
    m_preview->display(shown, script, m_workspace.facts());
}

void Gallery::useCurrent()
{
    const Entry *entry = current();
    if (!entry)
        return;
    if (entry->isOnCluster)
        fetch(entry->content.folder);
    else
        use(entry->content);
}

void Gallery::fetch(const QString &path)
{
    if (!m_workspace.isReady()) {
        emit errorOccurred(tr("That template is on the cluster. Connect to it first."));
        return;
    }
    fetchTemplate(*m_workspace.session(), m_transfers, path, this, std::bind_front(&Gallery::use, this));
}

void Gallery::use(const core::Result<Template> &loaded)
{
    if (loaded)
        emit chosen(*loaded);
    else
        emit errorOccurred(loaded.error().message);
}

} // namespace gui
