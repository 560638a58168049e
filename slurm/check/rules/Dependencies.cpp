#include "slurm/check/Rules.h"

// Jobs that would wait for something that can no longer happen.
namespace slurm {

void checkDependencies(CheckContext &context)
{
    const Setting *dependency = context.script().effective(Opt::Dependency);
    // After a question mark, any one of the conditions will do.
    if (!dependency || !context.snapshot() || dependency->text().contains(u'?'))
        return;
    for (const QString &condition : dependency->text().split(u',')) {
        if (!condition.startsWith(u"afterok:", Qt::CaseInsensitive))
            continue;
        for (const QString &id : condition.split(u':').sliced(1)) {
            if (!context.facts().unsuccessfulJobs.contains(id.toLongLong()))
                continue;
            Finding &finding = context.error(
                Rule::FailedDependency, Verdict::Stuck, *dependency,
                Tr::tr("Job %1 has ended without success, so this one would never start.").arg(id), id);
            context.offer(finding, *dependency, u"afterany:"_s + condition.section(u':', 1), condition);
            context.offerRemoval(finding, *dependency);
        }
    }
}

} // namespace slurm
