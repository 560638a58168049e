#pragma once

#include "templates/Template.h"

// Templates on this computer's disk.
namespace templates {

/// Of all the files in a template.
inline constexpr qint64 largestTemplateBytes = 100'000'000;
/// Below the home folder on a cluster.
inline constexpr QLatin1StringView openOnDemandFolder{"ondemand/data/sys/myjobs/templates"};

core::Result<Template> load(const QString &folder);
/// Each subfolder that is a template, in their order. `problems` gets what is wrong with the others.
QList<Template> loadAll(const QString &folder, QStringList &problems);
const QList<Template> &builtIn();

/// Copies all but the manifest and the script into a new folder, and returns the paths at its top.
/// Links are left out, so that a template can neither read nor write elsewhere.
core::Result<QStringList> copyFilesOf(const Template &source, const QString &destination);
/// The subfolder of `library` for a template of that name.
QString folderFor(const QString &name, const QString &library);
/// As a new subfolder of `library`, with these files and folders.
core::Result<void> save(const Template &saved, const QStringList &files, const QString &library);

} // namespace templates
