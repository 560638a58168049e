#include "slurm/client/project/Freezing.h"

#include "slurm/client/project/Differences.h"
#include "slurm/client/project/LineEnds.h"
#include "slurm/client/project/ProjectFolder.h"
#include "slurm/client/project/Repository.h"
#include "slurm/client/project/Secrets.h"
#include "slurm/text/Paths.h"

#include <QDir>
#include <QtConcurrentMap>

namespace slurm {
namespace {

constexpr qint64 largeFileBytes = 50'000'000;
constexpr qsizetype manyNewFiles = 1000;
constexpr qint64 largestHeldInMemory = qint64(8) * 1024 * 1024;

class Freezer
{
public:
    Freezer(const FreezeOrder &order, const ContentStore &store, Listing listing);

    Result<Freeze> freeze();

private:
    struct Reading {
        QString path;
        CodeFile *file;
        std::optional<Error> error;
    };

    bool mayBeSent(const QString &path, Surprise::Kind kind) const;
    QList<Surprise> findSurprises() const;
    std::optional<Surprise> findManyNewFiles() const;
    Result<void> readAll(Result<void> (Freezer::*read)(const QString &, CodeFile &) const);
    Result<QByteArray> bytesOf(const QString &path) const;
    Result<void> search(const QString &path, CodeFile &file) const;
    Result<void> keep(const QString &path, CodeFile &file) const;
    Result<Diff> diffFromCommit() const;
    Result<void> addChangesIn(const QString &folder, const QStringList &paths, Diff &diff) const;

    const FreezeOrder &m_order;
    const ContentStore &m_store;
    Listing m_listing;
    LineEnds m_lineEnds{m_listing};
    Manifest m_previous;
    QList<Surprise> m_changedUploads;
    QMap<QString, QByteArray> m_texts;
};

Freezer::Freezer(const FreezeOrder &order, const ContentStore &store, Listing listing)
    : m_order(order)
    , m_store(store)
    , m_listing(std::move(listing))
{
    if (!order.previous.isEmpty())
        m_previous = store.manifest(order.previous).value_or(Manifest());
    if (!order.accepted.contains(Surprise::Kind::ChangedUpload))
        m_changedUploads = findChangedUploads(order);
    for (const auto &[path, text] : order.unsaved.asKeyValueRange()) {
        if (m_listing.files.contains(path))
            m_texts.insert(path, text);
    }
    if (!order.scriptPath.isEmpty())
        m_texts.insert(order.scriptPath, order.script.toUtf8());
    for (const auto &[path, text] : m_texts.asKeyValueRange()) {
        CodeFile &file = m_listing.files[path];
        file.size = text.size();
        file.linkTarget.clear();
    }
}

bool Freezer::mayBeSent(const QString &path, Surprise::Kind kind) const
{
    return m_order.accepted.contains(kind) || m_order.approved.contains(path);
}

QList<Surprise> Freezer::findSurprises() const
{
    using enum Surprise::Kind;
    QList<Surprise> surprises = m_changedUploads;
    for (const QString &path : hiddenByShared(m_listing.files, m_order.shared)) {
        if (!m_previous.isEmpty() && !m_previous.contains(path) && !mayBeSent(path, HiddenByShared))
            surprises << Surprise{HiddenByShared, path};
    }
    for (const auto &[path, file] : m_listing.files.asKeyValueRange()) {
        if (file.holdsSecret && !mayBeSent(path, Secret))
            surprises << Surprise{Secret, path, file.size};
        else if (file.size > largeFileBytes && !mayBeSent(path, LargeFile))
            surprises << Surprise{LargeFile, path, file.size};
    }
    if (const std::optional<Surprise> many = findManyNewFiles())
        surprises << *many;
    return surprises;
}

std::optional<Surprise> Freezer::findManyNewFiles() const
{
    if (m_previous.isEmpty() || m_order.accepted.contains(Surprise::Kind::ManyFiles))
        return std::nullopt;
    QMap<QString, qsizetype> counts;
    qsizetype total = 0;
    for (auto path = m_listing.files.keyBegin(); path != m_listing.files.keyEnd(); ++path) {
        if (m_previous.contains(*path))
            continue;
        ++total;
        for (const QString &folder : pathsDownTo(parentOf(*path)))
            ++counts[folder];
    }
    if (total < manyNewFiles)
        return std::nullopt;
    // The innermost folder that has most of them, so that leaving it out spares the code around it.
    QString fullest;
    for (const auto &[folder, count] : counts.asKeyValueRange()) {
        if (count * 2 > total)
            fullest = folder;
    }
    return Surprise{Surprise::Kind::ManyFiles, fullest, total};
}

Result<void> Freezer::readAll(Result<void> (Freezer::*read)(const QString &, CodeFile &) const)
{
    std::vector<Reading> readings;
    for (auto [path, file] : m_listing.files.asKeyValueRange()) {
        if (!file.isLink())
            readings.push_back({path, &file});
    }
    // The shared pool stays free for the window's own work.
    QThreadPool pool;
    QtConcurrent::blockingMap(&pool, readings, [&](Reading &reading) {
        if (const Result<void> done = (this->*read)(reading.path, *reading.file); !done)
            reading.error = done.error();
    });
    for (const Reading &reading : readings) {
        if (reading.error)
            return failure(*reading.error);
    }
    return {};
}

Result<QByteArray> Freezer::bytesOf(const QString &path) const
{
    if (m_texts.contains(path))
        return m_lineEnds.forCluster(path, m_texts.value(path));
    QFile file(joinedPath(m_listing.root, path));
    const QByteArray bytes =
        file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) ? file.readAll() : QByteArray();
    if (file.error() == QFile::NoError)
        return m_lineEnds.forCluster(path, bytes);
    return failure(
        Error::Kind::File,
        Tr::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(file.fileName()), file.errorString()));
}

