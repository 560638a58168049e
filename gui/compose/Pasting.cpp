#include "gui/compose/Pasting.h"

#include "gui/editor/EditorTabs.h"
#include "gui/theme/Global.h"
#include "slurm/script/ScriptFile.h"
#include "slurm/shell/Pasted.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QLineEdit>

namespace gui {
namespace {

using Kind = slurm::Pasted::Kind;

bool isEmptyScript(const Document &document)
{
    return document.lines() < 5 && document.text().remove(u"#!/bin/bash"_s).trimmed().isEmpty();
}

/// Elsewhere, options are more likely those of the command that is being typed.
bool isOnLineOfItsOwn(const Document &document)
{
    int line = 0;
    int index = 0;
    document.getCursorPosition(&line, &index);
    const bool continuesCommand = line > 0 && document.text(line - 1).trimmed().endsWith(u'\\');
    const QString text = document.text(line).trimmed();
    return !document.hasSelectedText() && !continuesCommand
        && (text.isEmpty() || (index == 0 && text[0] == u'#'));
}

} // namespace

Pasting::Pasting(EditorTabs &tabs)
    : QObject(&tabs)
    , m_tabs(tabs)
{
    // Only the widget with the focus gets keys.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, QWidget *focused) {
        if (focused && focused->window() == m_tabs.window())
            focused->installEventFilter(this);
    });
}

bool Pasting::eventFilter(QObject *watched, QEvent *event)
{
    return event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->matches(QKeySequence::Paste)
        && paste(static_cast<QWidget *>(watched));
}

bool Pasting::isPlainPaste(const slurm::Pasted &content, QWidget *target)
{
    if (content.kind == Kind::Other || (target && target->property("takesAnyText").toBool()))
        return true;
    const auto *document = qobject_cast<Document *>(target);
    if (!document)
        return false;
    if (document->draft().isPlain)
        return true;
    if (content.kind == Kind::Script)
        return !isEmptyScript(*document);
    // Directives go where the user puts them, and a script may well call sbatch.
    return QApplication::clipboard()->text().contains(u"sbatch", Qt::CaseInsensitive)
        || !isOnLineOfItsOwn(*document);
}

bool Pasting::paste(QWidget *target)
{
    const QString text = QApplication::clipboard()->text();
    const slurm::Pasted content =
        text.size() > slurm::largestScriptBytes ? slurm::Pasted() : slurm::readPasted(text);
    if (isPlainPaste(content, target))
        return false;
    Document *shown = m_tabs.isVisible() && !m_tabs.current()->draft().isPlain ? m_tabs.current() : nullptr;
    if (content.kind == Kind::Interactive) {
        open(content.script, tr("Interactive job"));
        emit pasted(tr("That line asks for a shell on a node. Check what it asks for in the form, and then "
                       "start it."),
                    {tr("Start the interactive job"), [this] { emit interactiveJobRequested(); }});
    } else if (content.kind == Kind::Options && shown) {
        shown->changeTo(withDirectivesOf(slurm::Script(shown->text()), slurm::Script(content.script)).text());
        emit pasted(tr("The options are in the script's #SBATCH lines now."), {});
    } else if (shown && isEmptyScript(*shown)) {
        shown->changeTo(content.script);
    } else {
        open(content.script, tr("Pasted script"));
        emit pasted({}, {});
    }
    return true;
}

void Pasting::open(const QString &script, const QString &title)
{
    m_tabs.add({.title = title,
                .fileName = title.toLower().replace(u' ', u'-') + u".sh"_s,
                .text = script,
                .edited = true});
}

} // namespace gui
