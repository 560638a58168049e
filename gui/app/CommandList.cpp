#include "gui/app/CommandList.h"

#include "gui/form/ChoicePopup.h"
#include "gui/theme/Global.h"
#include "gui/widgets/ActionRegistry.h"

#include <QPointer>

namespace gui {
namespace {

struct ListedCommand {
    QPointer<QAction> action;
    QString detail;
    std::function<void()> prepare;
};

QList<ListedCommand> listCommands(const QWidget &window, const QList<OtherPage> &others)
{
    QList<ListedCommand> commands;
    const auto add = [&commands](const OfferedAction &offered, const QString &detail,
                                 const std::function<void()> &prepare) {
        const auto isSame = [&](const ListedCommand &listed) {
            return listed.action->text() == offered.action->text();
        };
        if (offered.isEnabled && offered.id != ActionId::FindCommand
            && std::ranges::none_of(commands, isSame))
            commands << ListedCommand{offered.action, detail, prepare};
    };
    for (const OfferedAction &offered : offeredActions(window))
        add(offered, offered.action->shortcut().toString(QKeySequence::NativeText), [] {});
    for (const OtherPage &page : others) {
        for (const OfferedAction &offered : offeredActions(*page.widget))
            add(offered, page.title, page.show);
    }
    // Enter runs the first, which must not be Quit.
    std::ranges::stable_partition(commands, [](const ListedCommand &listed) {
        return listed.action->text() != actionInfo(ActionId::Quit).title;
    });
    return commands;
}

} // namespace

void offerCommands(QWidget &window, const QList<OtherPage> &others)
{
    const QList<ListedCommand> commands = listCommands(window, others);
    QList<slurm::Choice> choices;
    for (const ListedCommand &command : commands)
        choices << slurm::Choice{QString::number(choices.size()), command.action->text(), command.detail};
    const auto run = [commands](const QString &index) {
        const ListedCommand &command = commands[index.toInt()];
        command.prepare();
        if (command.action)
            command.action->trigger();
    };
    ChoicePopup *list = ChoicePopup::overWindow(choices, window);
    list->setAccessibleName(Tr::tr("Commands"));
    QObject::connect(list, &ChoicePopup::chosen, &window, run, Qt::QueuedConnection);
}

} // namespace gui
