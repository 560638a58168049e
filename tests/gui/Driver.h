#pragma once

#include "gui/app/Launch.h"
#include "gui/app/MainWindow.h"
#include "gui/app/Workspace.h"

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
    explicit Driver(const QString &dataFolder, const gui::Launch &launch = {});

    gui::Workspace &workspace() { return m_workspace; }
    gui::MainWindow &window() { return m_window; }

    /// The visible one with this object name; null if there is none.
    QWidget *find(const QString &name) const;
    /// What a visible label, field, log or banner shows; empty if it is not there.
    QString text(const QString &name) const;
    gui::Document &editor() const;
    QPushButton *fix(const QString &titleStart) const;

    // Each waits for its widget to appear.
    void click(const QString &name);
    void clickFix(const QString &titleStart);
    /// Replaces a field's text, and presses Enter.
    void type(const QString &name, const QString &text);
    /// Opens a field's list, and clicks the entry that starts so.
    void pick(const QString &name, const QString &labelStart);

    /// Opens a button's menu, and triggers the entry that starts so.
    void choose(const QString &name, const QString &entryStart);

    int clicks() const { return m_clicks; }

private:
    QWidget &waitFor(const std::function<QWidget *()> &lookUp, const QString &what) const;

    gui::Workspace m_workspace;
    gui::MainWindow m_window{m_workspace};
    int m_clicks = 0;
};

} // namespace test
