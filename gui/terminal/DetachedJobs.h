#pragma once

#include <QMap>
#include <QWidget>

namespace gui {

class Banner;

/// A row for each interactive job that has no tab.
class DetachedJobs : public QWidget
{
    Q_OBJECT

public:
    DetachedJobs();

    /// What to say of each, by its name.
    void setJobs(const QMap<QString, QString> &descriptions);

signals:
    void attachRequested(const QString &jobName);

private:
    QMap<QString, Banner *> m_rows;
};

} // namespace gui
