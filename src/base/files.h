#pragma once

#include "base/result.h"

namespace sq {

constexpr qint64 megabyte = qint64(1024) * 1024;

/// Makes the folder and its missing parents with mode 0700.
Result<> makePrivateFolder(const QString &path);

/// Replaces the file in one step, with mode 0600. Makes its folder if need be.
Result<> writeFile(const QString &path, const QByteArray &content);
/// The same for a file that is the user's, and so has the usual mode, in a folder that exists.
Result<> writeUsersFile(const QString &path, const QByteArray &content);

/// Writes `<stem><suffix>`, or `<stem>-2<suffix>` and so on, and returns the path. Never replaces
/// a file, even one that another process writes at the same moment.
Result<QString> writeNewFile(const QString &stem, const QString &suffix, const QByteArray &content);

/// Makes or replaces a symbolic link in one step. Makes its folder if need be.
Result<> writeLink(const QString &link, const QString &target);

/// Reads to the end, or until it has more than the limit: a pipe tells no size, and may never end.
QByteArray readUpTo(QIODevice &device, qint64 limit);

Result<QByteArray> readFile(const QString &path, qint64 limit = 16 * megabyte);

/// The file as text, without a byte-order mark and with LF line ends. One that is not Unicode is
/// refused.
Result<QString> readText(const QString &path, qint64 limit = 16 * megabyte);

/// Also true for a link that leads nowhere, which is a file that cannot be read and not a choice to
/// have none.
bool isPresent(const QString &path);

/// An absolute path, with links resolved if it exists.
QString resolvedPath(const QString &path);
/// With the home folder for a leading tilde, in a path that no shell has seen.
QString withoutTilde(const QString &path);

bool isInside(const QString &path, const QString &folder);

qint64 folderSize(const QString &folder);

} // namespace sq
