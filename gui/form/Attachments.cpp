#include "gui/form/Attachments.h"

#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"

#include <QFileInfo>
#include <QMenu>

namespace gui {

Attachments::Attachments()
    : m_rows(new QWidget)
{
    QPushButton *add = menuButton(tr("Attach"), u"attach"_s);
    add->setProperty("small", true);
    registerAction(ActionId::AttachFiles, add->menu(), this, [this] {
        askForFiles(this, tr("Attach files"), {}, std::bind_front(&Attachments::attachRequested, this));
    });
    registerAction(ActionId::AttachFolder, add->menu(), this, [this] {
        askForFolder(this, tr("Attach a folder"),
                     [this](const QString &path) { emit attachRequested({path}); });
    });
    setLayout(column({row({label(tr("Files to copy there"), Look::Caption), stretch(), add}), m_rows}));
}

void Attachments::display(const QStringList &paths)
{
    constexpr qsizetype mostListed = 20;
    if (m_shown == paths)
        return;
    m_shown = paths;
    QList<Cell> rows;
    const auto addRow = [&](const QString &text, const QStringList &meant) {
        QLabel *name = label(text);
        name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        name->setToolTip(asToolTip(meant.first()));
        QToolButton *remove = iconButton(u"close"_s, tr("Do not copy %1").arg(withoutMnemonics(text)));
        remove->setToolTip(asToolTip(tr("Do not copy %1").arg(text)));
        connect(remove, &QToolButton::clicked, this, [this, meant] {
            emit edited([&](Draft &draft) {
                draft.attachments.removeIf([&](const QString &path) { return meant.contains(path); });
            });
        });
        QList<Cell> cells{stretched(name)};
        if (meant.size() == 1 && QFileInfo(meant.first()).isFile()) {
            QToolButton *open = iconButton(u"file"_s, tr("Open %1").arg(withoutMnemonics(text)));
            open->setToolTip(asToolTip(tr("Open %1").arg(text)));
            open->setObjectName("openAttachment"_L1);
            connect(open, &QToolButton::clicked, this, [this, meant] { emit fileRequested(meant.first()); });
            cells << open;
        }
        rows << row(cells << remove);
    };
    for (const QString &path : paths.mid(0, mostListed))
        addRow(QFileInfo(path).fileName() + (QFileInfo(path).isDir() ? u"/"_s : QString()), {path});
    if (paths.size() > mostListed)
        addRow(tr("%1 more").arg(paths.size() - mostListed), paths.sliced(mostListed));
    // One of its buttons may be the reason why we are here.
    m_rows->hide();
    m_rows->deleteLater();
    m_rows = panel({}, column(rows));
    layout()->addWidget(m_rows);
    QWidget *previous = findChild<QPushButton *>();
    for (QToolButton *next : m_rows->findChildren<QToolButton *>())
        setTabOrder(std::exchange(previous, next), next);
}

} // namespace gui
