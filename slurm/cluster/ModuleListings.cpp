#include "slurm/cluster/ModuleListings.h"

#include "slurm/text/Paths.h"
#include "slurm/text/Wording.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace slurm {
namespace {

QStringList itemsOf(const QString &variable)
{
    return variable.trimmed().split(u':', Qt::SkipEmptyParts);
}

QStringList foldersOf(const QString &modulePath)
{
    QStringList folders;
    for (const QString &folder : itemsOf(modulePath))
        folders << cleanedPath(folder);
    return folders;
}

/// Lmod writes alias(@target). Environment Modules writes alias(@), and name(symbol:symbol) <tag:tag>.
void readEntry(const QString &name, const QString &marks, const QString &tags, Modules &modules)
{
    static const QRegularExpression separator(u"[:,]"_s);
    if (marks.startsWith(u'@')) {
        modules.aliases.insert(name, marks.sliced(1).section(u':', 0, 0));
        return;
    }
    for (const QString &mark : marks.split(separator, Qt::SkipEmptyParts)) {
        if (mark == u"default" || mark == u"D")
            modules.defaults << name;
        else if (mark.size() > 1 || !mark[0].isLetter())
            modules.aliases.insert(packageOf(name.endsWith(u'/') ? name.chopped(1) : name) + u'/' + mark,
                                   name);
    }
    if (name.endsWith(u'/'))
        return;
    modules.prerequisites.insert(name, {});
    if (const QStringList all = tags.split(separator); all.contains(u"S") || all.contains(u"sS"))
        modules.sticky << name;
}

Modules readTerseListing(QStringView terse)
{
    // A site may force the long form on us, so its columns, marks and legend are understood too.
    static const QRegularExpression entry(
        uR"(([^\s()<>{}]+)\s*(?:\(([^)]*)\))?(?:\{[^}]*\})?(?:\s*<([^>]*)>)?)"_s);
    Modules modules;
    for (const QStringView raw : terse.split(u'\n')) {
        const QString line = raw.trimmed().toString();
        if (line.startsWith(u"Where:") || line.startsWith(u"Key:") || line.startsWith(u"Use \"module"))
            break;
        if (line.endsWith(u':') || line.startsWith(u'-') || line.contains(u": "))
            continue;
        for (const auto &match : entry.globalMatch(line))
            readEntry(match.captured(1), match.captured(2), match.captured(3), modules);
    }
    return modules;
}

void addHidden(const Modules &all, Modules &modules)
{
    for (const QString &name : all.prerequisites.keys()) {
        if (!modules.prerequisites.contains(name))
            modules.hidden.insert(name, {});
    }
    modules.aliases.insert(all.aliases);
    modules.sticky << all.sticky;
}

/// One file in Lmod's full listing. Several may have the same name.
struct SpiderEntry {
    QString name;
    QString file;
    QString folder; ///< The one of MODULEPATH in which it is.
    QList<QStringList> parents;
    bool isHidden = false;
    bool isDefault = false;
    bool isSticky = false;
};

/// Lmod 6 has other keys. A parent reads "default:gcc/12:mpi/4", and a dot is all that hides a module.
SpiderEntry oldSpiderEntryOf(const QString &file, const QJsonObject &fields)
{
    SpiderEntry entry{
        .name = fields["full"_L1].toString(), .file = file, .isDefault = fields["markedDefault"_L1].toBool()};
    entry.isHidden = entry.name.section(u'/', -1).startsWith(u'.');
    entry.folder = file.left(file.lastIndexOf(u'/' + entry.name));
    for (const auto &path : fields["parent"_L1].toArray()) {
        if (const QStringList set = path.toString().split(u':').mid(1); !set.isEmpty())
            entry.parents << set;
    }
    return entry;
}

SpiderEntry spiderEntryOf(const QString &file, const QJsonObject &fields)
{
    if (fields.contains("full"_L1))
        return oldSpiderEntryOf(file, fields);
    // A weight starts with one of these where a link, the system's rc file or the user's marks the default.
    static const QRegularExpression marked(uR"((?:^|/)[\^su][^/]*$)"_s);
    SpiderEntry entry{.name = fields["fullName"_L1].toString(),
                      .file = file,
                      .isHidden = fields["hidden"_L1].toBool(),
                      .isDefault = fields["wV"_L1].toString().contains(marked),
                      .isSticky = fields["propT"_L1]["lmod"_L1].toObject().contains("sticky"_L1)};
    entry.folder = fields["mpath"_L1].toString(file.left(file.lastIndexOf(u'/' + entry.name)));
    for (const auto &set : fields["parentAA"_L1].toArray())
        entry.parents << set.toVariant().toStringList();
    return entry;
}

QList<SpiderEntry> spiderEntriesIn(const QByteArray &json)
{
    QList<SpiderEntry> entries;
    const QJsonObject packages = QJsonDocument::fromJson(json).object();
    for (const auto &package : packages) {
        const QJsonObject files = package.toObject();
        for (auto file = files.begin(); file != files.end(); ++file)
            entries << spiderEntryOf(file.key(), file.value().toObject());
    }
    return entries;
}

void addSpiderEntries(const QList<SpiderEntry> &entries, const ModuleListings &listings, Modules &modules)
{
    const QStringList alwaysOpen = foldersOf(listings.pathAfterPurge);
    const QStringList openAtLogin = foldersOf(listings.path);
    const QStringList bundleList = listings.bundleFiles.split(u'\n');
    const QSet<QString> bundleFiles(bundleList.begin(), bundleList.end());
    QMap<QString, QList<QStringList>> parents;
    QSet<QString> direct;
    QSet<QString> atLogin;
    QSet<QString> shown;
    for (const SpiderEntry &entry : entries) {
        parents[entry.name] << entry.parents;
        if (entry.parents.isEmpty() || alwaysOpen.contains(entry.folder))
            direct << entry.name;
        if (openAtLogin.contains(entry.folder))
            atLogin << entry.name;
        if (!entry.isHidden)
            shown << entry.name;
        if (entry.isDefault)
            modules.defaults << entry.name;
        if (entry.isSticky)
            modules.sticky << entry.name;
        if (bundleFiles.contains(entry.file))
            modules.bundles << entry.name;
        modules.folders << entry.folder;
    }
    const auto isMetAtLogin = [&](const QStringList &set) {
        return std::ranges::all_of(set, [&](const QString &name) { return modules.loaded.contains(name); });
    };
    // `avail` may answer from a stale cache. What only it has is neither suggested nor condemned.
    modules.hidden.insert(modules.prerequisites);
    modules.prerequisites.clear();
    for (auto [name, sets] : parents.asKeyValueRange()) {
        // What is there at login without its parents was opened in some way that Lmod cannot see.
        if (direct.contains(name) || (atLogin.contains(name) && std::ranges::none_of(sets, isMetAtLogin)))
            sets.clear();
        modules.hidden.remove(name);
        if (shown.contains(name))
            modules.prerequisites.insert(name, sets);
        else
            modules.hidden.insert(name, sets);
    }
}

/// `avail` shows only the aliases that are open at login, so the others are read from their files.
void addAliasesOfRcFiles(const QString &rcLines, Modules &modules)
{
    static const QRegularExpression command(uR"(^(.*)/\.[^/:]*:\s*module[-_](version|alias)\b([^#;]*))"_s);
    static const QRegularExpression separator(uR"([\s(),"'{}]+)"_s);
    for (const QString &line : rcLines.split(u'\n')) {
        const auto match = command.match(line);
        const QStringList words = match.captured(3).split(separator, Qt::SkipEmptyParts);
        if (words.size() < 2)
            continue;
        if (match.capturedView(2) == u"alias") {
            modules.aliases.insert(words[0], modules.aliases.value(words[0], words[1]));
            continue;
        }
        QString target = words[0];
        // In a package's own folder, the version alone will do.
        if (target.startsWith(u'/') || target.startsWith(u"./"))
            target = match.captured(1).section(u'/', -1) + u'/' + target.section(u'/', -1);
        for (const QString &symbol : words.sliced(1)) {
            const QString alias = packageOf(target) + u'/' + symbol;
            if (symbol != u"default" && !modules.aliases.contains(alias))
                modules.aliases.insert(alias, target);
        }
    }
}

QString settingIn(const QString &settings, const QString &name)
{
    const QRegularExpression line(uR"(^%1\s+(\w+))"_s.arg(name), QRegularExpression::MultilineOption);
    return line.match(settings).captured(1);
}

} // namespace

Modules parseModules(const ModuleListings &listings)
{
    Modules modules = readTerseListing(listings.visible);
    modules.loaded = itemsOf(listings.loaded);
    modules.sticky << itemsOf(listings.loadedAfterPurge);
    modules.folders = foldersOf(listings.path);
    modules.hasVersionSpecifiers = settingIn(listings.settings, u"advanced_version_spec"_s) == u"1";
    modules.ignoresCase = settingIn(listings.settings, u"icase"_s) == u"always";
    addHidden(readTerseListing(listings.all), modules);
    const QList<SpiderEntry> entries = spiderEntriesIn(listings.spider);
    modules.complete = !entries.isEmpty();
    if (modules.complete)
        addSpiderEntries(entries, listings, modules);
    addAliasesOfRcFiles(listings.rcLines, modules);
    for (QStringList *names : {&modules.defaults, &modules.sticky, &modules.bundles, &modules.folders}) {
        names->removeDuplicates();
        names->sort();
    }
    return modules;
}

} // namespace slurm
