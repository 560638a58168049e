#pragma once

#include "slurm/client/rehearsal/RehearsalReport.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QScrollArea;

namespace gui {

/// The findings, each with its fixes as buttons, and what a rehearsal has confirmed.
class ProblemsPanel : public QFrame
{
    Q_OBJECT

public:
    ProblemsPanel();

    void display(const slurm::Script &script, const slurm::Report &report,
                 const std::optional<slurm::RehearsalReport> &rehearsal);

signals:
    // These count in the report that was displayed last.
    void findingChosen(qsizetype finding);
    void fixChosen(qsizetype finding, qsizetype fix);
    void allFixesRequested();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QLayout *makeRow(const slurm::Finding &finding, qsizetype line, qsizetype index);
    void showRows();
    void fitHeight();

    /// A finding's fixes then stand below it.
    bool m_isNarrow = false;
    QLabel *m_counts;
    QPushButton *m_unfold;
    QPushButton *m_fixAll;
    QScrollArea *m_list;
    slurm::Lines m_lines;
    QList<slurm::Finding> m_findings;
    slurm::RehearsalReport m_rehearsal;
    QStringList m_shown; ///< All that the rows show, to tell when they must be made anew.
};

} // namespace gui
