#include "templates/Folders.h"

#include "core/FileSystem.h"
#include "core/SafeFile.h"
#include "slurm/script/ScriptFile.h"
#include "templates/Manifest.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace Qt::StringLiterals;

namespace templates {
namespace {

constexpr auto manifestName = "manifest.yml"_L1;
constexpr qint64 largestManifestBytes = 1'000'000;
constexpr qsizetype mostTemplateFiles = 10'000;
constexpr auto everything = QDir::Files | QDir::Dirs | QDir::Hidden | QDir::NoSymLinks | QDir::NoDotAndDotDot;

core::Result<Template> readManifest(const QDir &folder)
{
    QFile file(folder.filePath(manifestName));
    if (!folder.exists())
        return core::failure(core::Error::Kind::File, Tr::tr("There is no folder %1.").arg(folder.path()));
    if (!file.exists())
        return Template();
    if (file.size() > largestManifestBytes || !file.open(QIODevice::ReadOnly))
        return core::failure(
            core::Error::Kind::File,
            Tr::tr("Cannot read %1: %2.")
                .arg(file.fileName(), file.error() ? file.errorString() : Tr::tr("it is over 1 MB")));
    return parseManifest(file.readAll()).map_error([&](const core::Error &error) {
        return core::Error{error.kind, u"%1/%2, %3"_s.arg(folder.dirName(), manifestName, error.message)};
    });
}

/// Open OnDemand's default, and then the other names that it takes for a script's.
QString likeliestScript(const QDir &folder)
{
    for (const QString &ending : u"pbs sh slurm sbatch job batch qsub srun bsub"_s.split(u' ')) {
        if (const QStringList names = folder.entryList({u"*."_s + ending}, QDir::Files | QDir::NoSymLinks);
            !names.isEmpty())
            return names.first();
    }
    return {};
}

QString describeMissingScript(const QDir &folder, const QString &name)
{
    const QString advice = Tr::tr("Name one of its own files under “script” in manifest.yml.");
    if (name.isEmpty())
        return Tr::tr("%1 holds no script. %2").arg(folder.dirName(), advice);
    return Tr::tr("%1 holds no script %2. %3").arg(folder.dirName(), name, advice);
}

core::Result<void> refuseNamesThatAreNotUtf8(const QFileInfo &folder)
{
    if (!folder.isNativePath())
        return {};
    const core::Result<core::FolderNames> listed = core::listNames(folder.filePath());
    if (!listed)
        return core::failure(listed.error());
    if (!listed->notUtf8.isEmpty())
        return core::failure(core::Error::Kind::File,
                             Tr::tr("Cannot copy %1: its name is not UTF-8.")
                                 .arg(folder.filePath() + u'/' + listed->notUtf8.first()));
    return {};
}

/// Copies files and folders, up to the limits of a template.
class Copier
{
public:
    core::Result<void> copy(const QFileInfo &source, const QDir &folder)
    {
        const QString target = folder.filePath(source.fileName());
        m_bytes += source.isFile() ? source.size() : 0;
        if (m_bytes > largestTemplateBytes || ++m_files > mostTemplateFiles)
            return core::failure(
                core::Error::Kind::File,
                Tr::tr("A template may hold 100 MB in 10,000 files at most, and %1 is beyond that.")
                    .arg(source.filePath()));
        if (QFileInfo::exists(target))
            return core::failure(core::Error::Kind::File,
                                 Tr::tr("Two of the files are named %1.").arg(source.fileName()));
        if (!folder.mkpath(u"."_s) || (source.isDir() && !makeFolderLike(source, target)))
            return core::failure(core::Error::Kind::File, Tr::tr("Cannot make %1.").arg(target));
        if (!source.isDir())
            return copyFile(source, target);
        if (auto named = refuseNamesThatAreNotUtf8(source); !named)
            return named;
        for (const QFileInfo &inner : QDir(source.filePath()).entryInfoList(everything)) {
            if (auto copied = copy(inner, target); !copied)
                return copied;
        }
        return {};
    }

private:
    static bool makeFolderLike(const QFileInfo &source, const QString &target)
    {
        // A built-in folder has no permissions of its own.
        if (!source.isNativePath())
            return QDir().mkdir(target);
        return core::makeFolder(target, source.permissions() | QFile::WriteOwner | QFile::ExeOwner);
    }

