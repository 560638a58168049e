#pragma once

#include "gui/theme/Theme.h"
#include "slurm/client/session/ClusterProfile.h"
#include "ssh/UserKeys.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace gui {

class Banner;
class Workspace;

/// Chooses or makes the key for one cluster, and gets its public half to the centre.
class KeyDialog : public QDialog
{
    Q_OBJECT

public:
    KeyDialog(Workspace &workspace, slurm::ClusterProfile profile, QWidget *parent);

    void accept() override;

private:
    QWidget *makeNewKeyFields();
    void makeKey();
    void take(const core::Result<ssh::UserKey> &key);
    void showKey();
    void install();
    bool isConnected() const;
    void keepChoice();
    void say(Tone tone, const QString &message);

    Workspace &m_workspace;
    slurm::ClusterProfile m_profile;
    QList<ssh::UserKey> m_keys; ///< One for each entry of `m_choice`.
    QComboBox *m_choice;
    QLineEdit *m_passphrase;
    QLineEdit *m_repeated;
    QWidget *m_newKeyFields;
    QPlainTextEdit *m_publicHalf;
    QPushButton *m_copy;
    QPushButton *m_install;
    Banner *m_banner;
};

} // namespace gui
