#pragma once

#include <QWidget>

class QGridLayout;
class QLabel;

namespace gui {

class FlavourCard;
class Workspace;

/// The GPU map.
class ClusterPage : public QWidget
{
    Q_OBJECT

public:
    explicit ClusterPage(Workspace &workspace);

protected:
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void refresh();
    void arrange();
    QString remark() const;

    Workspace &m_workspace;
    QGridLayout *m_grid;
    QLabel *m_remark;
    QList<FlavourCard *> m_cards;
};

} // namespace gui
