#pragma once

#include "agents/agent.h"

namespace sq::claude {

const Agent &agent();

std::unique_ptr<Format> makeFormat();
void readRecord(const Reading &reading);
std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries);
Tool toolOf(std::string_view name);

std::unique_ptr<Hooks> makeHooks();
OpenModel openHeadless;
FindEndpoint headlessEndpoint;
/// For Seat::provider.
Result<QString> chosenProvider(const Installation &installation, const Whereabouts &where);

} // namespace sq::claude
