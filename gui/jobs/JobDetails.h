#pragma once

#include "slurm/client/queue/JobStore.h"
#include "slurm/jobs/LogPaths.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace slurm {
class JobDetailsLoader;
struct Mend;
struct SourceLine;
} // namespace slurm

namespace gui {

class Banner;
class CodeView;
class CurvesPanel;
class JobFiles;
class LogPane;
class Pill;
class SummaryView;
class TransferBar;
class Workspace;
struct ComparedJobs;

/// The selected job's output, errors, summary, script, files and code, and why it failed; or the curves of
/// several.
class JobDetails : public QWidget
{
    Q_OBJECT

public:
    JobDetails(Workspace &workspace, TransferBar &transfers);

    /// Call it again whenever the job changes.
    void setJob(const std::optional<slurm::Job> &job);
    void showOutput();
    /// Turns to the curves as a second job is chosen, and back afterwards.
    void setSeveralChosen(bool areSeveral);
    void setCompared(const ComparedJobs &compared);
    bool showsCurves() const;
    /// The one that the user chose.
    int currentTab() const;

signals:
    void tabChanged();
    void copyRequested(const slurm::Submission &submission, const QString &caveat);
    void remoteFileRequested(const QString &path);
    /// `line` counts from 1.
    void sourceRequested(const QString &path, int line);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    /// Their places in the tab bar. These numbers are stored.
    enum Tab { Output = 0, Errors = 1, Summary = 2, Script = 3, Files = 4, Code = 5, Curves = 6 };

    QWidget *viewOf(int tab) const;
    void refresh();
    void tellPlainCommand() const;
    void stopReading();
    /// Returns the log's path, if it is known.
    QString showLog(slurm::Stream stream);
    /// Why there is no log to show; empty if there may be one.
    QString explainMissingLog(slurm::Stream stream, const QString &path) const;
    void showScript();
    void showFiles();
    void showDiagnosis();
    void showTellingLine(slurm::Stream stream, qint64 offset);
    void openAddress(const QUrl &address);
    void openSource(const slurm::SourceLine &source);
    /// With `needsCheckpoints`, a project's job is offered its own folder first.
    void openMended(const slurm::Mend &mend, bool needsCheckpoints = false);

    Workspace &m_workspace;
    slurm::JobDetailsLoader *m_loader = nullptr;
    QTabBar *m_tabs;
    QStackedWidget *m_views;
    Banner *m_diagnosis;
    LogPane *m_log;
    SummaryView *m_summary;
    QPlainTextEdit *m_script;
    JobFiles *m_files;
    CodeView *m_code;
    CurvesPanel *m_curves;
    bool m_areSeveralChosen = false;
    /// The one that gave way to the curves.
    std::optional<int> m_tabToReturnTo;
    /// The job and the phase for which the files were last listed.
    std::optional<std::pair<slurm::JobNumber, slurm::Phase>> m_listedFor;
    QLabel *m_remark;
    QPushButton *m_watchGpus;
    Pill *m_outcome;
};

} // namespace gui
