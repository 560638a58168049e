#include "gui/widgets/Parts.h"

#include "gui/theme/Icons.h"
#include "gui/widgets/ElidingLabel.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QStyle>

namespace gui {
namespace {

QBoxLayout *box(QBoxLayout::Direction direction, const QList<Cell> &cells, int spacing,
                const QMargins &margins)
{
    auto *layout = new QBoxLayout(direction);
    layout->setSpacing(spacing);
    layout->setContentsMargins(margins);
    for (const Cell &cell : cells) {
        if (cell.widget)
            layout->addWidget(cell.widget, cell.stretch);
        else if (cell.layout)
            layout->addLayout(cell.layout, cell.stretch);
        else
            layout->addStretch(cell.stretch);
    }
    return layout;
}

/// As the style sheet selects it.
QString lookName(Look look)
{
    switch (look) {
    case Look::Muted:
        return u"muted"_s;
    case Look::Caption:
        return u"caption"_s;
    case Look::Section:
        return u"section"_s;
    case Look::Strong:
        return u"strong"_s;
    case Look::Heading:
        return u"heading"_s;
    case Look::Title:
        return u"title"_s;
    case Look::Danger:
        return u"danger"_s;
    case Look::Plain:
        break;
    }
    return u"plain"_s;
}

} // namespace

QLabel *label(const QString &text, Look look)
{
    auto *result = new ElidingLabel;
    result->setTextFormat(Qt::PlainText);
    result->setText(look == Look::Section ? text.toUpper() : text);
    result->setProperty("look", lookName(look));
    result->setIndent(0);
    return result;
}

QLabel *paragraph(const QString &text, Look look)
{
    QLabel *result = label(text, look);
    result->setWordWrap(true);
    return result;
}

QPushButton *button(const QString &text, const QString &objectName)
{
    auto *result = new QPushButton(withoutMnemonics(text));
    result->setObjectName(objectName);
    result->setAutoDefault(false);
    return result;
}

QPushButton *primaryButton(const QString &text, const QString &objectName)
{
    QPushButton *result = button(text, objectName);
    result->setProperty("primary", true);
    return result;
}

QPushButton *menuButton(const QString &text, const QString &objectName)
{
    QPushButton *result = button(text, objectName);
    result->setProperty("opensMenu", true);
    result->setMenu(new QMenu(result));
    return result;
}

QToolButton *iconButton(const QString &iconName, const QString &title)
{
    auto *result = new QToolButton;
    result->setObjectName(iconName);
    result->setIcon(icon(iconName));
    result->setText(title);
    result->setToolTip(title);
    return result;
}

QWidget *dialogButtons(QDialog *dialog, const QString &acceptText)
{
    auto *buttons = new QDialogButtonBox;
    QPushButton *accept = primaryButton(acceptText, u"accept"_s);
    buttons->addButton(button(Tr::tr("Cancel"), u"cancel"_s), QDialogButtonBox::RejectRole);
    buttons->addButton(accept, QDialogButtonBox::AcceptRole);
    buttons->setParent(dialog);
    accept->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QScrollArea *scrolling(QWidget *content)
{
    auto *area = new QScrollArea;
    // Or else it is laid out at once, and again when it is shown.
    content->setAttribute(Qt::WA_Resized);
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QLineEdit *lineEdit(const QString &objectName, const QString &text, const QString &placeholder)
{
    auto *result = new QLineEdit(text);
    result->setObjectName(objectName);
    result->setPlaceholderText(placeholder);
    return result;
}

QLineEdit *filterField(const QString &objectName, const QString &title)
{
    QLineEdit *result = lineEdit(objectName, {}, title);
    result->setAccessibleName(title);
    // Its icon is searched for in the desktop's theme, which would slow the launch.
    QObject::connect(result, &QLineEdit::textChanged, result,
                     [result] { result->setClearButtonEnabled(true); });
    result->setProperty("takesAnyText", true);
    result->setFixedWidth(220);
    return result;
}

QLayout *captioned(const QString &caption, QWidget *field)
{
    field->setAccessibleName(caption);
    return column({label(caption, Look::Caption), field}, 3);
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', u"&&"_s);
}

QString asToolTip(const QString &text)
{
    return text.isEmpty() ? text : u"<qt>%1</qt>"_s.arg(text.toHtmlEscaped().replace(u'\n', u"<br>"_s));
}

void setStyleProperty(QWidget *widget, const char *name, const QVariant &value)
{
    if (widget->property(name) == value)
        return;
    widget->setProperty(name, value);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

Cell stretched(Cell cell)
{
    cell.stretch = 1;
    return cell;
}

Cell stretch()
{
    return stretched({});
}

QBoxLayout *row(const QList<Cell> &cells, int spacing, const QMargins &margins)
{
    return box(QBoxLayout::LeftToRight, cells, spacing, margins);
}

QBoxLayout *column(const QList<Cell> &cells, int spacing, const QMargins &margins)
{
    return box(QBoxLayout::TopToBottom, cells, spacing, margins);
}

QBoxLayout *centred(const QList<QWidget *> &widgets)
{
    QList<Cell> cells{stretch()};
    for (QWidget *widget : widgets) {
        if (auto *text = qobject_cast<QLabel *>(widget)) {
            text->setWordWrap(true);
            text->setAlignment(Qt::AlignCenter);
            cells << text;
        } else {
            cells << row({stretch(), widget, stretch()});
        }
    }
    return column(cells << stretch(), 12, {24, 0, 24, 0});
}

QFrame *panel(const QString &objectName, QLayout *layout)
{
    auto *frame = new QFrame;
    frame->setObjectName(objectName);
    frame->setLayout(layout);
    return frame;
}

} // namespace gui
