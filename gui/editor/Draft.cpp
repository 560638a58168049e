#include "gui/editor/Draft.h"

#include <QFileInfo>

namespace gui {

void Draft::attach(const QStringList &paths)
{
    QMap<QString, QString> byName;
    for (const QString &path : attachments + paths)
        byName.insert(QFileInfo(path).fileName(), path);
    attachments = byName.values();
}

} // namespace gui
