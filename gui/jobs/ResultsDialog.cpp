#include "gui/jobs/ResultsDialog.h"

#include "gui/files/TransferBar.h"
#include "gui/widgets/CellModel.h"
#include "gui/widgets/Views.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/text/Paths.h"
#include "ssh/transfer/LocalNames.h"

#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTreeView>

namespace gui {
namespace {

/// Each wildcard may match a file's name, its path, or a folder that holds it.
QRegularExpression expressionFor(const QString &patterns)
{
    static const QRegularExpression separators(u"[\\s,]+"_s);
    QStringList alternatives;
    for (QString pattern : patterns.split(separators, Qt::SkipEmptyParts)) {
        if (pattern.endsWith(u'/'))
            pattern.chop(1);
        alternatives << QRegularExpression::wildcardToRegularExpression(
            pattern, QRegularExpression::UnanchoredWildcardConversion);
    }
    return QRegularExpression(
        alternatives.isEmpty() ? QString() : u"(?:^|/)(?:%1)(?:/|\\z)"_s.arg(alternatives.join(u'|')));
}

} // namespace

ResultsDialog::ResultsDialog(slurm::ClusterSession &session, TransferBar &transfers,
                             slurm::JobResults results, const QString &name, QWidget *parent)
    : QDialog(parent)
    , m_session(session)
    , m_transfers(transfers)
    , m_results(std::move(results))
    , m_model(new CellModel({tr("File"), tr("Size")}, this))
    , m_pattern(lineEdit(u"resultPattern"_s, {}, tr("All; or such as *.csv plots/")))
    , m_destination(lineEdit(u"resultDestination"_s, {}, {}))
    , m_total(label({}, Look::Muted))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Download the results"));
    const QDir downloads(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation));
    m_destination->setText(QDir::toNativeSeparators(downloads.filePath(ssh::allowedName(name))));
    m_total->setObjectName("resultTotal"_L1);
    QTreeView *view = table(u"results"_s, tr("Results"), m_model);
    view->setTextElideMode(Qt::ElideMiddle);
    setColumnWidths(view, {500});
    QPushButton *browse = button(tr("Browse…"));
    QBoxLayout *destination = row({stretched(captioned(tr("Into this folder"), m_destination)), browse}, 8);
    destination->setAlignment(browse, Qt::AlignBottom);
    setLayout(column({captioned(tr("Tick those that match"), m_pattern), stretched(view), destination,
                      row({stretched(m_total), dialogButtons(this, tr("Download"))})},
                     10, {20, 16, 20, 16}));
    resize(700, 520);

    m_model->setRows(m_results.files.size(), [this](int row, int column) {
        const ssh::FileEntry &file = m_results.files[row];
        return column == 0 ? file.path : slurm::describeSize(file.size);
    });
    connect(m_pattern, &QLineEdit::textChanged, this, &ResultsDialog::tickMatches);
    connect(m_model, &CellModel::ticksChanged, this, &ResultsDialog::showTotal);
    connect(m_destination, &QLineEdit::textChanged, this, &ResultsDialog::showTotal);
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("Download into"),
                     [this](const QString &path) { m_destination->setText(QDir::toNativeSeparators(path)); });
    });
    connect(&session, &QObject::destroyed, this, &QDialog::reject);
    tickMatches();
}

void ResultsDialog::tickMatches()
{
    const QRegularExpression expression = expressionFor(m_pattern->text());
    QSet<int> rows;
    for (int row = 0; row < m_results.files.size() && expression.isValid(); ++row) {
        if (m_results.files[row].path.contains(expression))
            rows << row;
    }
    m_model->setTicked(rows);
}

void ResultsDialog::showTotal()
{
    qint64 bytes = 0;
    for (const int row : m_model->ticked())
        bytes += m_results.files[row].size;
    const QString total =
        u"%1, %2"_s.arg(slurm::countedFiles(m_model->ticked().size()), slurm::describeSize(bytes));
    m_total->setText(m_results.isCutShort ? tr("%1. The job wrote more than can be listed.").arg(total)
                                          : total);
    findChild<QPushButton *>(u"accept"_s)
        ->setEnabled(!m_model->ticked().isEmpty() && !m_destination->text().trimmed().isEmpty());
}

void ResultsDialog::accept()
{
    QSet<QString> wanted;
    QStringList names;
    for (const int row : m_model->ticked()) {
        const QStringList levels = slurm::pathsDownTo(m_results.files[row].path);
        if (!wanted.contains(levels.first()))
            names << levels.first();
        wanted += QSet(levels.begin(), levels.end());
    }
    const QString typed = QDir::fromNativeSeparators(m_destination->text().trimmed());
    const QString localFolder =
        QDir::isAbsolutePath(typed) ? typed : slurm::absoluteFolder(typed, QDir::homePath());
    // A failure shows, with its cause, at the first write there.
    QDir().mkpath(localFolder);
    const auto plan = [&connection = m_session.connection(), from = m_results.folder, names, localFolder,
                       wanted](QObject *context, const Callback<ssh::TransferPlan> &done) {
        ssh::planDownload(
            connection, from, names, localFolder, context, [wanted, done](Result<ssh::TransferPlan> all) {
                if (all) {
                    const auto isUnwanted = [&](const QString &path) { return !wanted.contains(path); };
                    all->keepOnly([&](const ssh::FileEntry &entry) { return !isUnwanted(entry.path); });
                    all->newer.removeIf(isUnwanted);
                    all->leftOut = {};
                }
                done(all);
            });
    };
    m_transfers.start(m_session, {TransferRow::Direction::Down, QDir::toNativeSeparators(localFolder), plan},
                      &m_transfers, [](bool) {});
    QDialog::accept();
}

} // namespace gui
