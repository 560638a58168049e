#include "templates/Workshop.h"

#include "core/Json.h"
#include "core/SafeFile.h"
#include "templates/Folders.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace Qt::StringLiterals;

namespace templates {
namespace {

using core::Error, core::failure, core::Result;

/// Of the files in it. Their encoding makes the workshop's own file a third larger.
constexpr qint64 largestContentBytes = 20'000'000;
constexpr qsizetype mostPackedFiles = 1000;

tl::unexpected<Error> tooLarge()
{
    return failure(Error::Kind::Input, Tr::tr("A workshop may hold 20 MB in 1,000 files at most."));
}

/// One that every system allows, and that stays below its folder on each.
bool isPortablePath(const QString &path)
{
    static const QRegularExpression forbidden(
        uR"([<>:"\\|?*\x00-\x1f]|^/|//|[. /](/|\z)|(^|/)(\.git|con|prn|aux|nul|com\d|lpt\d)(\.|/|\z))"_s,
        QRegularExpression::CaseInsensitiveOption);
    return !path.isEmpty() && !path.contains(forbidden);
}

Result<void> checkFiles(const QList<PackedTemplate> &templates)
{
    qsizetype files = 0;
    qint64 bytes = 0;
    for (const PackedTemplate &packed : templates) {
        for (const PackedFile &file : packed.files) {
            bytes += file.base64.size() / 4 * 3;
            if (++files > mostPackedFiles || bytes > largestContentBytes)
                return tooLarge();
            if (!isPortablePath(file.path))
                return failure(
                    Error::Kind::Input,
                    Tr::tr("“%1” is not a name that a template's file may have.").arg(file.path.left(200)));
            if (!QByteArray::fromBase64Encoding(file.base64.toLatin1(),
                                                QByteArray::AbortOnBase64DecodingErrors))
                return failure(Error::Kind::Damaged, Tr::tr("Its copy of %1 is damaged.").arg(file.path));
        }
    }
    return {};
}

Result<void> check(const Workshop &workshop)
{
    static const QRegularExpression host(uR"(^(\w[\w.-]{0,250}(:\d{1,5})?)?\z)"_s);
    static const QRegularExpression name(uR"(^[\w.,+@-]{0,200}\z)"_s);
    if (workshop.title.trimmed().isEmpty() || workshop.title.size() > 100)
        return failure(Error::Kind::Input, Tr::tr("A workshop needs a title, of 100 characters at most."));
    if (!workshop.host.contains(host))
        return failure(Error::Kind::Input,
                       Tr::tr("“%1” is not an address such as login.example.org. It must have no user name.")
                           .arg(workshop.host.left(200)));
    for (const QString &value :
         {workshop.choices.partition, workshop.choices.account, workshop.choices.reservation}) {
        if (!value.contains(name))
            return failure(Error::Kind::Input,
                           Tr::tr("“%1” is not the name of a partition, an account or a reservation.")
                               .arg(value.left(200)));
    }
    return checkFiles(workshop.templates);
}

Result<QList<PackedFile>> filesIn(const QDir &folder)
{
    QList<PackedFile> files;
    qint64 bytes = 0;
    QDirIterator walk(folder.path(), QDir::Files | QDir::Hidden | QDir::NoSymLinks,
                      QDirIterator::Subdirectories);
    while (walk.hasNext()) {
        QFile file(walk.next());
        const QString path = folder.relativeFilePath(file.fileName());
        if (path.split(u'/').contains(u".git"))
            continue;
        bytes += file.size();
        if (bytes > largestContentBytes || files.size() == mostPackedFiles)
            return tooLarge();
        if (!file.open(QIODevice::ReadOnly))
            return failure(Error::Kind::File,
                           Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
        files << PackedFile{path, QString::fromLatin1(file.readAll().toBase64()),
                            file.permissions().testFlag(QFile::ExeOwner)};
    }
    std::ranges::sort(files, {}, &PackedFile::path);
    return files;
}

Result<void> writeFiles(const QList<PackedFile> &files, const QDir &folder)
{
    for (const PackedFile &file : files) {
        const QString path = folder.filePath(file.path);
        QDir().mkpath(QFileInfo(path).path());
        if (Result<void> saved = core::saveFile(path, file.content()); !saved)
            return saved;
        if (file.isProgram)
            QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner);
    }
    return {};
}

} // namespace

Result<PackedTemplate> pack(const Template &source)
{
    return filesIn(source.folder).map([&](const QList<PackedFile> &files) {
        return PackedTemplate{source.name, files};
    });
}

Result<void> unpack(const PackedTemplate &packed, const QString &library)
{
    QDir().mkpath(library);
    QTemporaryDir draft(library + u"/.saving-XXXXXX"_s);
    if (!draft.isValid())
        return failure(Error::Kind::File,
                       Tr::tr("Cannot write in %1: %2.").arg(library, draft.errorString()));
    const Result<Template> written =
        writeFiles(packed.files, draft.path()).and_then([&] { return load(draft.path()); });
    if (!written)
        return failure(written.error());

    const Result<QList<PackedFile>> files = filesIn(draft.path());
    const QString wanted = folderFor(packed.name, library);
    QString folder = wanted;
    for (int number = 2; QFile::exists(folder); ++number) {
        if (filesIn(folder) == files)
            return {};
        folder = u"%1-%2"_s.arg(wanted, QString::number(number));
    }
    if (!QDir().rename(draft.path(), folder))
        return failure(Error::Kind::File, Tr::tr("Cannot make %1.").arg(folder));
    return {};
}

Result<Workshop> readWorkshop(const QString &path)
{
    if (QFileInfo(path).size() > 2 * largestContentBytes)
        return tooLarge();
    return core::json::loadWhole<Workshop>(path).and_then(
        [](const Workshop &workshop) { return check(workshop).map([&] { return workshop; }); });
}

Result<void> writeWorkshop(const Workshop &workshop, const QString &path)
{
    return check(workshop).and_then(
        [&] { return core::json::save(path, core::json::write(workshop).toObject(), Workshop::format); });
}

} // namespace templates
