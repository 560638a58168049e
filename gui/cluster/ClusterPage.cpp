#include "gui/cluster/ClusterPage.h"

#include "gui/cluster/GpusTab.h"
#include "gui/cluster/NodesTab.h"
#include "gui/cluster/UsageTab.h"
#include "gui/widgets/Views.h"

#include <QStackedWidget>
#include <QTabBar>

namespace gui {

ClusterPage::ClusterPage(Workspace &workspace)
{
    auto *gpus = new GpusTab(workspace);
    auto *usage = new UsageTab(workspace);
    QTabBar *tabs = tabBar(u"clusterTabs"_s);
    auto *pages = new QStackedWidget;
    const auto addTab = [&](const QString &title, QWidget *page) {
        tabs->addTab(title);
        pages->addWidget(page);
    };
    addTab(tr("GPUs"), gpus);
    addTab(tr("Nodes"), new NodesTab(workspace));
    addTab(tr("My usage"), usage);
    setLayout(column(
        {panel(u"tabRow"_s, row({tabs, stretch(), usage->tools()}, 4, {6, 0, 16, 0})), stretched(pages)}));
    usage->tools()->hide();

    connect(gpus, &GpusTab::flavourChosen, this, &ClusterPage::flavourChosen);
    connect(tabs, &QTabBar::currentChanged, this, [=, this](int index) {
        pages->setCurrentIndex(index);
        m_showsLoad = pages->currentWidget() != usage;
        usage->tools()->setVisible(!m_showsLoad);
        emit tabChanged();
    });
}

} // namespace gui
