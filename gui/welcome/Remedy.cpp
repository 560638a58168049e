#include "gui/welcome/Remedy.h"

#include "gui/welcome/ClusterDialog.h"
#include "gui/welcome/KeyDialog.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"

namespace gui {

void postFailure(Banner &banner, Workspace &workspace)
{
    using Kind = core::Error::Kind;
    slurm::ClusterSession &session = *workspace.session();
    const slurm::ClusterProfile profile = session.profile();
    const Kind failure = session.failure();
    // The profile may be edited while the banner is up.
    const auto current = [&workspace, profile] {
        return workspace.sessionOf(profile.key()) ? workspace.sessionOf(profile.key())->profile() : profile;
    };
    const BannerAction reconnect{Tr::tr("Reconnect"),
                                 [&workspace, current] { workspace.connectTo(current()); }};
    const bool neverGotIn = failure == Kind::Login || failure == Kind::NeedsKey || failure == Kind::HostKey
        || session.updatedAt() == 0;
    const QString need = neverGotIn ? session.connection().unmetNeed() : QString();

    if (session.problem().isEmpty()) {
        banner.clear();
    } else if (session.nextAttemptIn()) {
        banner.post(Tone::Warning, Tr::tr("%1 Jobsmith will log in again by itself.").arg(session.problem()),
                    {}, reconnect);
    } else if (failure == Kind::Setup && !profile.isPractice()) {
        banner.post(Tone::Danger, session.problem(), {},
                    {Tr::tr("Edit the cluster…"), [&workspace, &banner, current] {
                         auto *dialog = new ClusterDialog(workspace, current(), banner.window());
                         QObject::connect(dialog, &ClusterDialog::saved, &workspace, &Workspace::connectTo);
                         dialog->open();
                     }});
    } else if (failure == Kind::Setup && !session.snapshot()) {
        banner.post(Tone::Danger, session.problem(), {},
                    {Tr::tr("Open the sample cluster"),
                     [&workspace] { workspace.connectTo(slurm::ClusterProfile::sample()); }});
    } else if (!need.isEmpty() || (failure == Kind::NeedsSystemSsh && ssh::hasSystemSsh())) {
        banner.post(Tone::Danger, (session.problem() + u' ' + need).trimmed(), {},
                    {Tr::tr("Use the system's ssh"),
                     [&workspace, current] { workspace.switchToSystemSsh(current()); }});
    } else if (failure == Kind::NeedsKey && !profile.isPractice()) {
        banner.post(Tone::Danger, session.problem(), {},
                    {Tr::tr("Set up a key…"), [&workspace, &banner, current] {
                         (new KeyDialog(workspace, current(), banner.window()))->open();
                     }});
    } else {
        banner.post(Tone::Danger, session.problem(), {}, reconnect);
    }
}

} // namespace gui
