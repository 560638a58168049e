#include "gui/app/Settings.h"

#include "gui/widgets/Parts.h"

#include <QDateTime>
#include <QFile>

namespace gui {

QString setAside(const QString &path, const QString &cause)
{
    const QString kept = path + QDateTime::currentDateTime().toString(u"'.unread-'yyyyMMdd-HHmmss"_s);
    return QFile::rename(path, kept) ? Tr::tr("%1 It was kept as %2.").arg(cause, kept) : cause;
}

} // namespace gui
