#include "gui/app/Launch.h"
#include "gui/app/MainWindow.h"
#include "gui/app/Workspace.h"
#include "slurm/client/Storage.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    const QApplication app(argc, argv);
    QApplication::setApplicationName(QStringLiteral("jobsmith"));
    QApplication::setApplicationVersion(QStringLiteral(JOBSMITH_VERSION));
    QApplication::setDesktopFileName(QStringLiteral("jobsmith"));
    const gui::Launch launch = gui::parseLaunch(QApplication::arguments());

    gui::Workspace workspace(slurm::defaultDataFolder());
    gui::MainWindow window(workspace);
    window.start(launch);
    window.show();
    return QApplication::exec();
}
