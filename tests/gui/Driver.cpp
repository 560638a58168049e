#include "tests/gui/Driver.h"

#include "gui/editor/EditorTabs.h"
#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "gui/widgets/Banner.h"
#include "tests/support/Suite.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QToolButton>

namespace test {

Driver::Driver(const QString &dataFolder, const gui::Launch &launch)
    : m_workspace(dataFolder)
{
    m_window.start(launch);
    m_window.resize(1366, 768);
    m_window.show();
    if (!QTest::qWaitForWindowActive(&m_window))
        fail(u"The window did not appear"_s);
}

void Driver::activate()
{
    // Its successor, activateWindow(), acts only once events have run.
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED
    QApplication::setActiveWindow(&m_window);
    QT_WARNING_POP
}

void Driver::watchNewModels() const
{
    for (QAbstractItemModel *model : m_window.findChildren<QAbstractItemModel *>()) {
        const bool isOurs = QByteArray(model->metaObject()->className()).startsWith("gui::");
        if (isOurs && !model->findChild<QAbstractItemModelTester *>())
            new QAbstractItemModelTester(model, model);
    }
}

QWidget *Driver::find(const QString &name) const
{
    watchNewModels();
    const QList<QWidget *> named = m_window.findChildren<QWidget *>(name);
    const auto visible = std::ranges::find_if(named, &QWidget::isVisible);
    return visible == named.end() ? nullptr : *visible;
}

QWidget &Driver::widget(const QString &name) const
{
    if (!eventually([&] { return find(name) != nullptr; }))
        fail(u"“%1” never appeared"_s.arg(name));
    return *find(name);
}

QString Driver::text(const QString &name) const
{
    const QWidget *widget = find(name);
    if (const auto *banner = qobject_cast<const gui::Banner *>(widget))
        return banner->text();
    if (const auto *edit = qobject_cast<const QPlainTextEdit *>(widget))
        return edit->toPlainText();
    return widget ? widget->property("text").toString() : QString();
}

gui::Document &Driver::editor() const
{
    gui::Document *current = m_window.findChild<gui::EditorTabs *>()->current();
    if (!current)
        fail(u"No script is open"_s);
    return *current;
}

QPushButton *Driver::fix(const QString &titleStart) const
{
    const auto buttons = m_window.findChildren<QPushButton *>(u"fix"_s);
    const auto found = std::ranges::find_if(buttons, [&](const QPushButton *button) {
        return button->isVisible() && button->text().startsWith(titleStart);
    });
    return found == buttons.end() ? nullptr : *found;
}

QWidget &Driver::waitFor(const std::function<QWidget *()> &lookUp, const QString &what) const
{
    if (!eventually([&] { return lookUp() && lookUp()->isEnabled(); }))
        fail(u"“%1” never appeared"_s.arg(what));
    return *lookUp();
}

void Driver::click(const QString &name)
{
    ++m_clicks;
    // Near its start, where a check box has its box.
    QWidget &widget = waitFor([&] { return find(name); }, name);
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
}

void Driver::clickFix(const QString &titleStart)
{
    QTest::mouseClick(&waitFor([&] { return fix(titleStart); }, titleStart), Qt::LeftButton);
}

void Driver::type(const QString &name, const QString &text)
{
    QWidget &field = waitFor([&] { return find(name); }, name);
    field.setFocus();
    QTest::keySequence(&field, QKeySequence::SelectAll);
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void Driver::choose(const QString &name, const QString &entryStart)
{
    QWidget &opener = waitFor([&] { return find(name); }, name);
    QMenu *menu = opener.inherits("QToolButton") ? static_cast<QToolButton &>(opener).menu()
                                                 : static_cast<QPushButton &>(opener).menu();
    QAction *entry = nullptr;
    // Some menus are filled as they open, so each try opens it again.
    const auto isOffered = [&] {
        menu->hide();
        menu->popup({});
        const QList<QAction *> entries = menu->actions();
        const auto found = std::ranges::find_if(entries, [&](const QAction *one) {
            return one->text().startsWith(entryStart) && one->isEnabled();
        });
        entry = found == entries.end() ? nullptr : *found;
        return entry != nullptr;
    };
    if (!eventually(isOffered))
        fail(u"The menu has no “%1”"_s.arg(entryStart));
    menu->setActiveAction(entry);
    QTest::keyClick(menu, Qt::Key_Return);
}

void Driver::openTemplate(const QString &name)
{
    auto &list = static_cast<QListWidget &>(waitFor([&] { return find(u"templateList"_s); }, name));
    const auto item = [&] { return list.findItems(name, Qt::MatchStartsWith).value(0); };
    waitFor([&] { return item() ? &list : nullptr; }, name);
    list.scrollToItem(item());
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item()).center());
    click(u"useTemplate"_s);
}

