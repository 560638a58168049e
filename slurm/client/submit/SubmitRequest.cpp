#include "slurm/client/submit/SubmitRequest.h"

#include "slurm/script/Shape.h"
#include "slurm/shell/NamedPaths.h"
#include "slurm/text/Paths.h"

#include <QFileInfo>

namespace slurm {

void SubmitRequest::placeIn(const QString &root)
{
    folder = origin.startsBesideScript ? joinedPath(root, parentOf(origin.scriptPath)) : root;
    fileName = origin.startsBesideScript ? lastPartOf(origin.scriptPath) : origin.scriptPath;
}

StageScript SubmitRequest::firstStage() const
{
    return {lastPartOf(fileName), script.text()};
}

LaunchOrder SubmitRequest::launchOrder(const QString &token) const
{
    return {
        listStages(firstStage(), stages).scripts, folder, parentOf(fileName), arguments, token, resumption};
}

SubmitOutcome nothingSubmitted(const Error &error)
{
    return {SubmitOutcome::Kind::NotSubmitted, Tr::tr("Nothing was submitted. %1").arg(error.message)};
}

RunMaker::Order runOrderFor(const SubmitRequest &request, const QString &user)
{
    const JobOrigin &origin = request.origin;
    const Setting *jobName = request.script.effective(Opt::JobName);
    RunMaker::Order order{origin,
                          jobName ? jobName->text() : QFileInfo(origin.scriptPath).completeBaseName()};
    const QString start = origin.startsBesideScript ? parentOf(origin.scriptPath) : QString();
    QStringList folders;
    for (const StageScript &stage : listStages(request.firstStage(), request.stages).scripts)
        folders << logFolders(Script(stage.text, request.script.dialect()), lastPartOf(stage.path), user);
    folders.removeDuplicates();
    for (const QString &folder : std::as_const(folders)) {
        const QString inRun = cleanedPath(joinedPath(start, folder));
        if (!isWithin(inRun, u".."))
            order.logFolders << inRun;
    }
    return order;
}

Job jobExpectedFrom(const SubmitRequest &request)
{
    const auto value = [&](Opt id) {
        const Setting *setting = request.script.effective(id);
        return setting ? setting->text() : QString();
    };
    const Request resources = Request::of(request.script);
    const QString start = value(Opt::Chdir);
    return {
        .arrayTasks = value(Opt::Array),
        .name = value(Opt::JobName).isEmpty() ? lastPartOf(request.fileName) : value(Opt::JobName),
        .partition = value(Opt::Partition),
        .state = u"PENDING"_s,
        .constraint = value(Opt::Constraint),
        .gpus = static_cast<int>(Shape::of(resources).totalGpus()),
        .gpuType = resources.gpus().value(0).type,
        .workDir = cleanedPath(start.startsWith(u'/') ? start : request.folder + u'/' + start),
        .outputPattern = value(Opt::Output),
        .errorPattern = value(Opt::Error),
    };
}

} // namespace slurm
