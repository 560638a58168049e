#pragma once

#include "ssh/ActivityLog.h"

#include <QAbstractTableModel>
#include <QPointer>

namespace gui {

/// The commands of an ActivityLog, newest first.
class ActivityModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Sent, Duration, Command, Outcome, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Null for none.
    void setLog(const ssh::ActivityLog *log);
    const ssh::Activity &activityAt(int row) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void catchUp();

    QPointer<const ssh::ActivityLog> m_log;
    /// The numbers of the rows shown, from the oldest to one past the newest.
    ssh::ActivityLog::Number m_begin = 0;
    ssh::ActivityLog::Number m_end = 0;
};

} // namespace gui
