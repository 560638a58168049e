#include "slurm/client/project/ProjectFolder.h"

#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/script/ScriptFile.h"
#include "slurm/text/Paths.h"

#include <QRegularExpression>
#include <QSysInfo>

namespace slurm {

ssh::Command runsScript(QLatin1StringView name, const QStringList &arguments)
{
    ssh::Command command = remoteScript(name, Tr::tr("The file system"), arguments);
    command.script.prepend(remoteScript("runs"_L1, {}).script);
    // A parallel file system takes its time over many small files.
    command.deadline = std::chrono::minutes(30);
    return command;
}

Result<QByteArray> outputOfRunsScript(const QString &attempt, const Result<ssh::Reply> &reply)
{
    if (!reply)
        return failure(reply.error());
    if (reply->status == 0)
        return reply->output;
    static const QRegularExpression speaker(uR"(^\S+: (?:line \d+: )?|\.$)"_s);
    const QString said = reply->standardError.trimmed().section(u'\n', 0, 0).remove(speaker);
    // tar says only how much it wrote, where the room ends inside a block.
    static const QRegularExpression lackOfRoom(u"No space|[Qq]uota exceeded|Wrote only"_s);
    if (said.contains(lackOfRoom)) {
        return failure(
            Error::Kind::File,
            Tr::tr("%1: the disk or your quota is full. Clean up old runs, or choose another folder.")
                .arg(attempt));
    }
    return failure(Error::Kind::Command, u"%1: %2."_s.arg(attempt, said));
}

QByteArray knownCodeInput(const QList<Manifest> &codes)
{
    QByteArray input;
    for (const Manifest &code : codes) {
        for (const auto &[path, file] : code.asKeyValueRange())
            input += (file.isLink() ? "link:" + file.linkTarget.toUtf8() : file.sum) + '\0' + "./"
                + path.toUtf8() + '\0';
    }
    return input;
}

QString ownerMarkOf(const QString &root)
{
    const QByteArray machine = QSysInfo::machineUniqueId();
    return sha256Of(root + u'\n'
                    + (machine.isEmpty() ? QSysInfo::machineHostName() : QString::fromLatin1(machine)));
}

QString folderNameFor(const QString &name)
{
    constexpr qsizetype longest = 48;
    static const QRegularExpression awkward(uR"([^\w.+-]+)"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression edges(uR"(^[.-]+|[.-]+\z)"_s);
    const QString plain = name.left(longest).replace(awkward, u"-"_s).remove(edges);
    return plain.isEmpty() ? u"job"_s : plain;
}

void findProjectFolder(ClusterSession &session, const Project &project, const QString &base, Claim claim,
                       QObject *context, const Callback<QString> &done)
{
    const QString key = session.profile().key();
    if (const QString chosen = project.places.value(key).folder; !chosen.isEmpty())
        return done(absoluteFolder(chosen, session.home()));
    const QString wanted =
        absoluteFolder(base, session.home()) + u"/jobsmith/"_s + folderNameFor(project.name());
    QStringList arguments{wanted, ownerMarkOf(project.root), claim == Claim::Take ? u"claim"_s : QString()};
    for (const Project &other : ProjectStore(session.dataFolder()).all()) {
        const QString taken = other.places.value(key).folder;
        if (!taken.isEmpty() && other.root != project.root)
            arguments << absoluteFolder(taken, session.home());
    }
    session.connection().run(
        runsScript("find-project-folder"_L1, arguments), context,
        [wanted, done](const Result<ssh::Reply> &reply) {
            done(outputOfRunsScript(Tr::tr("Cannot make %1").arg(wanted), reply)
                     .map([](const QByteArray &path) { return QString::fromUtf8(path); }));
        });
}

void findRoomyFolders(ClusterSession &session, QObject *context,
                      const std::function<void(const QStringList &)> &done)
{
    ssh::Command command = remoteScript("find-roomy-folders"_L1, Tr::tr("The file system"));
    command.deadline = std::chrono::seconds(5);
    runAll(session.connection(), {command}, context, [done](const Outputs &outputs) {
        QStringList folders = outputs[0].value_or(QString()).split(QChar::Null, Qt::SkipEmptyParts);
        folders.removeDuplicates();
        done(folders);
    });
}

QString uploadFolderOf(const QString &projectFolder)
{
    return projectFolder + u"/.jobsmith/uploads"_s;
}

void listShared(ClusterSession &session, const QString &projectFolder, QObject *context,
                const Callback<SharedEntries> &done)
{
    const auto read = [](const QByteArray &output) {
        const QStringList fields = QString::fromUtf8(output).split(QChar::Null);
        SharedEntries entries;
        for (qsizetype i = 0; i + 1 < fields.size(); i += 2)
            entries.insert(pathOfSharedName(fields[i]), fields[i + 1]);
        return entries;
    };
    session.connection().run(
        runsScript("list-shared"_L1, {projectFolder}), context, [=](const Result<ssh::Reply> &reply) {
            done(outputOfRunsScript(Tr::tr("Cannot read %1").arg(projectFolder), reply).map(read));
        });
}

void linkShared(ClusterSession &session, const Project &project, const QString &projectFolder,
                const SharedEntries &links, QObject *context, const Callback<void> &done)
{
    QStringList arguments{projectFolder, ownerMarkOf(project.root)};
    for (const auto &[path, target] : links.asKeyValueRange())
        arguments << sharedNameOf(path) << target;
    session.connection().run(runsScript("share"_L1, arguments), context,
                             [=](const Result<ssh::Reply> &reply) {
                                 done(outputOfRunsScript(Tr::tr("Cannot set up %1").arg(projectFolder), reply)
                                          .map([](const QByteArray &) {}));
                             });
}

bool isPlaceholder(const QString &path)
{
    const QString name = lastPartOf(path);
    return name.startsWith(u".git") || name == u".keep" || name.startsWith(u"README", Qt::CaseInsensitive);
}

QStringList hiddenByShared(const Manifest &files, const QStringList &shared)
{
    QStringList hidden;
    for (const auto &[path, file] : files.asKeyValueRange()) {
        if (isWithinAny(path, shared) && !isPlaceholder(path) && !file.isLink())
            hidden << path;
    }
    return hidden;
}

} // namespace slurm
