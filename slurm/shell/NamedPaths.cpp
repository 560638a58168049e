#include "slurm/shell/NamedPaths.h"

#include "slurm/text/Paths.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

using Role = NamedPath::Role;

/// Empty if the text is no relative path.
QString relativePathIn(QString text)
{
    static const QRegularExpression here(uR"(^\$(?:\{?(?:SLURM_SUBMIT_DIR|PWD)\}?|\(pwd\))/)"_s);
    static const QRegularExpression unknownRest(uR"((?:^|/)[^/]*[$*?\[{`%].*)"_s);
    static const QRegularExpression other(uR"(^[-/~]|://|\n)"_s);
    text.replace(here, u"./"_s);
    if (text.contains(other))
        return {};
    const QString path = cleanedPath(text.remove(unknownRest));
    return path == u"." ? QString() : path;
}

/// `previous` is the word before it.
std::optional<NamedPath> pathInWord(const Word &word, const QString &previous)
{
    static const QRegularExpression labelled(uR"(^([-+\w.]+)=)"_s);
    const QRegularExpressionMatch match = labelled.match(word.text);
    QString label = match.captured(1);
    if (label.isEmpty() && previous.startsWith(u'-') && !previous.contains(u'='))
        label = previous;
    const QString value = word.text.sliced(match.capturedLength());
    const QString path = relativePathIn(value);
    if (path.isEmpty())
        return std::nullopt;
    const bool isBare = label.isEmpty() && !value.contains(u'/') && !value.contains(u'.');
    return NamedPath{path, roleOfPath(path, label), word.range, isBare};
}

bool makesItsArguments(const ShellCommand &command)
{
    static const QStringList makers{u"mkdir"_s, u"touch"_s, u"tee"_s, u"rm"_s, u"virtualenv"_s};
    const auto says = [&](QStringView text) {
        return std::ranges::any_of(command.words, [&](const Word &word) { return word.text == text; });
    };
    const bool makesEnvironment = says(u"venv") && (says(u"-m") || command.program() == u"uv");
    return makers.contains(command.program()) || makesEnvironment;
}

QList<NamedPath> pathsInCommand(const ShellCommand &command)
{
    static const QStringList takeNoPath{u"echo"_s, u"printf"_s, u"module"_s, u"ml"_s,
                                        u"set"_s,  u"make"_s,   u"git"_s};
    QList<NamedPath> paths;
    for (const Word &assignment : command.assignments) {
        if (const auto named = pathInWord(assignment, {}))
            paths << *named;
    }
    if (takeNoPath.contains(command.program()))
        return paths;
    const bool makesThem = makesItsArguments(command);
    for (qsizetype i = 0; i < command.words.size(); ++i) {
        const Word &word = command.words[i];
        const QString previous = command.words.value(i - 1).text;
        std::optional<NamedPath> named = pathInWord(word, previous);
        // A program without a slash is sought on the PATH.
        const bool isProgram = i == 0 && !word.text.contains(u'/');
        const bool isConda = previous == u"activate";
        if (!named || isProgram || (isConda && !word.text.contains(u'/')))
            continue;
        if (makesThem)
            named->role = Role::Output;
        else if (isConda)
            named->role = Role::Environment;
        paths << *named;
    }
    return paths;
}

} // namespace

NamedPath::Role roleOfPath(const QString &path, const QString &label)
{
    constexpr auto ignoreCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression inEnvironment(uR"((?:^|/)(?:\.?venv(?:/|$)|bin/(?:activate|python)))"_s);
    static const QRegularExpression reads(u"resume|load|input|pretrained|init|from"_s, ignoreCase);
    static const QRegularExpression writes(
        uR"((?:^|[-_.])(?:o|out|outdir|outputs?|save|savedir|logs?|logdir|dest|dump|export|write|results?|tmp|tmpdir)(?:$|[-_.]))"_s,
        ignoreCase);
    static const QRegularExpression usualOutput(
        uR"(^(?:out|outputs?|logs?|results?|runs|checkpoints?|ckpts?|wandb|tmp)(?:$|/))"_s, ignoreCase);
    if (path.contains(inEnvironment))
        return Role::Environment;
    if (label.contains(reads))
        return Role::Input;
    if (label.contains(writes) || path.contains(usualOutput))
        return Role::Output;
    return Role::Input;
}

QList<NamedPath> namedPaths(const Script &script, const Body &body, const QStringList &arguments)
{
    QList<NamedPath> paths;
    for (const Opt id : {Opt::Output, Opt::Error, Opt::Input}) {
        const Setting *setting = script.effective(id);
        const QString path = setting ? relativePathIn(setting->text()) : QString();
        if (!path.isEmpty())
            paths << NamedPath{path, id == Opt::Input ? Role::Input : Role::Output, setting->valueRange};
    }
    for (const ShellCommand &command : body.commands)
        paths += pathsInCommand(command);
    for (qsizetype i = 0; i < arguments.size(); ++i) {
        if (const auto named = pathInWord({arguments[i]}, arguments.value(i - 1)))
            paths << *named;
    }

    // What the job has made, it may then read.
    QSet<QString> made;
    for (NamedPath &named : paths) {
        for (const QString &above : pathsDownTo(named.path)) {
            if (made.contains(above))
                named.role = Role::Output;
        }
        if (named.role == Role::Output)
            made << named.path;
    }
    return paths;
}

QStringList logFolders(const Script &script, const QString &fileName, const QString &user)
{
    const auto value = [&](Opt id, const QString &otherwise) {
        const Setting *setting = script.effective(id);
        return setting ? setting->text() : otherwise;
    };
    QStringList folders;
    for (const Opt id : {Opt::Output, Opt::Error}) {
        QString log = value(id, {});
        log.replace(u"%u"_s, user).replace(u"%x"_s, value(Opt::JobName, fileName));
        const qsizetype slash = log.section(u'%', 0, 0).lastIndexOf(u'/');
        if (slash <= 0 || log.startsWith(u'/'))
            continue;
        const QString folder = cleanedPath(value(Opt::Chdir, u"."_s) + u'/' + log.first(slash));
        if (!folder.startsWith(u'/') && !folders.contains(folder))
            folders << folder;
    }
    return folders;
}

} // namespace slurm
