#include "ssh/HostFile.h"

#include "core/SafeFile.h"
#include "core/Storage.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace ssh {
namespace {

/// Empty if there is no such file.
Result<QByteArray> readIfThere(const QString &path)
{
    QFile file(path);
    if (!file.exists())
        return QByteArray();
    QByteArray bytes;
    if (file.open(QIODevice::ReadOnly))
        bytes = file.readAll();
    if (file.error() != QFile::NoError) {
        return failure(Error::Kind::File,
                       Tr::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
    }
    return bytes;
}

/// ssh refuses a file that others may write, as a umask can allow.
Result<void> savePrivately(const QString &path, const QByteArray &bytes)
{
    if (const QDir folder = QFileInfo(path).dir(); !folder.exists())
        core::makePrivateFolder(folder.path());
    core::SafeFile file(path, {QFile::ReadOwner | QFile::WriteOwner});
    return file.open().and_then([&] { return file.write(bytes); }).and_then([&] { return file.commit(); });
}

QString commentFor(const QStringList &labels)
{
    QString comment = u"#"_s;
    for (const QString &label : labels)
        comment += u' ' + QString::fromLatin1(QUrl::toPercentEncoding(label));
    return comment;
}

QStringList labelsOf(const QString &entry)
{
    QStringList labels;
    for (const QString &word : entry.section(u'\n', 0, 0).split(u' ').sliced(1))
        labels << QUrl::fromPercentEncoding(word.toLatin1());
    return labels;
}

} // namespace

HostFile::HostFile(const QString &path)
    : m_path(QFileInfo(path).absoluteFilePath())
{
}

Result<QStringList> HostFile::readEntries() const
{
    return readIfThere(m_path).map([](const QByteArray &bytes) {
        return QString::fromUtf8(bytes).trimmed().split(u"\n\n"_s).sliced(1);
    });
}

Result<void> HostFile::writeEntries(const QStringList &entries) const
{
    const QString heading = generatedConfigMark + u", and will undo any change to it."_s;
    return savePrivately(m_path, ((QStringList{heading} + entries).join(u"\n\n"_s) + u'\n').toUtf8());
}

Result<void> HostFile::add(const HostEntry &entry) const
{
    const Result<QString> text = toConfigText(entry);
    if (!text)
        return failure(text.error());
    Result<QStringList> entries = readEntries();
    if (!entries)
        return failure(entries.error());
    entries->removeIf([&](const QString &old) { return old.contains(u"\nHost %1\n"_s.arg(entry.name)); });
    return writeEntries(*entries << commentFor(entry.labels) + u'\n' + text->trimmed());
}

Result<void> HostFile::removeIf(const std::function<bool(const QStringList &labels)> &isStale) const
{
    Result<QStringList> entries = readEntries();
    if (!entries)
        return failure(entries.error());
    if (entries->removeIf([&](const QString &entry) { return isStale(labelsOf(entry)); }) == 0)
        return {};
    return writeEntries(*entries);
}

Result<QString> HostFile::includeLine() const
{
    // Include takes a pattern, and from OpenSSH 9.9 on tokens too.
    static const QRegularExpression special(uR"([*?\[%])"_s);
    if (m_path.contains(special))
        return failure(Error::Kind::Input, Tr::tr("ssh would take the path %1 for a pattern.").arg(m_path));
    return configWord(m_path).map([](const QString &word) -> QString { return u"Include "_s + word; });
}

Result<void> HostFile::includeIn(const QString &configFile) const
{
    const Result<QString> line = includeLine();
    if (!line)
        return failure(line.error());
    if (!QFile::exists(configFile))
        return savePrivately(configFile, line->toUtf8() + '\n');
    const Result<QByteArray> old = readIfThere(configFile);
    if (!old)
        return failure(old.error());
    const QByteArray top = line->toUtf8() + (old->contains("\r\n") ? "\r\n" : "\n");
    // Windows' ssh skips a byte-order mark, but only at the very start.
    const QByteArray byteOrderMark = "\xEF\xBB\xBF";
    const qsizetype start = old->startsWith(byteOrderMark) ? byteOrderMark.size() : 0;
    if (old->sliced(start).startsWith(top))
        return {};
    return core::saveFile(configFile, old->first(start) + top + old->sliced(start));
}

} // namespace ssh
