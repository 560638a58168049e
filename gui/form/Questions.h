#pragma once

#include "slurm/check/Review.h"
#include "templates/Template.h"

#include <QMap>
#include <QWidget>

class QLabel;

namespace gui {

class FieldBox;
class Workspace;

/// The part of the form that a script brings along: its template's parameters, and its placeholders.
class Questions : public QWidget
{
    Q_OBJECT

public:
    /// Its fields follow `predecessor` in the order of the Tab key.
    Questions(Workspace &workspace, QWidget *predecessor);

    void display(const slurm::Review &review, const QList<templates::Parameter> &parameters);

signals:
    void pointedAt(const QString &help);
    void scriptChanged(const QString &text);

private:
    struct Question {
        templates::Parameter parameter;
        QString value;
        /// Unset for a variable.
        std::optional<slurm::Blank> blank;
    };

    QList<Question> questionsOf(const QList<slurm::Blank> &blanks,
                                const QList<templates::Parameter> &parameters) const;
    QWidget *makeRow(const QString &name);
    Question question(const QString &name) const;
    void answer(const QString &name, const QString &value);
    void openList(const QString &name, FieldBox *box);
    void complain(const QString &message);

    Workspace &m_workspace;
    QWidget *m_predecessor;
    slurm::Script m_script;
    QList<Question> m_questions;
    QMap<QString, QWidget *> m_rows;
    QLabel *m_complaint;
};

} // namespace gui
