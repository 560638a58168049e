#include "gui/gallery/SaveTemplateDialog.h"

#include "gui/widgets/Parts.h"
#include "templates/Folders.h"

#include <QDir>

namespace gui {

SaveTemplateDialog::SaveTemplateDialog(const Draft &draft, QString library, QWidget *parent)
    : QDialog(parent)
    , m_draft(draft)
    , m_library(std::move(library))
    , m_name(lineEdit(u"templateName"_s, draft.title, {}))
    , m_notes(lineEdit(u"templateDescription"_s, {}, tr("Optional")))
    , m_complaint(paragraph({}, Look::Danger))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Save as a template"));
    m_complaint->setObjectName("complaint"_L1);
    setLayout(column({captioned(tr("Name"), m_name), captioned(tr("Description"), m_notes),
                      paragraph(tr("The script and its attached files go into a folder in %1. To delete it, "
                                   "right-click it among the templates.")
                                    .arg(QDir::toNativeSeparators(m_library)),
                                Look::Muted),
                      m_complaint, dialogButtons(this, tr("Save"))},
                     10, {20, 16, 20, 16}));
    setMinimumWidth(460);
    m_name->setFocus();
    m_name->selectAll();
}

void SaveTemplateDialog::accept()
{
    const templates::Template saved{.name = m_name->text().simplified(),
                                    .notes = m_notes->text(),
                                    .category = tr("Yours"),
                                    .fileName = m_draft.fileName,
                                    .script = m_draft.text,
                                    .parameters = m_draft.parameters};
    if (saved.name.isEmpty()) {
        m_complaint->setText(tr("It needs a name."));
        return;
    }
    const core::Result<void> result = save(saved, m_draft.attachments, m_library);
    if (result)
        QDialog::accept();
    else
        m_complaint->setText(result.error().message);
}

} // namespace gui
