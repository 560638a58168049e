#pragma once

#include "gui/terminal/InteractiveText.h"
#include "gui/terminal/TerminalTab.h"

#include <QTimer>

class QLabel;

namespace gui {

class Workspace;

/// The shell of an interactive job. It attaches when the job starts, and again after a lost link.
/// Destroying it leaves the job running.
class InteractiveTab : public TerminalTab
{
    Q_OBJECT

public:
    /// On the cluster that is shown.
    InteractiveTab(Workspace &workspace, const slurm::TerminalTask &task);
    ~InteractiveTab() override;

    bool shows(const slurm::ClusterSession &cluster, const QString &jobName) const;
    QString title() const;
    bool holdsAllocation() const;
    /// Whether quitting would stop its cluster, and so the job.
    bool endsWithTheApp() const;
    /// For how long the job waits for somebody to attach.
    std::chrono::seconds idleLimit() const { return m_idleLimit; }

    /// Unless it is attached, or cannot be yet.
    void attach();
    /// The job is ended even if the tab is destroyed first.
    void endJobForGood();

signals:
    /// It is also emitted when it has not.
    void titleChanged();
    void terminalRequested(const slurm::TerminalTask &task);

protected:
    void start() override { attach(); }
    void noteEnd(const core::Result<ssh::Reply> &reply) override;

private:
    using State = slurm::InteractiveAllocation::State;

    QWidget *makeBar();
    void follow(const QString &jobName);
    void startJob(const QString &jobName);
    void confirmEnd();
    void refresh();
    void showState();
    BannerAction actionFor(InteractiveNotice::Offer offer);

    Workspace &m_workspace;
    /// Unset for a job that was started elsewhere or earlier.
    std::optional<slurm::InteractiveRequest> m_request;
    QPointer<slurm::InteractiveAllocation> m_allocation;
    std::chrono::seconds m_idleLimit;
    QLabel *m_summary;
    QWidget *m_bar;
    QTimer m_heartbeat;
    /// Away while a channel is open.
    Detachment m_detachment = Detachment::Away;
    bool m_hasScreen = false;
};

} // namespace gui
