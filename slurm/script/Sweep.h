#pragma once

#include "slurm/text/Wording.h"

namespace slurm {

struct SweptVariable {
    QString name;
    QStringList values;

    bool operator==(const SweptVariable &) const = default;
};

void visitFields(auto &&field, SweptVariable &variable)
{
    field("name", variable.name);
    field("values", variable.values);
}

/// Every combination of some variables' values. Tasks count from 0, and the last variable changes fastest.
struct Sweep {
    /// Jobsmith's own limit. A cluster's is usually much lower.
    static constexpr qint64 mostRuns = 100'000;

    QList<SweptVariable> variables;

    bool isEmpty() const { return variables.isEmpty(); }
    qint64 runs() const;
    /// For how many tasks in a row this variable keeps its value.
    qint64 strideOf(qsizetype variable) const;
    QStringList names() const;
    /// Unset if that name is not swept.
    std::optional<QString> valueOf(const QString &name, qint64 task) const;
    /// "LR=1e-4 SEED=2".
    QString describe(qint64 task) const;

    bool operator==(const Sweep &) const = default;
};

void visitFields(auto &&field, Sweep &sweep)
{
    field("variables", sweep.variables);
}

/// Splits `a, "b, c", 1..3` at the commas outside double quotes. Two quotes inside quotes stand for one.
Result<QStringList> parseSweepValues(const QString &typed);
/// What parseSweepValues() reads back as these values.
QString formatSweepValues(const QStringList &values);

} // namespace slurm
