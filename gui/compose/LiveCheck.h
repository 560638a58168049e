#pragma once

#include "core/Background.h"
#include "slurm/check/Review.h"
#include "slurm/client/rehearsal/RehearsalReport.h"

#include <QTimer>

#include <memory>

namespace gui {

class Workspace;

/// Keeps a report on a script up to date. The checker answers at once, or from another thread if the
/// script is long; the cluster's file system, ShellCheck and sbatch are asked when the typing pauses.
class LiveCheck : public QObject
{
    Q_OBJECT

public:
    explicit LiveCheck(Workspace &workspace, QObject *parent);

    /// `place` says where it is submitted from, and needs no paths.
    void check(const QString &text, const slurm::FileFacts &place);

    /// Whether the review is of the text that was given last.
    bool isCurrent() const { return m_review.script.text() == m_text; }
    const slurm::Review &review() const { return m_review; }
    const slurm::Report &report() const { return m_review.report; }
    /// For facts that have changed while the text has not.
    void recheck();
    /// Its findings join the report, unless `text` is no longer the script's.
    void takeRehearsal(const QString &text, const slurm::RehearsalReport &report);
    /// For when what it looked at may have changed.
    void outdateRehearsal();
    void forgetRehearsal();
    /// Unset unless the script has been rehearsed as it is now.
    const std::optional<slurm::RehearsalReport> &rehearsal() const { return m_rehearsal; }
    /// Answers with fixed(), unless the text changes first.
    void applySafeFixes();
    /// On the cluster: where the job would start.
    const QString &folder() const { return m_place.folder; }

signals:
    void reported();
    void fixed(const QString &text);

private:
    slurm::FileFacts files() const;
    void run(core::Background &background, const core::Background::Work &work);
    void demoteRehearsal();
    void askSlowSources();
    void askForTrial();

    Workspace &m_workspace;
    slurm::FileFacts m_place;
    QString m_text;
    slurm::Review m_review;
    core::Background m_checking;
    core::Background m_fixing;
    QTimer m_pause;
    QTimer m_longPause;
    /// The context of ShellCheck's run on the present text; null before it starts.
    std::unique_ptr<QObject> m_shellCheck;
    QList<slurm::Finding> m_shellFindings;
    std::optional<slurm::RehearsalReport> m_rehearsal;
    /// Once outdated they stay as notes, so that one can work through them.
    QList<slurm::Finding> m_rehearsalFindings;
};

} // namespace gui
