#include "slurm/client/project/Freezing.h"
#include "core/FileSystem.h"
#include "slurm/client/project/Differences.h"
#include "slurm/client/project/Secrets.h"
#include "tests/support/Fixtures.h"
#include "tests/support/SampleProject.h"
#include "tests/support/Suite.h"

using slurm::Listing, slurm::Surprise, test::SampleProject;

/// What of a folder on this computer is its code.
class FreezingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_data;
    slurm::ContentStore m_store{m_data.path()};

    slurm::Freeze freeze(const slurm::FreezeOrder &order) const
    {
        const core::Result<slurm::Freeze> frozen = freezeProject(order, m_store);
        if (!frozen)
            test::fail(frozen.error().message);
        return *frozen;
    }
    QString pathsIn(const QString &root) const { return freeze({root}).listing.files.keys().join(u' '); }
    QString changesIn(const slurm::FreezeOrder &order) const
    {
        const QString id = freeze(order).code.value().changes;
        return id.isEmpty() ? QString() : QString::fromUtf8(m_store.read(id.toLatin1()).value());
    }
    static QString describeSurprises(const slurm::Freeze &frozen)
    {
        QStringList sentences;
        for (const Surprise &surprise : frozen.surprises)
            sentences << describe(surprise);
        return sentences.join(u' ');
    }

