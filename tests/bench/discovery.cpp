#include "bench/bench.h"
#include "quest/import.h"
#include "session/accounts.h"
#include "support/dumps.h"

#include <QRegularExpression>

namespace sq::bench {

using namespace test;

namespace {

constexpr qsizetype sessionBytes = 245'000;

/// The agent's recorded session, its later lines repeated, under `count` ids.
QStringList fillFolder(const QString &agent, const QString &place, int count)
{
    const QString recording = recorded(agent + "/tools.jsonl");
    const QByteArray start = must(findConversation(recording)).id.left(8).toUtf8();
    QByteArray one = must(readFile(recording));
    const QByteArray rest = one.mid(one.indexOf('\n') + 1);
    while (one.size() < sessionBytes)
        one += rest;
    one.truncate(one.indexOf('\n', sessionBytes - 1) + 1);
    QStringList files;
    for (int number = 0; number < count; ++number) {
        const QString id = QString::number(10'000'000 + number);
        files << QString(place).replace(QRegularExpression("[0-9a-f]{8}(?=[-.])"), id);
        must(writeFile(files.last(), QByteArray(one).replace(start, id.toUtf8())));
    }
    return files;
}

/// The same in a database, with one long part that brings each session to that size.
QString fillDatabase(const QString &agent, const QString &file, int count)
{
    loadDump(recorded(agent + "/dumps/full.sql"), file);
    const AgentDatabase database(file);
    database.run("BEGIN");
    for (const QString table : {"session", "message", "part"})
        database.run(QString("CREATE TEMP TABLE new_%1 AS SELECT * FROM %1").arg(table));
    database.run(
        "UPDATE new_part SET data = json_set(data, '$.padding', hex(zeroblob(?))) WHERE id = (SELECT max(id) FROM new_part)",
        {(sessionBytes - 20'000) / 2});
    for (int number = 1; number < count; ++number) {
        const QString renamed = "%1 = substr(%1, 1, 26) || " + QString::number(1000 + number);
        database.run("UPDATE new_session SET " + renamed.arg("id"));
        database.run("UPDATE new_message SET " + renamed.arg("id") + ", "
                     + renamed.arg("session_id"));
        database.run("UPDATE new_part SET " + renamed.arg("id") + ", " + renamed.arg("session_id")
                     + ", " + renamed.arg("message_id"));
        for (const QString table : {"session", "message", "part"})
            database.run(QString("INSERT INTO %1 SELECT * FROM new_%1").arg(table));
    }
    database.run("COMMIT");
    return file;
}

} // namespace

void discovery()
{
    const Sandbox box;
    const int each = int(2000 / agentIds().size()) + 1;
    QStringList files;
    for (const QString &agent : agentIds()) {
        const QString place = must(configFolder(box.context(), agent, {})) + '/'
                              + textOf(recorded(agent + "/screens/transcript-path.txt")).trimmed();
        if (formatOf(agent).claims(place))
            files << fillDatabase(agent, place.section('#', 0, 0), each);
        else
            files += fillFolder(agent, place, each);
    }
    const auto find = [&] {
        if (must(findNewSessions(box.context())).size() != each * agentIds().size())
            qFatal("Not every session was found.");
    };
    reportRatio("find 2,000 sessions of all agents (500 MB) / wc -l", timeOf(find),
                timeOf([&] { spawn(QStringList{"wc", "-l"} + files); }), 1.5);
}

} // namespace sq::bench