Result<void> Freezer::search(const QString &path, CodeFile &file) const
{
    // A file that cannot be read must not keep the user from the list in which to leave it out.
    if (!file.holdsSecret && file.size <= largestSearchedForSecrets)
        file.holdsSecret = holdsSecret(bytesOf(path).value_or(QByteArray()));
    return {};
}

Result<void> Freezer::keep(const QString &path, CodeFile &file) const
{
    if (file.size > largestHeldInMemory && !m_texts.contains(path)) {
        return m_store.addFile(joinedPath(m_listing.root, path)).map([&](const CodeFile &kept) {
            file.sum = kept.sum;
            file.size = kept.size;
        });
    }
    const Result<QByteArray> bytes = bytesOf(path);
    if (!bytes)
        return failure(bytes.error());
    file.sum = sumOf(*bytes);
    file.size = bytes->size();
    const CodeFile earlier = m_previous.value(path);
    if (!file.holdsSecret)
        file.holdsSecret = earlier.sum == file.sum ? earlier.holdsSecret : holdsSecret(*bytes);
    if (file.holdsSecret && !mayBeSent(path, Surprise::Kind::Secret))
        return {};
    return m_store.add(file.sum, *bytes);
}

Result<void> Freezer::addChangesIn(const QString &folder, const QStringList &paths, Diff &diff) const
{
    const auto repository = Repository::open(joinedPath(m_listing.root, folder));
    if (!repository)
        return failure(repository.error());
    for (const QString &path : paths) {
        Diff::Content before =
            (*repository)->committed(folder.isEmpty() ? path : path.sliced(folder.size() + 1));
        if (before)
            before = m_lineEnds.forCluster(path, *before);
        const CodeFile file = m_listing.files.value(path);
        if (m_listing.repositories.contains(path)) {
            if (before && *before != m_listing.repositories[path].toLatin1())
                diff.addName(path, Tr::tr("a submodule, now at %1").arg(m_listing.repositories[path]));
        } else if (!m_listing.files.contains(path)) {
            // A diff is kept and shown, and what was left out may be a secret.
            if (!QFileInfo::exists(joinedPath(m_listing.root, path)))
                diff.add(path, before, std::nullopt);
        } else if (!diff.hasRoomFor(file.size)) {
            if (!before || sumOf(*before) != file.sum)
                diff.addName(path, Tr::tr("too much to show"));
        } else if (const Result<QByteArray> after = contentOf(file, m_store)) {
            diff.add(path, before, *after);
        } else {
            return failure(after.error());
        }
    }
    return {};
}

Result<Diff> Freezer::diffFromCommit() const
{
    Diff diff;
    if (m_listing.commit.isEmpty())
        return diff;
    QStringList suspects = m_listing.changed.values() + m_texts.keys() + m_listing.repositories.keys();
    suspects.sort();
    suspects.removeDuplicates();
    QMap<QString, QStringList> byRepository;
    for (const QString &path : std::as_const(suspects))
        byRepository[m_listing.repositoryOf(path)] << path;
    for (const auto &[folder, paths] : byRepository.asKeyValueRange()) {
        if (const Result<void> added = addChangesIn(folder, paths, diff); !added)
            return failure(added.error());
    }
    return diff;
}

