#pragma once

#include "transcript/format.h"

namespace sq::codex {

std::unique_ptr<Format> makeFormat();
void readRecord(const Reading &reading);
std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries);
Tool toolOf(std::string_view name);

} // namespace sq::codex
