#pragma once

#include <QWidget>

#include <functional>

namespace gui {

struct OtherPage {
    const QWidget *widget;
    QString title;
    std::function<void()> show;
};

/// Lists what can be done now, for the user to search: first on the page that is shown, then on the others.
void offerCommands(QWidget &window, const QList<OtherPage> &others);

} // namespace gui
