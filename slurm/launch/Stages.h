#pragma once

#include "slurm/shell/Experiment.h"

#include <functional>

// The scripts that follow a script. Their paths are relative to the first one's folder.
namespace slurm {

struct StageScript {
    QString path;
    QString text;

    bool operator==(const StageScript &) const = default;
};

void visitFields(auto &&field, StageScript &stage)
{
    field("path", stage.path);
    field("text", stage.text);
}

using StageReader = std::function<Result<QString>(const QString &path)>;
/// What a reader gave, by path.
using StageTexts = QMap<QString, Result<QString>>;

struct StageList {
    struct Fault {
        QString path; ///< Of the stage that cannot be had.
        QString message;
        bool isUnread = false; ///< The reader has not been asked for it.
    };

    /// In the order in which they run, from the first script on. A stage's own stages follow it at once.
    QList<StageScript> scripts;
    /// For each of those, the index among the first script's `then` lines that leads to it; -1 for that
    /// script.
    QList<qsizetype> causes;
    /// It ends the list. `causes` then has one more entry, for it.
    std::optional<Fault> fault;
};

StageList listStages(const StageScript &first, const StageTexts &texts);
/// Reads all that listStages() needs.
StageTexts readStages(const StageScript &first, const StageReader &read);
/// For scripts on this computer. `folder` has the first one.
StageReader localStageReader(const QString &folder);

} // namespace slurm
