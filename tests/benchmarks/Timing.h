#pragma once

#include <QElapsedTimer>
#include <QEventLoop>
#include <QList>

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

/// Unlike test::await(), which naps between looks, this returns the moment that `done` is called.
void runUntilDone(const auto &start)
{
    QEventLoop loop;
    start(&loop, [&loop](const auto &...) { loop.quit(); });
    loop.exec();
}

} // namespace test
