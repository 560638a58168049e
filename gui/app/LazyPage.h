#pragma once

#include "gui/widgets/Parts.h"

#include <functional>

namespace gui {

/// A page's place in the window. The page is built when it is first shown or asked for, so that the window
/// opens sooner.
class LazyPage : public QWidget
{
public:
    explicit LazyPage(std::function<QWidget *()> make)
        : m_make(std::move(make))
    {
    }

    QWidget *build()
    {
        if (!m_page) {
            m_page = m_make();
            setLayout(column({m_page}));
            setFocusProxy(m_page);
            m_page->show();
        }
        return m_page;
    }

private:
    std::function<QWidget *()> m_make;
    QWidget *m_page = nullptr;
};

} // namespace gui
