#pragma once

#include "gui/compose/DraftRequest.h"
#include "gui/project/RunAgainDialog.h"
#include "slurm/jobs/ResumePoint.h"

namespace gui {

class Workspace;

/// Submits the failed runs of a group again, with the stages after them. It asks with which code.
class JobResumer : public QObject
{
    Q_OBJECT

public:
    JobResumer(Workspace &workspace, EditorTabs &tabs);

    void resume(slurm::JobNumber group);

signals:
    void ordered(const gui::ResumeOrder &order);
    void errorOccurred(const QString &message);

private:
    /// Oldest first.
    QList<slurm::Submission> submissionsOf(const QList<slurm::Job> &jobs) const;
    QString describeTodaysScripts(const slurm::Submission &latest) const;
    QList<CodeOffer> offersFor(const slurm::Submission &latest, bool isInUse) const;
    ResumeOrder orderFor(const QList<slurm::Submission> &submissions, CodeChoice choice) const;
    void orderWithTodaysScript(ResumeOrder order, const QString &pathOnCluster);

    Workspace &m_workspace;
    EditorTabs &m_tabs;
};

} // namespace gui
