#pragma once

#include "slurm/client/session/ClusterProfile.h"

#include <QWidget>

namespace gui {

class Banner;
class Workspace;

/// Opens and makes workshop files for the window.
class Workshops : public QObject
{
    Q_OBJECT

public:
    Workshops(Workspace &workspace, Banner &notice);

    void chooseAndOpen();
    void open(const QString &path);
    void make(const slurm::ClassChoices &suggested);

signals:
    void added(const slurm::ClusterProfile &profile);

private:
    Workspace &m_workspace;
    Banner &m_notice;
};

} // namespace gui
