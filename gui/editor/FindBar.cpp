#include "gui/editor/FindBar.h"

#include "gui/editor/Matches.h"
#include "gui/editor/ScriptEditor.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace gui {

FindBar::FindBar()
    : m_text(new QLineEdit)
    , m_replacement(lineEdit(u"replaceText"_s, {}, tr("Replace with")))
    , m_replaceRow(new QWidget)
    , m_count(label({}, Look::Muted))
{
    setObjectName("findBar"_L1);
    m_text->setObjectName("findText"_L1);
    m_text->setPlaceholderText(tr("Find"));
    m_text->setMaximumWidth(280);
    for (QWidget *field : {m_text, m_replacement})
        field->setProperty("takesAnyText", true);
    QToolButton *previous = actionButton(ActionId::FindPrevious, u"up"_s);
    QToolButton *next = actionButton(ActionId::FindNext, u"down"_s);
    QToolButton *closeButton = iconButton(u"close"_s, tr("Close"));
    m_replacement->setMaximumWidth(m_text->maximumWidth());
    QPushButton *one = button(tr("Replace"), u"replaceOne"_s);
    QPushButton *all = button(tr("Replace all"), u"replaceAll"_s);
    m_replaceRow->setLayout(row({m_replacement, one, all, stretch()}, 6));
    setLayout(column({row({m_text, previous, next, m_count, stretch(), closeButton}, 6), m_replaceRow}, 6,
                     {16, 6, 10, 6}));
    setTabOrder(m_text, m_replacement);
    connect(one, &QPushButton::clicked, this, &FindBar::replaceOne);
    connect(all, &QPushButton::clicked, this, &FindBar::replaceAll);
    connect(m_text, &QLineEdit::textEdited, this, [this] { find(From::SelectionStart); });
    connect(previous, &QToolButton::clicked, this, [this] { find(From::Previous); });
    connect(next, &QToolButton::clicked, this, [this] { find(From::Next); });
    connect(closeButton, &QToolButton::clicked, this, &FindBar::dismiss);
    hide();
}

void FindBar::setEditor(ScriptEditor *editor)
{
    if (m_editor) {
        m_editor->disconnect(this);
        highlightMatches(*m_editor, {});
    }
    m_editor = editor;
    // Queued, since Scintilla is still at work on the change.
    if (editor)
        connect(editor, &QsciScintilla::textChanged, this, &FindBar::showMatches, Qt::QueuedConnection);
    showMatches();
}

void FindBar::open()
{
    if (m_editor && m_editor->hasSelectedText() && !m_editor->selectedText().contains(u'\n'))
        m_text->setText(m_editor->selectedText());
    m_replaceRow->hide();
    show();
    m_text->setFocus();
    m_text->selectAll();
    showMatches();
}

void FindBar::openToReplace()
{
    open();
    m_replaceRow->show();
}

void FindBar::find(From from)
{
    if (!m_editor)
        return;
    const long position = m_editor->SendScintilla(from == From::Next ? QsciScintilla::SCI_GETSELECTIONEND
                                                                     : QsciScintilla::SCI_GETSELECTIONSTART);
    int line = 0;
    int index = 0;
    m_editor->lineIndexFromPosition(static_cast<int>(position), &line, &index);
    m_editor->findFirst(m_text->text(), false, false, false, true, from != From::Previous, line, index);
    showMatches();
}

void FindBar::showMatches()
{
    if (!m_editor)
        return;
    const qsizetype count = highlightMatches(*m_editor, isHidden() ? QString() : m_text->text());
    if (m_text->text().isEmpty())
        m_count->clear();
    else if (count == 0)
        m_count->setText(tr("No match"));
    else
        m_count->setText(tr("%n match(es)", nullptr, static_cast<int>(count)));
}

/// Only what is shown as the match is replaced, so the first press may just find one.
void FindBar::replaceOne()
{
    if (!m_editor || m_text->text().isEmpty())
        return;
    if (m_editor->selectedText().compare(m_text->text(), Qt::CaseInsensitive) == 0)
        m_editor->replaceSelectedText(m_replacement->text());
    find(From::Next);
}

void FindBar::replaceAll()
{
    if (m_editor && !m_text->text().isEmpty())
        m_editor->changeTo(
            m_editor->text().replace(m_text->text(), m_replacement->text(), Qt::CaseInsensitive));
}

void FindBar::dismiss()
{
    hide();
    showMatches();
    if (m_editor)
        m_editor->setFocus();
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (isEnter && focusWidget() == m_replacement)
        replaceOne();
    else if (isEnter)
        find(event->modifiers() & Qt::ShiftModifier ? From::Previous : From::Next);
    else
        QFrame::keyPressEvent(event);
}

} // namespace gui
