#pragma once

#include "core/Result.h"
#include "gui/theme/Theme.h"
#include "slurm/client/session/ClusterProfile.h"
#include "slurm/cluster/Cards.h"

namespace gui {

/// What goes with a script's file whenever it is opened.
struct ScriptChoices {
    /// On this computer; or a cluster's key, a colon and the path there.
    QString path;
    QString folder;
    QStringList attachments;
    QString arguments;
    /// It lies in a project, and the user sends it without that.
    bool standsAlone = false;
    bool startsBesideScript = false;
    bool hasDefaultFolder = false;

    bool operator==(const ScriptChoices &) const = default;
};

void visitFields(auto &&field, ScriptChoices &choices)
{
    field("path", choices.path);
    field("folder", choices.folder);
    field("attachments", choices.attachments);
    field("arguments", choices.arguments);
    field("standsAlone", choices.standsAlone);
    field("startsBesideScript", choices.startsBesideScript);
    field("hasDefaultFolder", choices.hasDefaultFolder);
}

struct Settings {
    static constexpr int format = 1;

    Appearance appearance = Appearance::System;
    /// Those that the user has added or reached, the latest first.
    QList<slurm::ClusterProfile> clusters;
    QList<slurm::Card> cards;
    bool notifies = true;
    bool rehearsesBeforeSubmit = false;
    bool showsPlainCommands = false;
    /// Of the whole window, on top of the system's own scaling. It is read at the start.
    int scalePercent = 100;
    /// An interactive job that nobody is attached to ends after this long.
    std::chrono::seconds interactiveIdleLimit = std::chrono::minutes(30);
    QString geometry; ///< Of the main window, in Base64.
    QString jobColumns; ///< The state of the job table's header, in Base64.
    QList<int> jobsSplit; ///< The heights of the job table and of the details.
    int jobTab = 0;
    QString page; ///< The object name of the one that was shown last.
    QString tab; ///< The file name of the script that was shown last.
    int editorZoom = 0; ///< In points more than the usual size.
    QStringList recentFiles; ///< On this computer, the latest first.
    QList<ScriptChoices> scripts; ///< The latest first.
    QString project; ///< The root of the one that is open; empty if none is.

    bool operator==(const Settings &) const = default;
};

void visitFields(auto &&field, Settings &settings)
{
    field("appearance", settings.appearance);
    field("clusters", settings.clusters);
    field("cards", settings.cards);
    field("notifies", settings.notifies);
    field("rehearsesBeforeSubmit", settings.rehearsesBeforeSubmit);
    field("showsPlainCommands", settings.showsPlainCommands);
    field("scalePercent", settings.scalePercent);
    field("interactiveIdleSeconds", settings.interactiveIdleLimit);
    field("geometry", settings.geometry);
    field("jobColumns", settings.jobColumns);
    field("jobsSplit", settings.jobsSplit);
    field("jobTab", settings.jobTab);
    field("page", settings.page);
    field("tab", settings.tab);
    field("editorZoom", settings.editorZoom);
    field("recentFiles", settings.recentFiles);
    field("scripts", settings.scripts);
    field("project", settings.project);
}

QString settingsPathIn(const QString &dataFolder);
/// For what is needed before the window exists. A file that cannot be read gives the defaults.
Settings peekAtSettings(const QString &dataFolder);

/// The settings on disk, which several copies of the app may share.
class SettingsFile
{
public:
    explicit SettingsFile(QString path);

    const Settings &settings() const { return m_settings; }
    /// A damaged file is set aside, and any other that cannot be read is left alone.
    core::Result<void> read();
    /// Applies `edit` to what the file holds now, so that another copy's changes stay. A change that
    /// cannot be saved still holds, and is saved with the next.
    core::Result<void> change(const std::function<void(Settings &)> &edit);

private:
    QString m_path;
    Settings m_settings;
    /// As the file was when it was last read or written.
    Settings m_stored;
};

} // namespace gui
