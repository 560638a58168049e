#include "slurm/launch/Continuation.h"

#include "slurm/launch/Cost.h"
#include "slurm/shell/Body.h"

#include <QRegularExpression>

namespace slurm {
namespace {

using namespace std::chrono_literals;

const QMap<QString, int> &signalNumbers()
{
    static const QMap<QString, int> numbers{
        {u"HUP"_s, 1},   {u"INT"_s, 2},   {u"QUIT"_s, 3},  {u"ABRT"_s, 6},  {u"KILL"_s, 9},  {u"USR1"_s, 10},
        {u"USR2"_s, 12}, {u"ALRM"_s, 14}, {u"TERM"_s, 15}, {u"CONT"_s, 18}, {u"STOP"_s, 19}, {u"TSTP"_s, 20},
        {u"TTIN"_s, 21}, {u"TTOU"_s, 22}, {u"URG"_s, 23},  {u"XCPU"_s, 24}};
    return numbers;
}

bool hasTrapFor(const Script &script, const QString &signal)
{
    return std::ranges::any_of(bodyOf(script).commands, [&](const ShellCommand &command) {
        return command.program() == u"trap"
            && std::ranges::any_of(command.words.mid(2),
                                   [&](const Word &word) { return signalName(word.text) == signal; });
    });
}

} // namespace

QString signalName(const QString &typed)
{
    const QString name = typed.toUpper();
    return name.startsWith(u"SIG") ? name.sliced(3) : signalNumbers().key(name.toInt(), name);
}

int signalNumber(const QString &name)
{
    return signalNumbers().value(name, name.toInt());
}

LimitWarning LimitWarning::of(const Script &script, const Snapshot *snapshot)
{
    static const QRegularExpression form(uR"(^(?:([RB]*):)?(\w+)(?:@(\d+))?)"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    // Slurm looks every 30 seconds, and sends the signal that much too early rather than late.
    const std::chrono::seconds limit = timeLimitOf(script, snapshot).value_or(1h);
    LimitWarning warning{u"USR1"_s, std::clamp<std::chrono::seconds>(limit / 10, 10s, 10min)};
    const Setting *own = script.effective(Opt::Signal);
    if (const QRegularExpressionMatch match = form.match(own ? own->text() : QString()); match.hasMatch()) {
        warning.signal = signalName(match.captured(2));
        warning.lead = std::chrono::seconds(parseNumber(match.capturedView(3)).value_or(60));
        warning.mayShorten = match.capturedView(1).contains(u'R', Qt::CaseInsensitive);
    }
    warning.isTrapped = hasTrapFor(script, warning.signal);
    return warning;
}

QString LimitWarning::option() const
{
    // TERM and the like could not be told from a cancel.
    return u"--signal=%1B:%2@%3"_s.arg(mayShorten ? u"R"_s : QString(),
                                       signal == u"USR2" ? signal : u"USR1"_s, QString::number(lead.count()));
}

QString LimitWarning::describe() const
{
    return Tr::tr("Your program gets the signal %1 about %2 before the limit, or up to a minute sooner, to "
                  "save its work. Then the "
                  "script starts again. A program without checkpoints starts from zero.")
        .arg(signal, describeDuration(lead));
}

bool forbidsRequeueing(const Script &script, const Snapshot *snapshot)
{
    bool isForbidden = false;
    for (const Setting &setting : script.settings()) {
        if (setting.option->name == "no-requeue"_L1 || setting.option->name == "requeue"_L1)
            isForbidden = setting.option->name == "no-requeue"_L1;
    }
    return isForbidden || (snapshot && snapshot->setting("JobRequeue"_L1) == u"0");
}

} // namespace slurm
