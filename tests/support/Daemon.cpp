#include "tests/support/Daemon.h"

#include "tests/support/Suite.h"

namespace test {

Daemon::Daemon(const QString &program, const QStringList &arguments, const QString &readyFile,
               const QByteArray &input)
{
    m_process.start(program, arguments);
    m_process.write(input);
    m_process.closeWriteChannel();
    if (!eventually([&] { return QFile::exists(readyFile) || m_process.state() == QProcess::NotRunning; })
        || !QFile::exists(readyFile))
        qFatal("%s did not start: %s", qPrintable(program), m_process.readAllStandardError().constData());
}

Daemon::~Daemon()
{
    m_process.terminate();
    m_process.waitForFinished();
}

} // namespace test
