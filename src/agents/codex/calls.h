#pragma once

#include "transcript/records.h"

/// Codex's tool calls and their outputs, in the form that its model saw.
namespace sq::codex {

void readCodexCall(std::string_view name, const std::string &arguments, quint64 call,
                   const Reading &reading);
void readCodexOutput(const std::vector<json::Raw> &pieces, quint64 call, const Reading &reading);

/// One file of a patch that has been applied.
struct CodexChange
{
    json::Raw path, type, diff, content, movedTo;

    void read(json::Value &change);
    void add(quint64 call, const Reading &reading) const;
};

} // namespace sq::codex
