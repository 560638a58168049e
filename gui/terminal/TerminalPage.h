#pragma once

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace slurm {
class ClusterSession;
struct TerminalTask;
} // namespace slurm

namespace gui {

class DetachedJobs;
class InteractiveTab;
class TerminalTab;
class Workspace;

class TerminalPage : public QWidget
{
    Q_OBJECT

public:
    explicit TerminalPage(Workspace &workspace);

    /// On the cluster that is shown, which must be connected.
    void open(const slurm::TerminalTask &task);
    /// What quitting would do to the terminals and the interactive jobs, a sentence each.
    QStringList describeQuitting() const;

signals:
    void interactiveJobRequested();

private:
    /// What follows the title of a tab on that cluster.
    QString suffixFor(const slurm::ClusterSession &session) const;
    void addTab(TerminalTab *tab, const QString &title);
    void openInteractive(const slurm::TerminalTask &task);
    /// Of the cluster that is shown; null if that job has none.
    InteractiveTab *tabOf(const QString &jobName) const;
    void closeTab(TerminalTab *tab);
    void discard(TerminalTab *tab);
    void listDetachedJobs();
    void showCurrent();

    Workspace &m_workspace;
    QTabBar *m_tabs;
    DetachedJobs *m_detached;
    /// What is shown without tabs, and then the tabs.
    QStackedWidget *m_views;
};

} // namespace gui
