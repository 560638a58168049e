#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace slurm {
class ClusterSession;
}

// Each returns at once, and gives an absolute path unless the user cancels. The path may not exist.
namespace gui {

using PathChosen = std::function<void(const QString &path)>;

void askForRemoteFolder(QWidget *parent, slurm::ClusterSession &session, const QString &title,
                        const QString &start, const PathChosen &chosen);
/// With a `suggestion` for its name, the file is one to write.
void askForRemoteFile(QWidget *parent, slurm::ClusterSession &session, const QString &start,
                      const QString &suggestion, const PathChosen &chosen);

} // namespace gui
