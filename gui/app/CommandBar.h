#pragma once

#include <QFrame>

class QPlainTextEdit;

namespace gui {

class Workspace;

/// The plain commands for what the user has done, as a terminal would have listed them.
class CommandBar : public QFrame
{
    Q_OBJECT

public:
    /// The action that shows it is on offer while `page` is shown.
    CommandBar(Workspace &workspace, QWidget *page);

private:
    void add(const QString &line);

    QPlainTextEdit *m_lines;
    QStringList m_latest;
};

} // namespace gui
