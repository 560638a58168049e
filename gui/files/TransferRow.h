#pragma once

#include "ssh/transfer/Plan.h"

#include <QFrame>

#include <memory>

class QLabel;
class QProgressBar;
class QPushButton;

namespace slurm {
class ClusterSession;
}

namespace gui {

/// One transfer from its plan to its end. It asks before a loss, and deletes itself.
class TransferRow : public QFrame
{
    Q_OBJECT

public:
    enum class Direction { Up, Down };

    struct Order {
        Direction direction = Direction::Up;
        QString destination; ///< In words.
        std::function<void(QObject *context, const core::Callback<ssh::TransferPlan> &done)> plan;
    };

    TransferRow(slurm::ClusterSession &session, Order order);
    ~TransferRow() override;

    bool hasEnded() const { return m_hasEnded; }
    /// Stops it, if need be.
    void dismiss();

signals:
    void ended(bool copied);

private:
    void review(const core::Result<ssh::TransferPlan> &plan);
    QString describeLoss() const;
    void copyOnlyNewFiles();
    void copy();
    void dismissSoon();
    void offerLogin(const core::Error &cause);
    void conclude(const std::optional<core::Error> &error, const QStringList &growingFiles = {});
    /// What the user must know beside the number of files copied.
    QStringList describeGaps(const QStringList &growingFiles) const;
    void say(const QString &text, const QString &action = {}, const std::function<void()> &run = {});

    slurm::ClusterSession &m_session;
    Order m_order;
    ssh::TransferPlan m_plan;
    /// The parent of what is under way.
    std::unique_ptr<QObject> m_work;
    std::function<void()> m_run;
    QLabel *m_text;
    QProgressBar *m_progress;
    QPushButton *m_action;
    QPushButton *m_keep;
    QPushButton *m_dismiss;
    bool m_hasEnded = false;
};

} // namespace gui
