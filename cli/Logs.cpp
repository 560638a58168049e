#include "cli/Commands.h"

#include "slurm/output/Csv.h"
#include "slurm/output/Diagnosis.h"
#include "slurm/output/Metrics.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

// The commands that read logs on this computer.
namespace cli {
namespace {

using TakePiece = std::function<void(const QByteArray &bytes, qint64 offset)>;

core::Result<void> readInPieces(const QString &path, const TakePiece &take)
{
    constexpr qint64 pieceBytes = qint64(256) * 1024;
    QFile file(path);
    qint64 offset = 0;
    if (file.open(QIODevice::ReadOnly)) {
        for (QByteArray bytes = file.read(pieceBytes); !bytes.isEmpty(); bytes = file.read(pieceBytes)) {
            take(bytes, offset);
            offset += bytes.size();
        }
    }
    if (file.error() != QFileDevice::NoError)
        return core::failure(core::Error::Kind::File,
                             Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    return {};
}

struct LogReport {
    QJsonObject json;
    QString text;
};

/// Numbers the lines as an editor would, though the decoder breaks long ones.
class NumberedFinder
{
public:
    void feed(const QByteArray &bytes, qint64 offset)
    {
        for (qsizetype start = 0; start < bytes.size();) {
            const qsizetype lineEnd = bytes.indexOf('\n', start);
            const qsizetype end = lineEnd < 0 ? bytes.size() : lineEnd + 1;
            read(m_decoder.feed(QByteArrayView(bytes).sliced(start, end - start)));
            m_number += lineEnd < 0 ? 0 : 1;
            start = end;
        }
        Q_ASSERT(m_decoder.offset() == offset + bytes.size());
    }

    /// Its line's offset is that line's number.
    std::optional<slurm::LogFailure> finish()
    {
        read({m_decoder.openLine()});
        return m_finder.failure();
    }

private:
    void read(QList<slurm::LogLine> lines)
    {
        for (slurm::LogLine &line : lines)
            line.offset = m_number;
        m_finder.read(lines);
    }

    slurm::LogDecoder m_decoder;
    slurm::FailureFinder m_finder;
    qint64 m_number = 1;
};

core::Result<LogReport> explainLog(const QString &file)
{
    NumberedFinder finder;
    if (const auto read = readInPieces(file, std::bind_front(&NumberedFinder::feed, &finder)); !read)
        return core::failure(read.error());
    const std::optional<slurm::LogFailure> found = finder.finish();
    if (!found) {
        const QString message = Tr::tr("The log shows no failure.");
        return LogReport{{{u"cause"_s, QJsonValue()}, {u"line"_s, QJsonValue()}, {u"message"_s, message}},
                         u"%1: %2\n"_s.arg(file, message)};
    }
    const QString advice = adviceFor(*found);
    QString text = u"%1:%2: %3 [%4]\n    %5\n"_s.arg(file, QString::number(found->line.offset), advice,
                                                     found->sign->cause, found->line.text.trimmed());
    if (found->source)
        text += Tr::tr("    in %1, line %2\n").arg(found->source->path, QString::number(found->source->line));
    return LogReport{
        {{u"cause"_s, found->sign->cause}, {u"line"_s, found->line.offset}, {u"message"_s, advice}}, text};
}

core::Result<LogReport> measureLog(const QString &file)
{
    constexpr qsizetype mostSamples = 100'000;
    slurm::Metrics metrics(mostSamples);
    if (const auto read = readInPieces(file, std::bind_front(&slurm::Metrics::feed, &metrics)); !read)
        return core::failure(read.error());
    metrics.finish();
    const auto shortest = [](double number) {
        return QString::number(number, 'g', QLocale::FloatingPointShortest);
    };
    QJsonArray all;
    QString rows;
    for (const slurm::Series &series : metrics.series()) {
        const QString xName = series.xName.isEmpty() ? u"sample"_s : series.xName;
        const QString firstCells =
            QStringList{slurm::csvCell(file), slurm::csvCell(series.name), slurm::csvCell(xName)}.join(u',');
        QJsonArray xs;
        QJsonArray ys;
        for (const QPointF &point : series.points) {
            const double x = series.xName.isEmpty() ? static_cast<double>(xs.size() + 1) : point.x();
            xs << x;
            ys << point.y();
            rows += firstCells + u',' + QString::number(x, 'g', 15) + u',' + shortest(point.y()) + u'\n';
        }
        all << QJsonObject{{u"name"_s, series.name}, {u"xName"_s, xName}, {u"x"_s, xs}, {u"y"_s, ys}};
    }
    return LogReport{{{u"series"_s, all}}, rows};
}

struct LogCommand {
    QString description;
    /// The format that is not JSON, and the default.
    QString plainFormat;
    QString heading;
    /// The keys of a file that cannot be read.
    QJsonObject unread;
    std::function<core::Result<LogReport>(const QString &file)> report;
};

void runOnLogs(const QStringList &arguments, const LogCommand &command)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(command.description);
    parser.addPositionalArgument(u"LOG"_s, Tr::tr("A job's log on this computer."), u"LOG..."_s);
    parser.addOption(
        {u"format"_s, Tr::tr("%1 or json.").arg(command.plainFormat), u"FORMAT"_s, command.plainFormat});
    if (!parseOwnArguments(parser, arguments))
        return;
    const bool asJson = parser.value(u"format"_s) == u"json";
    if (!asJson && parser.value(u"format"_s) != command.plainFormat)
        return quit(Exit::Trouble, Tr::tr("--format takes %1 or json.").arg(command.plainFormat));
    if (parser.positionalArguments().isEmpty())
        return quit(Exit::Trouble, Tr::tr("Name at least one log."));

    Exit status = Exit::Success;
    QJsonArray objects;
    QString text = command.heading;
    for (const QString &file : parser.positionalArguments()) {
        const core::Result<LogReport> report = command.report(file);
        QJsonObject object = report ? report->json : command.unread;
        object.insert("file"_L1, file);
        if (report) {
            text += report->text;
        } else {
            object.insert("error"_L1, report.error().message);
            printNotice(report.error().message);
            status = Exit::Trouble;
        }
        objects << object;
    }
    printOutput(asJson ? QJsonDocument(objects).toJson() : text.toUtf8());
    quit(status);
}

} // namespace

void runExplain(const QStringList &arguments)
{
    runOnLogs(arguments,
              {Tr::tr("Names the first failure in each log, and says what to do about it."),
               u"text"_s,
               {},
               {{u"cause"_s, QJsonValue()}, {u"line"_s, QJsonValue()}, {u"message"_s, QJsonValue()}},
               explainLog});
}

void runMetrics(const QStringList &arguments)
{
    runOnLogs(arguments,
              {Tr::tr("Prints the numbers that recur in each log, as the window plots them."),
               u"csv"_s,
               u"file,name,xName,x,y\n"_s,
               {{u"series"_s, QJsonArray()}},
               measureLog});
}

} // namespace cli
