#pragma once

#include "base/home.h"
#include "base/platform.h"
#include "git/packedwork.h"

class QTemporaryDir;

/// What is too large to cross in one message. It is stowed in `cargo/` under a token, and copied in
/// parts.
namespace sq {

struct Cargo
{
    std::optional<PackedWork> work;
    QList<std::pair<QString, QByteArray>> files; ///< Attachments, by name.

    bool isEmpty() const { return !work && files.isEmpty(); }
    Result<> attach(const QStringList &paths);
    /// Writes its files into the folder, and returns their paths.
    Result<QStringList> unloadFiles(const QTemporaryDir &folder) const;
};

/// A cargo as it is stowed.
struct Stowed
{
    QString token; ///< Empty if there is none.
    qint64 size = 0;
    QString digest;
};

/// With room for the packing, and for attachments.
constexpr qint64 mostCargo = 2 * mostWork;
std::unexpected<Error> tooMuchCargo();

/// SHA-256, in hex.
QString digestOf(const QByteArray &bytes);
QString newToken();

/// Keeps two processes from playing one `part` in a handoff. Fails as Busy.
Result<platform::FileLock> lockToken(const Home &home, const QString &token, const QString &part,
                                     int milliseconds);

Result<Stowed> stow(const Home &home, const Cargo &cargo);
/// Fails unless it is here, whole.
Result<> checkCargo(const Home &home, const Stowed &stowed);
/// One that is not as `stowed` says is removed, and fails as Busy, so that it is copied again.
Result<Cargo> unstow(const Home &home, const Stowed &stowed);
void dropCargo(const Home &home, const QString &token);
/// Those of copies that were broken off long ago, unless one of the `needed` texts has its token.
void dropOldCargo(const Home &home, const QStringList &needed, const QDateTime &before);

/// At most two megabytes.
Result<QByteArray> readCargo(const Home &home, const QString &token, qint64 offset);
/// Returns how much of it there now is. A part that would leave a gap is passed over.
Result<qint64> writeCargo(const Home &home, const QString &token, qint64 offset,
                          const QByteArray &part);

} // namespace sq
