#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace slurm {
class ClusterSession;
}

namespace gui {

/// Walks the cluster's folders.
class FolderDialog : public QDialog
{
    Q_OBJECT

public:
    FolderDialog(slurm::ClusterSession &session, const QString &start, QWidget *parent);

signals:
    void chosen(const QString &folder);

private:
    /// With `orAbove`, a folder that does not exist yet gives way to its parent.
    void enter(const QString &path, bool orAbove = false);

    slurm::ClusterSession &m_session;
    QString m_shown;
    QLineEdit *m_path;
    QListWidget *m_folders;
    QLabel *m_remark;
};

} // namespace gui