void Driver::drop(const QString &name, const QStringList &paths)
{
    QWidget &target = waitFor([&] { return find(name); }, name);
    QList<QUrl> urls;
    for (const QString &path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData dragged;
    dragged.setUrls(urls);
    const QPoint place = target.mapTo(&m_window, target.rect().center());
    QDragEnterEvent enter(place, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.windowHandle(), &enter);
    QApplication::sendEvent(m_window.windowHandle(), &release);
}

void Driver::run(const QString &line)
{
    const QString name = u"terminalView"_s;
    QWidget &terminal = waitFor([&] { return text(name).isEmpty() ? nullptr : find(name); }, name);
    QTest::keyClicks(&terminal, line);
    QTest::keyClick(&terminal, Qt::Key_Return);
}

void Driver::showTab(const QString &tabBar, const QString &title)
{
    auto &tabs = static_cast<QTabBar &>(waitFor([&] { return find(tabBar); }, tabBar));
    for (int i = 0; i < tabs.count(); ++i) {
        if (tabs.tabText(i) == title) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(i).center());
            return;
        }
    }
    fail(u"“%1” has no tab “%2”"_s.arg(tabBar, title));
}

void Driver::press(QKeyCombination keys)
{
    activate();
    QTest::keyClick(&m_window, keys.key(), keys.keyboardModifiers());
}

QString Driver::question() const
{
    const QWidget *agree = find(u"confirm"_s);
    return agree ? qobject_cast<QMessageBox *>(agree->window())->text() : QString();
}

void Driver::answer(bool agree)
{
    QWidget &yes = widget(u"confirm"_s);
    const QPointer box = qobject_cast<QMessageBox *>(yes.window());
    QTest::mouseClick(agree ? &yes : box->defaultButton(), Qt::LeftButton);
    if (!eventually([&] { return !box; }))
        fail(u"The question stayed open"_s);
    activate();
}

QStringList Driver::scriptTabs() const
{
    const auto *tabs = m_window.findChild<QTabBar *>(u"scriptTabs"_s);
    QStringList titles;
    for (int i = 0; i < tabs->count(); ++i)
        titles << tabs->tabText(i);
    return titles;
}

QStringList Driver::rows(const QString &name) const
{
    const QAbstractItemModel *model = static_cast<QAbstractItemView &>(widget(name)).model();
    QStringList texts;
    for (int row = 0; row < model->rowCount(); ++row)
        texts << model->index(row, 0).data().toString();
    return texts;
}

void Driver::selectRow(const QString &name, const QString &start)
{
    auto &view = static_cast<QAbstractItemView &>(widget(name));
    const auto match = [&] {
        return view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, start).value(0);
    };
    waitFor([&] { return match().isValid() ? &view : nullptr; }, start);
    view.setCurrentIndex(match());
}

void Driver::chooseFile(const QString &path)
{
    QPointer<QFileDialog> dialog = m_window.findChild<QFileDialog *>();
    if (!dialog)
        fail(u"No file dialog is open"_s);
    // A selected file counts before a typed one, and only typing with the focus deselects it.
    dialog->findChild<QAbstractItemView *>(u"listView"_s)->clearSelection();
    dialog->findChild<QLineEdit *>(u"fileNameEdit"_s)->setText(path);
    static_cast<QDialog *>(dialog)->accept();
    if (!eventually([&] { return !dialog; }))
        fail(u"The file dialog did not take %1"_s.arg(path));
    activate();
}

QModelIndex Driver::jobRow(const QString &name) const
{
    const auto *model = m_window.findChild<gui::JobsModel *>();
    for (int row = 0; model && row < model->rowCount(); ++row) {
        if (model->jobAt(model->index(row, 0)).name == name)
            return model->index(row, 0);
    }
    return {};
}

QString Driver::cell(const QString &jobName, slurm::JobColumn column) const
{
    return jobRow(jobName).siblingAtColumn(static_cast<int>(column)).data().toString();
}

void Driver::selectJob(const QString &name, Qt::KeyboardModifiers modifiers)
{
    auto &table = static_cast<gui::JobsView &>(
        waitFor([&] { return jobRow(name).isValid() ? find(u"jobTable"_s) : nullptr; }, name));
    table.scrollTo(jobRow(name));
    QTest::mouseClick(table.viewport(), Qt::LeftButton, modifiers,
                      table.visualRect(jobRow(name).siblingAtColumn(1)).center());
}

void Driver::pick(const QString &name, const QString &labelStart)
{
    QWidget &field = waitFor([&] { return find(name); }, name);
    QTest::mouseClick(&field, Qt::LeftButton, {}, QPoint(field.width() - 12, field.height() / 2));
    auto &list = static_cast<QListWidget &>(waitFor([&] { return find(u"choices"_s); }, name));
    const QListWidgetItem *item = list.findItems(labelStart, Qt::MatchStartsWith).value(0);
    if (!item)
        fail(u"“%1” does not offer “%2”"_s.arg(name, labelStart));
    list.scrollToItem(item);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
    activate();
}

} // namespace test
