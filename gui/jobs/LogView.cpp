#include "gui/jobs/LogView.h"

#include "gui/theme/Theme.h"
#include "slurm/client/LogFollower.h"

#include <QScrollBar>

namespace gui {
namespace {

constexpr int mostLogLines = 50'000;

} // namespace

LogView::LogView(const QString &objectName)
{
    setObjectName(objectName);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(Theme::codeFont());
    setLineWrapMode(NoWrap);
    setMaximumBlockCount(mostLogLines);
    document()->setDocumentMargin(14);
}

void LogView::showInstead(const QString &sentence)
{
    delete std::exchange(m_follower, nullptr);
    if (!document()->isEmpty())
        clear();
    explainEmptiness(sentence);
}

void LogView::explainEmptiness(const QString &sentence)
{
    setPlaceholderText(sentence);
    // Qt repaints only when a placeholder comes or goes, not when it changes.
    viewport()->update();
}

void LogView::follow(slurm::LogFollower *follower)
{
    showInstead(tr("Reading…"));
    m_follower = follower;
    follower->setParent(this);
    connect(follower, &slurm::LogFollower::began, this, &LogView::restart);
    connect(follower, &slurm::LogFollower::grew, this, &LogView::append);
    connect(follower, &slurm::LogFollower::failed, this, &LogView::explainEmptiness);
    connect(follower, &slurm::LogFollower::missing, this, [this] {
        explainEmptiness(m_follower->isFinishing() ? tr("The job left no such file, or it has been removed.")
                                                   : tr("The file is not there yet."));
    });
}

void LogView::restart(qint64 offset)
{
    m_decoder = {};
    setPlainText(
        offset > 0
            ? tr("[The first %1 of this file are not shown.]\n").arg(locale().formattedDataSize(offset))
            : QString());
    explainEmptiness(tr("The file is empty."));
}

void LogView::append(const QByteArray &bytes)
{
    QScrollBar *bar = verticalScrollBar();
    const bool atEnd = bar->value() == bar->maximum();
    QTextCursor openLine(document());
    openLine.movePosition(QTextCursor::End);
    openLine.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
    const QString finished = m_decoder.feed(bytes);
    openLine.insertText(finished + m_decoder.openLine());
    if (atEnd)
        bar->setValue(bar->maximum());
}

} // namespace gui
