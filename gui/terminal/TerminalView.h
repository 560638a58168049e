#pragma once

#include "gui/terminal/TerminalScreen.h"

#include <QAbstractScrollArea>

namespace gui {

/// Paints a TerminalScreen, and gives it the keyboard.
class TerminalView : public QAbstractScrollArea
{
    Q_OBJECT
    Q_PROPERTY(QString text READ text)

public:
    TerminalView();

    const TerminalScreen &terminal() const { return m_screen; }
    void feed(const QByteArray &bytes);
    /// With the scrollback.
    QString text() const;

public slots:
    void copy();
    void paste();

signals:
    /// In columns and rows.
    void resized(QSize size);

protected:
    bool event(QEvent *event) override;
    bool focusNextPrevChild(bool /*next*/) override { return false; }
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    QSizeF cellSize() const;
    QRectF cellRect(QPoint place) const;
    /// The nearest edge between cells, as a column and a line.
    QPoint placeAt(QPointF position) const;
    std::pair<QPoint, QPoint> selection() const;
    void paintCell(QPainter &painter, const VTermScreenCell &cell, QPoint place) const;
    void updateScrollBar();

    TerminalScreen m_screen;
    QPoint m_anchor;
    QPoint m_reach;
    /// What is left of a touchpad's small steps.
    int m_wheelAngle = 0;
};

} // namespace gui
