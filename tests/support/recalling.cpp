#include "support/recalling.h"

#include "store/recallindex.h"

#include <QDirIterator>

namespace sq::test {

QString claudeTranscript(const Sandbox &box, const QString &name)
{
    return box.path("home/.claude/projects/p/" + name + ".jsonl");
}

QStringList recalled(const Sandbox &box, const QStringList &arguments)
{
    const Ran ran = box.cli(QStringList{"recall", "--json"} + arguments);
    if (ran.exitCode != 0)
        return {ran.err};
    QStringList places;
    for (const QJsonValue hit : ran.json().toArray())
        places << QFileInfo(hit["transcript"].toString()).completeBaseName() + ':'
                      + QString::number(hit["line"].toInt());
    return places;
}

bool indexHolds(const Sandbox &box, const QString &text)
{
    QDirIterator files(RecallIndex::folderIn(box.installation().home), QDir::Files,
                       QDirIterator::Subdirectories);
    while (files.hasNext()) {
        if (must(readFile(files.next())).contains(text.toUtf8()))
            return true;
    }
    return false;
}

} // namespace sq::test
