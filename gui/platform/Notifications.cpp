#include "gui/platform/Notifications.h"

#include <QApplication>

#ifdef Q_OS_LINUX
#include <QDBusConnection>
#include <QDBusMessage>
#else
#include <QSystemTrayIcon>
#endif

using namespace Qt::StringLiterals;

namespace gui {

#ifdef Q_OS_LINUX

// Qt's own way needs a system tray, which GNOME lacks.
void notify(const QString &title, const QString &text)
{
    const QString service = u"org.freedesktop.Notifications"_s;
    QDBusMessage call =
        QDBusMessage::createMethodCall(service, u"/org/freedesktop/Notifications"_s, service, u"Notify"_s);
    const QString app = QApplication::desktopFileName();
    // A body may be read as markup; a summary never is.
    const QString body = QString(text).replace(u'&', u"&amp;"_s).replace(u'<', u"&lt;"_s);
    call << u"Jobsmith"_s << 0U << app << title << body << QStringList()
         << QVariantMap{{u"desktop-entry"_s, app}} << -1;
    QDBusConnection::sessionBus().send(call);
}

#else

void notify(const QString &title, const QString &text)
{
    static auto *tray = new QSystemTrayIcon(QIcon(u":/icons/jobsmith.svg"_s), qApp);
    tray->show();
    tray->showMessage(title, text);
}

#endif

} // namespace gui
