#include "gui/gallery/Preview.h"

#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"
#include "templates/Centres.h"

#include <QPlainTextEdit>

namespace gui {

Preview::Preview()
    : m_name(label({}, Look::Title))
    , m_notes(paragraph({}, Look::Muted))
    , m_lack(paragraph({}, Look::Danger))
    , m_script(codeView(u"templatePreview"_s, tr("Preview")))
{
    m_name->setMinimumWidth(220);
    m_notes->setMinimumWidth(1);
    m_notes->setObjectName("templateNotes"_L1);
    m_script->setLineWrapMode(QPlainTextEdit::NoWrap);
    QPushButton *use = primaryButton(tr("Use this template"), u"useTemplate"_s);
    QFrame *card = panel({}, column({m_script}, 0, {4, 4, 4, 4}));
    card->setProperty("card", true);
    setLayout(column({new FoldingRow(row({m_name}), row({use}), {}), m_notes, m_lack, stretched(card)}, 12,
                     {24, 18, 24, 20}));
    connect(use, &QPushButton::clicked, this, &Preview::useRequested);
}

void Preview::display(const templates::Template &shown, const QString &script,
                      const slurm::ClusterFacts &facts)
{
    // As plain text, so that a course's notes can load nothing.
    QTextDocument notes;
    notes.setMarkdown(shown.notes.left(1500), QTextDocument::MarkdownNoHTML);
    const QStringList lacking = unmetNeeds(shown.needs, facts);
    m_name->setText(shown.name.simplified());
    m_notes->setText(notes.toPlainText().section(u'\n', 0, 7));
    m_lack->setText(tr("This cluster lacks %1.").arg(slurm::listed(lacking)));
    m_lack->setHidden(lacking.isEmpty());
    if (script != m_script->toPlainText())
        m_script->setPlainText(script);
}

} // namespace gui
