#pragma once

#include "ssh/channel/ChannelRequest.h"
#include "ssh/transport/Transport.h"

namespace ssh {

class Channel;

/// A login. It is itself the stream of its first channel, if it was given one.
class LoginTransport : public Transport
{
    Q_OBJECT

public:
    /// Only after opened(). The caller owns the channel, which ends with Error::Kind::OneChannel if
    /// the server has none to spare. Null if this kind of login never has one.
    virtual Channel *openChannel(const ChannelRequest &request) = 0;

signals:
    /// One of its further channels has received something.
    void channelReceived();
};

} // namespace ssh
