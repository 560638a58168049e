#pragma once

#include "core/Background.h"
#include "slurm/client/project/Freezing.h"
#include "slurm/client/project/Inputs.h"

#include <QDialog>

class QLabel;

namespace gui {

class Banner;
class CellModel;
class CodeLists;
class FolderBox;
class Projects;
class SharingList;

/// Shows what of the open project is sent, and asks about all that needs the user's word. Accepting it
/// saves the answers and makes the links. It deletes itself.
class ReviewDialog : public QDialog
{
    Q_OBJECT

public:
    struct Subject {
        slurm::FreezeOrder order;
        slurm::Freeze freeze;
        QList<slurm::MissingInput> inputs;
    };

    ReviewDialog(Projects &projects, Subject subject, const QString &acceptText, QWidget *parent);

    /// The paths that are still to be uploaded, for uploadShared().
    const QStringList &uploads() const { return m_uploads; }

    void accept() override;

private:
    QWidget *makeSurprises();
    QWidget *makeClusterPart();
    void display();
    void displayAnew(const slurm::Freeze &freeze);
    void setLeftOut(const QString &path, bool isLeftOut);
    void setFolder(const QString &folder);
    void showRemarks();
    void saveFileChoices(slurm::Project &project) const;
    QStringList tickedUploads() const;

    Projects &m_projects;
    Subject m_subject;
    QString m_folderText;
    QStringList m_shared;
    QStringList m_uploads;
    core::Background m_looking;
    /// The context of what is being asked of the cluster.
    std::unique_ptr<QObject> m_asking;
    Banner *m_banner;
    CellModel *m_surprises;
    QWidget *m_surprisePart = nullptr;
    CodeLists *m_lists;
    QLabel *m_remarks;
    FolderBox *m_folder;
    SharingList *m_sharing;
    QWidget *m_sharingPart = nullptr;
};

} // namespace gui
