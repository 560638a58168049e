#pragma once

#include "ssh/transfer/Transfer.h"

#include <QFile>

namespace ssh {

/// The near end of remote/receive-files.sh.
class Upload : public Transfer
{
    Q_OBJECT

public:
    Upload(Connection &connection, const TransferPlan &plan, QObject *parent);

private:
    void sendMore();
    QByteArray nextPiece();

    qsizetype m_next = 0;
    QFile m_file;
    qint64 m_leftOfFile = 0;
    qint64 m_read = 0;
    qint64 m_unwritten = 0;
    bool m_hasSentAll = false;
};

} // namespace ssh
