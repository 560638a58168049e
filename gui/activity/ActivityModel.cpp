#include "gui/activity/ActivityModel.h"

#include "gui/theme/Theme.h"

namespace gui {

using namespace Qt::StringLiterals;

void ActivityModel::setLog(const ssh::ActivityLog *log)
{
    beginResetModel();
    if (m_log)
        m_log->disconnect(this);
    m_log = log;
    m_begin = log ? log->oldest() : 0;
    m_end = log ? m_begin + log->entries().size() : 0;
    endResetModel();
    if (!log)
        return;
    connect(log, &ssh::ActivityLog::began, this, &ActivityModel::catchUp);
    connect(log, &ssh::ActivityLog::ended, this, [this](ssh::ActivityLog::Number number) {
        const auto row = static_cast<int>(m_end - 1 - number);
        emit dataChanged(index(row, Duration), index(row, Outcome));
    });
}

void ActivityModel::catchUp()
{
    if (m_begin < m_log->oldest()) {
        beginRemoveRows({}, rowCount() - 1, rowCount() - 1);
        ++m_begin;
        endRemoveRows();
    }
    beginInsertRows({}, 0, 0);
    ++m_end;
    endInsertRows();
}

const ssh::Activity &ActivityModel::activityAt(int row) const
{
    // While its row is being removed, the oldest entry has gone already.
    return m_log->entries()[std::max<qint64>(m_end - 1 - row - m_log->oldest(), 0)];
}

int ActivityModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_end - m_begin);
}

int ActivityModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ActivityModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || !m_log)
        return {};
    const ssh::Activity &activity = activityAt(index.row());
    if (role == Qt::ForegroundRole && index.column() == Outcome)
        return activity.failure.isEmpty() ? Theme::current().muted : Theme::current().danger;
    if (role != Qt::DisplayRole)
        return {};
    switch (index.column()) {
    case Sent:
        return activity.sentAt.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss"_s);
    case Duration:
        return activity.duration ? tr("%1 ms").arg(activity.duration->count()) : QString();
    case Command:
        return activity.command.summary();
    default:
        if (!activity.duration)
            return tr("Running");
        return activity.failure.isEmpty() ? tr("Done") : activity.failure.simplified();
    }
}

QVariant ActivityModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    switch (section) {
    case Sent:
        return tr("Sent");
    case Duration:
        return tr("Duration");
    case Command:
        return tr("Command");
    case Outcome:
        return tr("Outcome");
    default:
        return {};
    }
}

} // namespace gui
