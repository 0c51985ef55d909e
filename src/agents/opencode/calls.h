#pragma once

#include "transcript/records.h"

namespace sq::opencode {

/// The `state` of a tool part, which holds a call and its result together.
class ToolState
{
public:
    void read(json::Value &state);
    void addTo(const Reading &reading, std::string_view name, quint64 call) &&;

private:
    struct PatchedFile
    {
        json::Raw path, type, diff, movedTo;
    };

    void readList(std::string_view key, json::Value &list);
    void readInput(json::Value &input);
    void readMetadata(json::Value &metadata);
    void readFile(json::Value &file);
    void addPatch(const Reading &reading, quint64 call) const;
    void addOutput(const Reading &reading, Tool tool, quint64 call) const;
    Flags outcome(Tool tool) const;

    ToolInput m_input;
    json::Raw m_status, m_output, m_error, m_subAgent;
    std::optional<long long> m_exit; ///< -1 if the command was killed.
    bool m_isNewFile = false;
    std::vector<PatchedFile> m_files;
    std::vector<std::string> m_answers;
};

} // namespace sq::opencode
