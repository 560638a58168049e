#include "gui/app/MenuBar.h"

#include "gui/app/Manual.h"
#include "gui/compose/Pasting.h"
#include "gui/platform/Keyboard.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"

#include <QApplication>
#include <QMessageBox>

namespace gui {
namespace {

QString shortcutText(const QAction &action)
{
    return action.shortcut().toString(QKeySequence::NativeText);
}

} // namespace

MenuBar::MenuBar(QWidget &window, Pasting &pasting)
    : m_window(window)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    addMenuFor(Menu::File, tr("&File"));
    addMenuFor(Menu::Edit, tr("&Edit"));
    addMenuFor(Menu::Job, tr("&Job"));
    addMenuFor(Menu::View, tr("&View"));
    addMenuFor(Menu::Help, tr("&Help"));

    registerAction(ActionId::Cut, &window, this, [this] { editFocused("cut"); });
    registerAction(ActionId::Copy, &window, this, [this] { editFocused("copy"); });
    registerAction(ActionId::SelectAll, &window, this, [this] { editFocused("selectAll"); });
    registerAction(ActionId::Paste, &window, this, [this, &pasting] {
        if (!pasting.paste(m_window.focusWidget()))
            editFocused("paste");
    });
    registerAction(ActionId::Quit, &window, &window, &QWidget::close);
    registerAction(ActionId::FindCommand, &window, this, &MenuBar::commandListRequested);
    registerAction(ActionId::Manual, &window, this, [this] { (new Manual(&m_window))->show(); });
    registerAction(ActionId::About, &window, this, &MenuBar::showAbout);
    if (isMac)
        addApplicationMenu();
}

// macOS moves these entries into the menu that has the app's name, and leaves out the menu that is then
// empty.
void MenuBar::addApplicationMenu()
{
    QMenu *menu = addMenu(tr("Jobsmith"));
    const auto add = [menu](ActionId id, QAction::MenuRole role) {
        menu->addAction(actionInfo(id).title, menu, [id] { triggerAction(id); })->setMenuRole(role);
    };
    add(ActionId::About, QAction::AboutRole);
    add(ActionId::Settings, QAction::PreferencesRole);
    add(ActionId::Quit, QAction::QuitRole);
}

void MenuBar::addMenuFor(Menu which, const QString &title)
{
    QMenu *menu = addMenu(title);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, which] { fill(*menu, which); });
    // macOS leaves out a menu that is empty.
    menu->addAction(QString());
}

void MenuBar::fill(QMenu &menu, Menu which)
{
    menu.clear();
    for (const OfferedAction &offered : offeredActions(m_window)) {
        if (offered.menu != which)
            continue;
        // The entry only shows the key. With the action itself here, the key would work on every page.
        const QString text = offered.action->text() + u"    \t"_s + shortcutText(*offered.action);
        QAction *entry = menu.addAction(text, offered.action, &QAction::trigger, Qt::QueuedConnection);
        entry->setMenuRole(QAction::NoRole);
        entry->setEnabled(offered.isEnabled);
        entry->setCheckable(offered.action->isCheckable());
        entry->setChecked(offered.action->isChecked());
    }
    if (menu.isEmpty())
        menu.addAction(tr("Nothing on this page"))->setEnabled(false);
}

void MenuBar::editFocused(const char *slot)
{
    // Qt's text widgets and QScintilla name their slots alike.
    QWidget *focused = m_window.focusWidget();
    const QByteArray signature = QByteArray(slot).append("()");
    if (focused && focused->metaObject()->indexOfMethod(signature.constData()) >= 0)
        QMetaObject::invokeMethod(focused, slot);
}

void MenuBar::showAbout()
{
    auto *box = new QMessageBox(QMessageBox::NoIcon, tr("About Jobsmith"),
                                tr("Jobsmith %1\nGPU jobs on Slurm, checked before they queue.\n\nIt is free "
                                   "software under the GPL, version 3, and uses Qt, "
                                   "libssh, libgit2, QScintilla, libvterm, yaml-cpp and QtKeychain.")
                                    .arg(QApplication::applicationVersion()),
                                QMessageBox::Close, &m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(m_window.windowIcon().pixmap(64));
    box->open();
}

} // namespace gui
