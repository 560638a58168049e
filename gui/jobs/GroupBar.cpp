#include "gui/jobs/GroupBar.h"

#include "gui/jobs/JobsView.h"
#include "gui/jobs/SweepScores.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/jobs/ResumePoint.h"

namespace gui {

GroupBar::GroupBar(Workspace &workspace, JobsView &view)
    : m_workspace(workspace)
    , m_view(view)
    , m_remark(label({}, Look::Muted))
    , m_resume(button({}, u"resume"_s))
{
    setObjectName("groupBar"_L1);
    m_remark->setObjectName("resumeRemark"_L1);
    m_remark->setMinimumWidth(1);
    m_resume->setProperty("small", true);
    auto *scores = new SweepScores(workspace, view);
    setLayout(row({scores, stretch(), m_remark, m_resume}, 10, {16, 4, 12, 4}));
    registerButton(ActionId::ResumeGroup, m_resume);

    connect(m_resume, &QPushButton::clicked, this, [this] { emit resumeRequested(m_group); });
    connect(scores, &SweepScores::usedChanged, this, [this](bool isUsed) {
        if (m_hasOpenSweep == isUsed)
            return;
        m_hasOpenSweep = isUsed;
        refresh();
    });
    connect(&view, &JobsView::jobsChosen, this, &GroupBar::refresh);
    connect(&workspace, &Workspace::readinessChanged, this, &GroupBar::refresh);
    hide();
}

void GroupBar::refresh()
{
    const slurm::ClusterSession *session = m_workspace.session();
    m_group = m_view.currentJob().value_or(slurm::Job()).role().group;
    const std::optional<slurm::ResumePoint> point =
        session && m_group != 0 ? resumePointOf(jobsOfGroup(m_group, session->listedJobs())) : std::nullopt;
    setVisible(point || m_hasOpenSweep);
    m_resume->setVisible(point.has_value());
    m_remark->setVisible(point.has_value());
    if (!point)
        return;
    const QString name = point->name.simplified();
    m_resume->setText(point->runs > 0 ? tr("Rerun the failed…") : tr("Resume…"));
    m_resume->setEnabled(point->isPossible() && m_workspace.isReady());
    QString remark = tr("%1 did not succeed.").arg(name);
    if (point->runs > 0)
        remark = tr("%n run(s) of %1 did not succeed.", nullptr, slurm::pluralCount(point->runs)).arg(name);
    if (!point->isPossible())
        remark = tr("%1 A rerun can start when the others have ended.").arg(remark);
    m_remark->setText(remark);
}

} // namespace gui