private slots:
    void theCodeIsWhatGitWouldKeep()
    {
        const SampleProject project;
        project.write(u".gitignore"_s, "*.log\n/build/\ndata/*\n!data/.gitkeep\n**/cache\n.env\n");
        project.write(u"src/.gitignore"_s, "local*\n!*.log\n");
        for (const char *name :
             {"a.py", "gone.py", "forced.log", "data/.gitkeep", "dir-to-file/x", "file-to-dir"})
            project.write(QString::fromUtf8(name), "1");
        project.shell(u"git add -f forced.log"_s);
        project.commit();
        project.shell(u"rm -r gone.py dir-to-file file-to-dir; echo excluded >>.git/info/exclude"_s);
        for (const char *name :
             {"new é.py", "run.log", "build/x", "src/build/y", "data/big", "src/cache/z", ".env",
              "src/local.py", "src/kept.log", "excluded", "dir-to-file", "file-to-dir/x"})
            project.write(QString::fromUtf8(name), "1");

        QStringList expected = project
                                   .shell(u"git ls-files -z -co --exclude-standard | while read -rd '' f; do "
                                          "[[ ! -f $f ]] || echo \"$f\"; done"_s)
                                   .split(u'\n');
        expected.sort();
        QCOMPARE(pathsIn(project.root()), expected.join(u' '));
    }

    void aNestedRuleCanTakeAFileBack()
    {
        const SampleProject project;
        project.write(u".gitignore"_s, "*.csv\nlib/\n");
        project.write(u"conf/.gitignore"_s, "!labels.csv\r\n!/lib/\n");
        for (const char *name :
             {"conf/lib/a.py", "conf/lib/b.csv", "conf/deep/lib/c.py", "conf/deep/labels.csv"})
            project.write(QString::fromUtf8(name), "1");
        project.write(u"conf/labels.csv"_s, "1");
        project.write(u"conf/other.csv"_s, "1");
        QCOMPARE(pathsIn(project.root()),
                 u".gitignore conf/.gitignore conf/deep/labels.csv conf/labels.csv conf/lib/a.py"_s);
    }

    void nothingIsWrittenIntoTheProject()
    {
        const SampleProject project;
        project.write(u"a.py"_s, "1");
        project.commit();
        project.shell(u"touch a.py"_s);
        const QString look = u"find . -printf '%p %T@ %s\\n' | sort"_s;
        const QString before = project.shell(look);
        QVERIFY(freeze({project.root()}).code);
        QCOMPARE(project.shell(look), before);
    }

    void aPlainFolderHasItsIgnoreFileAndABuiltInList()
    {
        const SampleProject project(u"plain"_s, SampleProject::Kind::PlainFolder);
        project.write(u".gitignore"_s, "out/\r\n");
        for (const char *name :
             {"a.py", "out/x", ".venv/bin/python", "src/__pycache__/a.pyc", ".env", "id_rsa"})
            project.write(QString::fromUtf8(name), "1");
        QCOMPARE(pathsIn(project.root()), u".gitignore a.py"_s);
        QVERIFY(!QFile::exists(project.path(u".git"_s)));
        QCOMPARE(describe(*freeze({project.root()}).code), u"2 files"_s);
    }

    void aFolderOfARepositoryKeepsItsRules()
    {
        const SampleProject project;
        project.write(u".gitignore"_s, "*.bin\nscratch\n");
        for (const char *name : {"top.py", "exp/a.py", "exp/w.bin", "exp2/b.py", "scratch/c.py"})
            project.write(QString::fromUtf8(name), "1\n");
        project.commit();
        project.write(u"exp/a.py"_s, "2\n");
        project.write(u"top.py"_s, "2\n");
        QCOMPARE(pathsIn(project.path(u"exp"_s)), u"a.py"_s);
        QCOMPARE(freeze({project.path(u"exp"_s)}).code->changedFiles, 1);
        QCOMPARE(pathsIn(project.path(u"scratch"_s)), u"c.py"_s);
    }

    void anEnvironmentIsLeftOutUnderAnyName()
    {
        const SampleProject project;
        for (const char *name : {"a.py", "py311/pyvenv.cfg", "py311/lib/x.py", "envs/ml/conda-meta/history"})
            project.write(QString::fromUtf8(name), "1");
        const Listing listing = freeze({project.root()}).listing;
        QCOMPARE(listing.files.keys(), {u"a.py"_s});
        QCOMPARE(listing.leftOut.keys(Listing::Reason::Environment), QStringList({u"envs/ml"_s, u"py311"_s}));
    }

    void submodulesAndClonesBringTheirOwnCode()
    {
        const SampleProject library(u"library"_s);
        library.write(u"lib.py"_s, "old\n");
        library.write(u".gitignore"_s, "*.o\n");
        library.commit();
        const SampleProject project;
        project.shell(
            u"for s in used unused; do git -c protocol.file.allow=always submodule add -q %1 $s; done"_s.arg(
                library.root()));
        project.commit();
        project.shell(
            u"git submodule deinit -q unused; git clone -q %1 clone; touch used/x.o"_s.arg(library.root()));
        project.write(u"used/lib.py"_s, "new\n");
        QCOMPARE(pathsIn(project.root()),
                 u".gitmodules clone/.gitignore clone/lib.py used/.gitignore used/lib.py"_s);
        QCOMPARE(freeze({project.root()}).listing.leftOut.value(u"unused"_s),
                 Listing::Reason::EmptySubmodule);
        EXPECT_CONTAINS(changesIn({project.root()}), u"+++ b/used/lib.py\n@@ -1 +1 @@\n-old\n+new");
    }

    void aWindowsCheckoutIsSentAsLinuxWouldHaveIt()
    {
        const SampleProject project;
        project.write(u"tool"_s, "#!/bin/sh\necho\n");
        project.write(u"values.txt"_s, "1\n2\n");
        project.write(u"as-given.csv"_s, "1\r\n2\r\n");
        project.shell(u"chmod +x tool"_s);
        project.commit();
        project.shell(u"git config core.autocrlf true; git config core.fileMode false; rm tool values.txt; "
                      "git checkout -q .; chmod -x tool; grep -q $'\\r' values.txt"_s);
        QCOMPARE(changesIn({project.root()}), QString());

        project.write(u"values.txt"_s, "1\r\n2\r\n3\r\n");
        const slurm::Manifest files = freeze({project.root()}).listing.files;
        const auto sent = [&](const QString &path) { return m_store.read(files[path].sum).value(); };
        QCOMPARE(sent(u"tool"_s), "#!/bin/sh\necho\n");
        QVERIFY(files[u"tool"_s].isProgram);
        QCOMPARE(sent(u"values.txt"_s), "1\n2\n3\n");
        QCOMPARE(sent(u"as-given.csv"_s), "1\r\n2\r\n");
        EXPECT_CONTAINS(changesIn({project.root()}), u" 1\n 2\n+3\n");
    }

    void withoutGitOnlyScriptsLoseTheirCrs()
    {
        const SampleProject project(u"plain"_s, SampleProject::Kind::PlainFolder);
        project.write(u"env.sh"_s, "A=1\r\n");
        project.write(u"data.csv"_s, "1\r\n");
        project.write(u"installer.sh"_s, "#!/bin/sh\n\0\r\n"_ba);
        const slurm::Manifest files = freeze({project.root()}).listing.files;
        QCOMPARE(files[u"env.sh"_s].sum, slurm::sumOf("A=1\n"));
        QCOMPARE(files[u"data.csv"_s].size, 3);
        QCOMPARE(files[u"installer.sh"_s].size, 13);
    }

    void linksStayLinks()
    {
        if (!core::hasUnixPermissions)
            QSKIP("Wine takes a link for the folder that it leads to");
        const SampleProject project;
        project.write(u"conf/base.yaml"_s, "1");
        project.shell(
            u"ln -s base.yaml conf/now; ln -s \"$PWD/conf\" whole; ln -s /nonesuch outside; mkfifo pipe"_s);
        const Listing listing = freeze({project.root()}).listing;
        QCOMPARE(listing.files.keys().join(u' '), u"conf/base.yaml conf/now outside whole"_s);
        QCOMPARE(listing.files[u"whole"_s].linkTarget, u"conf"_s);
        QCOMPARE(listing.outwardLinks(), {u"outside"_s});
    }

    void theDiffTurnsTheCommitIntoTheCode()
    {
        const SampleProject project;
        for (const char *name : {"edited.py", "staged.py", "deleted.py", "tab.py", "touched.py"})
            project.write(QString::fromUtf8(name), "one\ntwo\n");
        project.commit();
        QCOMPARE(changesIn({project.root()}), QString());
        project.shell(
            u"echo 3 >>edited.py; echo 4 >>staged.py; git add staged.py; rm deleted.py; echo 5 >new.py; "
            "touch -d tomorrow touched.py"_s);
        const slurm::FreezeOrder order{.root = project.root(), .unsaved = {{u"tab.py"_s, "one\n"}}};
        const slurm::FrozenCode code = freeze(order).code.value();
        QCOMPARE(describe(code),
                 u"main · %1 + 5 changed files"_s.arg(project.shell(u"git rev-parse --short=7 HEAD"_s)));

        const QString patch = test::writeFile(m_data.filePath(u"patch"_s), changesIn(order).toUtf8());
        project.shell(u"git reset -q --hard; git clean -qf; git apply "_s + patch);
        QCOMPARE(freeze({project.root()}).code->id, code.id);
    }

    void anUnsavedTabOfAnIgnoredFileStaysBehind()
    {
        const SampleProject project;
        project.write(u".gitignore"_s, ".env\nlocal.sh\n");
        project.write(u".env"_s, "KEY=1");
        const slurm::Freeze frozen = freeze({.root = project.root(),
                                             .unsaved = {{u".env"_s, "KEY=2"}},
                                             .scriptPath = u"local.sh"_s,
                                             .script = u"#!/bin/sh\n"_s});
        QCOMPARE(frozen.listing.files.keys().join(u' '), u".gitignore local.sh"_s);
    }

    void everySignOfASecretMatchesItsExample()
    {
        QVERIFY(slurm::secretSigns().size() > 10);
        for (const slurm::SecretSign &sign : slurm::secretSigns()) {
            const QString example = QString(sign.example).replace(u'@', u"0123456789abcdefABCD"_s);
            QVERIFY2(example.contains(sign.pattern), qPrintable(example));
        }
        for (const char *name :
             {".env.example", "tokenizer.py", "secrets.py", "keys.py", "id_rsa.pub", "environment.yml"})
            QVERIFY2(!slurm::isNamedLikeSecret(QString::fromUtf8(name)), name);
        QVERIFY(!slurm::holdsSecret(
            "token = os.environ['HF_TOKEN']\nexport WANDB_API_KEY=$(cat ~/key)\nhf_hub_download()"));
    }

    void aSecretIsAskedAboutUntilItIsApproved()
    {
        const SampleProject project;
        project.write(u"a.py"_s, "1");
        slurm::FreezeOrder order{project.root()};
        order.previous = freeze(order).code->id;
        project.write(u"a.py"_s, "login('hf_" + QByteArray(34, 'x') + "')");
        QCOMPARE(describeSurprises(freeze(order)), u"a.py may hold a password or a key."_s);
        QVERIFY(!freeze(order).code);

        slurm::FreezeOrder forced = order;
        forced.accepted = {Surprise::Kind::Secret};
        order.previous = freeze(forced).code.value().id;
        QVERIFY(!freeze(order).code);
        order.approved = {u"a.py"_s};
        QVERIFY(freeze(order).code);
    }

    void aLargeFileAndManyNewOnesAreSurprises()
    {
        const SampleProject project;
        project.write(u"src/a.py"_s, "1");
        slurm::FreezeOrder order{project.root()};
        order.previous = freeze(order).code->id;
        project.shell(u"truncate -s 60MB model.pt"_s);
        project.addSources(u"src/generated"_s, 1200);
        QCOMPARE(
            describeSurprises(freeze(order)),
            u"model.pt has 60.0 MB, and every run would get a copy. 1,201 files are new, most of them in src/generated."_s);
        order.leftOut = {u"src/generated"_s};
        order.approved = {u"model.pt"_s};
        QCOMPARE(freeze(order).code.value().bytes, 60'000'001);
    }

    void aDamagedContentIsNoticedAndWrittenAgain()
    {
        const SampleProject project;
        project.write(u"a.py"_s, "right");
        const QByteArray sum = freeze({project.root()}).listing.files.first().sum;
        test::writeFile(m_store.pathOf(sum), "wrong");
        QCOMPARE(m_store.read(sum).error().kind, core::Error::Kind::Damaged);
        freeze({project.root()});
        QCOMPARE(m_store.read(sum).value(), "right");
    }

    void twoRunsShowWhatDiffers()
    {
        const SampleProject project;
        project.write(u"a.py"_s, "lr = 1\n");
        project.write(u"same.py"_s, "1\n");
        const slurm::Submission first{.arguments = {u"x"_s},
                                      .origin = {.code = *freeze({project.root()}).code}};
        project.write(u"a.py"_s, "lr = 2\n");
        const slurm::Submission second{
            .origin = {.note = u"faster"_s, .code = *freeze({project.root()}).code}};
        const QString text = describeDifferences(first, second, m_store).value();
        EXPECT_CONTAINS(text, u"Note\n-none\n+faster\n\nArguments\n-x\n+none");
        EXPECT_CONTAINS(text, u"-lr = 1\n+lr = 2");
        QVERIFY(!text.contains(u"same.py"));
        EXPECT_CONTAINS(describeDifferences(first, first, m_store).value(), u"The code is the same.");
    }
};

static const bool freezingTest = test::registerSuite<FreezingTest>();
#include "FreezingTest.moc"
