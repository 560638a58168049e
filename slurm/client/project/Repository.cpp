#include "slurm/client/project/Repository.h"

#include "slurm/client/project/Git.h"
#include "slurm/client/project/IgnoreExceptions.h"
#include "slurm/text/Paths.h"

#include <QDir>
#include <QStringDecoder>
#include <QTemporaryDir>

namespace slurm {
namespace {

using GitDiff = GitHandle<git_diff, git_diff_free>;

constexpr const char *ignoredWithoutGit = ".venv\n__pycache__\n.ipynb_checkpoints\n.DS_Store\n.env\n"
                                          "*.pem\n*.key\nid_rsa\nid_ecdsa\nid_ed25519\n.ssh\n";

tl::unexpected<Error> gitFailure(const QString &folder)
{
    const git_error *error = git_error_last();
    return failure(
        Error::Kind::File,
        Tr::tr("Cannot read the project %1: %2.")
            .arg(QDir::toNativeSeparators(folder), QString::fromUtf8(error ? error->message : "")));
}

Repository::Entry::Kind kindIn(const git_diff_delta &delta)
{
    using Kind = Repository::Entry::Kind;
    if (delta.status == GIT_DELTA_IGNORED)
        return Kind::Ignored;
    if (delta.status == GIT_DELTA_DELETED)
        return Kind::Deleted;
    switch (delta.new_file.mode) {
    case GIT_FILEMODE_BLOB_EXECUTABLE:
        return Kind::Program;
    case GIT_FILEMODE_LINK:
        return Kind::Link;
    case GIT_FILEMODE_TREE:
    case GIT_FILEMODE_COMMIT:
        return Kind::Repository;
    default:
        return delta.status == GIT_DELTA_UNTRACKED ? Kind::NewFile : Kind::File;
    }
}

} // namespace

QString workTreeAround(const QString &path)
{
    const QString home = QDir::home().canonicalPath();
    const QFileInfo start(path);
    QDir folder(start.isDir() ? start.canonicalFilePath() : start.absoluteDir().canonicalPath());
    if (!start.exists())
        return {};
    do {
        if (folder.path() == home)
            return {};
        if (folder.exists(u".git/HEAD"_s) || QFileInfo(folder.filePath(u".git"_s)).isFile())
            return folder.path();
    } while (folder.cdUp());
    return {};
}

struct Repository::Private {
    QString folder;
    /// From the work tree to `folder`, with a slash; empty if they are one.
    QByteArray prefix;
    /// Holds an empty repository for a folder that has none.
    std::optional<QTemporaryDir> standIn;
    GitHandle<git_repository, git_repository_free> repository;
    GitHandle<git_reference, git_reference_free> head;
    GitHandle<git_tree, git_tree_free> tree;

