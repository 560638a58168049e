#pragma once

#include "slurm/client/jobs/Interactive.h"
#include "slurm/client/submit/Submitter.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace gui {

class Banner;
class FilterButton;
class JobDetails;
class JobsModel;
class JobsView;
class TransferBar;
class Workspace;
enum class CodeChoice;

class JobsPage : public QWidget
{
    Q_OBJECT

public:
    JobsPage(Workspace &workspace, TransferBar &transfers);

    bool showsEveryone() const;
    /// Selects the new job, and shows Slurm's notices.
    void showSubmitted(const slurm::SubmitOutcome &outcome);
    void showFailure(const QString &message, const QString &slurmSaid);

signals:
    void scopeChanged();
    void composeRequested();
    void copyRequested(const slurm::Submission &submission, const QString &caveat);
    void runAgainRequested(const slurm::Submission &submission, gui::CodeChoice code);
    void resumeRequested(slurm::JobNumber group);
    void remoteFileRequested(const QString &path);
    void sourceRequested(const QString &path, int line);
    void terminalRequested(const slurm::TerminalTask &task);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QLayout *makeToolBar();
    QWidget *makeEmptyView();
    void tellPlainCommand() const;
    void startOver();
    void refresh();
    void applyFilter();
    void followSelection();
    void showCurves();
    void explainEmptiness();

    Workspace &m_workspace;
    JobsModel *m_model;
    JobsView *m_table;
    JobDetails *m_details;
    QStackedWidget *m_views;
    Banner *m_banner;
    QPushButton *m_mine;
    QPushButton *m_everyone;
    QLineEdit *m_filter;
    FilterButton *m_scope;
    QLabel *m_remark;
    QLabel *m_emptyTitle;
    QLabel *m_emptyAdvice;
    QPushButton *m_compose;
};

} // namespace gui
