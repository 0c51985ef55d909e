#pragma once

#include <QStringList>

namespace sq::test {

/// What a generated session holds, by kind of fact.
struct Planted
{
    QList<std::pair<QString, QString>> facts; ///< Kind, and text that a handoff must have.
    QStringList secrets;
    QString rewoundPlan;
    QString fixedError;
    QString failingCommand;
};

/// Writes a Claude Code session of about `bytes`, with facts in seeded wording and places among
/// routine turns, a compaction and a rewind.
Planted generateSession(const QString &path, quint32 seed, qint64 bytes);

} // namespace sq::test
