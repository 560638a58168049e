#pragma once

#include "tests/support/Probe.h"

#include <QTest>

#include <source_location>

using namespace Qt::StringLiterals;

namespace test {

/// Fails the test function and leaves it, from any depth of helpers. The suite goes on.
/// It throws, so it is not for slots or callbacks.
[[noreturn]] void fail(const QString &message, std::source_location place = std::source_location::current());

/// Runs one of Qt Test's calls into a suite, and ends it where fail() was called.
void callGuarded(const std::function<void()> &call);

/// The suite, with every test function under callGuarded(). Qt 6.4 ends the whole run at an exception.
template <typename Suite>
class Guarded : public Suite
{
public:
    const QMetaObject *metaObject() const override
    {
        static const QMetaObject guarded = [] {
            QMetaObject copy = Suite::staticMetaObject;
            copy.d.static_metacall = [](QObject *suite, QMetaObject::Call call, int index, void **arguments) {
                callGuarded(
                    [&] { Suite::staticMetaObject.d.static_metacall(suite, call, index, arguments); });
            };
            return copy;
        }();
        return &guarded;
    }
};

bool registerSuite(const char *name, QObject *(*make)());

/// Initialise a static with this to make a Qt Test class part of its program.
template <typename Suite>
bool registerSuite()
{
    return registerSuite(Suite::staticMetaObject.className(),
                         []() -> QObject * { return new Guarded<Suite>; });
}

/// Runs the event loop until the condition holds. The deadline is only there to end a hang.
[[nodiscard]] bool eventually(const std::function<bool()> &condition);

/// Fails the test unless `condition` comes to hold, with the last value that its probe saw.
void expectSoon(const std::function<bool(Probe)> &condition, const char *code,
                std::source_location place = std::source_location::current());

/// Calls `start` with a callback, and returns what that is given.
template <typename T>
T await(const std::function<void(QObject *context, const std::function<void(const T &)> &done)> &start,
        std::source_location place = std::source_location::current())
{
    QObject context;
    std::optional<T> result;
    start(&context, [&](const T &value) { result = value; });
    if (!eventually([&] { return result.has_value(); }))
        fail(u"A callback was never called"_s, place);
    return *result;
}

} // namespace test

/// A failure prints the leftmost operand.
#define EXPECT_SOON(...)                                                                                     \
    test::expectSoon(                                                                                        \
        [&](test::Probe probe) {                                                                             \
            QT_WARNING_PUSH                                                                                  \
            QT_WARNING_DISABLE_CLANG("-Woverloaded-shift-op-parentheses")                                    \
            return static_cast<bool>(probe << __VA_ARGS__);                                                  \
            QT_WARNING_POP                                                                                   \
        },                                                                                                   \
        #__VA_ARGS__)
/// For a text or a list. A failure prints all of it.
#define EXPECT_SOON_CONTAINS(whole, ...)                                                                     \
    test::expectSoon([&](test::Probe probe) { return (probe << (whole)).value.contains(__VA_ARGS__); },      \
                     #whole " contains " #__VA_ARGS__)
#define EXPECT_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString &evaluatedOnce = QString(text);                                                        \
        QVERIFY2(evaluatedOnce.contains(part), qPrintable(evaluatedOnce));                                   \
    } while (false)
