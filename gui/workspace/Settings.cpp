#include "gui/workspace/Settings.h"

#include "core/Json.h"
#include "core/Storage.h"

#include <QFile>
#include <QLockFile>

#include <algorithm>

namespace gui {

using namespace Qt::StringLiterals;

namespace {

template <typename Item, typename Key>
void addOthersItems(QList<Item> &merged, const QList<Item> &base, const QList<Item> &theirs, Key key)
{
    for (const Item &item : theirs) {
        if (std::ranges::count(base + merged, std::invoke(key, item), key) == 0)
            merged << item;
    }
}

/// `theirs`, with the changes that led from `base` to `ours`.
Settings mergeSettings(const Settings &base, const Settings &ours, const Settings &theirs)
{
    const QJsonObject before = core::json::write(base).toObject();
    const QJsonObject after = core::json::write(ours).toObject();
    QJsonObject object = core::json::write(theirs).toObject();
    for (const QString &key : after.keys()) {
        if (after[key] != before[key])
            object[key] = after[key];
    }
    auto merged = core::json::read<Settings>(object);
    addOthersItems(merged.clusters, base.clusters, theirs.clusters, &slurm::ClusterProfile::key);
    addOthersItems(merged.cards, base.cards, theirs.cards, std::identity());
    return merged;
}

} // namespace

QString settingsPathIn(const QString &dataFolder)
{
    return dataFolder + u"/settings.json"_s;
}

Settings peekAtSettings(const QString &dataFolder)
{
    return core::json::loadWhole<Settings>(settingsPathIn(dataFolder)).value_or(Settings());
}

SettingsFile::SettingsFile(QString path)
    : m_path(std::move(path))
{
}

core::Result<void> SettingsFile::read()
{
    if (!QFile::exists(m_path))
        return {};
    const auto stored = core::json::loadWhole<Settings>(m_path);
    if (!stored)
        return core::failure(stored.error().kind, core::setAsideIfDamaged(m_path, stored.error()));
    m_settings = mergeSettings(m_stored, m_settings, *stored);
    m_stored = *stored;
    return {};
}

core::Result<void> SettingsFile::change(const std::function<void(Settings &)> &edit)
{
    // Another copy holds it for a moment only; one that hangs must not hang this one.
    QLockFile lock(m_path + u".lock"_s);
    lock.tryLock(std::chrono::seconds(1));
    core::Result<void> wasRead = read();
    edit(m_settings);
    if (!wasRead && QFile::exists(m_path))
        return wasRead;
    if (auto saved = core::json::save(m_path, core::json::write(m_settings).toObject(), Settings::format);
        !saved)
        return saved;
    m_stored = m_settings;
    return wasRead;
}

} // namespace gui
