#pragma once

#include "gui/files/FilesPane.h"

namespace gui {

class Workspace;

/// The files of the cluster that is shown, from the home folder on.
class FilesPage : public FilesPane
{
    Q_OBJECT

public:
    FilesPage(Workspace &workspace, TransferBar &transfers);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void catchUp();

    Workspace &m_workspace;
};

} // namespace gui
