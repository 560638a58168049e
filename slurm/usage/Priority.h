#pragma once

#include "slurm/usage/Summary.h"

#include <chrono>

namespace slurm {

/// How a site orders its waiting jobs, from the Priority settings of slurm.conf.
struct PriorityRules {
    enum class Order { Submission, Factors, Unknown };
    enum class Factor { FairShare, Age, Qos, Partition, JobSize, Association, Resources };

    Order order = Order::Unknown;
    QList<Factor> factors; ///< Those that have a weight.
    /// Fair Tree ranks the users. The classic formula compares each one's use with their share.
    bool isFairTree = true;
    std::chrono::seconds halfLife{0}; ///< Zero if past use does not fade.
    QString resetPeriod; ///< Slurm's word, such as MONTHLY or NONE.

    bool countsFairShare() const { return order == Order::Factors && factors.contains(Factor::FairShare); }
};

/// The user's fair-share factor in one association.
struct FairShare {
    QString account;
    QString partition; ///< Empty for all.
    double factor = 0;
};

/// `shares` matter only if the rules count fair share.
Summary describePriority(const PriorityRules &rules, QList<FairShare> shares, const QString &defaultAccount);

/// How past use fades or is forgotten, for fair share and for budgets of hours alike.
QString describeFading(const PriorityRules &rules);

} // namespace slurm
