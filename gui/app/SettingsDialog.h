#pragma once

#include <QDialog>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;
class QTableWidget;

namespace gui {

class Workspace;

class SettingsDialog : public QDialog
{
    Q_OBJECT

public:
    SettingsDialog(Workspace &workspace, QWidget *parent);

    void accept() override;

private:
    void fillCards();
    void addCardRow(const QString &name, const QString &gigabytes);

    Workspace &m_workspace;
    QButtonGroup *m_appearance;
    QComboBox *m_scale;
    QCheckBox *m_notifies;
    QSpinBox *m_idleMinutes;
    QTableWidget *m_cards;
    QLabel *m_complaint;
};

} // namespace gui
