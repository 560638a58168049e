#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace gui {

class Workspace;

/// Which cluster this is, and how fresh its data is.
class TopBar : public QFrame
{
    Q_OBJECT

public:
    TopBar(Workspace &workspace, QWidget *menuBar, QWidget *projectMenu);

signals:
    void anotherClusterRequested();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fillMenu();
    void refresh();
    QString describeFreshness() const;

    Workspace &m_workspace;
    QPushButton *m_cluster;
    QLabel *m_detail;
    QLabel *m_freshness;
    QPushButton *m_refresh;
    QAction *m_refreshAction;
};

} // namespace gui
