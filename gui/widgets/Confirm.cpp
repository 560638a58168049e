#include "gui/widgets/Confirm.h"

#include "gui/widgets/Parts.h"

#include <QMessageBox>

namespace gui {

void confirm(QWidget *parent, const QString &question, const QString &yes, const QString &no,
             const std::function<void()> &confirmed)
{
    auto *box = new QMessageBox(QMessageBox::NoIcon, Tr::tr("Jobsmith"), {}, QMessageBox::NoButton, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    QPushButton *agree = box->addButton(yes, QMessageBox::DestructiveRole);
    agree->setObjectName("confirm"_L1);
    box->setDefaultButton(box->addButton(no, QMessageBox::RejectRole));
    QObject::connect(agree, &QPushButton::clicked, parent, confirmed, Qt::QueuedConnection);
    box->open();
}

} // namespace gui
