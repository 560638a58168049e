#include "slurm/check/Finding.h"

#include <algorithm>

namespace slurm {
namespace {

struct RuleInfo {
    QLatin1StringView code;
    RuleScope scope = RuleScope::Directives;
};

/// A switch, so that the compiler names a rule that has no row. The code is empty for no rule at all.
RuleInfo infoOf(Rule rule)
{
    switch (rule) {
    case Rule::EmptyScript:
        return {"empty-script"_L1, RuleScope::Directives};
    case Rule::LineEnds:
        return {"line-ends"_L1, RuleScope::Directives};
    case Rule::ByteOrderMark:
        return {"byte-order-mark"_L1, RuleScope::Directives};
    case Rule::FirstLine:
        return {"first-line"_L1, RuleScope::Directives};
    case Rule::LostHashes:
        return {"lost-hashes"_L1, RuleScope::Directives};
    case Rule::Typography:
        return {"typography"_L1, RuleScope::Directives};
    case Rule::Placeholder:
        return {"placeholder"_L1, RuleScope::Directives};
    case Rule::UnknownOption:
        return {"unknown-option"_L1, RuleScope::Directives};
    case Rule::AmbiguousOption:
        return {"ambiguous-option"_L1, RuleScope::Directives};
    case Rule::StrayWord:
        return {"stray-word"_L1, RuleScope::Directives};
    case Rule::MissingValue:
        return {"missing-value"_L1, RuleScope::Directives};
    case Rule::UnwantedValue:
        return {"unwanted-value"_L1, RuleScope::Directives};
    case Rule::OpenQuote:
        return {"open-quote"_L1, RuleScope::Directives};
    case Rule::BlankAroundEquals:
        return {"blank-around-equals"_L1, RuleScope::Directives};
    case Rule::SlurmMarker:
        return {"slurm-marker"_L1, RuleScope::Directives};
    case Rule::CutValue:
        return {"cut-value"_L1, RuleScope::Directives};
    case Rule::IgnoredDirective:
        return {"ignored-directive"_L1, RuleScope::Directives};
    case Rule::IgnoredOption:
        return {"ignored-option"_L1, RuleScope::Directives};
    case Rule::RepeatedOption:
        return {"repeated-option"_L1, RuleScope::Directives};
    case Rule::OverriddenOption:
        return {"overridden-option"_L1, RuleScope::Directives};
    case Rule::ForeignDirective:
        return {"foreign-directive"_L1, RuleScope::Directives};
    case Rule::BadValue:
        return {"bad-value"_L1, RuleScope::Directives};
    case Rule::UnexpandedVariable:
        return {"unexpanded-variable"_L1, RuleScope::Directives};
    case Rule::TwoPartTime:
        return {"two-part-time"_L1, RuleScope::Directives};
    case Rule::NoTimeLimit:
        return {"no-time-limit"_L1, RuleScope::Directives};
    case Rule::MemoryWithoutUnit:
        return {"memory-without-unit"_L1, RuleScope::Directives};
    case Rule::ZeroGpus:
        return {"zero-gpus"_L1, RuleScope::Directives};
    case Rule::ConflictingOptions:
        return {"conflicting-options"_L1, RuleScope::Directives};
    case Rule::FewerTasks:
        return {"fewer-tasks"_L1, RuleScope::Directives};
    case Rule::SharedArrayLog:
        return {"shared-array-log"_L1, RuleScope::Directives};
    case Rule::UnknownPartition:
        return {"unknown-partition"_L1, RuleScope::Cluster};
    case Rule::UnknownAccount:
        return {"unknown-account"_L1, RuleScope::Cluster};
    case Rule::UnknownQos:
        return {"unknown-qos"_L1, RuleScope::Cluster};
    case Rule::UnknownFeature:
        return {"unknown-feature"_L1, RuleScope::Cluster};
    case Rule::UnknownResource:
        return {"unknown-resource"_L1, RuleScope::Cluster};
    case Rule::UnknownFlavour:
        return {"unknown-flavour"_L1, RuleScope::Cluster};
    case Rule::UnknownNode:
        return {"unknown-node"_L1, RuleScope::Cluster};
    case Rule::UnknownReservation:
        return {"unknown-reservation"_L1, RuleScope::Cluster};
    case Rule::ArrayTooLarge:
        return {"array-too-large"_L1, RuleScope::Cluster};
    case Rule::NoNodeFits:
        return {"no-node-fits"_L1, RuleScope::Cluster};
    case Rule::PartitionClosed:
        return {"partition-closed"_L1, RuleScope::Cluster};
    case Rule::NoAccess:
        return {"no-access"_L1, RuleScope::Cluster};
    case Rule::TimeLimit:
        return {"time-limit"_L1, RuleScope::Cluster};
    case Rule::NodeLimit:
        return {"node-limit"_L1, RuleScope::Cluster};
    case Rule::MemoryLimit:
        return {"memory-limit"_L1, RuleScope::Cluster};
    case Rule::PolicyLimit:
        return {"policy-limit"_L1, RuleScope::Cluster};
    case Rule::SiteRefusal:
        return {"site-refusal"_L1, RuleScope::Job};
    case Rule::SiteRemark:
        return {"site-remark"_L1, RuleScope::Job};
    case Rule::FailedDependency:
        return {"failed-dependency"_L1, RuleScope::Job};
    case Rule::LoginEnvironment:
        return {"login-environment"_L1, RuleScope::Job};
    case Rule::WrongGpuTool:
        return {"wrong-gpu-tool"_L1, RuleScope::Job};
    case Rule::GpuSlice:
        return {"gpu-slice"_L1, RuleScope::Job};
    case Rule::NoGpuRequested:
        return {"no-gpu-requested"_L1, RuleScope::Job};
    case Rule::UnknownModule:
        return {"unknown-module"_L1, RuleScope::Job};
    case Rule::ModulePrerequisite:
        return {"module-prerequisite"_L1, RuleScope::Job};
    case Rule::StepOption:
        return {"step-option"_L1, RuleScope::Job};
    case Rule::StepTooLarge:
        return {"step-too-large"_L1, RuleScope::Job};
    case Rule::NoLauncher:
        return {"no-launcher"_L1, RuleScope::Job};
    case Rule::DevicesOverwritten:
        return {"devices-overwritten"_L1, RuleScope::Job};
    case Rule::LauncherSize:
        return {"launcher-size"_L1, RuleScope::Job};
    case Rule::SameRank:
        return {"same-rank"_L1, RuleScope::Job};
    case Rule::WrongAddress:
        return {"wrong-address"_L1, RuleScope::Job};
    case Rule::NotExported:
        return {"not-exported"_L1, RuleScope::Job};
    case Rule::UnsetVariable:
        return {"unset-variable"_L1, RuleScope::Job};
    case Rule::NoShellFunction:
        return {"no-shell-function"_L1, RuleScope::Job};
    case Rule::ContainerOption:
        return {"container-option"_L1, RuleScope::Job};
    case Rule::SpoolPath:
        return {"spool-path"_L1, RuleScope::Job};
    case Rule::SignalUnhandled:
        return {"signal-unhandled"_L1, RuleScope::Job};
    case Rule::MissingWait:
        return {"missing-wait"_L1, RuleScope::Job};
    case Rule::StepsInTurn:
        return {"steps-in-turn"_L1, RuleScope::Job};
    case Rule::CpusNotInherited:
        return {"cpus-not-inherited"_L1, RuleScope::Job};
    case Rule::MiscountedGpus:
        return {"miscounted-gpus"_L1, RuleScope::Job};
    case Rule::HiddenFailure:
        return {"hidden-failure"_L1, RuleScope::Job};
    case Rule::BrokenContinuation:
        return {"broken-continuation"_L1, RuleScope::Job};
    case Rule::NotACommand:
        return {"not-a-command"_L1, RuleScope::Job};
    case Rule::MissingInterpreter:
        return {"missing-interpreter"_L1, RuleScope::Job};
    case Rule::MissingFolder:
        return {"missing-folder"_L1, RuleScope::Job};
    case Rule::MissingInput:
        return {"missing-input"_L1, RuleScope::Job};
    case Rule::MissingFile:
        return {"missing-file"_L1, RuleScope::Job};
    case Rule::NotSent:
        return {"not-sent"_L1, RuleScope::Job};
    case Rule::OtherCheckout:
        return {"other-checkout"_L1, RuleScope::Job};
    case Rule::ShellCheck:
        return {"shellcheck"_L1, RuleScope::Job};
    case Rule::SetupFails:
        return {"setup-fails"_L1, RuleScope::Job};
    case Rule::MissingProgram:
        return {"missing-program"_L1, RuleScope::Job};
    case Rule::MissingPackage:
        return {"missing-package"_L1, RuleScope::Job};
    case Rule::SyntaxError:
        return {"syntax-error"_L1, RuleScope::Job};
    case Rule::CpuOnlyTorch:
        return {"cpu-only-torch"_L1, RuleScope::Job};
    case Rule::BadComment:
        return {"bad-comment"_L1, RuleScope::Job};
    case Rule::UnusedSweep:
        return {"unused-sweep"_L1, RuleScope::Job};
    case Rule::SharedOutput:
        return {"shared-output"_L1, RuleScope::Job};
    case Rule::SubmitLimit:
        return {"submit-limit"_L1, RuleScope::Cluster};
    case Rule::RequeuesItself:
        return {"requeues-itself"_L1, RuleScope::Job};
    case Rule::BadStage:
        return {"bad-stage"_L1, RuleScope::Job};
    }
    return {};
}

} // namespace

Severity worseOf(Severity a, Severity b)
{
    if (a == Severity::Error || b == Severity::Error)
        return Severity::Error;
    if (a == Severity::Warning || b == Severity::Warning)
        return Severity::Warning;
    return Severity::Note;
}

RuleScope scopeOf(Rule rule)
{
    return infoOf(rule).scope;
}

QString codeOf(Rule rule)
{
    return infoOf(rule).code;
}

QString codeOf(Severity severity)
{
    switch (severity) {
    case Severity::Error:
        return u"error"_s;
    case Severity::Warning:
        return u"warning"_s;
    case Severity::Note:
        break;
    }
    return u"note"_s;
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
    for (int value = 0; !codeOf(static_cast<Rule>(value)).isEmpty(); ++value)
        all << codeOf(static_cast<Rule>(value));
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
    Verdict worst = Verdict::Ok;
    for (const Finding &finding : findings)
        worst = worseOf(worst, finding.verdict);
    return worst;
}

qsizetype Report::count(Severity severity) const
{
    return std::ranges::count(findings, severity, &Finding::severity);
}

} // namespace slurm
