#pragma once

#include "slurm/jobs/JobFilter.h"

#include <QDate>
#include <QPushButton>

namespace gui {

class Workspace;

/// Chooses the project and the days whose jobs are listed. It has accounting asked for days long past.
class FilterButton : public QPushButton
{
    Q_OBJECT

public:
    explicit FilterButton(Workspace &workspace);

    /// Without words.
    slurm::JobFilter filter() const;
    void reset();

signals:
    void changed();

private:
    void fillMenu();
    void addProjects();
    void addPeriods();
    void askForDays();
    void choosePeriod(const QString &title, int lastDays, QDate first = {}, QDate last = {});
    void announce();

    Workspace &m_workspace;
    QString m_project;
    QString m_periodTitle;
    /// With today; 0 if it does not move with the calendar.
    int m_lastDays = 0;
    QDate m_first;
    QDate m_last;
};

} // namespace gui
