#pragma once

#include "ssh/transfer/Transfer.h"

#include <QFile>

namespace ssh {

/// The near end of remote/send-files.sh.
class Download : public Transfer
{
    Q_OBJECT

public:
    Download(Connection &connection, const TransferPlan &plan, QObject *parent);
    ~Download() override;

private:
    Download(Connection &connection, const TransferPlan &plan, const QByteArray &marker, QObject *parent);

    void ask();
    void take(QByteArrayView bytes);
    void beginNextFile();
    void keepFile();
    void discardPart();
    void conclude() override;

    QByteArray m_marker;
    qsizetype m_current = -1;
    /// Under a temporary name. QSaveFile would wait for the disk after each file.
    QFile m_part;
    qint64 m_leftOfFile = 0;
    QByteArray m_trailer;
    qint64 m_received = 0;
};

} // namespace ssh
