#pragma once

#include "gui/widgets/Banner.h"
#include "slurm/client/jobs/InteractiveAllocation.h"

// What the tab of an interactive job says.
namespace gui {

/// Why a tab is not attached, as far as its own channel tells.
enum class Detachment {
    Away, ///< It has not attached yet, or its link was lost.
    ShellEnded,
    TakenOver,
    NeedsSecondLogin,
    Failed,
};

Detachment detachmentAfter(const core::Result<ssh::Reply> &reply);

struct InteractiveNotice {
    enum class Offer { Nothing, TryAgain, StartAgain, Attach, End };

    Tone tone = Tone::Neutral;
    QString message;
    Offer offer = Offer::Nothing;
    QString quotation;
};

/// The node, the cards and the time left; or why it has none.
QString titleOf(const slurm::InteractiveAllocation &allocation, bool isAttached);

/// For a tab that is not attached.
InteractiveNotice noticeFor(const slurm::InteractiveAllocation &allocation, Detachment detachment,
                            std::chrono::seconds idleLimit);

} // namespace gui
