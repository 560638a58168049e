#pragma once

#include "slurm/check/Finding.h"
#include "slurm/form/Form.h"

#include <QScrollArea>

class QLabel;

namespace gui {

class FieldBox;
class Workspace;
struct Draft;

/// The form. It shows a script, and says what the script should become; it keeps no values.
class FormPanel : public QScrollArea
{
    Q_OBJECT

public:
    using ScriptSource = std::function<slurm::Script()>;

    /// `currentScript` is asked at each change, so that an edit never starts from old text.
    FormPanel(Workspace &workspace, ScriptSource currentScript);

    void display(const slurm::Script &script, const QList<slurm::Finding> &findings, const Draft &draft);
    /// Takes what is half typed.
    void commit();

signals:
    void scriptChanged(const QString &text);
    void folderChanged(const QString &folder);
    void galleryWanted();

private:
    QLayout *addField(slurm::Field field, const QString &objectName);
    QWidget *makeMoreSection();
    void change(slurm::Field field, const QString &value);
    void openList(slurm::Field field);
    void browse();

    Workspace &m_workspace;
    ScriptSource m_currentScript;
    QLabel *m_title;
    QMap<slurm::Field, FieldBox *> m_boxes;
    QMap<slurm::Field, QLabel *> m_captions;
    FieldBox *m_folder;
};

} // namespace gui
