#pragma once

#include "slurm/check/Review.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace gui {

class FieldBox;

/// The form's view of the comments that Jobsmith reads: the sweep, the time limit and the stages.
class ExperimentPanel : public QWidget
{
    Q_OBJECT

public:
    /// Both are asked when they are needed. `nearbyScripts` are offered as stages.
    ExperimentPanel(std::function<slurm::Script()> currentScript, std::function<QStringList()> nearbyScripts);

    void display(const slurm::Review &review);

signals:
    void scriptChanged(const QString &text);

private:
    using Kind = slurm::ExperimentComment::Kind;

    struct SweepRow {
        QWidget *whole;
        FieldBox *name;
        FieldBox *values;
    };

    void addSweepRow();
    void addStageBox();
    void showSweep(const slurm::Review &review);
    void showStages(const slurm::Review &review);
    void offerVariables(QWidget *anchor, qsizetype index);
    void offerContinuations();
    void offerStages(qsizetype index);
    /// Past the last one, it adds a variable.
    void setVariable(qsizetype index, const QString &name, const QString &typedValues);
    slurm::ExperimentComment sweepComment(qsizetype index) const;
    void change(Kind kind, qsizetype index, const QString &argument);

    std::function<slurm::Script()> m_currentScript;
    std::function<QStringList()> m_nearbyScripts;
    /// Spare rows are hidden and not deleted, since one may be sending the signal that removes it.
    QList<SweepRow> m_sweepRows;
    QList<FieldBox *> m_stageBoxes;
    QBoxLayout *m_sweepLayout;
    QBoxLayout *m_stageLayout;
    QPushButton *m_vary;
    FieldBox *m_atOnce;
    QLabel *m_cost;
    FieldBox *m_continuations;
    QLabel *m_warning;
};

} // namespace gui
