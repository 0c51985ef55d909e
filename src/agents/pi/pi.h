#pragma once

#include "agents/agent.h"

namespace sq::pi {

const Agent &agent();

std::unique_ptr<Format> makeFormat();
void readRecord(const Reading &reading);
std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries);

inline constexpr const char *sessionFolderVariable = "PI_CODING_AGENT_SESSION_DIR";

/// The `sessionDir` of the settings in a folder, or an empty string.
QString sessionFolderSetIn(const QString &settingsFolder);
/// The transcripts in its usual place, and in the folders that the user has chosen in place of
/// that. A relative one counts only with a `directory` to start from.
QStringList storedTranscripts(const QString &configFolder, QStringList chosen,
                              const QString &directory = {});

} // namespace sq::pi
