#include "base/files.h"

#include <QDir>
#include <QDirIterator>
#include <QSaveFile>
#include <QStringDecoder>
#include <QTemporaryFile>
#include <QUuid>

#include <filesystem>

namespace sq {
namespace {

std::unexpected<Error> cannotWrite(const QString &path, const QString &cause)
{
    return fail(Tr::tr("Could not write %1: %2.").arg(path, cause));
}

} // namespace

Result<> makePrivateFolder(const QString &path)
{
    const QFileInfo folder(path);
    if (folder.isDir())
        return {};
    if (!folder.isRoot())
        TRY(makePrivateFolder(folder.absolutePath()));
    if (!QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner)) {
        const QString cause = qt_error_string();
        if (!QFileInfo(path).isDir())
            return fail(Tr::tr("Could not make the folder %1: %2.").arg(path, cause));
    }
    return {};
}

Result<> writeFile(const QString &path, const QByteArray &content)
{
    TRY(makePrivateFolder(QFileInfo(path).absolutePath()));
    QSaveFile file(path);
    const bool written = file.open(QIODevice::WriteOnly)
                         && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)
                         && file.write(content) == content.size() && file.flush() && file.commit();
    if (!written)
        return cannotWrite(path, file.errorString());
    return {};
}

Result<> writeUsersFile(const QString &path, const QByteArray &content)
{
    QSaveFile file(path);
    if (!file.open(QFile::WriteOnly) || file.write(content) < 0 || !file.commit())
        return cannotWrite(path, file.errorString());
    return {};
}

Result<QString> writeNewFile(const QString &stem, const QString &suffix, const QByteArray &content)
{
    const QString folder = QFileInfo(stem).absolutePath();
    TRY(makePrivateFolder(folder));
    QTemporaryFile draft(folder + "/.draft-XXXXXX");
    if (!draft.open() || draft.write(content) != content.size() || !draft.flush())
        return cannotWrite(stem + suffix, draft.errorString());

    // A hard link appears whole, and fails when the name is taken.
    const std::filesystem::path source = draft.fileName().toStdString();
    for (int number = 1;; ++number) {
        QString path = stem + (number == 1 ? "" : '-' + QString::number(number)) + suffix;
        std::error_code error;
        std::filesystem::create_hard_link(source, path.toStdString(), error);
        if (!error)
            return path;
        if (error != std::errc::file_exists)
            return cannotWrite(path, QString::fromStdString(error.message()));
    }
}

Result<> writeLink(const QString &link, const QString &target)
{
    if (QFile::symLinkTarget(link) == target)
        return {};
    TRY(makePrivateFolder(QFileInfo(link).absolutePath()));
    const std::string draft =
        (link + '.' + QUuid::createUuid().toString(QUuid::Id128)).toStdString();
    std::error_code error;
    std::filesystem::create_symlink(target.toStdString(), draft, error);
    if (!error)
        std::filesystem::rename(draft, link.toStdString(), error);
    return error ? cannotWrite(link, QString::fromStdString(error.message())) : Result<>();
}

QByteArray readUpTo(QIODevice &device, qint64 limit)
{
    QByteArray bytes;
    for (QByteArray piece;
         bytes.size() <= limit && !(piece = device.read(64 * qint64(1024))).isEmpty();)
        bytes += piece;
    return bytes;
}

Result<QByteArray> readFile(const QString &path, qint64 limit)
{
    QFile file(path);
    if (!QFileInfo::exists(path))
        return fail(Tr::tr("%1 does not exist.")
                        .arg(isPresent(path) ? path + " → " + file.symLinkTarget() : path),
                    Error::Kind::NotFound);
    if (!file.open(QIODevice::ReadOnly))
        return fail(Tr::tr("Could not read %1: %2.").arg(path, file.errorString()));
    QByteArray bytes = readUpTo(file, limit);
    if (bytes.size() > limit) {
        return fail(Tr::tr("%1 is larger than the limit of %2 MB.")
                        .arg(path, QString::number(limit / megabyte)));
    }
    return bytes;
}

Result<QString> readText(const QString &path, qint64 limit)
{
    const QByteArray bytes = TRY(readFile(path, limit));
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    QString text = decode(bytes);
    if (decode.hasError())
        return fail(
            Tr::tr("%1, line %2: this is not UTF-8. Save the file in that encoding.")
                .arg(path,
                     QString::number(
                         text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1)));
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

bool isPresent(const QString &path)
{
    const QFileInfo file(path);
    return file.exists() || file.isSymLink();
}

QString resolvedPath(const QString &path)
{
    const QFileInfo info(path);
    return info.exists() ? info.canonicalFilePath() : QDir::cleanPath(info.absoluteFilePath());
}

QString withoutTilde(const QString &path)
{
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

bool isInside(const QString &path, const QString &folder)
{
    return path == folder || path.startsWith(folder.endsWith('/') ? folder : folder + '/');
}

qint64 folderSize(const QString &folder)
{
    qint64 total = 0;
    QDirIterator files(folder, QDir::Files | QDir::Hidden | QDir::NoSymLinks,
                       QDirIterator::Subdirectories);
    while (files.hasNext())
        total += files.nextFileInfo().size();
    return total;
}

} // namespace sq
