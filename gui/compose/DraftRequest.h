#pragma once

#include "gui/editor/Draft.h"
#include "slurm/client/project/ProjectStore.h"
#include "slurm/client/submit/SubmitRequest.h"

// What a tab sends.
namespace gui {

class Document;
class EditorTabs;

/// Whether it gets a run of its own, where the project has this `place`.
bool makesRun(const Draft &draft, const slurm::ProjectPlace &place);

/// For a run, its code and its folder are still to be added.
core::Result<slurm::SubmitRequest> requestFor(const Draft &draft, const slurm::ClusterSession &session,
                                              const slurm::ProjectPlace &place, const EditorTabs &tabs);

/// Jobs of a group that are submitted again, in the folder that they had.
struct ResumeOrder {
    /// The group's first script.
    Draft draft;
    slurm::Resumption resumption;
    /// Of the group's latest submission.
    slurm::JobOrigin origin;
    /// For a lone script, these come before those that lie beside it today.
    slurm::StageTexts stages;
    /// Other runs of the group are still using the folder.
    bool keepsFolder = false;

    /// To the request of `draft`, once a run has its origin.
    void applyTo(slurm::SubmitRequest &request) const;
};

/// The tabs with changes whose files lie in a project, by their path there.
QMap<QString, Document *> unsavedTabsIn(const EditorTabs &tabs, const QString &root);
core::Result<QMap<QString, QByteArray>> textsOf(const QMap<QString, Document *> &tabs);

/// The tabs with changes whose files are attached to a lone script.
QList<Document *> unsavedAttachmentsOf(const EditorTabs &tabs, const Draft &draft);

} // namespace gui
