#include "tests/support/Bash.h"

#include "ssh/channel/Command.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace test {

#ifdef Q_OS_WIN

// Wine starts a Linux program, but can neither wait for it nor read from it. Linux's files are its drive Z.
QString runBash(const QString &folder, const QStringList &arguments)
{
    const QTemporaryDir work;
    QStringList words;
    for (const QString &argument : arguments)
        words << ssh::quote(argument);
    QString code =
        u"cd %1; (cd %2 && env -i PATH=/usr/bin LANG=C.UTF-8 HOME=%1 bash %3) >out 2>err; echo $? >part; mv part status\n"_s
            .arg(ssh::quote(work.path()), ssh::quote(folder), words.join(u' '));
    code.prepend(u"PATH=/usr/bin; "_s).replace(u"Z:/"_s, u"/"_s);
    QProcess::startDetached(u"Z:/usr/bin/bash"_s,
                            {writeFile(work.filePath(u"run"_s), code.toUtf8()).sliced(2)});
    EXPECT_SOON(QFile::exists(work.filePath(u"status"_s)));
    if (readFile(work.filePath(u"status"_s)) != "0\n")
        fail(arguments.join(u' ') + u": "_s + QString::fromUtf8(readFile(work.filePath(u"err"_s))));
    return QString::fromUtf8(readFile(work.filePath(u"out"_s)));
}

#else

QString runBash(const QString &folder, const QStringList &arguments)
{
    QProcess bash;
    bash.setWorkingDirectory(folder);
    bash.start(u"bash"_s, arguments);
    if (!bash.waitForFinished(-1) || bash.exitCode() != 0)
        fail(arguments.join(u' ') + u": "_s + QString::fromUtf8(bash.readAllStandardError()));
    return QString::fromUtf8(bash.readAllStandardOutput());
}

#endif

} // namespace test
