#include "slurm/form/Form.h"
#include "slurm/output/LogDecoder.h"
#include "slurm/script/ScriptFile.h"
#include "slurm/script/Shape.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <rapidcheck.h>

/// Seeded by RC_PARAMS, which the test program sets unless it is given.
class PropertiesTest : public QObject
{
    Q_OBJECT

    using Field = slurm::Field;

    static QString anyOf(const QStringList &choices)
    {
        return choices[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, choices.size()))];
    }

    /// Pieces of scripts in any order, most of it nonsense.
    static QString soup()
    {
        static const QStringList pieces =
            u"#!/bin/bash~\n~\n~\n#SBATCH ~\n#SBATCH ~\n#PBS ~\r\n~\r~\uFEFF~ ~ "
            u"~\t~\u00a0~-~--~–~=~'~\"~\\~#~:~,~&~|~(~)~[~]~*~$~<~>~<<E~E~é~😀~-p~gpu~--gres=~--gpus=~"
            "-C~gpu_32gb~v100~--mem~-t~-N~-n~-J~-o~-a~0~1~99999999999~hetjob~srun ~module load ~export CUDA_VISIBLE_DEVICES=0~<GPU_FLAVOR>~;~`~{~if ~‘~’"_s
                .split(u'~');
        QString text = anyOf({u"#!/bin/bash\n#SBATCH "_s, u"#!/bin/bash\n#SBATCH "_s, QString()});
        for (int count = *rc::gen::inRange(0, 60); count > 0; --count)
            text += anyOf(pieces);
        return text;
    }

    /// A valid script, in the many ways that people write one.
    static QString script()
    {
        static const QList<QStringList> spellings{
            {u"-p gpu"_s, u"--partition=gpu"_s, u"--part 'gpu'"_s},
            {u"--gres=gpu:1"_s, u"--gres gpu:v100:2"_s, u"--gpus=1"_s, u"-G p100:2"_s,
             u"--gres=scratch:5,gpu"_s, u"--gpus-per-node 2"_s},
            {u"-C avx2"_s, u"-C 'avx2|broadwell'"_s, u"--constraint=\"gpu_16gb&avx2\""_s,
             u"-C gpu_v100,avx2"_s},
            {u"--mem=4gb"_s, u"--mem-per-cpu 512"_s},
            {u"-t 5"_s, u"-t1-0"_s, u"\"--time=2:00:00\""_s},
            {u"-J 'é 😀'"_s, u"--job-name=a\\#b"_s},
            {u"-N1"_s},
            {u"-n 2"_s, u"--ntasks-per-node=2"_s},
            {u"-c 4"_s},
            {u"-A abc123"_s},
            {u"-o %x.out"_s},
            {u"--hold"_s},
            {u"--mail-type=END"_s}};
        QString text = u"#!/bin/bash\n# About"_s;
        bool lineIsOpen = false;
        for (const QStringList &choices : spellings) {
            if (*rc::gen::arbitrary<bool>())
                continue;
            text +=
                (lineIsOpen ? anyOf({u" "_s, u"\t"_s})
                            : anyOf({u"\n#SBATCH "_s, u"\n\n#SBATCH\t"_s, u"\n##SBATCH -p off\n#SBATCH "_s}))
                + anyOf(choices);
            lineIsOpen = *rc::gen::arbitrary<bool>();
            text += lineIsOpen ? QString() : anyOf({QString(), u"   # it's noted"_s});
        }
        return text
            + anyOf({QString(), u"\n"_s, u"\nmodule load a b\nsrun hostname # done\n"_s,
                     u"\ncat <<E\n#SBATCH -p inner\nE"_s});
    }

    static QStringList valuesFor(Field field)
    {
        switch (field) {
        case Field::Flavour:
            return {u"v100"_s, u"p100"_s, u"gpu_t4"_s, u"a100_1g.10gb"_s};
        case Field::GpuMemory:
            return {u"16"_s, u"32"_s, u"80"_s};
        case Field::GpuCount:
        case Field::Nodes:
        case Field::Tasks:
        case Field::Cpus:
            return {u"1"_s, u"3"_s, QString()};
        case Field::Memory:
            return {u"12G"_s, u"1500M"_s, QString()};
        case Field::Time:
            return {u"03:00:00"_s, u"2-00:00:00"_s, QString()};
        case Field::Modules:
            return {u"a"_s, u"c a b"_s, u"b d"_s, QString()};
        default:
            return {u"plain"_s, u"two words"_s, u"it's \"#1\" \\o/"_s, u":é😀"_s, u"-dash"_s, QString()};
        }
    }

    /// The fields that are other views of the same words.
    static QList<Field> tiedTo(Field field)
    {
        const QList<Field> gpus{Field::Flavour, Field::GpuCount, Field::GpuMemory, Field::Constraint};
        if (gpus.contains(field))
            return gpus;
        if (field == Field::Partition)
            return QList{field, Field::Flavour, Field::GpuMemory};
        return QList{field};
    }

    static QStringList commentsAndCommands(const QString &text)
    {
        QStringList kept;
        for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts)) {
            if (line.contains(u"# it's noted"))
                kept << u"noted"_s;
            else if ((!line.startsWith(u"#SBATCH") || line.contains(u"inner")) && !line.startsWith(u"module"))
                kept << line;
        }
        return kept;
    }

