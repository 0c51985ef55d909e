#pragma once

#include "base/result.h"
#include "transcript/format.h"

namespace sq {
struct Launch;
struct Probe;
struct Report;
} // namespace sq

namespace sq::qwen {

std::unique_ptr<Format> makeFormat();
void readRecord(const Reading &reading);
std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries);
QString subAgentFolder(const QString &transcript);

Result<QString> launchScript(const Launch &launch, const QString &prompt);
/// In the bridge's folder. Qwen Code takes each line that is added to it.
inline constexpr QLatin1String inputFile("input.jsonl");

Report reportOn(const Probe &probe);

} // namespace sq::qwen
