#pragma once

#include "gui/editor/Draft.h"
#include "slurm/client/queue/JobStore.h"

#include <QDialog>

namespace slurm {
class ClusterSession;
}

namespace gui {

struct CodeOffer {
    CodeChoice choice = CodeChoice::Today;
    QString title;
    QString explanation;
    bool isPossible = true;
};

/// Asks with which code a job is repeated. It deletes itself.
class RunAgainDialog : public QDialog
{
    Q_OBJECT

public:
    enum class Purpose { Submit, Edit };

    struct Question {
        QString title;
        QString text;
        QList<CodeOffer> offers;
        CodeChoice suggested = CodeChoice::Today;
        QString remark; ///< It stands below the offers.
        QString verb;
        QString note;
    };

    RunAgainDialog(const Question &question, QWidget *parent);
    /// For a project's job.
    RunAgainDialog(const slurm::ClusterSession &session, const slurm::Submission &submission,
                   CodeChoice suggested, Purpose purpose, const QString &remark, QWidget *parent);

signals:
    void chosen(gui::CodeChoice choice, const QString &note);
};

} // namespace gui
