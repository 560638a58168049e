#include "templates/Manifest.h"

#include "slurm/cluster/Makers.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

using namespace Qt::StringLiterals;

namespace templates {
namespace {

template <typename Enum>
struct Keyword {
    QLatin1StringView name;
    Enum value;
};

constexpr Keyword<Parameter::Type> typeKeywords[] = {
    {"text"_L1, Parameter::Type::Text},
    {"integer"_L1, Parameter::Type::Integer},
    {"number"_L1, Parameter::Type::Number},
    {"choice"_L1, Parameter::Type::Choice},
    {"environment"_L1, Parameter::Type::Environment},
};

constexpr Keyword<Needs::Queue> queueKeywords[] = {
    {"ordinary"_L1, Needs::Queue::Ordinary},
    {"preemptible"_L1, Needs::Queue::Preemptible},
    {"compile"_L1, Needs::Queue::Compile},
};

QString keywordFor(Parameter::Type type)
{
    for (const auto &keyword : typeKeywords) {
        if (keyword.value == type)
            return keyword.name;
    }
    return {};
}

bool isGiven(const YAML::Node &node)
{
    return node.IsDefined() && !node.IsNull();
}

/// yaml-cpp reports by exception, with the line, so the checks here do too.
void require(bool holds, const YAML::Node &node, const QString &message)
{
    if (!holds)
        throw YAML::Exception(node.Mark(), message.toStdString());
}

QString textOf(const YAML::Node &node)
{
    if (!isGiven(node))
        return {};
    require(node.IsScalar(), node, Tr::tr("this must be text, not a list or a map"));
    return QString::fromStdString(node.Scalar()).trimmed();
}

QStringList listOf(const YAML::Node &node)
{
    if (!isGiven(node))
        return {};
    require(node.IsSequence(), node, Tr::tr("this must be a list, such as [a, b]"));
    QStringList items;
    for (const YAML::Node &item : node)
        items << textOf(item);
    return items;
}

std::optional<qint64> integerOf(const YAML::Node &node)
{
    if (!isGiven(node))
        return std::nullopt;
    bool isNumber = false;
    const qint64 number = textOf(node).toLongLong(&isNumber);
    require(isNumber, node, Tr::tr("“%1” is not a whole number").arg(textOf(node)));
    return number;
}

template <typename Enum, size_t count>
Enum oneOf(const Keyword<Enum> (&keywords)[count], const YAML::Node &node, Enum byDefault)
{
    if (!isGiven(node))
        return byDefault;
    QStringList names;
    for (const Keyword<Enum> &keyword : keywords) {
        if (keyword.name == textOf(node))
            return keyword.value;
        names << keyword.name;
    }
    throw YAML::Exception(node.Mark(),
                          Tr::tr("“%1” is none of %2").arg(textOf(node), names.join(u", ")).toStdString());
}

Parameter parameterOf(const YAML::Node &node)
{
    static const QRegularExpression variable(uR"(^[A-Za-z_]\w*\z)"_s);
    require(node.IsMap() && textOf(node["name"]).contains(variable), node,
            Tr::tr("a parameter needs the name of a shell variable, such as EPOCHS"));
    const Parameter parameter{.name = textOf(node["name"]),
                              .label = textOf(node[isGiven(node["label"]) ? "label" : "name"]),
                              .help = textOf(node["help"]),
                              .type = oneOf(typeKeywords, node["type"], Parameter::Type::Text),
                              .choices = listOf(node["choices"]),
                              .least = integerOf(node["min"]),
                              .most = integerOf(node["max"])};
    require(parameter.type != Parameter::Type::Choice || !parameter.choices.isEmpty(), node,
            Tr::tr("a choice needs its choices"));
    return parameter;
}

Needs needsOf(const YAML::Node &node)
{
    if (!isGiven(node))
        return {};
    require(node.IsMap(), node, Tr::tr("the needs must be keys with values"));
    Needs needs{.partitions = listOf(node["partitions"]),
                .features = listOf(node["features"]),
                .modules = listOf(node["modules"]),
                .queue = oneOf(queueKeywords, node["queue"], Needs::Queue::Ordinary)};
    for (const QString &name : listOf(node["makers"])) {
        const auto maker = slurm::makerNamed(name);
        require(maker.has_value(), node["makers"],
                Tr::tr("“%1” is none of %2").arg(name, u"nvidia, amd, intel, gaudi"_s));
        needs.makers << maker.value_or(slurm::GpuMaker::Nvidia);
    }
    if (const YAML::Node software = node["software"]; isGiven(software)) {
        require(software.IsMap(), software, Tr::tr("this must map placeholders to lists of packages"));
        for (const auto &entry : software)
            needs.software.insert(textOf(entry.first), listOf(entry.second));
    }
    return needs;
}

Template templateOf(const YAML::Node &manifest)
{
    if (!isGiven(manifest))
        return {};
    require(manifest.IsMap(), manifest, Tr::tr("a manifest is lines such as “name: My job”"));
    Template result{.name = textOf(manifest["name"]),
                    .notes = textOf(manifest["notes"]),
                    .category = textOf(manifest["category"]),
                    .order = static_cast<int>(integerOf(manifest["order"]).value_or(0)),
                    .fileName = textOf(manifest["script"]),
                    .isForACentre = textOf(manifest["centre"]) == u"true",
                    .wantsFitting = isGiven(manifest["category"]) || isGiven(manifest["needs"])
                        || isGiven(manifest["parameters"]),
                    .needs = needsOf(manifest["needs"])};
    if (const YAML::Node parameters = manifest["parameters"]; isGiven(parameters)) {
        require(parameters.IsSequence(), parameters, Tr::tr("the parameters must be a list"));
        for (const YAML::Node &parameter : parameters)
            result.parameters << parameterOf(parameter);
    }
    return result;
}

} // namespace

core::Result<Template> parseManifest(const QByteArray &yaml)
{
    try {
        return templateOf(YAML::Load(yaml.toStdString()));
    } catch (const YAML::Exception &error) {
        return core::failure(
            core::Error::Kind::Input,
            Tr::tr("line %1: %2.")
                .arg(QString::number(std::max(error.mark.line, 0) + 1), QString::fromStdString(error.msg)));
    }
}

QByteArray manifestOf(const Template &saved)
{
    YAML::Node manifest;
    const auto set = [](YAML::Node &node, const char *key, const QString &value) {
        if (!value.isEmpty())
            node[key] = value.toStdString();
    };
    set(manifest, "name", saved.name);
    set(manifest, "category", saved.category);
    set(manifest, "script", saved.fileName);
    set(manifest, "notes", saved.notes);
    for (const Parameter &parameter : saved.parameters) {
        YAML::Node node;
        set(node, "name", parameter.name);
        set(node, "label", parameter.label);
        set(node, "help", parameter.help);
        set(node, "type", keywordFor(parameter.type));
        set(node, "min", parameter.least ? QString::number(*parameter.least) : QString());
        set(node, "max", parameter.most ? QString::number(*parameter.most) : QString());
        for (const QString &choice : parameter.choices)
            node["choices"].push_back(choice.toStdString());
        manifest["parameters"].push_back(node);
    }
    return QByteArray::fromStdString(YAML::Dump(manifest)) + '\n';
}

} // namespace templates
