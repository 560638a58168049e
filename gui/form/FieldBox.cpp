#include "gui/form/FieldBox.h"

#include "gui/theme/Icons.h"
#include "gui/widgets/Parts.h"

#include <QKeyEvent>
#include <QPainter>

namespace gui {
namespace {

constexpr int arrowWidth = 16;
constexpr int trailingPadding = 7;
constexpr int shortestHint = 64;

} // namespace

FieldBox::FieldBox(const QString &objectName)
{
    setObjectName(objectName);
    setMouseTracking(true);
    // So that a default does not look like something typed.
    setProperty("empty", true);
    connect(this, &QLineEdit::textChanged, this,
            [this] { setStyleProperty(this, "empty", text().isEmpty()); });
    connect(this, &QLineEdit::editingFinished, this, &FieldBox::commit);
}

void FieldBox::setState(const slurm::FieldState &state, Input input)
{
    m_state = state;
    m_input = state.lock.isEmpty() ? input : Input::Typed;
    if (!isModified() && text() != state.display) {
        setText(state.display);
        setCursorPosition(hasFocus() ? static_cast<int>(state.display.size()) : 0);
    }
    setAccessibleName(state.caption);
    setPlaceholderText(state.lock.isEmpty() || !state.display.isEmpty() ? state.placeholder : u"–"_s);
    setReadOnly(!state.lock.isEmpty() || input == Input::Picked);
    setStyleProperty(this, "locked", !state.lock.isEmpty());
    setTextMargins(0, 0, trailingArea().width(), 0);
    update();
}

void FieldBox::mark(const QList<slurm::Finding> &findings)
{
    QStringList messages{m_state.lock};
    slurm::Severity worst = slurm::Severity::Note;
    for (const slurm::Finding &finding : findings) {
        messages << finding.message;
        worst = std::max(worst, finding.severity);
    }
    setToolTip(asToolTip(messages.join(u'\n').trimmed()));
    setAccessibleDescription((messages << m_state.help).join(u' ').trimmed());
    setStyleProperty(this, "severity", codeOf(worst));
}

void FieldBox::commit()
{
    if (!isModified())
        return;
    setModified(false);
    emit typed(text());
}

QRect FieldBox::trailingArea() const
{
    // The value comes first; the hint gets what is left.
    const int arrow = m_input == Input::Typed ? 0 : arrowWidth;
    const int valueWidth =
        std::max(fontMetrics().horizontalAdvance(text().isEmpty() ? placeholderText() : text()) + 18, 40);
    const int wanted =
        fontMetrics().horizontalAdvance(m_state.hint) + (m_state.hint.isEmpty() ? 0 : 2) + arrow;
    const int room = std::min(wanted, width() - valueWidth);
    const int granted = room == wanted || room > shortestHint ? room : arrow;
    return {width() - trailingPadding - granted, 0, granted, height()};
}

QString FieldBox::arrowIcon() const
{
    return u"down"_s;
}

bool FieldBox::opensListAt(const QPoint &position) const
{
    return m_input == Input::Picked
        || (m_input == Input::TypedOrPicked && position.x() >= trailingArea().left());
}

bool FieldBox::event(QEvent *event)
{
    if (event->type() == QEvent::Enter || event->type() == QEvent::FocusIn)
        emit pointedAt();
    // With nothing half typed, undo is the script's.
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto *key = static_cast<QKeyEvent *>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    return QLineEdit::event(event);
}

void FieldBox::paintEvent(QPaintEvent *event)
{
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    QRect area = trailingArea();
    if (m_input != Input::Typed) {
        icon(arrowIcon())
            .paint(&painter,
                   {area.right() - arrowWidth + 3, (height() - arrowWidth) / 2, arrowWidth, arrowWidth});
        area.adjust(0, 0, -arrowWidth, 0);
    }
    painter.setPen(Theme::current().muted);
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight,
                     fontMetrics().elidedText(m_state.hint, Qt::ElideRight, area.width()));
}

void FieldBox::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || !opensListAt(event->pos()))
        return QLineEdit::mousePressEvent(event);
    commit();
    emit listRequested();
}

void FieldBox::mouseMoveEvent(QMouseEvent *event)
{
    setCursor(opensListAt(event->pos()) ? Qt::PointingHandCursor : Qt::IBeamCursor);
    QLineEdit::mouseMoveEvent(event);
}

void FieldBox::keyPressEvent(QKeyEvent *event)
{
    const bool opens = event->key() == Qt::Key_Down
        || (m_input == Input::Picked && (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return));
    if (opens && m_input != Input::Typed) {
        commit();
        emit listRequested();
    } else if (event->key() == Qt::Key_Escape && isModified()) {
        setText(m_state.display);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void FieldBox::resizeEvent(QResizeEvent *event)
{
    QLineEdit::resizeEvent(event);
    setTextMargins(0, 0, trailingArea().width(), 0);
}

QLayout *captionedField(QLabel *caption, FieldBox *box)
{
    for (QWidget *widget : std::initializer_list<QWidget *>{caption, box})
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return column({caption, box}, 2);
}

} // namespace gui
