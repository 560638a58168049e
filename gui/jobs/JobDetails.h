#pragma once

#include "slurm/cluster/Job.h"
#include "slurm/cluster/LogPaths.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QStackedWidget;
class QTabBar;

namespace gui {

class LogView;
class Pill;
class Workspace;

/// The selected job's output, errors, summary and script.
class JobDetails : public QWidget
{
    Q_OBJECT

public:
    explicit JobDetails(Workspace &workspace);

    /// Call it again whenever the job changes.
    void setJob(const std::optional<slurm::Job> &job);

    void showOutput();

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void refresh();
    /// Returns the log's path, if it is known.
    QString showLog(LogView &view, slurm::Stream stream);
    QString summary() const;

    Workspace &m_workspace;
    std::optional<slurm::Job> m_job;
    QTabBar *m_tabs;
    QStackedWidget *m_views;
    LogView *m_output;
    LogView *m_errors;
    QPlainTextEdit *m_summary;
    QPlainTextEdit *m_script;
    QLabel *m_path;
    Pill *m_outcome;
};

} // namespace gui
