#include "gui/project/RunAgainDialog.h"

#include "gui/project/CodeWording.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/project/Freezing.h"
#include "slurm/client/project/Runs.h"
#include "slurm/shell/Variables.h"

#include <QButtonGroup>
#include <QDir>
#include <QLineEdit>
#include <QRadioButton>

namespace gui {
namespace {

CodeOffer offerOf(CodeChoice choice, const slurm::ClusterSession &session, const slurm::JobOrigin &origin,
                  RunAgainDialog::Purpose purpose)
{
    const bool edits = purpose == RunAgainDialog::Purpose::Edit;
    if (choice == CodeChoice::OfThatRun) {
        return {
            choice, edits ? Tr::tr("Run with exactly this code again") : Tr::tr("Run exactly this again"),
            Tr::tr("The code of %1 (%2), in a new folder.").arg(nameOfRun(origin), describe(origin.code))};
    }
    const QString root = QDir::toNativeSeparators(origin.project);
    CodeOffer offer{choice, Tr::tr("Run again with today's code"),
                    Tr::tr("What %1 holds now, in a new folder.").arg(root)};
    if (choice == CodeChoice::CarryOn) {
        offer = {choice, Tr::tr("Carry on in this run's folder with today's code"),
                 Tr::tr("What %1 holds now, beside the checkpoints and results that the run has written.")
                     .arg(root)};
    }
    if (!QFileInfo(origin.project).isDir())
        return {choice, offer.title, Tr::tr("%1 is no longer on this computer.").arg(root), false};
    if (choice == CodeChoice::CarryOn && hasUnfinishedJob(session, origin))
        return {choice, offer.title, Tr::tr("Not until the run's jobs have ended."), false};
    return offer;
}

RunAgainDialog::Question questionAbout(const slurm::ClusterSession &session,
                                       const slurm::Submission &submission, CodeChoice suggested,
                                       RunAgainDialog::Purpose purpose, const QString &remark)
{
    const slurm::JobOrigin &origin = submission.origin;
    const QString command = (origin.scriptPath + u' ' + slurm::joinArguments(submission.arguments)).trimmed();
    QList<CodeOffer> offers;
    for (const CodeChoice choice : allCodeChoices)
        offers << offerOf(choice, session, origin, purpose);
    return {.title = Tr::tr("Job %1 again").arg(submission.number),
            .text = Tr::tr("With which code shall %1 run?").arg(command),
            .offers = offers,
            .suggested = suggested,
            .remark = remark,
            .verb = purpose == RunAgainDialog::Purpose::Edit ? Tr::tr("Open the copy") : Tr::tr("Submit")};
}

} // namespace

RunAgainDialog::RunAgainDialog(const slurm::ClusterSession &session, const slurm::Submission &submission,
                               CodeChoice suggested, Purpose purpose, const QString &remark, QWidget *parent)
    : RunAgainDialog(questionAbout(session, submission, suggested, purpose, remark), parent)
{
}

RunAgainDialog::RunAgainDialog(const Question &question, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(question.title);
    QList<Cell> cells{paragraph(question.text, Look::Strong)};
    auto *group = new QButtonGroup(this);
    for (const CodeOffer &offer : question.offers) {
        auto *radio = new QRadioButton(offer.title);
        radio->setObjectName(u"code%1"_s.arg(static_cast<int>(offer.choice)));
        radio->setEnabled(offer.isPossible);
        group->addButton(radio, static_cast<int>(offer.choice));
        radio->setChecked(offer.choice == question.suggested && offer.isPossible);
        cells << column({radio, row({paragraph(offer.explanation, Look::Muted)}, 0, {21, 0, 0, 0})}, 2);
    }
    if (!question.remark.isEmpty())
        cells << paragraph(question.remark);
    QLineEdit *note = lineEdit(u"againNote"_s, question.note, tr("What is different about this run?"));
    QWidget *buttons = dialogButtons(this, question.verb);
    setLayout(column(cells << captioned(tr("Note"), note) << buttons, 12, {20, 16, 20, 16}));
    setMinimumWidth(520);
    note->setFocus();

    auto *acceptButton = buttons->findChild<QPushButton *>(u"accept"_s);
    acceptButton->setEnabled(group->checkedButton() != nullptr);
    connect(group, &QButtonGroup::idToggled, acceptButton,
            [acceptButton] { acceptButton->setEnabled(true); });
    connect(this, &QDialog::accepted, this, [this, group, note] {
        emit chosen(static_cast<CodeChoice>(group->checkedId()), note->text().trimmed());
    });
}

} // namespace gui
