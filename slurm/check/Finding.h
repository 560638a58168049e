#pragma once

#include "slurm/admission/Admission.h"
#include "slurm/form/Field.h"
#include "slurm/text/Text.h"

namespace slurm {

enum class Severity { Note, Warning, Error };

/// An error is worse than a warning, and that than a note.
Severity worseOf(Severity a, Severity b);

enum class Rule {
    EmptyScript,
    LineEnds,
    ByteOrderMark,
    FirstLine,
    LostHashes,
    Typography,
    Placeholder,
    UnknownOption,
    AmbiguousOption,
    StrayWord,
    MissingValue,
    UnwantedValue,
    OpenQuote,
    BlankAroundEquals,
    SlurmMarker,
    CutValue,
    IgnoredDirective,
    IgnoredOption,
    RepeatedOption,
    OverriddenOption,
    ForeignDirective,
    BadValue,
    UnexpandedVariable,
    TwoPartTime,
    NoTimeLimit,
    MemoryWithoutUnit,
    ZeroGpus,
    ConflictingOptions,
    FewerTasks,
    SharedArrayLog,
    UnknownPartition,
    UnknownAccount,
    UnknownQos,
    UnknownFeature,
    UnknownResource,
    UnknownFlavour,
    UnknownNode,
    UnknownReservation,
    ArrayTooLarge,
    NoNodeFits,
    PartitionClosed,
    NoAccess,
    TimeLimit,
    NodeLimit,
    MemoryLimit,
    PolicyLimit,
    SiteRefusal,
    SiteRemark,
    FailedDependency,
    LoginEnvironment,
    GpuSlice,
    WrongGpuTool,
    NoGpuRequested,
    UnknownModule,
    ModulePrerequisite,
    StepOption,
    StepTooLarge,
    NoLauncher,
    DevicesOverwritten,
    LauncherSize,
    SameRank,
    WrongAddress,
    NotExported,
    UnsetVariable,
    NoShellFunction,
    ContainerOption,
    SpoolPath,
    SignalUnhandled,
    MissingWait,
    StepsInTurn,
    CpusNotInherited,
    MiscountedGpus,
    HiddenFailure,
    BrokenContinuation,
    NotACommand,
    MissingInterpreter,
    MissingFolder,
    MissingInput,
    MissingFile,
    NotSent,
    OtherCheckout,
    ShellCheck,
    SetupFails,
    MissingProgram,
    MissingPackage,
    SyntaxError,
    CpuOnlyTorch,
    BadComment,
    UnusedSweep,
    SharedOutput,
    SubmitLimit,
    RequeuesItself,
    BadStage,
};

/// What a rule looks at.
enum class RuleScope {
    Directives, ///< How sbatch reads the file and its options. One slip there often trips several rules.
    Cluster, ///< What the controller makes of the request. A site's own rules can overrule these.
    Job, ///< What the job then meets: the cluster's files and the script's commands.
};

RuleScope scopeOf(Rule rule);

/// The names in JSON output and in comments that silence a rule. They never change.
QString codeOf(Rule rule);
QString codeOf(Severity severity);
QString codeOf(Verdict verdict);
QStringList ruleCodes();

/// "Slurm would refuse this".
QString describe(Verdict verdict);

struct Fix {
    QString title;
    QList<TextEdit> edits;
    /// It is no guess, and leaves the requested resources as they are.
    bool safe = false;
    /// A folder to make on the cluster, instead of edits.
    QString folder;

    bool operator==(const Fix &) const = default;
};

struct Finding {
    Rule rule = Rule::EmptyScript;
    Severity severity = Severity::Error;
    Verdict verdict = Verdict::Ok; ///< What this alone does to the job.
    Range range;
    QString message;
    QList<Field> fields; ///< Where the form shows it.
    QList<Fix> fixes;
    /// Tells apart what one rule finds in one place: the option, the name or the limit. Never shown.
    QString subject;

    /// A remark on style, which is shown only on request.
    bool isFolded() const { return rule == Rule::ShellCheck && severity == Severity::Note; }
    bool operator==(const Finding &) const = default;
};

struct Report {
    QList<Finding> findings; ///< In the script's order.
    /// Why the verdict may be wrong; empty if there is no known reason.
    QString caveat;
    /// Paths on the cluster whose facts would sharpen the report.
    QStringList wantedPaths;
    /// Something that bears on the verdict is unknown, so "ok" means only that no fault was found.
    bool lacksFacts = false;
    /// The key of the request, if the answer of `sbatch --test-only` bears on the report.
    QString wantedTrial;
    /// Where that trial put the job; empty without one.
    QString sitePartition;

    Verdict verdict() const;
    qsizetype count(Severity severity) const;
    /// The job would run and no finding is an error.
    bool isClean() const { return verdict() == Verdict::Ok && count(Severity::Error) == 0; }
};

} // namespace slurm
