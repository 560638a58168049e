#pragma once

#include "slurm/check/Finding.h"
#include "slurm/form/Field.h"

#include <QLineEdit>

class QLabel;

namespace gui {

/// One field of the form: a value, a quiet hint at its right, and perhaps a list to pick from.
class FieldBox : public QLineEdit
{
    Q_OBJECT

public:
    enum class Input {
        Typed,
        TypedOrPicked, ///< A click on the hint opens the list.
        Picked, ///< Any click does.
    };

    explicit FieldBox(const QString &objectName);

    /// What the user is typing stays.
    void setState(const slurm::FieldState &state, Input input = Input::Typed);
    const slurm::FieldState &state() const { return m_state; }
    /// Shows those that are about this field.
    void mark(const QList<slurm::Finding> &findings);
    /// Emits typed() if there is anything new.
    void commit();

signals:
    void typed(const QString &text);
    void listRequested();
    /// The pointer has come onto it, or the focus.
    void pointedAt();

protected:
    /// Where the hint and the arrow are.
    QRect trailingArea() const;
    virtual QString arrowIcon() const;

    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    bool opensListAt(const QPoint &position) const;

    slurm::FieldState m_state;
    Input m_input = Input::Typed;
};

/// A field under a caption that changes. Neither widens the form.
QLayout *captionedField(QLabel *caption, FieldBox *box);

} // namespace gui
