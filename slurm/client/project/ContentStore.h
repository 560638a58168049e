#pragma once

#include "slurm/client/project/Manifest.h"

namespace slurm {

/// In hexadecimal.
QByteArray sumOf(QByteArrayView bytes);

/// The contents of every run, on this computer, each under its SHA-256. Nothing in it ever changes, so
/// any thread and any copy of the program may use it. Every call waits for the disk.
class ContentStore
{
public:
    explicit ContentStore(const QString &dataFolder);

    QString pathOf(const QByteArray &sum) const;
    /// `sum` must be that of `bytes`.
    Result<void> add(const QByteArray &sum, const QByteArray &bytes) const;
    /// For a file too large for memory. Gives its sum and size.
    Result<CodeFile> addFile(const QString &path) const;
    Result<QByteArray> read(const QByteArray &sum) const;
    /// So that the next add() writes them afresh.
    void removeDamaged(const QByteArrayList &sums) const;

    /// Gives the text's id.
    Result<QString> addText(const QByteArray &bytes) const;
    Result<Manifest> manifest(const QString &id) const;
    /// One file of the code with this id.
    Result<QByteArray> readFileOf(const QString &id, const QString &path) const;

private:
    bool has(const QByteArray &sum, qint64 size) const;

    QString m_folder;
};

} // namespace slurm
