#pragma once

#include "slurm/form/ClassChoices.h"
#include "templates/Template.h"

// The file that a teacher hands out. docs/workshops.md describes the format.
namespace templates {

inline constexpr QLatin1StringView workshopEnding{".jobsmith"};

struct PackedFile {
    QString path; ///< Below the template's folder.
    QString base64;
    bool isProgram = false;

    QByteArray content() const { return QByteArray::fromBase64(base64.toLatin1()); }
    bool operator==(const PackedFile &) const = default;
};

void visitFields(auto &&field, PackedFile &file)
{
    field("path", file.path);
    field("base64", file.base64);
    field("isProgram", file.isProgram);
}

struct PackedTemplate {
    QString name;
    QList<PackedFile> files;
};

void visitFields(auto &&field, PackedTemplate &packed)
{
    field("name", packed.name);
    field("files", packed.files);
}

/// It has no place for a user, a key or a set-up line, so it can hold no login and run nothing.
struct Workshop {
    static constexpr int format = 1;

    QString title;
    /// HOST[:PORT]; empty for the practice cluster.
    QString host;
    slurm::ClassChoices choices;
    QList<PackedTemplate> templates;
};

void visitFields(auto &&field, Workshop &workshop)
{
    field("title", workshop.title);
    field("host", workshop.host);
    field("class", workshop.choices);
    field("templates", workshop.templates);
}

/// Links are left out.
core::Result<PackedTemplate> pack(const Template &source);
/// Makes it a new subfolder of `library`, unless one there has the very same files.
core::Result<void> unpack(const PackedTemplate &packed, const QString &library);

/// Both refuse a workshop with a path that leads out of its template, or a host that is not just a name.
core::Result<Workshop> readWorkshop(const QString &path);
core::Result<void> writeWorkshop(const Workshop &workshop, const QString &path);

} // namespace templates
