#include "tests/support/SampleProject.h"

#include "tests/support/Bash.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

namespace test {

SampleProject::SampleProject(const QString &name, Kind kind)
    : m_root(QDir(m_folder.path()).canonicalPath() + u'/' + name)
{
    QDir().mkpath(m_root);
    if (kind == Kind::Repository)
        shell(u"git init -q -b main"_s);
}

QString SampleProject::write(const QString &relative, const QByteArray &bytes) const
{
    QDir().mkpath(QFileInfo(path(relative)).path());
    return writeFile(path(relative), bytes);
}

QString SampleProject::shell(const QString &code) const
{
    const QString plainGit =
        u"export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 "
        "GIT_{AUTHOR,COMMITTER}_NAME=Test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid\n"_s;
    return runBash(m_root, {u"-ec"_s, plainGit + code}).trimmed();
}

void SampleProject::commit() const
{
    shell(u"git add -A && git commit -q --allow-empty -m work"_s);
}

void SampleProject::addSources(const QString &folder, int count, int bytesEach) const
{
    for (int i = 0; i < count; ++i) {
        const QByteArray line = "value_" + QByteArray::number(i) + " = compute(input, 17)\n";
        write(u"%1/part%2/module%3.py"_s.arg(folder).arg(i / 100).arg(i),
              line.repeated(std::max<qsizetype>(bytesEach / line.size(), 1)));
    }
}

} // namespace test
