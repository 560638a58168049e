#include "slurm/client/rehearsal/RehearsalFolder.h"

#include "slurm/text/Paths.h"
#include "ssh/channel/Command.h"
#include "ssh/transfer/LocalFiles.h"

#include <QDirIterator>

namespace slurm {
namespace {

/// Only sources need their contents. Any other file has an empty stand-in.
class StandIns
{
public:
    /// False once there are too many.
    bool add(const QFileInfo &file, const QString &path)
    {
        constexpr qint64 largestSource = 300'000;
        static const QStringList sourceSuffixes{u"py"_s, u"sh"_s, u"bash"_s, u"env"_s, u""_s};
        constexpr int ownerMayRun = 0100;
        const ssh::UploadSource uploaded = ssh::sourceOf(file, path);
        QString mode = (uploaded.entry.mode & ownerMayRun) != 0 ? u"x"_s : u"f"_s;
        QByteArray content;
        QFile source(file.filePath());
        if (file.isDir())
            mode.clear();
        else if (sourceSuffixes.contains(file.suffix()) && file.size() <= largestSource
                 && source.open(QIODevice::ReadOnly))
            content = uploaded.content.value_or(source.readAll());
        code += u"jobsmith_attach %1 '%2' %3\n"_s.arg(ssh::quote(path), mode,
                                                      ssh::quote(QString::fromUtf8(content)));
        m_bytesLeft -= content.size();
        return --m_filesLeft > 0 && m_bytesLeft > 0;
    }

    bool addWithContents(const QFileInfo &top)
    {
        if (!add(top, top.fileName()))
            return false;
        QDirIterator entries(top.filePath(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                             QDirIterator::Subdirectories);
        while (entries.hasNext()) {
            const QFileInfo entry = entries.nextFileInfo();
            if (!add(entry, top.dir().relativeFilePath(entry.filePath())))
                return false;
        }
        return true;
    }

    QString code;

private:
    int m_filesLeft = 2000;
    qint64 m_bytesLeft = 4'000'000;
};

} // namespace

QString enterRehearsalFolder(const SubmitRequest &request, const QString &stage)
{
    const JobOrigin &origin = request.origin;
    const QString folder = ssh::quote(request.folder);
    if (origin.isRun()) {
        const QString start = origin.startsBesideScript ? parentOf(origin.scriptPath) : QString();
        const QString begin =
            u"jobsmith_begin %1 %2 yes\n"_s.arg(ssh::quote(stage + u"/code"_s), ssh::quote(u"./"_s + start));
        // The copy lacks what the earlier jobs have written.
        return origin.carriesOn ? begin + u"jobsmith_blind files\n"_s : begin;
    }
    const QString standIn = u"\"$jobsmith_scratch/folder\""_s;
    QString code = u"jobsmith_attach . ''\n"_s;
    if (origin.attachments.isEmpty()) {
        return code
            + u"if [[ -d %1 ]]; then jobsmith_begin %1 .; else jobsmith_begin %2 . yes; fi\njobsmith_makes %3\n"_s
                  .arg(folder, standIn, ssh::quote(request.path()));
    }
    for (const QString &attached : origin.attachments) {
        StandIns standIns;
        const QFileInfo file(attached);
        const bool isWhole = standIns.addWithContents(file);
        code += standIns.code
            + u"jobsmith_makes %1\n"_s.arg(ssh::quote(joinedPath(request.folder, file.fileName())));
        if (!isWhole)
            code += u"jobsmith_blind files; jobsmith_blind environment\n"_s;
    }
    return code + u"jobsmith_link_rest %1 %2\njobsmith_begin %2 . yes\n"_s.arg(folder, standIn);
}

} // namespace slurm
