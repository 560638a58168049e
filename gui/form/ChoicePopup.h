#pragma once

#include "slurm/form/Field.h"

#include <QListWidget>

class QLineEdit;

namespace gui {

/// A list that drops down from a field, with each choice's detail at its right. Typing
/// narrows it. It deletes itself.
class ChoicePopup : public QListWidget
{
    Q_OBJECT

public:
    ChoicePopup(const QList<slurm::Choice> &choices, const QString &current, QWidget *anchor);
    /// In the middle of the window's top, with the first choice current.
    static ChoicePopup *overWindow(const QList<slurm::Choice> &choices, QWidget &window);

signals:
    void chosen(const QString &value);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void choose(const QListWidgetItem *item);
    void narrow(const QString &words);

    QLineEdit *m_search;
};

} // namespace gui
