#pragma once

#include <QWidget>

class QPushButton;

namespace templates {
struct Template;
}

namespace gui {

/// The ways to start a script.
class Gallery : public QWidget
{
    Q_OBJECT

public:
    Gallery();

    /// Whether there is an open script to go back to.
    void setCanGoBack(bool can);

signals:
    void chosen(const templates::Template &choice);
    void fileWanted();
    void backWanted();

private:
    QPushButton *m_back;
};

} // namespace gui
