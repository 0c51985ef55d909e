#pragma once

#include "transcript/event.h"
#include "transcript/json.h"

#include <unordered_map>

namespace sq {

/// One record, and where its Format puts what it finds there.
struct Reading
{
    json::Value &root;
    Record &record;
    Depth depth;
    std::string_view line;

    bool full() const { return depth == Depth::Full; }
    /// Adds a message, unless it is blank.
    void say(Kind kind, std::string text, Flags flags = 0) const;
    /// Adds what the user chose or typed in a question dialog.
    void answer(std::string question, std::string_view text) const;
    void add(Event &&event) const { record.events.push_back(std::move(event)); }
    /// Sets one of the Record's fields that a skim leaves out.
    void note(std::string &field, json::Raw value) const;
    void noteTime(json::Raw time) const;
};

/// An agent's names for its tools. Any other is Tool::Other.
using ToolNames = std::unordered_map<std::string_view, Tool>;
Tool toolNamed(const ToolNames &names, std::string_view name);

/// The arguments of a tool call. read() knows the usual names for them; a Format can also fill
/// them in by itself.
struct ToolInput
{
    std::string command;
    std::string path;
    std::string topic; ///< A pattern, query, address or task.
    std::string taskId;
    std::string status;
    std::string todos; ///< One "status<tab>text" a line.
    json::Raw body;    ///< What is written, or a plan.
    json::Raw description;
    json::Raw directory;
    std::vector<std::pair<json::Raw, json::Raw>> replacements;
    std::vector<DialogQuestion> questions;

    void read(json::Value &input);
    Event toCall(Tool tool, std::string_view name, quint64 call, Depth depth) &&;
};

/// A command given as a string, or as an array such as ["bash", "-lc", "make"].
std::string commandLine(json::Value &command);

/// Removes each `<tag…>`, and with `withContent` everything up to its closing tag.
void removeTag(std::string &text, const std::string &tag, bool withContent);

/// What stands between <tag> and </tag>.
std::string_view between(std::string_view text, std::string_view tag);

/// The number that follows the last `label` in the text.
std::optional<int> numberAfter(std::string_view text, std::string_view label);

/// Adds the answers of `{"answers": {id: …}}`, in which several agents return a dialog's.
void readAnswers(const std::string &output, const Reading &reading);

/// The hunks of a unified diff, or of one file's part of a patch.
std::vector<Hunk> hunksOf(std::string_view diff);

} // namespace sq
