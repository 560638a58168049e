#include "cli/Terminal.h"

#include <QFile>

#include <cstdio>
#include <termios.h>

namespace cli {
namespace {

std::optional<QString> readReply(QFile &terminal, const QString &question, bool echo)
{
    termios normal{};
    tcgetattr(terminal.handle(), &normal);
    termios quiet = normal;
    quiet.c_lflag = echo ? normal.c_lflag : (normal.c_lflag & ~ECHO) | ECHONL;
    tcsetattr(terminal.handle(), TCSAFLUSH, &quiet);
    terminal.write(question.toUtf8() + ' ');
    const QByteArray line = terminal.readLine();
    tcsetattr(terminal.handle(), TCSANOW, &normal);
    return line.endsWith('\n') ? std::optional(QString::fromUtf8(line.chopped(1))) : std::nullopt;
}

} // namespace

void printOutput(const QByteArray &bytes)
{
    std::fwrite(bytes.constData(), 1, bytes.size(), stdout);
    std::fflush(stdout);
}

void printNotice(const QString &text)
{
    if (!text.isEmpty())
        std::fputs(qUtf8Printable(text + u'\n'), stderr);
}

void quit(Exit status, const QString &notice)
{
    printNotice(notice);
    QCoreApplication::exit(static_cast<int>(status));
}

ssh::Answer askOnTerminal(const ssh::Prompt &prompt)
{
    QFile terminal(u"/dev/tty"_s);
    if (!terminal.open(QIODevice::ReadWrite | QIODevice::Unbuffered | QIODevice::ExistingOnly)) {
        printNotice(prompt.instruction);
        printNotice(Tr::tr("Logging in to %1 needs an answer, and there is no terminal to ask on. Run this "
                           "in a terminal.")
                        .arg(prompt.host));
        return std::nullopt;
    }
    if (!prompt.instruction.isEmpty())
        terminal.write(prompt.instruction.toUtf8() + '\n');
    if (prompt.kind == ssh::Prompt::Kind::UnknownHostKey)
        return readReply(terminal, Tr::tr("Trust it (yes/no)?"), true) == u"yes" ? ssh::Answer(QStringList())
                                                                                 : std::nullopt;
    QStringList replies;
    for (const auto &[text, echo] : prompt.questions) {
        const auto reply = readReply(terminal, u"(%1) %2"_s.arg(prompt.host, text), echo);
        if (!reply)
            return std::nullopt;
        replies << *reply;
    }
    return replies;
}

} // namespace cli
