#pragma once

#include "slurm/client/session/ClusterProfile.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace gui {

class ClassFields;
class Workspace;

/// From an address or a pasted ssh command. A `user` that is given counts before the one in that.
core::Result<ssh::Destination> destinationOf(const QString &typed, const QString &user);

/// Adds, edits or removes a cluster.
class ClusterDialog : public QDialog
{
    Q_OBJECT

public:
    /// Without a profile, it adds one.
    ClusterDialog(Workspace &workspace, const std::optional<slurm::ClusterProfile> &profile, QWidget *parent);

    void accept() override;

signals:
    void saved(const slurm::ClusterProfile &profile);

private:
    QWidget *makeLoginFields();
    void remove();

    Workspace &m_workspace;
    slurm::ClusterProfile m_profile;
    bool m_isSaved;
    bool m_isPractice;
    QLineEdit *m_name;
    QLineEdit *m_host;
    QLineEdit *m_user;
    QLineEdit *m_jumpHosts;
    QLineEdit *m_configFile;
    QLineEdit *m_keyFile;
    QLineEdit *m_setUp;
    QCheckBox *m_systemSsh;
    ClassFields *m_class;
    QSpinBox *m_interval;
    QLabel *m_complaint;
};

} // namespace gui
