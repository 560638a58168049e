#include "gui/activity/ActivityPage.h"

#include "gui/activity/ActivityModel.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "slurm/script/ScriptFile.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace gui {

ActivityPage::ActivityPage(Workspace &workspace)
    : m_workspace(workspace)
    , m_model(new ActivityModel(this))
    , m_filtered(new QSortFilterProxyModel(this))
    , m_table(table(u"activityTable"_s, tr("Commands sent"), m_filtered))
    , m_details(codeView(u"activityDetails"_s, tr("The command in full")))
    , m_banner(new Banner(u"activityBanner"_s))
{
    m_filtered->setSourceModel(m_model);
    m_filtered->setFilterKeyColumn(-1);
    m_filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);
    setColumnWidths(m_table, {180, 100, 720});
    QLineEdit *filter = filterField(u"activityFilter"_s, tr("Filter"));
    QPushButton *copy = button(tr("Copy"), u"copyActivity"_s);
    QPushButton *saveButton = button(tr("Save…"));
    registerButton(ActionId::SaveActivity, saveButton);
    setLayout(
        column({m_banner,
                new FoldingRow(
                    row({label(tr("Commands sent to the cluster"), Look::Heading), filter, stretch()}, 12),
                    row({copy, saveButton}, 12), {12, 10, 16, 8}),
                stretched(splitter(Qt::Vertical, {m_table, m_details}, {440, 220}))}));
    setFocusProxy(m_table);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->addAction(tr("Copy this command"), this,
                       [this] { QApplication::clipboard()->setText(m_details->toPlainText()); });
    m_table->addAction(tr("Copy the whole list"), copy, &QPushButton::click);

    connect(filter, &QLineEdit::textChanged, m_filtered, &QSortFilterProxyModel::setFilterFixedString);
    connect(copy, &QPushButton::clicked, this, [this] { QApplication::clipboard()->setText(report()); });
    connect(saveButton, &QPushButton::clicked, this, &ActivityPage::save);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ActivityPage::showDetails);
    connect(&workspace, &Workspace::sessionChanged, this, &ActivityPage::followSession);
}

void ActivityPage::showEvent(QShowEvent *)
{
    followSession();
}

void ActivityPage::hideEvent(QHideEvent *)
{
    m_model->setLog(nullptr);
}

void ActivityPage::followSession()
{
    slurm::ClusterSession *session = m_workspace.session();
    m_model->setLog(session && isVisible() ? &session->connection().activity() : nullptr);
    showDetails();
}

void ActivityPage::showDetails()
{
    const QModelIndex index = m_filtered->mapToSource(m_table->selectionModel()->selectedRows().value(0));
    if (index.isValid()) {
        const ssh::Activity &activity = m_model->activityAt(index.row());
        const QString input = activity.inputBytes
            ? tr("# With %1 on its input.\n").arg(locale().formattedDataSize(activity.inputBytes))
            : QString();
        return m_details->setPlainText(input + QString::fromUtf8(activity.command.toBash()));
    }
    slurm::ClusterSession *session = m_workspace.session();
    const QString banner = session ? session->connection().banner() : QString();
    m_details->setPlainText(banner.isEmpty() ? banner
                                             : tr("At the login, the server said:\n\n%1").arg(banner));
    m_details->setPlaceholderText(tr("Everything that Jobsmith has run on this cluster since it started is "
                                     "listed above. Select a command to see exactly what bash was given."));
}

QString ActivityPage::report() const
{
    QStringList lines;
    QMap<QString, QString> scripts;
    for (int at = m_filtered->rowCount() - 1; at >= 0; --at) {
        QStringList cells;
        for (int section = 0; section < ActivityModel::ColumnCount; ++section)
            cells << m_filtered->index(at, section).data().toString();
        lines << cells.join(u'\t');
        if (const ssh::Command &command =
                m_model->activityAt(m_filtered->mapToSource(m_filtered->index(at, 0)).row()).command;
            !command.scriptName.isEmpty())
            scripts.insert(command.scriptName, command.script);
    }
    for (const auto &[name, script] : scripts.asKeyValueRange())
        lines << tr("\n“%1” is this bash code:\n%2").arg(name, script.trimmed());
    return lines.join(u'\n') + u'\n';
}

void ActivityPage::save()
{
    askWhereToSave(this, tr("Save the list"), u"jobsmith-activity.txt"_s, [this](const QString &path) {
        const auto saved = slurm::writeScriptFile(path, report());
        m_banner->post(Tone::Danger, errorMessage(saved));
    });
}

} // namespace gui
