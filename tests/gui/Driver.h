#pragma once

#include "gui/app/Launch.h"
#include "gui/app/MainWindow.h"
#include "gui/workspace/Workspace.h"
#include "slurm/jobs/JobTable.h"

#include <QModelIndex>

class QLineEdit;
class QPushButton;

namespace gui {
class Document;
}

namespace test {

/// The real main window, worked by mouse and keyboard.
class Driver
{
public:
    /// Every model of the app's own is watched by a QAbstractItemModelTester.
    explicit Driver(const QString &dataFolder, const gui::Launch &launch = {});

    gui::Workspace &workspace() { return m_workspace; }
    gui::MainWindow &window() { return m_window; }

    /// The visible one with this object name; null if there is none.
    QWidget *find(const QString &name) const;
    /// Waits for that one, and fails the test if it does not appear.
    QWidget &widget(const QString &name) const;
    /// What a visible label, field, log or banner shows; empty if it is not there.
    QString text(const QString &name) const;
    gui::Document &editor() const;
    QPushButton *fix(const QString &titleStart) const;

    /// Gives the window the keyboard, as a window manager would.
    void activate();

    // Each waits for its widget to appear.
    void click(const QString &name);
    void clickFix(const QString &titleStart);
    /// Replaces a field's text, and presses Enter.
    void type(const QString &name, const QString &text);
    /// Opens a field's list, and clicks the entry that starts so.
    void pick(const QString &name, const QString &labelStart);

    /// Opens a button's menu, and triggers the entry that starts so.
    void choose(const QString &name, const QString &entryStart);

    /// Finds it in the gallery, and opens it.
    void openTemplate(const QString &name);
    /// Drags files of this computer onto a widget.
    void drop(const QString &name, const QStringList &paths);
    /// Types a line into the terminal, once that has printed something.
    void run(const QString &line);
    void showTab(const QString &tabBar, const QString &title);
    /// Sends a shortcut to the window.
    void press(QKeyCombination keys);
    /// What an open message box asks; empty if there is none.
    QString question() const;
    /// Waits for a message box, answers it, and waits until that has been acted on.
    void answer(bool agree);
    /// The titles of the script tabs, with their marks.
    QStringList scriptTabs() const;
    /// The first column of a table.
    QStringList rows(const QString &name) const;
    /// Waits for the row whose first cell starts so, and makes it current.
    void selectRow(const QString &name, const QString &start);
    /// Answers the open file dialog.
    void chooseFile(const QString &path);

    /// The first row of the job table that has this name, or else an invalid index.
    QModelIndex jobRow(const QString &name) const;
    QString cell(const QString &jobName, slurm::JobColumn column) const;
    /// Waits for the row, and clicks it.
    void selectJob(const QString &name, Qt::KeyboardModifiers modifiers = {});

    int clicks() const { return m_clicks; }

private:
    /// Pages are built as they are shown.
    void watchNewModels() const;
    QWidget &waitFor(const std::function<QWidget *()> &lookUp, const QString &what) const;

    gui::Workspace m_workspace;
    gui::MainWindow m_window{m_workspace};
    int m_clicks = 0;
};

} // namespace test
