#pragma once

#include <QWidget>

class QPlainTextEdit;
class QSortFilterProxyModel;
class QTreeView;

namespace gui {

class ActivityModel;
class Banner;
class Workspace;

/// Every command that was sent to the cluster, for the user and for an administrator.
class ActivityPage : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityPage(Workspace &workspace);

    /// The rows that pass the filter, oldest first, and then each script that they name.
    QString report() const;

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void followSession();
    void showDetails();
    void save();

    Workspace &m_workspace;
    ActivityModel *m_model;
    QSortFilterProxyModel *m_filtered;
    QTreeView *m_table;
    QPlainTextEdit *m_details;
    Banner *m_banner;
};

} // namespace gui
