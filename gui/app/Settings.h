#pragma once

#include "gui/theme/Theme.h"
#include "slurm/client/ClusterProfile.h"
#include "slurm/cluster/Cards.h"

namespace gui {

struct Settings {
    static constexpr int format = 1;

    Appearance appearance = Appearance::System;
    /// Those that the user has reached, the latest first.
    QList<slurm::ClusterProfile> clusters;
    QList<slurm::Card> cards;
    QString geometry; ///< Of the main window, in Base64.
};

void describe(auto &&field, Settings &settings)
{
    field("appearance", settings.appearance);
    field("clusters", settings.clusters);
    field("cards", settings.cards);
    field("geometry", settings.geometry);
}

/// Renames a stored file that cannot be read, so that nothing overwrites it, and says so.
QString setAside(const QString &path, const QString &cause);

} // namespace gui
