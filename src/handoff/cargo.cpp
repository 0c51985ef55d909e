#include "handoff/cargo.h"

#include "base/text.h"

#include <QCborArray>
#include <QCborMap>
#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QUuid>

namespace sq {
namespace {

/// Fails for a text that is no token, so that none can name another place.
Result<QString> cargoFile(const Home &home, const QString &token)
{
    static const QRegularExpression shape(R"(\A[0-9a-f]{32}\z)");
    if (!shape.match(token).hasMatch())
        return fail(Tr::tr("“%1” is not the token of a handoff.").arg(oneLine(token, 40)));
    return home.path("cargo/" + token);
}

} // namespace

std::unexpected<Error> tooMuchCargo()
{
    return fail(Tr::tr("At most %1 of work and attachments can go to another machine.")
                    .arg(sizeText(mostCargo, 0)));
}

Result<> Cargo::attach(const QStringList &paths)
{
    qint64 total = 0;
    for (const QString &path : paths)
        total += QFileInfo(path).size();
    if (total > mostCargo)
        return tooMuchCargo();
    for (const QString &path : paths)
        files.emplace_back(QFileInfo(path).fileName(), TRY(readFile(path, mostWork)));
    return {};
}

Result<QStringList> Cargo::unloadFiles(const QTemporaryDir &folder) const
{
    if (!files.isEmpty() && !folder.isValid())
        return fail(Tr::tr("Could not make the folder %1: %2.").arg("cargo", folder.errorString()));
    QStringList paths;
    for (const auto &[name, content] : files) {
        paths << QString("%1/%2/").arg(folder.path(), QString::number(paths.size()))
                     + QFileInfo(name).fileName();
        TRY(writeFile(paths.last(), content));
    }
    return paths;
}

QString digestOf(const QByteArray &bytes)
{
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
}

QString newToken()
{
    return QUuid::createUuid().toString(QUuid::Id128);
}

Result<platform::FileLock> lockToken(const Home &home, const QString &token, const QString &part,
                                     int milliseconds)
{
    return platform::FileLock::take(TRY(cargoFile(home, token)) + '.' + part, milliseconds);
}

Result<Stowed> stow(const Home &home, const Cargo &cargo)
{
    if (cargo.isEmpty())
        return Stowed();
    QCborArray files;
    for (const auto &[name, content] : cargo.files)
        files << QCborMap{{"name", name}, {"content", content}};
    QCborMap map{{"files", files}};
    if (cargo.work)
        map.insert(QString("work"), cargo.work->toBytes());
    const QByteArray bytes = map.toCborValue().toCbor();
    if (bytes.size() > mostCargo)
        return tooMuchCargo();
    const Stowed stowed{newToken(), bytes.size(), digestOf(bytes)};
    TRY(writeFile(TRY(cargoFile(home, stowed.token)), bytes));
    return stowed;
}

Result<> checkCargo(const Home &home, const Stowed &stowed)
{
    if (digestOf(TRY(readFile(TRY(cargoFile(home, stowed.token)), mostCargo))) != stowed.digest)
        return fail(Tr::tr("What goes with the handoff is damaged. Hand off again."));
    return {};
}

Result<Cargo> unstow(const Home &home, const Stowed &stowed)
{
    if (stowed.token.isEmpty())
        return Cargo();
    const QByteArray bytes =
        readFile(TRY(cargoFile(home, stowed.token)), mostCargo).value_or(QByteArray());
    if (digestOf(bytes) != stowed.digest) {
        dropCargo(home, stowed.token);
        return fail(Tr::tr("What goes with the handoff did not arrive whole."), Error::Kind::Busy);
    }
    const QCborValue map = QCborValue::fromCbor(bytes);
    Cargo cargo;
    if (map["work"].isByteArray())
        cargo.work = TRY(PackedWork::fromBytes(map["work"].toByteArray()));
    for (const QCborValue file : map["files"].toArray())
        cargo.files.emplace_back(file["name"].toString(), file["content"].toByteArray());
    return cargo;
}

void dropCargo(const Home &home, const QString &token)
{
    if (const Result<QString> file = cargoFile(home, token))
        QFile::remove(*file);
}

void dropOldCargo(const Home &home, const QStringList &needed, const QDateTime &before)
{
    for (const QFileInfo &file : QDir(home.path("cargo")).entryInfoList(QDir::Files)) {
        if (file.lastModified() < before && needed.filter(file.baseName()).isEmpty())
            QFile::remove(file.filePath());
    }
}

Result<QByteArray> readCargo(const Home &home, const QString &token, qint64 offset)
{
    QFile file(TRY(cargoFile(home, token)));
    if (!file.open(QFile::ReadOnly) || !file.seek(offset))
        return fail(Tr::tr("Could not read %1: %2.").arg(file.fileName(), file.errorString()));
    return file.read(2 * megabyte);
}

Result<qint64> writeCargo(const Home &home, const QString &token, qint64 offset,
                          const QByteArray &part)
{
    QFile file(TRY(cargoFile(home, token)));
    if (offset < 0 || offset > file.size() || part.isEmpty())
        return file.size();
    if (offset + part.size() > mostCargo)
        return tooMuchCargo();
    TRY(makePrivateFolder(QFileInfo(file).path()));
    if (!file.open(QFile::ReadWrite, QFile::ReadOwner | QFile::WriteOwner) || !file.seek(offset)
        || file.write(part) != part.size() || !file.flush())
        return fail(Tr::tr("Could not write %1: %2.").arg(file.fileName(), file.errorString()));
    return file.size();
}

} // namespace sq
