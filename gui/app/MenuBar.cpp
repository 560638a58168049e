#include "gui/app/MenuBar.h"

#include "gui/app/Manual.h"
#include "gui/form/ChoicePopup.h"
#include "gui/widgets/Commands.h"
#include "gui/widgets/Parts.h"

#include <QApplication>
#include <QMessageBox>

namespace gui {

MenuBar::MenuBar(QWidget &window)
    : m_window(window)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (const auto &[which, title] : {std::pair(Menu::File, tr("&File")),
                                       {Menu::Edit, tr("&Edit")},
                                       {Menu::Job, tr("&Job")},
                                       {Menu::View, tr("&View")},
                                       {Menu::Help, tr("&Help")}}) {
        QMenu *menu = addMenu(title);
        const auto fill = [this, menu, wanted = which] {
            menu->clear();
            // The shortcut is only shown here; it stays the control's own.
            for (const Command &command : commandsOf(m_window)) {
                if (command.menu == wanted)
                    menu->addAction(command.title + u"    \t"_s
                                        + command.shortcut.toString(QKeySequence::NativeText),
                                    this, command.run, Qt::QueuedConnection)
                        ->setEnabled(command.isEnabled);
            }
            if (menu->isEmpty())
                menu->addAction(tr("Nothing on this page"))->setEnabled(false);
        };
        connect(menu, &QMenu::aboutToShow, this, fill);
        // macOS leaves out a menu that is empty.
        menu->addAction(QString());
    }

    addEditingCommands();
    listIn(Menu::File, {window.addAction(tr("Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close)});
    QAction *find = window.addAction(tr("Find a command…"), this, &MenuBar::showCommandList);
    // A terminal keeps the first for its programs.
    find->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_K});
    listIn(Menu::Help,
           {find,
            window.addAction(tr("Manual"), QKeySequence::HelpContents, this,
                             [this] { (new Manual(&m_window))->show(); }),
            window.addAction(tr("About Jobsmith"), this, &MenuBar::showAbout)});
}

void MenuBar::addEditingCommands()
{
    // Qt's text widgets and QScintilla name their slots alike, and take these keys before we would.
    for (const auto &[title, key, slot] : {std::tuple(tr("Cut"), QKeySequence::Cut, "cut"),
                                           {tr("Copy"), QKeySequence::Copy, "copy"},
                                           {tr("Paste"), QKeySequence::Paste, "paste"},
                                           {tr("Select all"), QKeySequence::SelectAll, "selectAll"}}) {
        QAction *action = m_window.addAction(title, key, this, [this, name = slot] {
            QWidget *focused = m_window.focusWidget();
            if (focused
                && focused->metaObject()->indexOfMethod(QByteArray(name).append("()").constData()) >= 0)
                QMetaObject::invokeMethod(focused, name);
        });
        action->setShortcutContext(Qt::WidgetShortcut);
        listIn(Menu::Edit, {action});
    }
}

void MenuBar::showCommandList()
{
    QList<Command> commands = commandsOf(m_window);
    commands.removeIf([](const Command &command) { return !command.isEnabled; });
    std::ranges::stable_sort(commands, {}, &Command::menu);
    QList<slurm::Choice> choices;
    for (const Command &command : std::as_const(commands))
        choices << slurm::Choice{QString::number(choices.size()),
                                 QString(command.title).replace(u"&&"_s, u"&"_s),
                                 command.shortcut.toString(QKeySequence::NativeText)};

    auto *anchor = new QWidget(&m_window);
    anchor->setGeometry(m_window.width() / 2 - 260, 60, 520, 0);
    auto *list = new ChoicePopup(choices, u"0"_s, anchor);
    list->setAccessibleName(tr("Commands"));
    connect(list, &QObject::destroyed, anchor, &QObject::deleteLater);
    connect(
        list, &ChoicePopup::chosen, this, [commands](const QString &index) { commands[index.toInt()].run(); },
        Qt::QueuedConnection);
}

void MenuBar::showAbout()
{
    auto *box = new QMessageBox(QMessageBox::NoIcon, tr("About Jobsmith"),
                                tr("Jobsmith %1\nGPU jobs on Slurm, checked before they queue.\n\nIt is free "
                                   "software under the GPL, version 3, and uses Qt, "
                                   "libssh, QScintilla, libvterm, yaml-cpp and QtKeychain.")
                                    .arg(QApplication::applicationVersion()),
                                QMessageBox::Close, &m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(m_window.windowIcon().pixmap(64));
    box->open();
}

} // namespace gui
