#pragma once

#include "gui/editor/Draft.h"
#include "slurm/launch/Stages.h"

// The scripts beside a tab's own, as the user sees them: a tab's text comes before its file's.
namespace gui {

class EditorTabs;

/// The file on this computer beside which its stages lie; empty if there is none.
QString localScriptOf(const Draft &draft);

/// `path` starts at the draft's folder. Unset if only the cluster can have it.
std::optional<core::Result<QString>> readScriptBeside(const Draft &draft, const QString &path,
                                                      const EditorTabs &tabs);

/// Up to the first that only the cluster has. `draft` has its text.
slurm::StageTexts stagesOf(const Draft &draft, const EditorTabs &tabs);

/// The names of other job scripts that could follow it.
QStringList scriptsBeside(const Draft &draft, const EditorTabs &tabs);

} // namespace gui
