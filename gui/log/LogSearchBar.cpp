#include "gui/log/LogSearchBar.h"

#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/logs/LogWindow.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace gui {

LogSearchBar::LogSearchBar()
    : m_text(lineEdit(u"logSearch"_s, {}, tr("Search the whole file, with Enter")))
    , m_count(label({}, Look::Muted))
{
    setObjectName("findBar"_L1);
    m_count->setObjectName("matchCount"_L1);
    m_count->setMinimumWidth(1);
    m_text->setAccessibleName(tr("Search the log"));
    m_text->setMaximumWidth(280);
    QToolButton *previous = actionButton(ActionId::FindPrevious, u"up"_s);
    QToolButton *next = actionButton(ActionId::FindNext, u"down"_s);
    QToolButton *closeButton = iconButton(u"close"_s, tr("Close"));
    setLayout(row({m_text, previous, next, stretched(m_count), closeButton}, 6, {16, 6, 10, 6}));
    connect(previous, &QToolButton::clicked, this, [this] { step(-1); });
    connect(next, &QToolButton::clicked, this, [this] { step(1); });
    connect(closeButton, &QToolButton::clicked, this, &LogSearchBar::dismiss);
    hide();
}

void LogSearchBar::setLog(slurm::LogWindow *log)
{
    m_log = log;
    m_search.reset();
    m_searched.clear();
    m_matches = {};
    m_count->clear();
}

void LogSearchBar::open()
{
    setLog(m_log);
    show();
    m_text->setFocus();
    m_text->selectAll();
}

void LogSearchBar::dismiss()
{
    setLog(m_log);
    hide();
    emit dismissed();
}

void LogSearchBar::step(int by)
{
    if (!m_log || m_text->text().isEmpty())
        return;
    if (m_text->text() == m_searched && m_matches.count > 0)
        return showMatch((m_current + by + m_matches.offsets.size()) % m_matches.offsets.size());

    setLog(m_log);
    m_searched = m_text->text();
    m_search = std::make_unique<QObject>();
    m_count->setText(tr("Searching on the cluster…"));
    slurm::searchLog(m_log->connection(), m_log->follower().path(), m_searched, m_search.get(),
                     [this](const core::Result<slurm::LogMatches> &matches) {
                         m_matches = matches.value_or(slurm::LogMatches());
                         m_count->setText(matches ? tr("No match") : matches.error().message);
                         if (!m_matches.offsets.isEmpty())
                             showMatch(m_matches.offsets.size() - 1);
                     });
}

void LogSearchBar::showMatch(qsizetype number)
{
    m_current = number;
    const qint64 skipped = m_matches.count - m_matches.offsets.size();
    const qint64 ordinal = number + 1 + (number >= m_matches.offsets.size() / 2 ? skipped : 0);
    const QString position = tr("%1 of %2").arg(ordinal).arg(m_matches.count);
    m_count->setText(
        skipped == 0
            ? position
            : tr("%1; the first and last %2 can be visited").arg(position).arg(m_matches.offsets.size() / 2));
    m_log->moveTo(m_matches.offsets[number]);
}

void LogSearchBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        step(event->modifiers() & Qt::ShiftModifier ? 1 : -1);
    else
        QFrame::keyPressEvent(event);
}

} // namespace gui
