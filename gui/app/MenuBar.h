#pragma once

#include "gui/widgets/ActionTable.h"

#include <QMenuBar>

namespace gui {

class Pasting;

/// Its menus list the window's commands as they stand when each opens. It also gives the window
/// the commands that belong to no page.
class MenuBar : public QMenuBar
{
    Q_OBJECT

public:
    MenuBar(QWidget &window, Pasting &pasting);

signals:
    void commandListRequested();

private:
    void addApplicationMenu();
    void addMenuFor(Menu which, const QString &title);
    void fill(QMenu &menu, Menu which);
    void editFocused(const char *slot);
    void showAbout();

    QWidget &m_window;
};

} // namespace gui
