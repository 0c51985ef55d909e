#pragma once

#include <QIODevice>

#include <memory>

namespace sq {

/// Whether the name is that of a zstd file.
bool isCompressed(const QString &path);
/// The size of what it holds. Of a damaged one, 0 or the size that it claims.
qint64 unpackedSize(const QString &path);
/// Fails to read past a damaged place. Seekable, or null.
std::unique_ptr<QIODevice> openUnpacked(const QString &path);

} // namespace sq
