#include "slurm/client/LogFollower.h"

namespace slurm {
namespace {

using namespace std::chrono_literals;

constexpr qint64 bytesPerRead = qint64(512) * 1024;
constexpr std::chrono::milliseconds shortestPause = 500ms;
constexpr std::chrono::milliseconds longestPause = 5s;
constexpr int readsUntilQuiet = 4;
/// A network file system may show the last lines a moment after the job's end.
constexpr int readsAfterTheEnd = 3;

} // namespace

LogFollower::LogFollower(ssh::Connection &connection, QString path, qint64 notBefore,
                         std::optional<qint64> tailBytes, QObject *parent)
    : QObject(parent)
    , m_connection(connection)
    , m_path(std::move(path))
    , m_notBefore(notBefore)
    , m_tailBytes(tailBytes)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &LogFollower::read);
    m_timer.start(0);
}

void LogFollower::finish()
{
    if (m_readsLeft)
        return;
    m_readsLeft = readsAfterTheEnd;
    if (m_timer.isActive())
        m_timer.start(0);
}

void LogFollower::read()
{
    ssh::readFileRange(
        m_connection, m_path, m_offset.value_or(-m_tailBytes.value_or(0)), bytesPerRead, this,
        [this](const ssh::Result<ssh::FileRange> &range) {
            if (range && take(*range))
                return m_timer.start(0);
            if (!range)
                emit failed(range.error().message);
            const bool linkIsDown = !range && range.error().kind != ssh::Error::Kind::Command;
            if (m_readsLeft && !linkIsDown && --*m_readsLeft == 0)
                emit finished();
            else
                m_timer.start(m_readsLeft ? shortestPause
                                          : std::min(shortestPause * (1 + m_quietReads / 2), longestPause));
        });
}

/// Returns whether there is more to read at once.
bool LogFollower::take(const ssh::FileRange &range)
{
    if (!range.exists || (!m_offset && range.modifiedAt < m_notBefore)) {
        ++m_quietReads;
        emit missing();
        return false;
    }
    if (m_offset && (range.inode != m_inode || range.fileSize < *m_offset)) {
        m_offset.reset();
        return true;
    }
    if (!m_offset)
        emit began(range.offset);
    m_inode = range.inode;
    m_offset = range.offset + range.bytes.size();
    m_quietReads = range.bytes.isEmpty() ? m_quietReads + 1 : 0;
    if (!range.bytes.isEmpty())
        emit grew(range.bytes);
    else if (m_quietReads == readsUntilQuiet && !m_readsLeft)
        emit wentQuiet();
    return !range.bytes.isEmpty() && *m_offset < range.fileSize;
}

} // namespace slurm
