#include "gui/editor/Document.h"
#include "gui/theme/Theme.h"
#include "gui/widgets/ActionRegistry.h"
#include "tests/gui/Driver.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QAccessible>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVariant>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTextBlock>
#include <QTextBrowser>

/// A desktop's notification service.
class NotificationService : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList bodies;

public slots:
    void Notify(const QString &, uint, const QString &, const QString &, const QString &body,
                const QStringList &, const QVariantMap &, int)
    {
        bodies << body;
    }
};

/// What holds on every page: the keyboard, the desktop, and coming back as it was.
class WindowTest : public QObject
{
    Q_OBJECT

    test::Daemon m_bus{u"dbus-daemon"_s,
                       {u"--session"_s, u"--address="_s + qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS")},
                       QDir::home().filePath(u"bus"_s)};
    QDBusConnection m_desktop =
        QDBusConnection::connectToBus(qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS"), u"desktop"_s);
    test::TestCluster m_cluster;
    QTemporaryDir m_data;
    std::optional<test::Driver> m_app{std::in_place, m_data.path(),
                                      gui::Launch{slurm::ClusterProfile{m_cluster.destination()}}};

    void command(const QString &words)
    {
        m_app->activate();
        QTest::keyClick(&m_app->window(), Qt::Key_K, Qt::ControlModifier);
        QWidget *list = m_app->find(u"choices"_s);
        QVERIFY(list);
        QTest::keyClicks(list, words);
        QTest::keyClick(list, Qt::Key_Return);
        QCoreApplication::sendPostedEvents();
    }

    QStringList namelessControls()
    {
        QStringList nameless;
        for (QWidget *widget : m_app->window().findChildren<QWidget *>()) {
            if (widget->isVisible() && widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy()
                && QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                nameless << QLatin1StringView(widget->metaObject()->className()) + u' '
                        + widget->objectName();
        }
        return nameless;
    }

private slots:
    void aJobIsRunFromTheKeyboardAndAnnounced()
    {
        NotificationService service;
        QVERIFY(m_desktop.registerService(u"org.freedesktop.Notifications"_s)
                && m_desktop.registerObject(u"/org/freedesktop/Notifications"_s, &service,
                                            QDBusConnection::ExportAllSlots));
        EXPECT_SOON(m_app->workspace().facts().modules);
        QTest::keyClicks(QApplication::focusWidget(), u"single"_s);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        command(u"submit"_s);
        EXPECT_SOON_CONTAINS(service.bodies.join(u' '), u"single-gpu");
        command(u"summary"_s);
        EXPECT_SOON(m_app->text(u"Node"_s) == u"rtx01");
    }

    void everyControlHasANameAndEveryShortcutOneMeaning()
    {
        for (const QString &page : {u"compose"_s, u"jobs"_s, u"cluster"_s, u"files"_s, u"terminal"_s,
                                    u"activity"_s, u"settings"_s}) {
            m_app->click(page);
            QCoreApplication::sendPostedEvents();
            QCOMPARE(namelessControls().join(u", "), QString());
            QSet<QKeySequence> taken;
            for (const gui::OfferedAction &offered : gui::offeredActions(m_app->window())) {
                // Only one widget has the focus.
                if (offered.action->shortcutContext() == Qt::WidgetShortcut)
                    continue;
                for (const QKeySequence &key : offered.action->shortcuts()) {
                    QVERIFY2(!taken.contains(key), qPrintable(offered.action->text()));
                    taken << key;
                }
            }
        }
        m_app->click(u"cancel"_s);
    }

    void theThemeFollowsTheDesktop()
    {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
        QSKIP("This Qt asks the portal itself, but not on the offscreen platform");
#endif
        for (const bool dark : {true, false}) {
            m_desktop.send(QDBusMessage::createSignal(u"/org/freedesktop/portal/desktop"_s,
                                                      u"org.freedesktop.portal.Settings"_s,
                                                      u"SettingChanged"_s)
                           << u"org.freedesktop.appearance"_s << u"color-scheme"_s
                           << QVariant::fromValue(QDBusVariant(dark ? 1U : 2U)));
            EXPECT_SOON((gui::Theme::current().window.lightness() < 128) == dark);
        }
    }

    void theManualOpens()
    {
        command(u"manual"_s);
        auto *manual = m_app->window().findChild<QTextBrowser *>(u"manual"_s);
        manual->setSource(QUrl(u"monitoring.md"_s));
        EXPECT_CONTAINS(manual->toPlainText(), u"The queue");
        manual->setSource(QUrl(u"testing.md#not-tried"_s));
        EXPECT_SOON(manual->cursorForPosition({40, 8}).block().text() == u"Not tried");
        manual->close();
    }

    void thePageTheTabAndTheClusterComeBack()
    {
        m_app->click(u"compose"_s);
        m_app->click(u"templates"_s);
        m_app->openTemplate(u"Whole node"_s);
        m_app->showTab(u"scriptTabs"_s, u"single-gpu.sh"_s);
        m_app->click(u"jobs"_s);
        QVERIFY(m_app->window().close());
        m_app.reset();
        m_app.emplace(m_data.path());
        EXPECT_SOON(m_app->find(u"jobTable"_s) && m_app->jobRow(u"single-gpu"_s).isValid());
        QCOMPARE(m_app->editor().draft().fileName, u"single-gpu.sh"_s);
        m_app->click(u"refresh"_s);
        EXPECT_SOON(m_app->workspace().isReady());
    }
};

static const bool windowTest = test::registerSuite<WindowTest>();
#include "WindowTest.moc"
