#include "gui/viewer/FileViewer.h"

#include "gui/log/LogPane.h"
#include "gui/log/LogView.h"
#include "gui/theme/Theme.h"
#include "gui/viewer/CsvModel.h"
#include "gui/viewer/ImageView.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/session/ClusterSession.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QHeaderView>
#include <QTableView>

namespace gui {

FileViewer::FileViewer(slurm::ClusterSession *session, const QString &path, slurm::FileKind kind,
                       QWidget *parent)
    : QDialog(parent)
    , m_status(label(tr("Reading…"), Look::Muted))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setObjectName("viewer"_L1);
    setWindowTitle(session ? tr("%1 on %2").arg(path, session->profile().title()) : path);
    m_status->setObjectName("viewerStatus"_L1);
    m_status->setMinimumWidth(1);
    const FileSource source = session ? remoteSource(session->connection(), path) : localSource(path);
    QList<Cell> tools{label(QFileInfo(path).fileName(), Look::Strong), stretched(m_status)};
    QWidget *content = nullptr;
    if (kind == slurm::FileKind::Image) {
        auto *image = new ImageView(source);
        connect(image, &ImageView::statusChanged, m_status, &QLabel::setText);
        content = image;
    } else if (kind == slurm::FileKind::Log && session) {
        auto *log = new LogPane;
        connect(&log->view(), &LogView::addressClicked, log, &QDesktopServices::openUrl);
        log->follow(session->connection(), path, 0);
        m_status->clear();
        tools << log->tools();
        content = log;
    } else {
        content = makeRows(source, kind);
    }
    QPushButton *edit = button(tr("Edit as text"), u"editAsText"_s);
    QPushButton *closeButton = button(tr("Close"), u"closeViewer"_s);
    setLayout(column(
        {panel(u"tabRow"_s, row(tools << edit << closeButton, 10, {16, 8, 12, 8})), stretched(content)}));
    edit->setHidden(kind == slurm::FileKind::Image);
    resize(1000, 620);

    connect(edit, &QPushButton::clicked, this, &FileViewer::editRequested);
    connect(edit, &QPushButton::clicked, this, &QDialog::accept);
    connect(closeButton, &QPushButton::clicked, this, &QDialog::reject);
    if (session)
        connect(&session->connection(), &QObject::destroyed, this, [this] { delete this; });
}

QWidget *FileViewer::makeRows(const FileSource &source, slurm::FileKind kind)
{
    const bool isTable = kind == slurm::FileKind::Table;
    auto *model = new CsvModel(source, isTable ? CsvModel::Shape::Table : CsvModel::Shape::Lines, this);
    auto *view = new QTableView;
    view->setObjectName("rows"_L1);
    view->setAccessibleName(windowTitle());
    view->setFrameShape(QFrame::NoFrame);
    view->setWordWrap(false);
    view->setModel(model);
    view->horizontalHeader()->setMaximumSectionSize(isTable ? 400 : -1);
    view->horizontalHeader()->setResizeContentsPrecision(50);
    if (!isTable) {
        view->setFont(Theme::codeFont());
        view->setShowGrid(false);
        view->horizontalHeader()->hide();
        view->horizontalHeader()->setStretchLastSection(true);
    }
    connect(model, &CsvModel::statusChanged, m_status, &QLabel::setText);
    connect(model, &CsvModel::rowsInserted, view, &QTableView::resizeColumnsToContents,
            Qt::SingleShotConnection);
    model->fetchMore({});
    return view;
}

} // namespace gui
