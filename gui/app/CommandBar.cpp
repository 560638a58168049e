#include "gui/app/CommandBar.h"

#include "gui/theme/Theme.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"

#include <QPlainTextEdit>
#include <QScrollBar>

namespace gui {
namespace {

constexpr int linesInView = 4;
constexpr int linesKept = 500;
constexpr qsizetype longestLine = 2000;

} // namespace

CommandBar::CommandBar(Workspace &workspace, QWidget *page)
    : m_lines(codeView(u"plainCommands"_s, tr("Plain commands")))
{
    setObjectName("commandBar"_L1);
    m_lines->document()->setDocumentMargin(6);
    m_lines->setMaximumBlockCount(linesKept);
    const auto followZoom = [this, &workspace] {
        QFont font = Theme::codeFont();
        font.setPointSizeF(font.pointSizeF() + workspace.settings().editorZoom);
        m_lines->setFont(font);
        m_lines->setFixedHeight(QFontMetrics(font).lineSpacing() * linesInView + 14);
    };
    connect(&workspace, &Workspace::settingsChanged, this, followZoom);
    followZoom();
    m_lines->setPlaceholderText(tr("What you would type in a terminal for each step appears here."));
    QToolButton *dismiss = iconButton(u"close"_s, tr("Hide the plain commands"));
    setLayout(row({stretched(m_lines), column({dismiss, stretch()})}, 4, {10, 2, 6, 0}));

    QAction *toggle = registerAction(ActionId::ShowCommands, page, this, [this, &workspace](bool shows) {
        setVisible(shows);
        workspace.changeSettings([shows](Settings &settings) { settings.showsPlainCommands = shows; });
    });
    toggle->setCheckable(true);
    toggle->setChecked(workspace.settings().showsPlainCommands);
    connect(dismiss, &QToolButton::clicked, toggle, &QAction::trigger);
    if (!toggle->isChecked())
        hide();

    const auto listenTo = [this](slurm::ClusterSession *session) {
        connect(&PlainCommands::of(*session), &PlainCommands::used, this, &CommandBar::add);
    };
    connect(&workspace, &Workspace::sessionAdded, this, listenTo);
    if (workspace.session())
        listenTo(workspace.session());
}

void CommandBar::add(const QString &line)
{
    // Pages repeat themselves as they refresh.
    if (m_latest.contains(line))
        return;
    m_latest = (QStringList(line) + m_latest).mid(0, linesInView);
    m_lines->appendPlainText(line.left(longestLine));
    m_lines->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
}

} // namespace gui
