#pragma once

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QFile>
#include <QList>
#include <QTimer>

#include <algorithm>

namespace test {

inline double median(QList<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double milliseconds(const auto &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double medianMilliseconds(int rounds, const auto &work)
{
    QList<double> times;
    while (times.size() < rounds)
        times << milliseconds(work);
    return median(times);
}

/// A figure of /proc/PID/status, such as VmRSS.
inline double megabytes(const QByteArray &figure, qint64 pid = QCoreApplication::applicationPid())
{
    QFile status(QStringLiteral("/proc/%1/status").arg(pid));
    const QByteArrayList words =
        (status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray()).simplified().split(' ');
    return words.value(words.indexOf(figure + ':') + 1).toDouble() / 1024;
}

/// Notes the longest time for which the event loop did not turn.
class StallMeter
{
public:
    StallMeter()
    {
        QObject::connect(&m_timer, &QTimer::timeout,
                         [this] { m_longest = std::max(m_longest, m_clock.restart()); });
        m_clock.start();
        m_timer.start(2);
    }

    qint64 longestMilliseconds() const { return std::max(m_longest, m_clock.elapsed()); }

private:
    QTimer m_timer;
    QElapsedTimer m_clock;
    qint64 m_longest = 0;
};

/// Unlike test::await(), which naps between looks, this returns the moment that `done` is called.
void runUntilDone(const auto &start)
{
    QEventLoop loop;
    start(&loop, [&loop](const auto &...) { loop.quit(); });
    loop.exec();
}

} // namespace test
