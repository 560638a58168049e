#include "slurm/client/project/Listing.h"

#include "core/FileSystem.h"
#include "slurm/client/project/Repository.h"
#include "slurm/script/FileKind.h"
#include "slurm/text/Paths.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QDirIterator>

#include <filesystem>

namespace slurm {
namespace {

/// `kind` is what git says of it.
bool isProgram(const QFileInfo &file, Repository::Entry::Kind kind)
{
    using Kind = Repository::Entry::Kind;
    if (kind == Kind::Program)
        return true;
    if (core::hasUnixPermissions)
        return file.permission(QFile::ExeOwner);
    return kind == Kind::NewFile && core::startsLikeScript(file.filePath());
}

/// Fills in a listing, from one repository after another.
class Lister
{
public:
    Lister(Listing &listing, const QStringList &chosen)
        : m_listing(listing)
        , m_chosen(chosen.begin(), chosen.end())
    {
    }

    /// `folder` is relative to the project's root.
    Result<void> addRepository(const QString &folder);
    /// Whatever git says of it.
    Result<void> addWhole(const QString &path);

private:
    void add(const QString &path, const Repository::Entry &entry);
    void addFile(const QString &path, Repository::Entry::Kind kind);
    QString linkTargetOf(const QFileInfo &link, const QString &path) const;
    bool isLeftOut(const QString &path);
    bool isInLeftOutFolder(const QString &path);
    bool isEnvironment(const QString &folder) const;
    Error tooManyFiles() const;

