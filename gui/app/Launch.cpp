#include "gui/app/Launch.h"

#include "gui/widgets/Parts.h"

#include <QCommandLineParser>
#include <QFileInfo>

namespace gui {

Launch parseLaunch(const QStringList &arguments)
{
    const QCommandLineOption practice(u"practice"_s, Tr::tr("Start the practice cluster and connect to it."));
    const QCommandLineOption host(u"host"_s, Tr::tr("Connect to this login node, or alias in ssh_config."),
                                  u"[USER@]HOST"_s);
    const QCommandLineOption config(u"ssh-config"_s, Tr::tr("Read this file instead of ~/.ssh/config."),
                                    u"FILE"_s);
    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("Compose, check, submit and watch GPU jobs on Slurm clusters."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({practice, host, config});
    parser.addPositionalArgument(
        u"SCRIPT"_s, Tr::tr("A batch script to open, or a folder to open as a project."), u"[SCRIPT...]"_s);
    parser.process(arguments);
    if (parser.isSet(host) && (parser.isSet(practice) || parser.value(host).isEmpty()))
        parser.showHelp(2);
    if (parser.isSet(config) && !parser.isSet(host))
        parser.showHelp(2);

    Launch launch{.scripts = parser.positionalArguments()};
    if (parser.isSet(practice) || parser.isSet(host))
        launch.cluster = slurm::ClusterProfile{
            {parser.value(host),
             parser.isSet(config) ? QFileInfo(parser.value(config)).absoluteFilePath() : QString()}};
    return launch;
}

} // namespace gui
