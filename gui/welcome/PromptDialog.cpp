#include "gui/welcome/PromptDialog.h"

#include "gui/widgets/Parts.h"
#include "ssh/Connection.h"

#include <QLineEdit>

namespace gui {

PromptDialog::PromptDialog(const ssh::Prompt &prompt, ssh::Connection &connection, QWidget *parent)
    : QDialog(parent)
{
    const bool aboutHostKey = prompt.kind == ssh::Prompt::Kind::UnknownHostKey;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(aboutHostKey ? tr("New host") : tr("Log in"));
    QList<Cell> cells{paragraph(
        (aboutHostKey ? tr("Is this really %1?") : tr("Log in as %1")).arg(prompt.host), Look::Heading)};
    if (!prompt.instruction.isEmpty()) {
        QLabel *instruction = paragraph(prompt.instruction);
        instruction->setTextInteractionFlags(Qt::TextSelectableByMouse);
        cells << instruction;
    }
    QList<QLineEdit *> replies;
    for (const auto &[text, echo] : prompt.questions) {
        auto *reply = replies.emplace_back(new QLineEdit);
        reply->setEchoMode(echo ? QLineEdit::Normal : QLineEdit::Password);
        reply->setAccessibleName(text);
        cells << paragraph(text) << reply;
    }
    setLayout(column(cells << dialogButtons(this, aboutHostKey ? tr("Trust and connect") : tr("Continue")),
                     12, {20, 18, 20, 16}));
    setMinimumWidth(aboutHostKey ? 560 : 440);
    if (!replies.isEmpty())
        replies.first()->setFocus();

    connect(this, &QDialog::finished, &connection, [&connection, replies](int result) {
        QStringList texts;
        for (const QLineEdit *reply : replies)
            texts << reply->text();
        connection.answer(result == Accepted ? ssh::Answer(texts) : std::nullopt);
    });
    connect(&connection, &ssh::Connection::closed, this, &QObject::deleteLater);
}

} // namespace gui
