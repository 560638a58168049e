#pragma once

#include "slurm/client/Submitter.h"

#include <QWidget>

class QLineEdit;
class QPushButton;
class QSortFilterProxyModel;
class QStackedWidget;
class QTreeView;

namespace gui {

class Banner;
class JobDetails;
class JobsModel;
class Workspace;

class JobsPage : public QWidget
{
    Q_OBJECT

public:
    explicit JobsPage(Workspace &workspace);

    /// Selects the new job, and shows Slurm's notices.
    void showSubmitted(const slurm::SubmitOutcome &outcome);

signals:
    void composeWanted();
    void copyWanted(const slurm::Submission &submission);

private:
    void setUpTable();
    QWidget *makeEmptyView();
    void refresh();
    void followSelection();
    std::optional<slurm::Job> currentJob() const;
    QList<slurm::Job> cancellableJobs() const;
    void cancelSelected();

    Workspace &m_workspace;
    JobsModel *m_model;
    QSortFilterProxyModel *m_sorted;
    QTreeView *m_table;
    QStackedWidget *m_views;
    JobDetails *m_details;
    Banner *m_banner;
    QLineEdit *m_filter;
    QPushButton *m_copy;
    QPushButton *m_cancel;
};

} // namespace gui
