#include "gui/theme/Fonts.h"

#include "core/Storage.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QFontInfo>

using namespace Qt::StringLiterals;

namespace gui {
namespace {

QString findFixedFamily()
{
    QStringList wanted{QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), u"DejaVu Sans Mono"_s};
#ifdef Q_OS_WIN
    // Qt's answer there is Courier New.
    wanted = QStringList{u"Cascadia Mono"_s, u"Consolas"_s} + wanted;
    wanted.removeIf(std::not_fn(QFontDatabase::hasFamily));
#endif
    for (const QString &family : std::as_const(wanted)) {
        if (QFontInfo(QFont(family)).fixedPitch())
            return family;
    }
    for (const QString &family : QFontDatabase::families(QFontDatabase::Latin)) {
        if (QFontDatabase::isFixedPitch(family))
            return family;
    }
    return wanted.value(0);
}

} // namespace

void installFonts()
{
    // Only the portable download brings any.
    for (const QFileInfo &file : QDir(core::installedFile(u"fonts"_s)).entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(file.filePath());

    QFont font = QApplication::font();
#ifdef Q_OS_LINUX
    font.setFamilies(QStringList(u"Inter"_s) + font.families());
#endif
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);
}

const QString &fixedFontFamily()
{
    static const QString family = findFixedFamily();
    return family;
}

} // namespace gui
