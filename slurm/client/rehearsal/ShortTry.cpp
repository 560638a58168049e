#include "slurm/client/rehearsal/ShortTry.h"

#include "slurm/client/session/ClusterSession.h"
#include "slurm/launch/GeneratedScript.h"
#include "slurm/script/Request.h"
#include "slurm/script/ScriptEdits.h"

#include <QRegularExpression>

namespace slurm {

Script shortCopyOf(const Script &script)
{
    static const QRegularExpression firstIndex(uR"(^\d+)"_s);
    using enum ExperimentComment::Kind;
    Script copy = withoutComments(withoutComments(singleRunOf(script, 0), Continue), Then);
    if (Request::of(script).time.value_or(unlimitedTime) > Job::tryLength)
        copy = withOption(copy, Opt::Time, formatTimeLimit(Job::tryLength));
    const bool sweeps = !Experiment::of(script).sweep.isEmpty();
    copy = withOption(copy, Opt::Array,
                      sweeps ? u"0"_s : firstIndex.match(script.writtenValue(Opt::Array)).captured());
    // A signal's warning would come at once, and many scripts answer it by going back into the queue.
    for (const Opt id :
         {Opt::TimeMin, Opt::Begin, Opt::Deadline, Opt::Dependency, Opt::Hold, Opt::Signal, Opt::MailType})
        copy = withOption(copy, id, {});
    const QString name = script.writtenValue(Opt::JobName);
    return withOption(copy, Opt::JobName, Job::tryPrefix + (name.isEmpty() ? u"job"_s : name));
}

void findShortTry(ClusterSession &session, const Script &script, const QString &folder, QObject *context,
                  const Callback<StartOption> &done)
{
    const Script copy = shortCopyOf(script);
    QList<StartOption> options = startOptions(copy, session.facts());
    if (options.isEmpty())
        return done(
            failure(Error::Kind::Input, Tr::tr("No partition would run this job, even for five minutes.")));
    // Among equals, the job's own partition says most about the real run.
    const QStringList own = Request::of(script).partitions;
    std::ranges::stable_partition(options,
                                  [&](const StartOption &option) { return own.contains(option.partition); });
    estimateStarts(session.connection(), *session.snapshot(), options, folder, context,
                   [done](const QList<StartOption> &sorted) {
                       if (sorted.first().start)
                           done(sorted.first());
                       else
                           done(failure(Error::Kind::Command, sorted.first().objection));
                   });
}

} // namespace slurm
