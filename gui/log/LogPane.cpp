#include "gui/log/LogPane.h"

#include "gui/log/LogSearchBar.h"
#include "gui/log/LogView.h"
#include "gui/log/PlotPanel.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Views.h"
#include "slurm/client/logs/LogMetrics.h"
#include "slurm/client/logs/LogWindow.h"
#include "ssh/Connection.h"
#include "ssh/transfer/LocalNames.h"

#include <QFileInfo>

namespace gui {

using slurm::LogFollower;

LogPane::LogPane()
    : m_view(new LogView(u"output"_s))
    , m_search(new LogSearchBar)
    , m_plots(new PlotPanel)
    , m_banner(new Banner(u"logBanner"_s))
    , m_follow(button({}, u"follow"_s))
{
    m_view->setAccessibleName(tr("Log"));
    m_follow->setCheckable(true);
    m_follow->setProperty("small", true);
    QToolButton *find = actionButton(ActionId::SearchLog, u"find"_s);
    QToolButton *saveButton = actionButton(ActionId::SaveLog, u"download"_s);
    m_tools = panel({}, row({m_follow, find, saveButton}, 4));
    setLayout(row({stretched(column({m_banner, stretched(m_view), m_search})), stretched(m_plots)}));

    registerAction(ActionId::ZoomIn, this, m_view, [this] { m_view->zoomIn(2); });
    registerAction(ActionId::ZoomOut, this, m_view, [this] { m_view->zoomOut(2); });
    registerAction(ActionId::ResetZoom, this, m_view, [this] { m_view->setFont(Theme::codeFont()); });
    connect(find, &QToolButton::clicked, m_search, &LogSearchBar::open);
    connect(saveButton, &QToolButton::clicked, this, &LogPane::save);
    connect(m_plots, &PlotPanel::saveFailed, this,
            [this](const QString &message) { m_banner->post(Tone::Danger, message); });
    connect(m_search, &LogSearchBar::dismissed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_follow, &QPushButton::clicked, this, [this](bool wanted) {
        if (wanted)
            m_log->follow();
        else
            m_log->pause();
        showFollowing();
    });
    setLog(nullptr);
}

LogFollower *LogPane::follower() const
{
    return m_log ? &m_log->follower() : nullptr;
}

void LogPane::setLog(slurm::LogWindow *log)
{
    const slurm::LogWindow *old = m_log;
    m_log = log;
    delete old;
    if (!m_saving)
        m_banner->clear();
    m_view->setLog(log);
    m_search->setLog(log);
    m_plots->setMetrics(log ? new slurm::LogMetrics(log->connection(), log->follower()) : nullptr);
    m_tools->setEnabled(false);
    showFollowing();
}

void LogPane::showInstead(const QString &sentence)
{
    if (m_log)
        setLog(nullptr);
    m_view->explainEmptiness(sentence);
}

void LogPane::follow(ssh::Connection &connection, const QString &path, qint64 notBefore)
{
    setLog(new slurm::LogWindow(connection, path, notBefore, this));
    m_view->explainEmptiness(tr("Reading…"));
    connect(m_log, &slurm::LogWindow::followingChanged, this, &LogPane::showFollowing);
    connect(m_log, &slurm::LogWindow::arrivedAt, this, [this](qint64 offset) {
        m_view->reveal(offset, m_selectsWholeLine ? QString() : m_search->text());
        m_selectsWholeLine = false;
    });
    connect(follower(), &LogFollower::failed, m_view, &LogView::explainEmptiness);
    connect(follower(), &LogFollower::began, this, [this] {
        m_tools->setEnabled(true);
        if (!m_saving)
            m_banner->clear();
        m_view->explainEmptiness(tr("The file is empty."));
    });
    connect(follower(), &LogFollower::missing, this, [this] {
        if (m_tools->isEnabled())
            m_banner->post(Tone::Warning, tr("The file has been removed. This is what it last held."));
        m_view->explainEmptiness(follower()->isFinishing()
                                     ? tr("The job left no such file, or it has been removed.")
                                     : tr("The file is not there yet."));
    });
}

void LogPane::showLineAt(qint64 offset)
{
    if (!m_log)
        return;
    const auto move = [this, offset] {
        m_selectsWholeLine = true;
        m_log->moveTo(offset);
    };
    if (m_tools->isEnabled())
        move();
    else
        connect(follower(), &LogFollower::began, m_log, move,
                Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void LogPane::finish()
{
    if (m_log)
        follower()->finish();
    showFollowing();
}

void LogPane::showFollowing()
{
    const bool isFollowing = m_log && m_log->isFollowing();
    const bool hasEnded = m_log && follower()->isFinishing();
    m_follow->setChecked(isFollowing);
    if (isFollowing)
        m_follow->setText(tr("Following"));
    else if (hasEnded)
        m_follow->setText(tr("Go to the end"));
    else
        m_follow->setText(tr("Follow again"));
    m_follow->setVisible(m_log && !(isFollowing && hasEnded));
}

void LogPane::save()
{
    if (m_saving)
        return m_banner->post(Tone::Warning, tr("Another log is still being saved."), {},
                              {tr("Stop"), [this] { m_saving.reset(); }});
    const auto start = [this, connection = QPointer(&m_log->connection()),
                        path = follower()->path()](const QString &localPath) {
        if (!connection)
            return;
        m_saving = std::make_unique<QObject>();
        const auto progressed = [this](qint64 copied, qint64 size) {
            m_banner->post(Tone::Accent,
                           tr("Saving: %1 of %2")
                               .arg(locale().formattedDataSize(copied), locale().formattedDataSize(size)),
                           {}, {tr("Stop"), [this] { m_saving.reset(); }});
        };
        slurm::saveLog(*connection, path, localPath, m_saving.get(), progressed,
                       [this, localPath](const core::Result<void> &saved) {
                           m_saving.release()->deleteLater();
                           if (saved)
                               m_banner->post(Tone::Success, tr("Saved as %1.").arg(localPath));
                           else
                               m_banner->post(Tone::Danger, saved.error().message);
                       });
    };
    askWhereToSave(this, tr("Save the log"), ssh::allowedName(follower()->path().section(u'/', -1)), start);
}

} // namespace gui
