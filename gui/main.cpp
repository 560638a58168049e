#include "core/Storage.h"
#include "core/Translations.h"
#include "gui/app/Launch.h"
#include "gui/app/MainWindow.h"
#include "gui/workspace/Workspace.h"
#include "ssh/platform/System.h"

#include <QApplication>

using namespace Qt::StringLiterals;

namespace {

/// Qt takes the factor only from its variable, and only as it starts. The user's own value stays.
bool askQtToScale()
{
    const int percent = gui::peekAtSettings(core::defaultDataFolder()).scalePercent;
    if (percent <= 100 || qEnvironmentVariableIsSet("QT_SCALE_FACTOR"))
        return false;
    return qputenv("QT_SCALE_FACTOR", QByteArray::number(std::min(percent, 200) / 100.0));
}

} // namespace

int main(int argc, char *argv[])
{
    ssh::platform::prepareProcess();
    QApplication::setApplicationName(u"jobsmith"_s);
    const bool scales = askQtToScale();
    QApplication app(argc, argv);
    // The programs that this one starts are not to inherit it.
    if (scales)
        qunsetenv("QT_SCALE_FACTOR");
    QApplication::setApplicationVersion(QStringLiteral(JOBSMITH_VERSION));
    QApplication::setDesktopFileName(u"jobsmith"_s);
    core::installTranslations();
    const gui::Launch launch = gui::parseLaunch(QApplication::arguments());

    gui::Workspace workspace(core::defaultDataFolder());
    gui::MainWindow window(workspace);
    app.installEventFilter(&window);
    window.start(launch);
    window.show();
    return QApplication::exec();
}
