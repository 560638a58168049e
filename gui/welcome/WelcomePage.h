#pragma once

#include "slurm/client/session/ClusterProfile.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace gui {

class Banner;
class Workspace;

/// The three ways in, and the progress of connecting.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(Workspace &workspace);

    void connectTo(const slurm::ClusterProfile &profile);
    /// Fills in that cluster's address, and leaves it to the user to connect.
    void suggest(const slurm::ClusterProfile &profile);
    void setCanGoBack(bool can);

signals:
    /// Connected, or content to work offline.
    void done();
    /// To the page from which the user came.
    void backRequested();
    void workshopRequested();
    void menuEntryRequested();

protected:
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeChoices();
    QWidget *makeTrialCard();
    QWidget *makeProgress();
    void listClusters();
    core::Result<slurm::ClusterProfile> typedCluster() const;
    void showUserOfTypedHost();
    void connectToTypedHost();
    void edit(const std::optional<slurm::ClusterProfile> &profile);
    void showProgress();
    void followStatus();

    Workspace &m_workspace;
    QStackedWidget *m_views;
    Banner *m_banner;
    QLineEdit *m_host;
    QLineEdit *m_user;
    QPushButton *m_back;
    QBoxLayout *m_cards = nullptr;
    QListWidget *m_known;
    QList<slurm::ClusterProfile> m_profiles; ///< One for each row of `m_known`.
    QLabel *m_goal;
    QLabel *m_activity;
    QLabel *m_serverSays;
    QProgressBar *m_progress;

    bool m_connecting = false;
};

} // namespace gui
