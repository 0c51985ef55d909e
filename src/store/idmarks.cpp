#include "store/idmarks.h"

#include "base/files.h"

#include <QDir>

namespace sq::idmarks {
namespace {

/// Earlier releases kept no mark, but their quests have left folders.
qint64 highestQuestOnDisk(const QString &root)
{
    qint64 highest = 0;
    for (const char *folder : {"/worktrees", "/attachments", "/run"}) {
        for (const QString &name : QDir(root + folder).entryList({"[0-9]*"}))
            highest = std::max(highest, name.section('.', 0, 0).toLongLong());
    }
    return highest;
}

} // namespace

bool areKeptFor(const QString &table)
{
    return QStringList{"projects", "quests", "sessions", "handoffs", "journals"}.contains(table);
}

Result<qint64> next(const QString &root, const QString &table, qint64 highestStored)
{
    TRY(makePrivateFolder(root + "/ids"));
    // Written over in place: the number only grows, and a flush to disk for each would be slow.
    QFile file(root + "/ids/" + table);
    if (file.open(QFile::ReadWrite, QFile::ReadOwner | QFile::WriteOwner)) {
        const qint64 mark = file.readLine(32).trimmed().toLongLong();
        const qint64 id = std::max(highestStored,
                                   mark == 0 && table == "quests" ? highestQuestOnDisk(root) : mark)
                          + 1;
        if (file.seek(0) && file.write(QByteArray::number(id) + '\n') > 0 && file.flush())
            return id;
    }
    return fail(Tr::tr("Could not write %1: %2.").arg(file.fileName(), file.errorString()));
}

} // namespace sq::idmarks
