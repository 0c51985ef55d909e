#pragma once

#include "transcript/event.h"
#include "transcript/json.h"

namespace sq {

/// Where a record reader puts what it finds.
struct Reading
{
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

/// The arguments of a tool call, under whichever names an agent gives them.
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
    Event toCall(std::string_view name, quint64 call, Depth depth) &&;
};

/// A command given as a string, or as an array such as ["bash", "-lc", "make"].
std::string commandLine(json::Value &command);

/// Removes each `<tag…>`, and with `withContent` everything up to its closing tag.
void removeTag(std::string &text, const std::string &tag, bool withContent);

/// What stands between <tag> and </tag>.
std::string_view between(std::string_view text, std::string_view tag);

/// The number that follows the last `label` in the text.
std::optional<int> numberAfter(std::string_view text, std::string_view label);

/// Adds the answers of `{"answers": {id: …}}`, in which Codex and Gemini return a dialog's.
void readAnswers(const std::string &output, const Reading &reading);

/// The hunks of a unified diff, or of one file's part of a Codex patch.
std::vector<Hunk> hunksOf(std::string_view diff);

void readClaudeRecord(json::Value &root, const Reading &reading);
void readCodexRecord(json::Value &root, const Reading &reading);
void readGeminiRecord(json::Value &root, const Reading &reading);

} // namespace sq
