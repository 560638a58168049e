#include "gui/terminal/TerminalTab.h"

#include "gui/terminal/TerminalView.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/session/ClusterSession.h"
#include "ssh/CommandChannel.h"

namespace gui {

TerminalTab::TerminalTab(slurm::ClusterSession &session)
    : m_session(&session)
    , m_banner(new Banner(u"terminalBanner"_s))
    , m_view(new TerminalView)
{
    setLayout(column({m_banner, stretched(m_view)}));
    setFocusProxy(m_view);
    connect(&session, &QObject::destroyed, this, [this] { delete m_channel; });
}

TerminalTab::TerminalTab(slurm::ClusterSession &session, ssh::Command command)
    : TerminalTab(session)
{
    m_command = std::move(command);
    run(m_command);
}

void TerminalTab::start()
{
    run(m_command);
    setFocus();
}

void TerminalTab::run(const ssh::Command &command)
{
    if (!m_session)
        return;
    m_channel = new ssh::CommandChannel(m_session->connection(), command, m_view->terminal().size(), this);
    connect(m_channel, &ssh::Channel::received, m_view, &TerminalView::feed);
    connect(m_channel, &ssh::Channel::received, this, &TerminalTab::printed);
    connect(m_channel, &ssh::Channel::ended, this, [this](const core::Result<ssh::Reply> &reply) {
        m_channel->deleteLater();
        m_channel = nullptr;
        noteEnd(reply);
    });
    connect(m_channel, &ssh::Channel::opened, this, [this] {
        connect(&m_view->terminal(), &TerminalScreen::output, m_channel, &ssh::Channel::write);
        connect(m_view, &TerminalView::resized, m_channel, &ssh::Channel::resize);
        m_channel->resize(m_view->terminal().size());
    });
}

void TerminalTab::write(const QByteArray &bytes)
{
    if (m_channel)
        m_channel->write(bytes);
}

void TerminalTab::clearScreen()
{
    const bool hadFocus = m_view->hasFocus();
    TerminalView *old = std::exchange(m_view, new TerminalView);
    delete layout()->replaceWidget(old, m_view);
    setFocusProxy(m_view);
    if (hadFocus)
        setFocus();
    delete old;
}

void TerminalTab::noteEnd(const core::Result<ssh::Reply> &reply)
{
    const BannerAction again{tr("Start again"), [this] { start(); }};
    if (!reply && reply.error().kind == core::Error::Kind::OneChannel)
        offerSecondLogin(reply.error());
    else if (!reply)
        m_banner->post(Tone::Danger, reply.error().message, {}, again);
    else if (reply->status > 0)
        m_banner->post(Tone::Neutral, tr("This shell has closed, with exit code %1.").arg(reply->status), {},
                       again);
    else
        m_banner->post(Tone::Neutral, tr("This shell has closed."), {}, again);
}

void TerminalTab::offerSecondLogin(const core::Error &error)
{
    m_banner->post(Tone::Warning, error.message, {}, {tr("Log in again"), [this] { logInAgain(); }});
}

void TerminalTab::logInAgain()
{
    if (!m_session)
        return;
    m_session->connection().addLogin(this, [this](const core::Result<void> &added) {
        if (added)
            start();
        else
            m_banner->post(Tone::Danger, added.error().message, {}, {tr("Try again"), [this] { start(); }});
    });
}

} // namespace gui
