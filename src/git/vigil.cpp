#include "git/vigil.h"

#include <QDirIterator>
#include <QElapsedTimer>

#include <sys/stat.h>

namespace sq {

Result<Vigil> Vigil::over(const Repository &top)
{
    const QByteArray root = top.directory().toUtf8() + '/';
    QSet<QByteArray> paths{root};
    // The last of these has the folders that are still empty.
    for (const QStringList &options :
         {QStringList{"--cached", "--recurse-submodules"}, QStringList("--others"),
          QStringList{"--others", "--directory"}}) {
        for (const QByteArray &name :
             TRY(top.items(QStringList{"ls-files", "-z", "--exclude-standard"} + options))) {
            for (QByteArray path = name; !path.isEmpty() && !paths.contains(root + path);
                 path.truncate(std::max<qsizetype>(path.lastIndexOf('/'), 0)))
                paths << root + path;
        }
    }
    // git writes a new file and renames it, which shows in its folder.
    const QStringList own =
        TRY(top.text({"rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir"}))
            .split('\n');
    for (const QString &folder : own)
        paths << folder.toUtf8();
    for (QDirIterator folders(own.last() + "/refs", QDir::Dirs | QDir::NoDotAndDotDot,
                              QDirIterator::Subdirectories);
         folders.hasNext();)
        paths << folders.next().toUtf8();
    Vigil vigil;
    vigil.m_paths = paths.values();
    return vigil;
}

bool Vigil::sawChangeSince(qint64 time) const
{
    constexpr qint64 clockTick = 20;
    // What a server dates in the future would otherwise count every time.
    const qint64 now = QDateTime::currentMSecsSinceEpoch() + 1000;
    return std::ranges::any_of(m_paths, [&](const QByteArray &path) {
        struct stat status = {};
        if (::lstat(path.constData(), &status) != 0)
            return false;
        const qint64 changed =
            (status.st_ctim.tv_sec * 1000) + (status.st_ctim.tv_nsec / 1'000'000);
        return changed + clockTick >= time && changed <= now;
    });
}

Result<> Vigil::awaitChangeSince(qint64 time, const Cancel &cancel) const
{
    constexpr qint64 shortestPause = 700;
    constexpr qint64 longestPause = 10'000;
    constexpr qint64 restPerLook = 300;
    // While files keep changing, git gets a third of the time at most.
    for (qint64 pause = 2 * (QDateTime::currentMSecsSinceEpoch() - time);;) {
        TRY(cancel.sleep(std::clamp(pause, shortestPause, longestPause), 100));
        QElapsedTimer look;
        look.start();
        if (sawChangeSince(time))
            return {};
        pause = restPerLook * look.elapsed();
    }
}

} // namespace sq
