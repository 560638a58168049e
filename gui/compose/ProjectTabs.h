#pragma once

#include "gui/widgets/Banner.h"
#include "slurm/check/FileFacts.h"
#include "slurm/check/Finding.h"

#include <QObject>

namespace gui {

class Document;
class EditorTabs;
class LocalScripts;
class Projects;
class RunPanel;
class ScriptMemory;

/// Keeps the open project and the Run tab in step with the tab that is shown, and sees to what goes with
/// a script: its project, or its attachments.
class ProjectTabs : public QObject
{
    Q_OBJECT

public:
    ProjectTabs(Projects &projects, EditorTabs &tabs, LocalScripts &local, RunPanel &panel);

    ScriptMemory &memory() const { return *m_memory; }
    /// Where the current script is submitted from, and for a project what it finds there.
    slurm::FileFacts place() const;
    /// Which code the current script runs with, in a few words. Empty for a lone script, unless a project is
    /// open.
    QString describeCode(const slurm::Report &report) const;
    /// Opens the current script's project.
    void followCurrent();
    /// Whether the user has opened another project than the current script's.
    bool isInOtherProject() const;
    void showPanel();
    /// Tells that the current tab is a run's copy of a file, if it is.
    void warnOfFrozenFile();
    /// To the current script. A whole repository is taken as a project instead.
    void attach(const QStringList &paths);

signals:
    void messagePosted(gui::Tone tone, const QString &message, const gui::BannerAction &action = {});

private:
    slurm::FileFacts folderFacts() const;
    void noteSaved(Document *document);
    void joinProject();
    /// At the line where the cursor is in the run's copy.
    void openOwnFile(const QString &path);
    void joinFolder(Document *document, const QString &root);
    QString absolute(const QString &typedFolder) const;

    Projects &m_projects;
    EditorTabs &m_tabs;
    LocalScripts &m_local;
    RunPanel &m_panel;
    ScriptMemory *m_memory;
};

} // namespace gui
