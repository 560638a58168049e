#pragma once

#include <QTest>

using namespace Qt::StringLiterals;

namespace test {

bool registerSuite(const char *name, QObject *(*make)());

/// Initialise a static with this to make a Qt Test class part of its program.
template <typename Suite>
bool registerSuite()
{
    return registerSuite(Suite::staticMetaObject.className(), []() -> QObject * { return new Suite; });
}

/// Runs the event loop until the condition holds. The deadline is only there to end a hang.
[[nodiscard]] bool eventually(const std::function<bool()> &condition);

/// Calls `start` with a callback, and returns what that is given.
template <typename T>
T await(const std::function<void(QObject *context, const std::function<void(const T &)> &done)> &start)
{
    QObject context;
    std::optional<T> result;
    start(&context, [&](const T &value) { result = value; });
    if (!eventually([&] { return result.has_value(); }))
        qFatal("A callback was never called");
    return *result;
}

} // namespace test

#define EXPECT_SOON(...)                                                                                     \
    QVERIFY2(test::eventually([&] { return static_cast<bool>((__VA_ARGS__)); }), #__VA_ARGS__)
#define EXPECT_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