    static core::Result<void> copyFile(const QFileInfo &source, const QString &target)
    {
        QFile original(source.filePath());
        QByteArray bytes;
        if (original.open(QIODevice::ReadOnly))
            bytes = original.read(std::min(original.size(), largestTemplateBytes));
        if (!original.isOpen() || original.error() != QFile::NoError)
            return core::failure(
                core::Error::Kind::File,
                Tr::tr("Cannot copy %1: %2.").arg(source.filePath(), original.errorString()));
        // With its old time, it does not pass for newer than a copy that the user has changed since.
        core::SafeFile copy(target, {source.permissions() | QFile::WriteOwner, source.lastModified()});
        return copy.open().and_then([&] { return copy.write(bytes); }).and_then([&] {
            return copy.commit();
        });
    }

    qint64 m_bytes = 0;
    qsizetype m_files = 0;
};

} // namespace

core::Result<Template> load(const QString &folder)
{
    const QDir dir(folder);
    return readManifest(dir).and_then([&](Template result) -> core::Result<Template> {
        result.folder = folder;
        if (result.name.isEmpty())
            result.name = dir.dirName();
        const QFileInfo script(dir, result.fileName.isEmpty() ? likeliestScript(dir) : result.fileName);
        if (!script.isFile() || !script.canonicalFilePath().startsWith(dir.canonicalPath() + u'/'))
            return core::failure(core::Error::Kind::File, describeMissingScript(dir, result.fileName));
        result.fileName = script.fileName();
        return slurm::readScriptFile(script.filePath()).map([&](const QString &text) {
            result.script = slurm::mendFileFormat(text).text;
            return result;
        });
    });
}

QList<Template> loadAll(const QString &folder, QStringList &problems)
{
    QList<Template> found;
    for (const QFileInfo &one : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (const auto loaded = load(one.filePath()))
            found << *loaded;
        else
            problems << loaded.error().message;
    }
    std::ranges::stable_sort(found, {}, &Template::order);
    return found;
}

const QList<Template> &builtIn()
{
    static const QList<Template> all = [] {
        QStringList problems;
        const QList<Template> found = loadAll(u":/templates/builtin"_s, problems);
        if (!problems.isEmpty())
            qFatal("%s", qPrintable(problems.first()));
        return found;
    }();
    return all;
}

core::Result<QStringList> copyFilesOf(const Template &source, const QString &destination)
{
    if (source.folder.isEmpty())
        return QStringList();
    if (const auto named = refuseNamesThatAreNotUtf8(QFileInfo(source.folder)); !named)
        return core::failure(named.error());
    Copier copier;
    QStringList paths;
    for (const QFileInfo &file : QDir(source.folder).entryInfoList(everything)) {
        if (file.fileName() == manifestName || file.fileName() == source.fileName)
            continue;
        if (const auto copied = copier.copy(file, destination); !copied) {
            QDir(destination).removeRecursively();
            return core::failure(copied.error());
        }
        paths << QDir(destination).filePath(file.fileName());
    }
    return paths;
}

QString folderFor(const QString &name, const QString &library)
{
    static const QRegularExpression unsafe(uR"([^\w-]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    return QDir(library).filePath(name.isEmpty() ? u"template"_s
                                                 : name.toLower().replace(unsafe, u"-"_s).left(80));
}

core::Result<void> save(const Template &saved, const QStringList &files, const QString &library)
{
    const QString folder = folderFor(saved.name, library);
    if (QFile::exists(folder))
        return core::failure(core::Error::Kind::File,
                             Tr::tr("You already have a template of that name, in %1.").arg(folder));
    QDir().mkpath(library);
    QTemporaryDir draft(library + u"/.saving-XXXXXX"_s);
    if (!draft.isValid())
        return core::failure(core::Error::Kind::File,
                             Tr::tr("Cannot write in %1: %2.").arg(library, draft.errorString()));

    core::Result<void> result =
        slurm::writeScriptFile(draft.filePath(saved.fileName), saved.script).and_then([&] {
            return slurm::writeScriptFile(draft.filePath(manifestName), QString::fromUtf8(manifestOf(saved)));
        });
    Copier copier;
    for (const QString &file : files)
        result = result.and_then([&] { return copier.copy(QFileInfo(file), draft.path()); });
    if (result && !QDir().rename(draft.path(), folder))
        return core::failure(core::Error::Kind::File, Tr::tr("Cannot make %1.").arg(folder));
    return result;
}

} // namespace templates
