#pragma once

#include "core/Background.h"

#include <QWidget>

class QLabel;

namespace gui {

class RowsModel;
class Workspace;

/// Every node, with what is free on it and what runs there.
class NodesTab : public QWidget
{
    Q_OBJECT

public:
    explicit NodesTab(Workspace &workspace);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void showRemark();
    QString whatIsMissing() const;

    Workspace &m_workspace;
    RowsModel *m_model;
    QLabel *m_count;
    QLabel *m_remark;
    core::Background m_background;
};

} // namespace gui
