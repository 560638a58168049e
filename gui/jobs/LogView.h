#pragma once

#include "slurm/output/LogDecoder.h"

#include <QPlainTextEdit>

namespace slurm {
class LogFollower;
}

namespace gui {

/// Shows one log as it grows. It stays at the end unless the user has scrolled up.
class LogView : public QPlainTextEdit
{
    Q_OBJECT

public:
    /// A longer log opens this far before its end.
    static constexpr qint64 tailBytes = qint64(512) * 1024;

    explicit LogView(const QString &objectName);

    /// Takes ownership, and starts afresh.
    void follow(slurm::LogFollower *follower);
    /// Stops following, and shows a sentence in place of the log.
    void showInstead(const QString &sentence);
    /// Null unless a log is shown.
    slurm::LogFollower *follower() const { return m_follower; }

private:
    void explainEmptiness(const QString &sentence);
    void restart(qint64 offset);
    void append(const QByteArray &bytes);

    slurm::LogFollower *m_follower = nullptr;
    slurm::LogDecoder m_decoder;
};

} // namespace gui
