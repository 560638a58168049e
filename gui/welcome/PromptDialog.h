#pragma once

#include "ssh/Prompt.h"

#include <QDialog>

namespace ssh {
class Connection;
}

namespace gui {

/// Puts a login's question to the user, and gives the answer to the connection.
class PromptDialog : public QDialog
{
    Q_OBJECT

public:
    PromptDialog(const ssh::Prompt &prompt, ssh::Connection &connection, QWidget *parent);
};

} // namespace gui
