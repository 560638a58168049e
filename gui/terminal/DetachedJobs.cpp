#include "gui/terminal/DetachedJobs.h"

#include "gui/widgets/Banner.h"
#include "gui/widgets/Parts.h"

namespace gui {

DetachedJobs::DetachedJobs()
{
    setLayout(column({}));
}

void DetachedJobs::setJobs(const QMap<QString, QString> &descriptions)
{
    for (const QString &name : m_rows.keys()) {
        if (descriptions.contains(name))
            continue;
        Banner *gone = m_rows.take(name);
        gone->hide();
        gone->deleteLater();
    }
    for (const QString &name : descriptions.keys()) {
        if (!m_rows.contains(name))
            layout()->addWidget(*m_rows.insert(name, new Banner(u"detachedJob"_s)));
        m_rows[name]->post(Tone::Accent, descriptions[name], {},
                           {tr("Attach"), [this, name] { emit attachRequested(name); }});
    }
}

} // namespace gui
