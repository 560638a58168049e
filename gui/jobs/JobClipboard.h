#pragma once

#include <QString>

// The selected jobs as text for other programs.
namespace gui {

class JobsView;

/// With commas, as sacct, squeue and scancel take them.
QString selectedIds(const JobsView &view);

/// The shown columns and the note, under their titles and with tabs between them, for a spreadsheet. A
/// row with parts gives those.
QString selectedRowsAsText(const JobsView &view);

} // namespace gui