    Listing &m_listing;
    QSet<QString> m_chosen;
    QHash<QString, bool> m_folderIsLeftOut;
    QStringList m_waiting;
};

Result<void> Lister::addRepository(const QString &folder)
{
    const auto opened = Repository::open(joinedPath(m_listing.root, folder));
    if (!opened)
        return failure(opened.error());
    const Repository &repository = **opened;
    if (folder.isEmpty()) {
        m_listing.commit = repository.commit();
        m_listing.branch = repository.branch();
    } else {
        m_listing.repositories.insert(folder, repository.commit());
    }
    Result<void> listed = repository.visitFiles([&](const Repository::Entry &entry) {
        add(joinedPath(folder, entry.path), entry);
        return m_listing.files.size() <= mostProjectFiles;
    });
    if (m_listing.files.size() > mostProjectFiles)
        return failure(tooManyFiles());
    if (listed && !m_listing.commit.isEmpty()) {
        listed = repository.stagedPaths().map([&](const QStringList &paths) {
            for (const QString &path : paths)
                m_listing.changed << joinedPath(folder, path);
        });
    }
    while (listed && !m_waiting.isEmpty())
        listed = addRepository(m_waiting.takeFirst());
    return listed;
}

Result<void> Lister::addWhole(const QString &path)
{
    const QFileInfo top(joinedPath(m_listing.root, path));
    if (!top.exists() || isLeftOut(path) || isEnvironment(path))
        return {};
    m_listing.leftOut.remove(path);
    m_listing.files.remove(path);
    if (top.isFile()) {
        m_listing.files.insert(path,
                               {.size = top.size(),
                                .isProgram = isProgram(top, Repository::Entry::Kind::NewFile),
                                .isPrivate = !top.permission(QFile::ReadGroup)});
        return {};
    }
    QDirIterator walk(top.filePath(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
    while (walk.hasNext()) {
        const QString below = walk.next().sliced(m_listing.root.size() + 1);
        if (!below.contains(u"/.git/") && !below.contains(u"/__pycache__/") && !isLeftOut(below))
            addFile(below, Repository::Entry::Kind::NewFile);
        if (m_listing.files.size() > mostProjectFiles)
            return failure(tooManyFiles());
    }
    return {};
}

void Lister::add(const QString &path, const Repository::Entry &entry)
{
    using Kind = Repository::Entry::Kind;
    if (isLeftOut(path))
        return;
    const QString localPath = joinedPath(m_listing.root, path);
    if (entry.kind == Kind::Ignored) {
        m_listing.leftOut.insert(
            path, isEnvironment(path) ? Listing::Reason::Environment : Listing::Reason::Ignored);
    } else if (!entry.hasUtf8Name) {
        m_listing.leftOut.insert(path, Listing::Reason::NotUtf8);
    } else if (entry.kind == Kind::Repository && workTreeAround(localPath) == localPath) {
        m_waiting << path;
    } else if (entry.kind == Kind::Repository) {
        m_listing.leftOut.insert(path, Listing::Reason::EmptySubmodule);
    } else {
        if (entry.isChanged && !m_listing.commit.isEmpty())
            m_listing.changed << path;
        if (entry.kind != Kind::Deleted)
            addFile(path, entry.kind);
    }
}

void Lister::addFile(const QString &path, Repository::Entry::Kind kind)
{
    using Kind = Repository::Entry::Kind;
    const QFileInfo file(joinedPath(m_listing.root, path));
    if (kind == Kind::Link || file.isSymbolicLink()) {
        if (const QString target = linkTargetOf(file, path); !target.isEmpty())
            m_listing.files.insert(path, {.linkTarget = target});
    } else if (file.isFile()) {
        m_listing.files.insert(path,
                               {.size = file.size(),
                                .isProgram = isProgram(file, kind),
                                .isPrivate = !file.permission(QFile::ReadGroup)});
    }
}

QString Lister::linkTargetOf(const QFileInfo &link, const QString &path) const
{
    // Where a file system has no links, git writes the target into a file.
    if (!link.isSymbolicLink()) {
        constexpr qint64 longestTarget = 4096;
        QFile file(link.filePath());
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.read(longestTarget)) : QString();
    }
#if QT_VERSION >= QT_VERSION_CHECK(6, 6, 0)
    const QString target = link.readSymLink();
#else
    std::error_code error;
    const QString target = QString::fromStdU16String(
        std::filesystem::read_symlink(link.filesystemFilePath(), error).generic_u16string());
#endif
    // This computer's path of the project means nothing on the cluster.
    if (isWithin(target, m_listing.root))
        return QDir(joinedPath(m_listing.root, parentOf(path))).relativeFilePath(target);
    return target;
}

bool Lister::isLeftOut(const QString &path)
{
    if (isInLeftOutFolder(path))
        return true;
    if (m_chosen.contains(path))
        m_listing.leftOut.insert(path, Listing::Reason::Chosen);
    return m_chosen.contains(path);
}

bool Lister::isInLeftOutFolder(const QString &path)
{
    const QString folder = parentOf(path);
    if (folder.isEmpty())
        return false;
    if (const auto known = m_folderIsLeftOut.constFind(folder); known != m_folderIsLeftOut.cend())
        return *known;
    bool isOut = isLeftOut(folder);
    if (!isOut && isEnvironment(folder)) {
        m_listing.leftOut.insert(folder, Listing::Reason::Environment);
        isOut = true;
    }
    m_folderIsLeftOut.insert(folder, isOut);
    return isOut;
}

bool Lister::isEnvironment(const QString &folder) const
{
    const QString path = joinedPath(m_listing.root, folder);
    return QFileInfo(path).isDir()
        && (QFileInfo::exists(path + u"/pyvenv.cfg"_s) || QFileInfo::exists(path + u"/conda-meta"_s));
}

Error Lister::tooManyFiles() const
{
    QMap<QString, qsizetype> counts;
    for (auto path = m_listing.files.keyBegin(); path != m_listing.files.keyEnd(); ++path)
        ++counts[path->section(u'/', 0, 0)];
    const auto fullest = std::max_element(counts.cbegin(), counts.cend());
    return {
        Error::Kind::Input,
        Tr::tr("The project has more than %L1 files, %L2 or more of them in %3. Name the folders that are "
               "not code in its .gitignore.")
            .arg(mostProjectFiles)
            .arg(*fullest)
            .arg(fullest.key())};
}

} // namespace

QStringList Listing::outwardLinks() const
{
    QStringList paths;
    for (const auto &[path, file] : files.asKeyValueRange()) {
        if (!file.isLink())
            continue;
        const QString target = QDir::cleanPath(joinedPath(parentOf(path), file.linkTarget));
        if (QDir::isAbsolutePath(file.linkTarget) || isWithin(target, u".."))
            paths << path;
    }
    return paths;
}

QString Listing::repositoryOf(const QString &path) const
{
    QString folder = parentOf(path);
    while (!folder.isEmpty() && !repositories.contains(folder))
        folder = parentOf(folder);
    return folder;
}

Result<Listing> listProject(const QString &root, const QStringList &chosen, const QStringList &added)
{
    Listing listing{.root = root};
    Lister lister(listing, chosen);
    Result<void> listed = lister.addRepository({});
    for (const QString &path : added)
        listed = listed.and_then([&] { return lister.addWhole(path); });
    return listed.map([&] { return listing; });
}

QString stampOf(const QString &localPath)
{
    const QFileInfo top(localPath);
    if (!top.exists())
        return {};
    const auto describeFile = [](const QFileInfo &file) {
        return u"%1 %2 "_s.arg(file.size()).arg(file.lastModified().toUTC().toMSecsSinceEpoch())
            + file.filePath();
    };
    QStringList files;
    if (top.isFile())
        files << describeFile(top);
    QDirIterator walk(localPath, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
    while (walk.hasNext())
        files << describeFile(walk.nextFileInfo());
    files.sort();
    return QString::fromLatin1(
        QCryptographicHash::hash(files.join(u'\n').toUtf8(), QCryptographicHash::Sha256).toHex());
}

QStringList jobScriptsIn(const Listing &listing)
{
    constexpr qint64 sniffedBytes = 8192;
    QStringList scripts;
    for (const auto &[path, entry] : listing.files.asKeyValueRange()) {
        if (entry.isLink() || !isNamedLikeShellScript(path))
            continue;
        QFile file(joinedPath(listing.root, path));
        if (file.open(QIODevice::ReadOnly) && hasDirectives(file.read(sniffedBytes)))
            scripts << path;
    }
    return scripts;
}

std::optional<QString> pathInProject(const QString &root, const QString &localPath)
{
    const QFileInfo file(localPath);
    const QString folder = file.absoluteDir().canonicalPath();
    const QString path = joinedPath(folder.isEmpty() ? file.absolutePath() : folder, file.fileName());
    if (root.isEmpty() || localPath.isEmpty() || path == root || !isWithin(path, root))
        return std::nullopt;
    return path.sliced(root.size() + 1);
}

RunFacts runFactsOf(const Listing &listing, const QStringList &outputs)
{
    RunFacts facts{.localRoot = listing.root,
                   .leftOut = {listing.leftOut.keyBegin(), listing.leftOut.keyEnd()}};
    for (const QString &output : outputs)
        facts.leftOut.remove(output);
    for (const auto &[path, file] : listing.files.asKeyValueRange()) {
        if (file.isLink())
            facts.code.insert(path, std::nullopt);
        else
            facts.code.insert(path, file.isProgram ? PathKind::Program : PathKind::File);
        for (QString folder = parentOf(path); !folder.isEmpty() && !facts.code.contains(folder);
             folder = parentOf(folder))
            facts.code.insert(folder, PathKind::Folder);
    }
    return facts;
}

QString describe(Listing::Reason reason)
{
    switch (reason) {
    case Listing::Reason::Ignored:
        return Tr::tr("Ignored");
    case Listing::Reason::Environment:
        return Tr::tr("This computer's environment");
    case Listing::Reason::Chosen:
        return Tr::tr("You left it out");
    case Listing::Reason::NotUtf8:
        return Tr::tr("Its name is not UTF-8");
    case Listing::Reason::EmptySubmodule:
        return Tr::tr("A submodule that is not checked out");
    }
    return {};
}

QString describeCommit(const QString &commit, const QString &branch)
{
    constexpr qsizetype shownDigits = 7;
    return branch.isEmpty() ? commit.left(shownDigits) : branch + u" · "_s + commit.left(shownDigits);
}

} // namespace slurm
