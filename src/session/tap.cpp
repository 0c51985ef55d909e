#include "session/tap.h"

#include "base/files.h"

#include <QDir>

#include <unistd.h>

namespace sq {

QString stateFile(const QString &runFolder, const QString &pid)
{
    return runFolder + "/state-" + pid;
}

QString announcedState(const QString &runFolder, qint64 pid)
{
    const Result<QString> own = readText(stateFile(runFolder, QString::number(pid)));
    // The first release's sessions have one file for the quest.
    return own ? *own : readText(runFolder + "/state").value_or(QString());
}

void tapStates(int descriptor, const QString &file)
{
    // From within the folder, which may move while this runs.
    if (!writeFile(file, {}) || !QDir::setCurrent(QFileInfo(file).path()))
        return;
    const QString name = QFileInfo(file).fileName();
    const QByteArray opening = "\x1b]7501;state=";
    constexpr qsizetype longestState = 16;
    QByteArray pending;
    QByteArray latest;
    QByteArray chunk(65536, Qt::Uninitialized);
    while (const qsizetype count =
               std::max<qsizetype>(::read(descriptor, chunk.data(), chunk.size()), 0)) {
        pending += chunk.first(count);
        if (const qsizetype at = pending.lastIndexOf(opening); at >= 0) {
            const QByteArray rest = pending.mid(at + opening.size(), longestState);
            const auto *end = std::ranges::find_if(rest, [](char c) { return c < 'a' || c > 'z'; });
            if (const QByteArray state(rest.begin(), end - rest.begin());
                end != rest.end() && std::exchange(latest, state) != state)
                std::ignore = writeFile(QDir::current().filePath(name), state);
        }
        pending = pending.right(opening.size() + longestState);
    }
}

} // namespace sq
