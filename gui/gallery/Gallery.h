#pragma once

#include "templates/Template.h"

#include <QWidget>

#include <memory>

class QLineEdit;
class QListWidget;
class QPushButton;

namespace gui {

class Preview;
class TransferBar;
class Workspace;

/// The ways to start a script.
class Gallery : public QWidget
{
    Q_OBJECT

public:
    Gallery(Workspace &workspace, TransferBar &transfers);
    ~Gallery() override;

    /// Whether there is an open script to go back to.
    void setCanGoBack(bool can);

signals:
    /// Its folder may go once this has returned.
    void chosen(const templates::Template &choice);
    void errorOccurred(const QString &message);
    void fileRequested();
    void projectRequested();
    void remoteFileRequested();
    void backRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Entry {
        QString heading;
        templates::Template content;
        bool isOnCluster = false;
    };

    QWidget *makeOtherWays();
    void searchCluster();
    QList<Entry> entries() const;
    void fillList();
    const Entry *current() const;
    void showCurrent();
    void reload();
    void useCurrent();
    bool isOwn(const Entry *entry) const;
    void deleteCurrent();
    void fetch(const QString &path);
    void use(const core::Result<templates::Template> &loaded);

    Workspace &m_workspace;
    TransferBar &m_transfers;
    QList<templates::Template> m_own;
    QList<templates::Template> m_onDemand;
    QList<Entry> m_listed;
    /// The context of the search on the cluster.
    std::unique_ptr<QObject> m_clusterSearch;
    bool m_userHasChosen = false;
    QLineEdit *m_search;
    QListWidget *m_list;
    Preview *m_preview;
    QPushButton *m_back;
    QAction *m_delete = nullptr;
};

} // namespace gui
