#pragma once

#include "slurm/client/submit/StartComparison.h"

#include <QDialog>

class QLabel;
class QTreeWidget;

namespace slurm {
class ClusterSession;
}

namespace gui {

/// "Where would it start soonest?" A click on a row adopts it.
class StartDialog : public QDialog
{
    Q_OBJECT

public:
    StartDialog(slurm::ClusterSession &session, const slurm::Script &script, const QString &folder,
                QWidget *parent);

signals:
    void adopted(const QString &script);

private:
    void display(const QList<slurm::StartOption> &options, bool estimated, qint64 now);

    QTreeWidget *m_table;
    QLabel *m_remark;
};

} // namespace gui
