#pragma once

#include <QTextBrowser>

namespace gui {

/// A window with the pages of docs/. It deletes itself.
class Manual : public QTextBrowser
{
    Q_OBJECT

public:
    explicit Manual(QWidget *parent);

    QVariant loadResource(int type, const QUrl &name) override;
};

} // namespace gui
