#include "slurm/check/Finding.h"

#include <algorithm>

namespace slurm {
namespace {

constexpr std::pair<Rule, const char *> codes[] = {
    {Rule::EmptyScript, "empty-script"},
    {Rule::LineEnds, "line-ends"},
    {Rule::ByteOrderMark, "byte-order-mark"},
    {Rule::FirstLine, "first-line"},
    {Rule::LostHashes, "lost-hashes"},
    {Rule::Typography, "typography"},
    {Rule::Placeholder, "placeholder"},
    {Rule::UnknownOption, "unknown-option"},
    {Rule::AmbiguousOption, "ambiguous-option"},
    {Rule::StrayWord, "stray-word"},
    {Rule::MissingValue, "missing-value"},
    {Rule::UnwantedValue, "unwanted-value"},
    {Rule::OpenQuote, "open-quote"},
    {Rule::BlankAroundEquals, "blank-around-equals"},
    {Rule::SlurmMarker, "slurm-marker"},
    {Rule::CutValue, "cut-value"},
    {Rule::IgnoredDirective, "ignored-directive"},
    {Rule::IgnoredOption, "ignored-option"},
    {Rule::RepeatedOption, "repeated-option"},
    {Rule::OverriddenOption, "overridden-option"},
    {Rule::ForeignDirective, "foreign-directive"},
    {Rule::BadValue, "bad-value"},
    {Rule::UnexpandedVariable, "unexpanded-variable"},
    {Rule::TwoPartTime, "two-part-time"},
    {Rule::NoTimeLimit, "no-time-limit"},
    {Rule::MemoryWithoutUnit, "memory-without-unit"},
    {Rule::ZeroGpus, "zero-gpus"},
    {Rule::ConflictingOptions, "conflicting-options"},
    {Rule::FewerTasks, "fewer-tasks"},
    {Rule::SharedArrayLog, "shared-array-log"},
    {Rule::UnknownPartition, "unknown-partition"},
    {Rule::UnknownAccount, "unknown-account"},
    {Rule::UnknownQos, "unknown-qos"},
    {Rule::UnknownFeature, "unknown-feature"},
    {Rule::UnknownResource, "unknown-resource"},
    {Rule::UnknownFlavour, "unknown-flavour"},
    {Rule::UnknownNode, "unknown-node"},
    {Rule::UnknownReservation, "unknown-reservation"},
    {Rule::ArrayTooLarge, "array-too-large"},
    {Rule::NoNodeFits, "no-node-fits"},
    {Rule::PartitionClosed, "partition-closed"},
    {Rule::NoAccess, "no-access"},
    {Rule::TimeLimit, "time-limit"},
    {Rule::NodeLimit, "node-limit"},
    {Rule::MemoryLimit, "memory-limit"},
    {Rule::PolicyLimit, "policy-limit"},
    {Rule::GpuSlice, "gpu-slice"},
    {Rule::NoGpuRequested, "no-gpu-requested"},
    {Rule::UnknownModule, "unknown-module"},
    {Rule::ModulePrerequisite, "module-prerequisite"},
    {Rule::StepOption, "step-option"},
    {Rule::StepTooLarge, "step-too-large"},
    {Rule::NoLauncher, "no-launcher"},
    {Rule::DevicesOverwritten, "devices-overwritten"},
    {Rule::MissingInterpreter, "missing-interpreter"},
    {Rule::MissingFolder, "missing-folder"},
    {Rule::MissingInput, "missing-input"},
    {Rule::ShellCheck, "shellcheck"},
};
static_assert(std::size(codes) == static_cast<size_t>(Rule::ShellCheck) + 1, "Every rule needs a code");

} // namespace

QString codeOf(Rule rule)
{
    return QLatin1StringView(std::ranges::find(codes, rule, &std::pair<Rule, const char *>::first)->second);
}

QString codeOf(Severity severity)
{
    return severity == Severity::Error  ? u"error"_s
        : severity == Severity::Warning ? u"warning"_s
                                        : u"note"_s;
}

QString codeOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Refused:
        return u"refused"_s;
    case Verdict::Stuck:
        return u"stuck"_s;
    case Verdict::Fails:
        return u"fails"_s;
    case Verdict::Ok:
        break;
    }
    return u"ok"_s;
}

QStringList ruleCodes()
{
    QStringList all;
    for (const auto &[rule, code] : codes)
        all << QLatin1StringView(code);
    return all;
}

QString describe(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Refused:
        return Tr::tr("Slurm would refuse this");
    case Verdict::Stuck:
        return Tr::tr("This would wait for ever");
    case Verdict::Fails:
        return Tr::tr("This would fail at launch");
    case Verdict::Ok:
        break;
    }
    return Tr::tr("Slurm would run this");
}

Verdict Report::verdict() const
{
    return findings.isEmpty() ? Verdict::Ok
                              : std::ranges::max_element(findings, {}, &Finding::verdict)->verdict;
}

qsizetype Report::count(Severity severity) const
{
    return std::ranges::count(findings, severity, &Finding::severity);
}

} // namespace slurm
