#pragma once

#include "agents/agent.h"

namespace sq::copilot {

std::unique_ptr<Format> makeFormat();
void readRecord(const Reading &reading);
std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries);

/// What the statements do to the table of to-dos, as lines for gatherTodos(). They are only read,
/// and never run.
std::string todoChanges(std::string_view statements);

QString sessionFolder(const QString &configFolder, const QString &id);
/// The processes whose locks are in a session's folder. They may have died.
QList<qint64> holdersOf(const QString &folder);
Report reportOn(const Probe &probe);

} // namespace sq::copilot
