#pragma once

#include "templates/Workshop.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace gui {

class ClassFields;
class Workspace;

/// Writes the file that a teacher hands out.
class MakeWorkshopDialog : public QDialog
{
    Q_OBJECT

public:
    MakeWorkshopDialog(Workspace &workspace, const slurm::ClassChoices &suggested, QWidget *parent);

    void accept() override;

signals:
    void written(const QString &path);

private:
    core::Result<templates::Workshop> gather() const;

    QList<templates::Template> m_templates; ///< One for each row of `m_list`.
    QLineEdit *m_title;
    QLineEdit *m_host;
    ClassFields *m_class;
    QListWidget *m_list;
    QLabel *m_complaint;
};

} // namespace gui
