#include "gui/editor/ScriptEditor.h"

#include "gui/editor/EditorTheme.h"
#include "gui/editor/Languages.h"
#include "gui/editor/Utf8Offsets.h"
#include "gui/platform/Keyboard.h"
#include "gui/widgets/Parts.h"
#include "slurm/check/Assistance.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QToolTip>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexerbash.h>

#include <algorithm>

namespace gui {
namespace {

constexpr int completionList = 1;
constexpr qsizetype mostCompletions = 300;
// These keep a keystroke quick in a script of megabytes.
constexpr qsizetype mostColoured = 5000;
constexpr int longestCompletedUnasked = 200'000;

/// An empty or invisible range still needs something to underline.
slurm::Range visibleRange(const slurm::Script &script, slurm::Range range)
{
    const slurm::Range line = script.lines().range(script.lines().lineAt(range.begin));
    return range.isEmpty() ? line : range;
}

} // namespace

ScriptEditor::ScriptEditor(const QString &text, FactsSource facts)
    : m_facts(std::move(facts))
{
    setAccessibleName(tr("Script"));
    setUtf8(true);
    setAutoIndent(true);
    setTabWidth(4);
    setCaretLineVisible(true);
    setExtraAscent(2);
    setExtraDescent(3);
    setScrollWidth(1);
    // Or a very long line is laid out again at every repaint.
    SendScintilla(SCI_SETLAYOUTCACHE, SC_CACHE_PAGE);
    setScrollWidthTracking(true);
    setMarginLineNumbers(numberMargin, true);
    setMarginWidth(markerMargin, 13);
    SendScintilla(SCI_SETMARGINLEFT, 0UL, 6L);
    // These would hide the window's own shortcuts.
    for (const Qt::Key key : {Qt::Key_T, Qt::Key_L, Qt::Key_Slash, Qt::Key_Plus, Qt::Key_Minus}) {
        if (QsciCommand *command = standardCommands()->boundTo(QKeyCombination(Qt::CTRL, key).toCombined()))
            command->setKey(0);
    }
    standardCommands()
        ->find(QsciCommand::Redo)
        ->setAlternateKey(QKeyCombination(Qt::CTRL | Qt::SHIFT, Qt::Key_Z).toCombined());
    standardCommands()->find(QsciCommand::Redo)->setKey(QKeyCombination(Qt::CTRL, Qt::Key_Y).toCombined());
    showAsScript();
    m_followsTheme = true;
    setText(text);
    // QScintilla 2.14 leaves the caret at the end.
    setCursorPosition(0, 0);
    setModified(false);

    const auto fitNumbers = [this] {
        setMarginWidth(numberMargin,
                       QString(std::max<qsizetype>(QString::number(lines()).size(), 2) + 2, u'0'));
    };
    connect(this, &QsciScintilla::linesChanged, this, fitNumbers);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, fitNumbers);
    fitNumbers();
    connect(this, &QsciScintillaBase::SCN_CHARADDED, this, [this] { complete(false); }, Qt::QueuedConnection);
    connect(
        this, &QsciScintilla::userListActivated, this,
        [this](int, const QString &choice) {
            applyEdits({{m_completed, choice}});
            select({m_completed.begin + choice.size(), m_completed.begin + choice.size()});
            if (choice.endsWith(u'='))
                complete(false);
        },
        Qt::QueuedConnection);
}

void ScriptEditor::replaceLexer(QsciLexer *next)
{
    const QsciLexer *old = lexer();
    setLexer(next);
    delete old;
    applyEditorTheme(*this);
}

void ScriptEditor::showAsScript()
{
    m_isScript = true;
    m_commentMark = u"#"_s;
    setEolMode(EolUnix);
    setIndentationsUseTabs(false);
    replaceLexer(new QsciLexerBash(this));
}

void ScriptEditor::showAsPlain(const QString &fileName)
{
    m_isScript = false;
    m_commentMark = commentMarkFor(fileName);
    clearFindings();
    setEolMode(text(0).endsWith(u"\r\n") ? EolWindows : EolUnix);
    replaceLexer(lexerFor(fileName, this));
    setIndentationsUseTabs(text().contains(u"\n\t") || fileName.contains(u"makefile", Qt::CaseInsensitive));
}

void ScriptEditor::clearFindings()
{
    m_findings.clear();
    for (int indicator = OptionIndicator; indicator <= indicatorFor(slurm::Severity::Error); ++indicator) {
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, static_cast<long>(length()));
    }
    markerDeleteAll();
}

void ScriptEditor::applyEdits(QList<slurm::TextEdit> edits)
{
    const Utf8Offsets offsets(text());
    std::ranges::stable_sort(edits, {}, &slurm::TextEdit::range);
    beginUndoAction();
    for (auto edit = edits.crbegin(); edit != edits.crend(); ++edit) {
        const QByteArray bytes = edit->text.toUtf8();
        SendScintilla(SCI_SETTARGETRANGE, static_cast<unsigned long>(offsets.toBytes(edit->range.begin)),
                      offsets.toBytes(edit->range.end));
        SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(bytes.size()), bytes.constData());
    }
    endUndoAction();
}