private slots:
    void readingAndWritingReturnsTheSameBytes()
    {
        const QTemporaryDir folder;
        QVERIFY(rc::check([&] {
            const QByteArray bytes = soup().toUtf8();
            const QString path = test::writeFile(folder.filePath(u"job.sh"_s), bytes);
            RC_ASSERT(slurm::writeScriptFile(path, slurm::Script(slurm::readScriptFile(path).value()).text())
                          .has_value());
            RC_ASSERT(test::readFile(path).toStdString() == bytes.toStdString());
        }));
    }

    void textIsKeptAndOtherBytesAreRefused()
    {
        QVERIFY(rc::check([] {
            QByteArray bytes = soup().toUtf8();
            const auto decoded = slurm::decodeScript(bytes);
            RC_ASSERT(decoded.has_value());
            RC_ASSERT(decoded->toStdString() == bytes.toStdString());

            // NUL, Latin-1, a stray continuation, an overlong slash, a surrogate and a cut character.
            const std::vector<std::string> flaws{std::string(1, '\0'), "\xe9 ",        " \x80",
                                                 "\xc0\xaf",           "\xed\xa0\x80", "\xf0\x9f\x98"};
            bytes += QByteArray::fromStdString(*rc::gen::resize(100, rc::gen::elementOf(flaws)));
            bytes += soup().toUtf8();
            RC_ASSERT(!slurm::decodeScript(bytes).has_value());
        }));
    }

    void settingAFieldChangesNothingElse()
    {
        QVERIFY(rc::check([] {
            const slurm::Script before(script(), test::practiceFacts().dialect());
            const Field field = *rc::gen::resize(
                100,
                rc::gen::elementOf(std::vector(std::begin(slurm::allFields), std::end(slurm::allFields))));
            const QString value = anyOf(valuesFor(field));
            const slurm::Form form(before, test::practiceFacts());
            RC_PRE(field != Field::MemoryScope);
            RC_PRE((field != Field::GpuMemory && field != Field::Flavour)
                   || before.written(slurm::Opt::Partition) != nullptr);
            const slurm::Script after = form.with(field, value);
            const slurm::Form changed(after, test::practiceFacts());
            RC_LOG() << before.text().toStdString() << "\n--- " << value.toStdString() << " ---\n"
                     << after.text().toStdString();

            RC_ASSERT(after.faults().isEmpty());
            RC_ASSERT(changed.state(field).value == value);
            RC_ASSERT(commentsAndCommands(after.text()) == commentsAndCommands(before.text()));
            for (const Field other : slurm::allFields)
                RC_ASSERT(
                    tiedTo(field).contains(other) || (field == Field::MailUser && other == Field::MailType)
                    || other == Field::MemoryScope || changed.state(other).value == form.state(other).value);
            // Flavour and GPU memory leave other features, other resources and an existing count alone.
            RC_ASSERT(field == Field::Constraint
                      || after.text().contains(u"avx2") == before.text().contains(u"avx2"));
            RC_ASSERT(after.text().contains(u"scratch:5") == before.text().contains(u"scratch:5"));
            const QString count = form.state(Field::GpuCount).value;
            RC_ASSERT(field == Field::GpuCount || count.isEmpty()
                      || changed.state(Field::GpuCount).value == count);
            RC_ASSERT(changed.with(field, value).text() == after.text());
        }));
    }

    void anyTextCanBeCheckedShownAndFixed()
    {
        QVERIFY(rc::check([] {
            const slurm::Script any(soup(), test::practiceFacts().dialect());
            RC_LOG() << any.text().toStdString();
            const auto inside = [&](slurm::Range range) {
                return 0 <= range.begin && range.begin <= range.end && range.end <= any.text().size();
            };
            for (const slurm::Finding &finding : check(any, test::practiceFacts()).findings) {
                RC_ASSERT(inside(finding.range));
                for (const slurm::Fix &fix : finding.fixes)
                    RC_ASSERT(std::ranges::all_of(fix.edits, inside, &slurm::TextEdit::range)
                              && any.edited(fix.edits).text() != any.text());
            }
            const slurm::Form form(any, test::practiceFacts());
            for (const Field field : slurm::allFields) {
                RC_ASSERT(form.with(field, form.state(field).display).text() == any.text());
                const slurm::Script changed = form.with(field, anyOf(valuesFor(field)));
                RC_ASSERT(form.state(field).lock.isEmpty() || changed.text() == any.text());
                for (const slurm::Choice &choice : form.choices(field))
                    RC_ASSERT(!choice.label.isEmpty());
            }
            RC_ASSERT(!form.summary().isEmpty());
        }));
    }

    void safeFixesLeaveAValidScriptAlone()
    {
        QVERIFY(rc::check([] {
            const slurm::Script valid(script(), test::practiceFacts().dialect());
            RC_ASSERT(withSafeFixes(valid, test::practiceFacts()).text().toStdString()
                      == valid.text().toStdString());
        }));
    }

    void aLogReadsTheSameHoweverItIsCut()
    {
        QVERIFY(rc::check([] {
            const QByteArray bytes = soup().replace(u'[', u"\x1b[1m"_s).toUtf8();
            const qsizetype cut = *rc::gen::inRange<qsizetype>(0, bytes.size() + 1);
            slurm::LogDecoder whole;
            slurm::LogDecoder halves;
            QList<slurm::LogLine> lines = halves.feed(bytes.first(cut));
            lines << halves.feed(bytes.sliced(cut));
            RC_ASSERT(whole.feed(bytes) == lines);
            RC_ASSERT(whole.openLine() == halves.openLine());
        }));
    }
};

static const bool propertiesTest = test::registerSuite<PropertiesTest>();
#include "PropertiesTest.moc"
