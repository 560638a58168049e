#pragma once

#include "gui/editor/Draft.h"
#include "slurm/check/Finding.h"
#include "slurm/check/Review.h"
#include "slurm/form/Form.h"

#include <QScrollArea>

class QLabel;

namespace gui {

class Attachments;
class FieldBox;
class Questions;
class Workspace;

/// The form. It shows a script, and says what the script should become; it keeps no values.
class FormPanel : public QScrollArea
{
    Q_OBJECT

public:
    using ScriptSource = std::function<slurm::Script()>;

    /// `currentScript` is asked at each change, so that an edit never starts from old text.
    /// `runPage` is its second tab.
    FormPanel(Workspace &workspace, ScriptSource currentScript, QWidget *runPage);

    void display(const slurm::Review &review, const Draft &draft);
    /// Takes what is half typed.
    void commit();
    void setNarrow(bool isNarrow);

signals:
    void scriptChanged(const QString &text);
    void draftEdited(const gui::DraftEdit &edit);
    void galleryRequested();
    void attachRequested(const QStringList &paths);
    void fileRequested(const QString &path);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QLayout *addField(slurm::Field field, const QString &objectName);
    QWidget *makeResourcesPage();
    QWidget *makeMoreSection();
    void addHelp();
    void showHelp();
    void change(slurm::Field field, const QString &value);
    void openList(slurm::Field field);
    void setFolder(const QString &folder);

    Workspace &m_workspace;
    ScriptSource m_currentScript;
    QLabel *m_title;
    /// Below the fields, which scroll. It explains `m_explained`.
    QLabel *m_help;
    const FieldBox *m_explained = nullptr;
    QMap<slurm::Field, FieldBox *> m_boxes;
    QMap<slurm::Field, QLabel *> m_captions;
    FieldBox *m_folder;
    FieldBox *m_arguments;
    Questions *m_questions = nullptr;
    Attachments *m_attachments;
    /// The folder and the attachments, which a project's script does not have.
    QWidget *m_loneFields = nullptr;
};

} // namespace gui
