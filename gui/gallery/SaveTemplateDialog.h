#pragma once

#include "gui/editor/Draft.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace gui {

/// Saves a script, with its parameters and attachments, as a template in `library`.
class SaveTemplateDialog : public QDialog
{
    Q_OBJECT

public:
    SaveTemplateDialog(const Draft &draft, QString library, QWidget *parent);

    void accept() override;

private:
    Draft m_draft;
    QString m_library;
    QLineEdit *m_name;
    QLineEdit *m_notes;
    QLabel *m_complaint;
};

} // namespace gui