void ScriptEditor::changeTo(const QString &newText)
{
    if (const QString current = text(); current != newText)
        applyEdits({slurm::difference(current, newText)});
}

void ScriptEditor::select(slurm::Range range)
{
    const Utf8Offsets offsets(text());
    SendScintilla(SCI_SETSEL, static_cast<unsigned long>(offsets.toBytes(range.begin)),
                  offsets.toBytes(range.end));
    setFocus();
}

void ScriptEditor::selectLine(int line)
{
    const slurm::Lines all(text());
    select(all.range(std::clamp<qsizetype>(line - 1, 0, all.count() - 1)));
    SendScintilla(SCI_VERTICALCENTRECARET);
}

slurm::Range ScriptEditor::selection() const
{
    const Utf8Offsets offsets(text());
    return {offsets.fromBytes(SendScintilla(SCI_GETSELECTIONSTART)),
            offsets.fromBytes(SendScintilla(SCI_GETSELECTIONEND))};
}

void ScriptEditor::showReview(const slurm::Review &review)
{
    const slurm::Script &script = review.script;
    clearFindings();
    m_findings = review.report.findings;
    const Utf8Offsets offsets(script.text());
    const auto mark = [&](int indicator, slurm::Range range) {
        const long begin = offsets.toBytes(range.begin);
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORFILLRANGE, static_cast<unsigned long>(begin),
                      offsets.toBytes(range.end) - begin);
    };

    // The lexer takes directives for comments. Only those that Slurm reads are coloured.
    for (const slurm::Setting &setting : script.settings().mid(0, mostColoured)) {
        mark(OptionIndicator, setting.nameRange);
        mark(ValueIndicator, setting.valueRange);
    }
    for (const slurm::Range command : review.knownCommands.mid(0, mostColoured))
        mark(CommandIndicator, command);
    for (const slurm::Finding &finding : review.report.findings) {
        if (finding.isFolded())
            continue;
        mark(indicatorFor(finding.severity), visibleRange(script, finding.range));
        markerAdd(static_cast<int>(script.lines().lineAt(finding.range.begin)), markerFor(finding.severity));
    }
}

QString ScriptEditor::explanationAt(qsizetype position) const
{
    const slurm::Script script(text(), m_facts().dialect());
    QStringList parts;
    for (const slurm::Finding &finding : m_findings) {
        const slurm::Range range =
            finding.range.end <= script.text().size() ? visibleRange(script, finding.range) : slurm::Range();
        if (range.begin <= position && position < range.end)
            parts << u"%1 [%2]"_s.arg(finding.message, codeOf(finding.rule));
    }
    parts << helpAt(script, m_facts(), position);
    return parts.join(u"\n\n").trimmed();
}

void ScriptEditor::complete(bool asked)
{
    if (!m_isScript || (!asked && length() > longestCompletedUnasked))
        return;
    const slurm::Script script(text(), m_facts().dialect());
    const slurm::Completions found = completionsAt(
        script, m_facts(), Utf8Offsets(script.text()).fromBytes(SendScintilla(SCI_GETCURRENTPOS)));
    m_completed = found.range;
    m_listIsWanted = asked;
    if (found.choices.isEmpty() || (script.text(found.range) == u"-" && !asked))
        cancelList();
    else
        showUserList(completionList, found.choices.mid(0, mostCompletions));
}

void ScriptEditor::changeEvent(QEvent *event)
{
    QsciScintilla::changeEvent(event);
    if (m_followsTheme
        && (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange
            || event->type() == QEvent::FontChange)) {
        // Without a lexer, the theme sets the widget's own font, which comes back here.
        const QScopedValueRollback once(m_followsTheme, false);
        applyEditorTheme(*this);
    }
}

void ScriptEditor::keyPressEvent(QKeyEvent *event)
{
    // Enter ends the line, unless the user has asked for the list or moved in it. Tab always accepts.
    m_listIsWanted = m_listIsWanted || event->key() == Qt::Key_Down || event->key() == Qt::Key_Up;
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && !m_listIsWanted)
        cancelList();
    if (event->keyCombination() == QKeyCombination(controlKey, Qt::Key_Space))
        complete(true);
    else
        QsciScintilla::keyPressEvent(event);
}

bool ScriptEditor::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || !m_isScript)
        return QsciScintilla::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const long bytes = SendScintilla(SCI_CHARPOSITIONFROMPOINTCLOSE, static_cast<unsigned long>(help->x()),
                                     static_cast<long>(help->y()));
    QToolTip::showText(help->globalPos(),
                       bytes < 0 ? QString() : asToolTip(explanationAt(Utf8Offsets(text()).fromBytes(bytes))),
                       this);
    return true;
}

} // namespace gui