    bool openStandIn();
    bool openWorkTree(const QString &workTree);
    /// Calls `visit` with each delta and its path, where `compare` makes a diff with these options.
    Result<void> visitDiff(git_diff_option_t flags,
                           const std::function<int(git_diff **, const git_diff_options *)> &compare,
                           const std::function<bool(const git_diff_delta &, QByteArrayView)> &visit);
};

bool Repository::Private::openStandIn()
{
    standIn.emplace();
    GitHandle<git_config, git_config_free> config;
    return standIn->isValid()
        && git_repository_init(repository.out(), qUtf8Printable(standIn->path()), 1) == 0
        && git_repository_config(config.out(), repository.get()) == 0
        && git_config_set_bool(config.get(), "core.longpaths", 1) == 0
        && git_repository_set_workdir(repository.get(), qUtf8Printable(folder), 0) == 0
        && git_ignore_add_rule(repository.get(), ignoredWithoutGit) == 0;
}

bool Repository::Private::openWorkTree(const QString &workTree)
{
    if (git_repository_open(repository.out(), qUtf8Printable(workTree)) != 0)
        return false;
    if (workTree != folder)
        prefix = QDir(workTree).relativeFilePath(folder).toUtf8() + '/';
    const int found = git_repository_head(head.out(), repository.get());
    if (found != 0)
        return found == GIT_EUNBORNBRANCH;
    GitHandle<git_commit, git_commit_free> last;
    return git_commit_lookup(last.out(), repository.get(), git_reference_target(head.get())) == 0
        && git_commit_tree(tree.out(), last.get()) == 0;
}

Result<void>
Repository::Private::visitDiff(git_diff_option_t flags,
                               const std::function<int(git_diff **, const git_diff_options *)> &compare,
                               const std::function<bool(const git_diff_delta &, QByteArrayView)> &visit)
{
    std::function<bool(const git_diff_delta &)> take = [&](const git_diff_delta &delta) {
        const QByteArrayView path(delta.new_file.path);
        if (!path.startsWith(prefix) || path.size() == prefix.size())
            return true;
        return visit(delta, path.sliced(prefix.size()).chopped(path.endsWith('/') ? 1 : 0));
    };
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = flags | GIT_DIFF_DISABLE_PATHSPEC_MATCH;
    QByteArray within = prefix.chopped(prefix.isEmpty() ? 0 : 1);
    char *paths[] = {within.data()};
    if (!prefix.isEmpty())
        options.pathspec = {paths, 1};
    options.ignore_submodules = GIT_SUBMODULE_IGNORE_ALL;
    options.payload = &take;
    // A positive answer keeps the delta out of the diff, which then costs no memory.
    options.notify_cb = [](const git_diff *, const git_diff_delta *delta, const char *, void *payload) {
        return (*static_cast<decltype(take) *>(payload))(*delta) ? 1 : static_cast<int>(GIT_EUSER);
    };
    GitDiff diff;
    const int status = compare(diff.out(), &options);
    if (status != 0 && status != GIT_EUSER)
        return gitFailure(folder);
    return {};
}

Repository::Repository()
    : m_git(std::make_unique<Private>())
{
}

Repository::~Repository() = default;

Result<std::shared_ptr<Repository>> Repository::open(const QString &folder)
{
    if (!QFileInfo(folder).isDir()) {
        return failure(Error::Kind::File,
                       Tr::tr("The project's folder %1 is not there.").arg(QDir::toNativeSeparators(folder)));
    }
    startGit();
    const auto make = [&] {
        std::shared_ptr<Repository> made(new Repository);
        made->m_git->folder = folder;
        return made;
    };
    if (const QString workTree = workTreeAround(folder); !workTree.isEmpty()) {
        const auto real = make();
        if (!real->m_git->openWorkTree(workTree))
            return gitFailure(folder);
        // A repository that ignores the whole folder knows nothing of it.
        if (workTree == folder || !real->ignores({}))
            return real;
    }
    const auto plain = make();
    if (!plain->m_git->openStandIn())
        return gitFailure(folder);
    return plain;
}

QString Repository::commit() const
{
    if (!m_git->head.get())
        return {};
    return QString::fromLatin1(git_oid_tostr_s(git_reference_target(m_git->head.get())));
}

QString Repository::branch() const
{
    if (!m_git->head.get() || !git_reference_is_branch(m_git->head.get()))
        return {};
    return QString::fromUtf8(git_reference_shorthand(m_git->head.get()));
}

Result<void> Repository::visitFiles(const Visitor &visit) const
{
    const auto flags = static_cast<git_diff_option_t>(
        GIT_DIFF_INCLUDE_UNMODIFIED | GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS
        | GIT_DIFF_INCLUDE_IGNORED | GIT_DIFF_INCLUDE_UNREADABLE | GIT_DIFF_SKIP_BINARY_CHECK);
    const auto compare = [this](git_diff **diff, const git_diff_options *options) {
        return git_diff_index_to_workdir(diff, m_git->repository.get(), nullptr, options);
    };
    IgnoreExceptions exceptions(
        QDir::cleanPath(QString::fromUtf8(git_repository_workdir(m_git->repository.get()))));
    QSet<QString> takenBack;
    // What is taken back is visited in a further pass, once libgit2 has a rule for it.
    QStringList within;
    do {
        QStringList found;
        Result<void> visited =
            m_git->visitDiff(flags, compare, [&](const git_diff_delta &delta, QByteArrayView path) {
                QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
                const QString name = decoder(path);
                if (!within.isEmpty() && !isWithinAny(name, within))
                    return true;
                if (delta.status == GIT_DELTA_IGNORED && !takenBack.contains(name)
                    && exceptions.takesBack(QString::fromUtf8(m_git->prefix) + name)) {
                    found << name;
                    return true;
                }
                return visit(
                    {name, kindIn(delta), delta.status != GIT_DELTA_UNMODIFIED, !decoder.hasError()});
            });
        if (!visited)
            return visited;
        for (const QString &name : std::as_const(found)) {
            takenBack << name;
            git_ignore_add_rule(
                m_git->repository.get(),
                IgnoreExceptions::ruleFor(QString::fromUtf8(m_git->prefix) + name).constData());
        }
        within = found;
    } while (!within.isEmpty());
    return {};
}

Result<QStringList> Repository::stagedPaths() const
{
    QStringList paths;
    const auto compare = [this](git_diff **diff, const git_diff_options *options) {
        return git_diff_tree_to_index(diff, m_git->repository.get(), m_git->tree.get(), nullptr, options);
    };
    const auto take = [&](const git_diff_delta &, QByteArrayView path) {
        paths << QString::fromUtf8(path);
        return true;
    };
    return m_git->visitDiff(GIT_DIFF_NORMAL, compare, take).map([&] { return paths; });
}

bool Repository::ignores(const QString &path) const
{
    const QByteArray full = m_git->prefix + path.toUtf8();
    QByteArrayList forms{full};
    // A rule that ends in a slash matches only a folder.
    if (!path.isEmpty() && !QFileInfo::exists(m_git->folder + u'/' + path))
        forms << full + '/';
    return std::ranges::any_of(forms, [this](const QByteArray &form) {
        int isIgnored = 0;
        git_ignore_path_is_ignored(&isIgnored, m_git->repository.get(), form.constData());
        return isIgnored != 0;
    });
}

QByteArray Repository::asStored(const QString &path, const QByteArray &content) const
{
    const QByteArray full = m_git->prefix + path.toUtf8();
    GitHandle<git_filter_list, git_filter_list_free> filters;
    GitBuffer stored;
    const bool isFiltered = git_filter_list_load(filters.out(), m_git->repository.get(), nullptr,
                                                 full.constData(), GIT_FILTER_TO_ODB, GIT_FILTER_ALLOW_UNSAFE)
            == 0
        && filters.get()
        && git_filter_list_apply_to_buffer(stored.out(), filters.get(), content.constData(), content.size())
            == 0;
    return isFiltered ? stored.bytes() : content;
}

std::optional<QByteArray> Repository::committed(const QString &path) const
{
    const QByteArray full = m_git->prefix + path.toUtf8();
    GitHandle<git_tree_entry, git_tree_entry_free> entry;
    if (!m_git->tree.get() || git_tree_entry_bypath(entry.out(), m_git->tree.get(), full.constData()) != 0)
        return std::nullopt;
    const git_oid *id = git_tree_entry_id(entry.get());
    if (git_tree_entry_type(entry.get()) == GIT_OBJECT_COMMIT)
        return QByteArray(git_oid_tostr_s(id));
    GitHandle<git_blob, git_blob_free> blob;
    GitBuffer content;
    if (git_blob_lookup(blob.out(), m_git->repository.get(), id) != 0
        || git_blob_filter(content.out(), blob.get(), full.constData(), nullptr) != 0)
        return std::nullopt;
    return content.bytes();
}

} // namespace slurm
