#include "slurm/jobs/JobEvents.h"

#include "slurm/jobs/JobText.h"
#include "slurm/text/Wording.h"

#include <algorithm>

namespace slurm {
namespace {

using namespace std::chrono_literals;

/// A tenth of the limit, but long enough for a poll to fall into it.
bool nearsLimit(const Job *job)
{
    const bool goesOn = job->restarts < job->role().continuations;
    return job->phase() == Phase::Running && job->timeLimit > 2min && !goesOn
        && *job->timeLimit - job->elapsed
        <= std::clamp<std::chrono::seconds>(std::chrono::seconds(*job->timeLimit) / 10, 90s, 30min);
}

} // namespace

QString describeEvents(QList<JobEvent> events)
{
    constexpr qsizetype mostLines = 4;
    std::ranges::stable_partition(events,
                                  [](const JobEvent &event) { return event.kind == JobEvent::Kind::Failed; });
    QStringList lines;
    for (const JobEvent &event : events.mid(0, mostLines))
        lines << event.sentence;
    if (events.size() > mostLines)
        lines << Tr::tr("and %1 more").arg(events.size() - mostLines);
    return lines.join(u'\n');
}

QList<JobEvent> JobWatcher::update(const QList<Job> &jobs)
{
    using enum JobEvent::Kind;
    QMap<JobNumber, QList<const Job *>> families;
    for (const Job &job : jobs) {
        if (job.phase() != Phase::Ended)
            families[job.family()];
    }
    for (const Job &job : jobs) {
        if (families.contains(job.family()) || m_seen.contains(job.family()))
            families[job.family()] << &job;
    }
    QList<JobEvent> events;
    const QHash<JobNumber, Seen> before = std::exchange(m_seen, {});
    for (const auto &[parent, parts] : families.asKeyValueRange()) {
        const auto first = [&list = parts](const auto &predicate) -> const Job * {
            const auto found = std::ranges::find_if(list, predicate);
            return found == list.end() ? nullptr : *found;
        };
        const Job *failed = first(&Job::failed);
        const Job *late = first(nearsLimit);
        const Job *unfinished = first([](const Job *job) { return job->phase() != Phase::Ended; });
        Seen now{first(&Job::hasRun) != nullptr, late != nullptr, failed != nullptr};
        for (const Job *job : std::as_const(parts))
            now.restarts += job->restarts;
        const Seen was = before.value(parent, {now.started, false, now.failed, now.restarts});
        const auto tell =
            [&, title = u"%1 (%2)"_s.arg(parts.first()->name.simplified(), QString::number(parent))](
                JobEvent::Kind kind, const QString &words) {
                events << JobEvent{kind, u"%1 %2"_s.arg(title, words)};
            };
        if (now.restarts > was.restarts
            && first([](const Job *job) { return job->role().continuations > 0; }))
            tell(Requeued, Tr::tr("goes on in another turn"));
        else if (now.restarts > was.restarts)
            tell(Requeued, Tr::tr("was preempted or requeued, and will start again"));
        else if (now.started && !was.started && unfinished)
            tell(Started, Tr::tr("has started"));
        if (late && !was.warned)
            tell(NearsLimit,
                 Tr::tr("reaches its time limit in %1")
                     .arg(describeDuration(std::chrono::ceil<Minutes>(*late->timeLimit - late->elapsed))));
        if (failed && (!was.failed || !unfinished)) {
            const QString words =
                failed->isPart() ? Tr::tr("has a task that ended badly: %1") : Tr::tr("ended badly: %1");
            const bool isLaterStage = failed->role().stage > 0;
            tell(Failed,
                 (isLaterStage ? Tr::tr("has a stage that ended badly: %1") : words)
                     .arg(describeState(*failed).toLower()));
        } else if (!unfinished && std::ranges::all_of(parts, &Job::succeeded)) {
            tell(Completed, Tr::tr("has completed"));
        } else if (!unfinished) {
            const Job *cancelled = first([](const Job *job) { return job->state == u"CANCELLED"; });
            tell(Completed, cancelled ? Tr::tr("was cancelled") : Tr::tr("has ended"));
        }
        now.warned = now.warned || (was.warned && now.restarts == was.restarts);
        if (unfinished)
            m_seen.insert(parent, now);
    }
    return events;
}

} // namespace slurm
