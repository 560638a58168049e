#pragma once

#include <QStringList>

namespace slurm {

/// An amount beside what is allowed or was asked for.
struct Gauge {
    QString title;
    QString amount; ///< "3 of 8".
    double share = 0; ///< From 0; above 1 where a limit has been passed.
    QString hint; ///< What it means, with Slurm's term.
    bool isAlarming = false;
};

/// A gauge that is alarming when little of the limit is left.
Gauge limitGauge(const QString &title, const QString &amount, double share, const QString &hint);

/// One part of the usage page, in the user's words.
struct Summary {
    enum class Status {
        Unread,
        Known,
        Hidden, ///< The site knows, and does not tell.
        NotRecorded, ///< The site does not know either.
        Failed,
    };

    Status status = Status::Unread;
    QString lead; ///< Unless it is known, this says why not.
    QList<Gauge> gauges;
    QStringList notes;
};

/// "1,840", "2.5", "0.03": a small amount keeps its first digits.
QString describeHours(double hours);
/// "38%".
QString describeShare(double share);

} // namespace slurm
