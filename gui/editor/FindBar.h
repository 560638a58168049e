#pragma once

#include <QFrame>
#include <QPointer>

class QLabel;
class QLineEdit;
class QsciScintilla;

namespace gui {

class FindBar : public QFrame
{
    Q_OBJECT

public:
    FindBar();

    void setEditor(QsciScintilla *editor);
    /// Shows the bar, with the editor's selection as the text to find.
    void open();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    enum class From { SelectionStart, Next, Previous };

    void find(From from);
    void dismiss();

    QPointer<QsciScintilla> m_editor;
    QLineEdit *m_text;
    QLabel *m_count;
};

} // namespace gui