Result<Freeze> Freezer::freeze()
{
    for (auto [path, file] : m_listing.files.asKeyValueRange()) {
        const auto earlier = m_previous.constFind(path);
        const bool wasHarmless = earlier != m_previous.cend() && !earlier->holdsSecret && !earlier->isLink();
        file.holdsSecret = !file.isLink() && !wasHarmless && isNamedLikeSecret(path);
    }
    const bool keeps = !m_order.onlyLooks && findSurprises().isEmpty();
    if (const Result<void> read = readAll(keeps ? &Freezer::keep : &Freezer::search); !read)
        return failure(read.error());
    Freeze outcome{m_listing, findSurprises()};
    if (!keeps || !outcome.surprises.isEmpty())
        return outcome;

    const Result<Diff> diff = diffFromCommit();
    if (!diff)
        return failure(diff.error());
    const Result<QString> id = m_store.addText(encodeManifest(m_listing.files));
    const Result<QString> changes = diff->files() == 0 ? QString() : m_store.addText(diff->text());
    if (!id || !changes)
        return failure(id ? changes.error() : id.error());
    outcome.code = FrozenCode{.id = *id,
                              .commit = m_listing.commit,
                              .branch = m_listing.branch,
                              .changes = *changes,
                              .changedFiles = diff->files(),
                              .files = m_listing.files.size(),
                              .bytes = bytesIn(m_listing.files)};
    return outcome;
}

} // namespace

QString describe(const Surprise &surprise)
{
    switch (surprise.kind) {
    case Surprise::Kind::Secret:
        return Tr::tr("%1 may hold a password or a key.").arg(surprise.path);
    case Surprise::Kind::LargeFile:
        return Tr::tr("%1 has %2, and every run would get a copy.")
            .arg(surprise.path, describeSize(surprise.amount));
    case Surprise::Kind::ManyFiles:
        if (surprise.path.isEmpty())
            return Tr::tr("%1 are new.").arg(countedFiles(surprise.amount));
        return Tr::tr("%1 are new, most of them in %2.").arg(countedFiles(surprise.amount), surprise.path);
    case Surprise::Kind::ChangedUpload:
        return Tr::tr("%1 has changed here since it was uploaded, and the runs share the old one.")
            .arg(surprise.path);
    case Surprise::Kind::HiddenByShared:
        return Tr::tr("%1 is new, but no job will find it: what the runs share takes its place.")
            .arg(surprise.path);
    }
    return {};
}

QList<Surprise> findChangedUploads(const FreezeOrder &order)
{
    QList<Surprise> changed;
    for (const auto &[path, stamp] : order.uploads.asKeyValueRange()) {
        if (!order.shared.contains(path))
            continue;
        // Data is often deleted here once the cluster has it.
        if (const QString now = stampOf(joinedPath(order.root, path)); !now.isEmpty() && now != stamp)
            changed << Surprise{Surprise::Kind::ChangedUpload, path};
    }
    return changed;
}

FreezeOrder freezeOrderFor(const Project &project, const QString &clusterKey)
{
    const ProjectPlace place = project.places.value(clusterKey);
    return {.root = project.root,
            .leftOut = project.leftOut,
            .added = project.added,
            .previous = place.lastCode,
            .shared = place.shared,
            .uploads = place.uploads,
            .approved = project.approved};
}

Result<Freeze> freezeProject(const FreezeOrder &order, const ContentStore &store)
{
    return listProject(order.root, order.leftOut, order.added).and_then([&](Listing &&listing) {
        return Freezer(order, store, std::move(listing)).freeze();
    });
}

Result<FrozenCode> withScript(FrozenCode code, const QString &path, const QString &script,
                              const ContentStore &store)
{
    Result<Manifest> files = store.manifest(code.id);
    if (!files)
        return failure(files.error());
    const QByteArray text = script.toUtf8();
    CodeFile &file = (*files)[path];
    if (file.sum == sumOf(text))
        return code;

    Diff diff;
    diff.add(path, contentOf(file, store).value_or(QByteArray()), text);
    const QByteArray earlier = store.read(code.changes.toLatin1()).value_or(QByteArray());
    file.sum = sumOf(text);
    file.size = text.size();
    const Result<QString> id =
        store.add(file.sum, text).and_then([&] { return store.addText(encodeManifest(*files)); });
    const Result<QString> changes = code.commit.isEmpty() ? QString() : store.addText(earlier + diff.text());
    if (!id || !changes)
        return failure(id ? changes.error() : id.error());
    if (!code.commit.isEmpty() && !earlier.contains("+++ b/" + path.toUtf8() + '\n'))
        ++code.changedFiles;
    code.id = *id;
    code.changes = *changes;
    code.bytes = bytesIn(*files);
    return code;
}

QString describe(const FrozenCode &code)
{
    if (code.commit.isEmpty())
        return countedFiles(code.files);
    const QString commit = describeCommit(code.commit, code.branch);
    if (code.changedFiles == 0)
        return commit;
    return commit + u' ' + Tr::tr("+ %Ln changed file(s)", nullptr, pluralCount(code.changedFiles));
}

} // namespace slurm
