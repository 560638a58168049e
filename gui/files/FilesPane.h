#pragma once

#include "gui/files/FolderView.h"

class QPushButton;

namespace gui {

class TransferBar;

/// A folder on the cluster, with uploads and downloads. Files can be dropped on it.
class FilesPane : public FolderView
{
    Q_OBJECT

public:
    explicit FilesPane(TransferBar &transfers);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void upload(const QStringList &localPaths);
    void download();

    TransferBar &m_transfers;
};

} // namespace gui
