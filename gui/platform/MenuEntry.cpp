#include "gui/platform/MenuEntry.h"

#include "core/SafeFile.h"
#include "core/Storage.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace gui {
namespace {

QString entryTemplate()
{
    return core::installedFile(u"jobsmith.desktop.in"_s);
}

QString entryPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::ApplicationsLocation) + u"/jobsmith.desktop"_s;
}

QString textOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString escapedValue(QString text)
{
    return text.replace(u'\\', uR"(\\)"_s).replace(u'\n', uR"(\n)"_s);
}

QString entryText()
{
    return textOf(entryTemplate())
        .replace(u"Icon=jobsmith"_s, u"Icon="_s + escapedValue(core::installedFile(u"jobsmith.svg"_s)))
        .replace(uR"("@PROGRAM_FOLDER@/jobsmith")"_s, quotedForExec(QCoreApplication::applicationFilePath()));
}

} // namespace

bool isPortable()
{
    return QFile::exists(entryTemplate());
}

bool isInMenu()
{
    return textOf(entryPath()) == entryText();
}

core::Result<void> writeMenuEntry()
{
    QDir().mkpath(QFileInfo(entryPath()).path());
    return core::saveFile(entryPath(), entryText().toUtf8());
}

QString quotedForExec(const QString &path)
{
    static const QRegularExpression reserved(uR"((["`$\\]))"_s);
    return u'"' + escapedValue(QString(path).replace(reserved, uR"(\\1)"_s)).replace(u'%', u"%%"_s) + u'"';
}

} // namespace gui
