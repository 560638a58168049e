#include "gui/form/ChoicePopup.h"

#include "gui/theme/Theme.h"
#include "gui/widgets/Parts.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScreen>
#include <QStyledItemDelegate>

namespace gui {
namespace {

enum ChoiceRole { ValueRole = Qt::UserRole, DetailRole, FitsRole };

constexpr qsizetype mostChoicesShown = 12;
constexpr qsizetype fewestChoicesSearched = 8;

class ChoiceDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, theme.wash(Tone::Accent));
        const QRect area = option.rect.adjusted(8, 0, -8, 0);
        painter->setPen(index.data(FitsRole).toBool() ? theme.text : theme.muted);
        painter->drawText(area, Qt::AlignVCenter, index.data().toString());
        painter->setPen(theme.muted);
        painter->drawText(area, Qt::AlignVCenter | Qt::AlignRight, index.data(DetailRole).toString());
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        return {1, option.fontMetrics.height() + 12};
    }
};

} // namespace

ChoicePopup::ChoicePopup(const QList<slurm::Choice> &choices, const QString &current, QWidget *anchor)
    : QListWidget(anchor)
    , m_search(lineEdit(u"choiceSearch"_s, {}, tr("Type to search")))
{
    setObjectName("choices"_L1);
    setWindowFlags(Qt::Popup);
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);
    setItemDelegate(new ChoiceDelegate(this));
    setUniformItemSizes(true);
    setMouseTracking(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    int widest = anchor->width();
    for (const slurm::Choice &choice : choices) {
        const QString detail = choice.objection
            + (choice.objection.isEmpty() || choice.detail.isEmpty() ? QString() : u" · "_s) + choice.detail;
        auto *item = new QListWidgetItem(choice.label, this);
        item->setData(ValueRole, choice.value);
        item->setData(DetailRole, detail);
        item->setData(FitsRole, choice.objection.isEmpty());
        item->setData(Qt::AccessibleDescriptionRole, detail);
        if (choice.value == current)
            setCurrentItem(item);
        widest = std::max(widest, fontMetrics().horizontalAdvance(choice.label + detail) + 64);
    }
    connect(this, &QListWidget::itemEntered, this,
            qOverload<QListWidgetItem *>(&QListWidget::setCurrentItem));
    connect(this, &QListWidget::itemClicked, this, &ChoicePopup::choose);

    connect(m_search, &QLineEdit::textChanged, this, &ChoicePopup::narrow);
    m_search->setParent(this);
    m_search->setFocusPolicy(Qt::NoFocus);
    m_search->setHidden(choices.size() < fewestChoicesSearched);
    ensurePolished();
    const int searchHeight = m_search->isHidden() ? 0 : m_search->sizeHint().height() + 4;
    m_search->setGeometry(frameWidth(), frameWidth(), widest - 2 * frameWidth(), searchHeight - 4);
    setViewportMargins(0, searchHeight, 0, 0);
    QRect place(anchor->mapToGlobal(QPoint(0, anchor->height() + 2)),
                QSize(widest,
                      static_cast<int>(std::min(choices.size(), mostChoicesShown)) * sizeHintForRow(0)
                          + 2 * frameWidth() + searchHeight));
    if (place.bottom() > anchor->screen()->availableGeometry().bottom())
        place.moveBottom(anchor->mapToGlobal(QPoint()).y() - 2);
    setGeometry(place);
    show();
    setFocus();
}

void ChoicePopup::narrow(const QString &words)
{
    const QStringList wanted = words.split(u' ', Qt::SkipEmptyParts);
    QListWidgetItem *first = nullptr;
    for (int i = count() - 1; i >= 0; --i) {
        const bool matches = std::ranges::all_of(
            wanted, [&](const QString &word) { return item(i)->text().contains(word, Qt::CaseInsensitive); });
        setRowHidden(i, !matches);
        if (matches)
            first = item(i);
    }
    setCurrentItem(first);
}

void ChoicePopup::choose(const QListWidgetItem *item)
{
    close();
    if (item)
        emit chosen(item->data(ValueRole).toString());
}

void ChoicePopup::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    if (currentItem() || m_search->text().isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(Theme::current().muted);
    painter.drawText(viewport()->rect().adjusted(8, 8, 0, 0), tr("Nothing here matches."));
}

void ChoicePopup::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        choose(currentItem());
    else if (event->key() == Qt::Key_Escape)
        close();
    else if (!m_search->isHidden() && !event->text().isEmpty())
        m_search->event(event);
    else
        QListWidget::keyPressEvent(event);
    event->accept();
}

bool ChoicePopup::event(QEvent *event)
{
    // A click outside comes to the frame, and a scroll area passes only its viewport's on to
    // mousePressEvent().
    if (event->type() == QEvent::MouseButtonPress
        && !rect().contains(static_cast<QMouseEvent *>(event)->position().toPoint()))
        return close();
    return QListWidget::event(event);
}

ChoicePopup *ChoicePopup::overWindow(const QList<slurm::Choice> &choices, QWidget &window)
{
    auto *anchor = new QWidget(&window);
    anchor->setGeometry(window.width() / 2 - 260, 60, 520, 0);
    auto *list = new ChoicePopup(choices, choices.value(0).value, anchor);
    connect(list, &QObject::destroyed, anchor, &QObject::deleteLater);
    return list;
}

} // namespace gui
