#pragma once

#include <QWidget>

namespace gui {

class Workspace;

/// The tabs of the cluster's GPUs, its nodes, and what the user has used of it.
class ClusterPage : public QWidget
{
    Q_OBJECT

public:
    explicit ClusterPage(Workspace &workspace);

    /// Whether its tab needs the nodes and everyone's jobs to be polled.
    bool showsLoad() const { return m_showsLoad; }

signals:
    /// A GpuKind's label, to compose a job for.
    void flavourChosen(const QString &flavour);
    void tabChanged();

private:
    bool m_showsLoad = true;
};

} // namespace gui
