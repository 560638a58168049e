#pragma once

#include "slurm/check/Checker.h"

#include <QTimer>

#include <memory>

namespace gui {

class Workspace;

/// Keeps a report on a script up to date. The checker answers at once; the cluster's file system
/// and ShellCheck are asked when the typing pauses.
class LiveCheck : public QObject
{
    Q_OBJECT

public:
    explicit LiveCheck(Workspace &workspace, QObject *parent);

    /// `folder` is as the user typed it.
    void check(const QString &text, const QString &folder);

    const slurm::Script &script() const { return m_script; }
    const slurm::Report &report() const { return m_report; }
    /// Absolute; empty while the home folder is unknown.
    const QString &folder() const { return m_folder; }
    QString withSafeFixes() const;

signals:
    void reported();

private:
    slurm::FileFacts files() const;
    void recheck();
    void askSlowSources();

    Workspace &m_workspace;
    QString m_folder;
    slurm::Script m_script;
    slurm::Report m_report;
    QTimer m_pause;
    /// The context of ShellCheck's run on the present text; null before it starts.
    std::unique_ptr<QObject> m_shellCheck;
    QList<slurm::Finding> m_shellFindings;
};

} // namespace gui
