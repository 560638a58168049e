#pragma once

#include "gui/widgets/Banner.h"

namespace slurm {
struct Pasted;
}

namespace gui {

class Document;
class EditorTabs;

/// Takes a paste that holds something from a guide, wherever in the window a plain paste would be of no use.
/// It leaves alone a widget that has the property "takesAnyText".
class Pasting : public QObject
{
    Q_OBJECT

public:
    explicit Pasting(EditorTabs &tabs);

    /// Whether it has taken the clipboard's text, which was meant for `target`.
    bool paste(QWidget *target);

signals:
    /// A script was opened or changed.
    void pasted(const QString &message, const gui::BannerAction &action);
    void interactiveJobRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    static bool isPlainPaste(const slurm::Pasted &content, QWidget *target);
    void open(const QString &script, const QString &title);

    EditorTabs &m_tabs;
};

} // namespace gui
