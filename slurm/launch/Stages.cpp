#include "slurm/launch/Stages.h"

#include "slurm/script/ScriptFile.h"
#include "slurm/text/Paths.h"

#include <QDir>

namespace slurm {
namespace {

constexpr qsizetype mostStages = 20;

void addStagesOf(StageList &list, const StageScript &script, const StageTexts &texts,
                 std::optional<qsizetype> cause)
{
    const QStringList named = Experiment::of(Script(script.text)).stages;
    for (qsizetype i = 0; i < named.size() && !list.fault; ++i) {
        const QString path = cleanedPath(joinedPath(parentOf(script.path), named[i]));
        list.causes << cause.value_or(i);
        if (std::ranges::count(list.scripts, path, &StageScript::path) > 0) {
            list.fault = {path, Tr::tr("%1 would run twice. A script can be only one stage.").arg(path)};
        } else if (list.scripts.size() >= mostStages) {
            list.fault = {path, Tr::tr("A job can have %1 stages at most.").arg(mostStages)};
        } else if (!texts.contains(path)) {
            list.fault = {path, Tr::tr("The stage %1 has not been read.").arg(path), true};
        } else if (const Result<QString> text = texts[path]; !text) {
            list.fault = {path,
                          Tr::tr("The stage %1 cannot be submitted. %2").arg(path, text.error().message)};
        } else {
            const StageScript stage{path, mendFileFormat(*text).text};
            list.scripts << stage;
            addStagesOf(list, stage, texts, cause.value_or(i));
        }
    }
}

} // namespace

StageList listStages(const StageScript &first, const StageTexts &texts)
{
    StageList list{{first}, {-1}};
    addStagesOf(list, first, texts, std::nullopt);
    return list;
}

StageTexts readStages(const StageScript &first, const StageReader &read)
{
    StageTexts texts;
    for (;;) {
        const std::optional<StageList::Fault> fault = listStages(first, texts).fault;
        if (!fault || !fault->isUnread)
            return texts;
        texts.insert(fault->path, read(fault->path));
    }
}

StageReader localStageReader(const QString &folder)
{
    return [folder](const QString &path) { return readScriptFile(QDir::cleanPath(folder + u'/' + path)); };
}

} // namespace slurm
