#include "templates/Template.h"

#include "slurm/script/ScriptFile.h"

#include <QDir>

#include <yaml-cpp/yaml.h>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace templates {
namespace {

struct Tr {
    Q_DECLARE_TR_FUNCTIONS(templates)
};

slurm::Result<Template> readManifest(const QDir &folder)
{
    Template result{.name = folder.dirName()};
    QFile file(folder.filePath(u"manifest.yml"_s));
    if (!file.exists())
        return result;
    if (!file.open(QIODevice::ReadOnly))
        return slurm::failure(Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
    try {
        const YAML::Node manifest = YAML::Load(file.readAll().toStdString());
        const auto text = [&](const char *key, const QString &otherwise) {
            return manifest[key] && !manifest[key].IsNull()
                ? QString::fromStdString(manifest[key].as<std::string>()).trimmed()
                : otherwise;
        };
        return Template{text("name", result.name), text("notes", {}), text("category", {}),
                        manifest["order"] ? manifest["order"].as<int>() : 0, text("script", {})};
    } catch (const YAML::Exception &error) {
        return slurm::failure(Tr::tr("%1, line %2: %3.")
                                  .arg(file.fileName(), QString::number(std::max(error.mark.line, 0) + 1),
                                       QString::fromStdString(error.msg)));
    }
}

} // namespace

slurm::Result<Template> load(const QString &folder)
{
    const QDir dir(folder);
    return readManifest(dir).and_then([&](Template result) -> slurm::Result<Template> {
        if (result.fileName.isEmpty())
            result.fileName =
                (dir.entryList({u"*.pbs"_s}, QDir::Files) + dir.entryList({u"*.sh"_s}, QDir::Files)).value(0);
        if (result.fileName.isEmpty() || result.fileName.contains(u'/'))
            return slurm::failure(
                Tr::tr("%1 holds no script. Name one of its files under “script” in manifest.yml.")
                    .arg(folder));
        return slurm::readScriptFile(dir.filePath(result.fileName)).map([&](const QString &text) {
            result.script = slurm::mendFileFormat(text).text;
            return result;
        });
    });
}

const QList<Template> &builtIn()
{
    static const QList<Template> all = [] {
        QList<Template> found;
        for (const QFileInfo &folder : QDir(u":/templates/builtin"_s).entryInfoList(QDir::Dirs)) {
            const auto loaded = load(folder.filePath());
            if (!loaded)
                qFatal("%s", qPrintable(loaded.error()));
            found << *loaded;
        }
        std::ranges::stable_sort(found, {}, &Template::order);
        return found;
    }();
    return all;
}

} // namespace templates
