#include "base/home.h"

#include "base/files.h"
#include "base/platform.h"

#include <QCryptographicHash>
#include <QDir>

namespace sq {

Home::Home(const QString &root) : m_root(QDir::cleanPath(QDir(root).absolutePath())) {}

Home Home::fromEnvironment()
{
    const QString chosen = qEnvironmentVariable("SIDEQUEST_HOME");
    Home home(chosen.isEmpty() ? QDir::homePath() + "/.sidequest" : chosen);
    constexpr int mostMoves = 8;
    for (int moves = 0; moves < mostMoves && qEnvironmentVariableIsSet("SIDEQUEST_QUEST")
                        && !QFile::exists(home.database());
         ++moves) {
        const QFileInfo link(home.forwardingLink());
        if (!link.isSymLink() || !prepareFor(link.filePath()))
            break;
        home = Home(link.symLinkTarget());
    }
    return home;
}

QString Home::forwardingLink() const
{
    return sidePath(m_root, ".moved");
}

Result<> Home::create() const
{
    TRY(makePrivateFolder(m_root));
    if (QFile::permissions(m_root) & (QFile::ReadGroup | QFile::ReadOther))
        QFile::setPermissions(m_root, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return {};
}

QString Home::tmuxSocket() const
{
    constexpr qsizetype longestSocketPath = 103;
    QString beside = path("tmux.sock");
    if (beside.toUtf8().size() <= longestSocketPath)
        return beside;
    return sidePath(m_root, ".sock");
}

QString sidePath(const QString &folder, const QString &suffix)
{
    // Not TMPDIR: every process must arrive at the same path, whatever its environment.
    const QByteArray digest = QCryptographicHash::hash(folder.toUtf8(), QCryptographicHash::Sha256);
    return QString("/tmp/sidequest-%1/%2")
        .arg(platform::userId())
        .arg(QString::fromLatin1(digest.toHex().left(16)) + suffix);
}

Result<> prepareFor(const QString &sidePath)
{
    const QString folder = QFileInfo(sidePath).path();
    TRY(makePrivateFolder(folder));
    if (QFileInfo(folder).ownerId() != platform::userId())
        return fail(Tr::tr("%1 belongs to another user, so Sidequest cannot use it.").arg(folder));
    return {};
}

} // namespace sq
