#pragma once

#include "transcript/records.h"

namespace sq::pi {

/// A block of a message's content, or a call that one tool made to another.
struct Block
{
    void read(json::Value &block, Depth depth);
    Event toCall(quint64 call, Depth depth) &&;

    json::Raw type;
    json::Raw text;
    json::Raw id;
    json::Raw name;
    json::Raw status; ///< Like the error, only of a call by a tool.
    json::Raw error;
    ToolInput input;
    std::vector<Hunk> hunks;
};

/// The fields of a message that only a tool's result has.
struct ToolResult
{
    void gather(std::string_view key, json::Value &value, Depth depth);
    void add(const std::vector<json::Raw> &content, const Reading &reading) &&;

    json::Raw call;
    json::Raw tool;
    bool isError = false;
    bool isTimed = false;
    std::vector<Block> nested;
    // From the `todo` and `question` extensions that come with pi.
    std::optional<std::string> todos;
    json::Raw question;
    json::Raw answer;
};

} // namespace sq::pi
