#pragma once

#include "slurm/client/session/ClusterProfile.h"
#include "templates/Workshop.h"

#include <QDialog>

class QLabel;

namespace gui {

class Workspace;

/// Shows what a workshop's file holds, and adds that if the user agrees. It connects to nothing.
class JoinWorkshopDialog : public QDialog
{
    Q_OBJECT

public:
    JoinWorkshopDialog(Workspace &workspace, templates::Workshop workshop, QWidget *parent);

    void accept() override;

signals:
    void added(const slurm::ClusterProfile &profile);

private:
    QString describeCluster() const;
    QWidget *makeFileList();
    slurm::ClusterProfile cluster() const;

    Workspace &m_workspace;
    templates::Workshop m_workshop;
    QLabel *m_complaint;
};

} // namespace gui
