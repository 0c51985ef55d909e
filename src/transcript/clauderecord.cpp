#include "base/text.h"
#include "transcript/records.h"

namespace sq {
namespace {

using json::Raw;
using json::Value;

/// Claude Code's own commands, whose arguments are settings and not a request.
bool isBuiltInCommand(std::string_view name)
{
    static constexpr std::string_view names[] = {
        "add-dir", "agents", "autocompact", "cd",           "clear",       "color",   "compact",
        "config",  "copy",   "effort",      "export",       "fast",        "handoff", "hooks",
        "login",   "mcp",    "model",       "output-style", "permissions", "plugin",  "rename",
        "resume",  "rewind", "statusline",  "theme"};
    return std::ranges::find(names, name) != std::end(names);
}

void readSlashCommand(std::string_view text, const Reading &reading)
{
    std::string_view name = between(text, "command-name");
    name.remove_prefix(name.starts_with('/') ? 1 : 0);
    const std::string_view arguments = between(text, "command-args");
    const bool isRequest = !arguments.empty() && !isBuiltInCommand(name);
    reading.say(isRequest ? Kind::Prompt : Kind::Command,
                '/' + std::string(name) + ' ' + std::string(arguments), Slash);
}

void readNotification(std::string_view text, const Reading &reading)
{
    std::string words;
    for (const char *tag : {"summary", "result", "system-reminder"}) {
        if (const std::string_view part = between(text, tag); !part.empty())
            words += std::string(part) + '\n';
    }
    reading.say(Kind::Notice, words);
}

struct Block
{
    Raw type;
    Raw text;
    Raw name;
    Raw call;
    std::vector<Raw> content;
    bool isError = false;
    ToolInput input;
};

/// The fields of a record come in any order, so they are gathered before any is judged.
class ClaudeRecord
{
public:
    explicit ClaudeRecord(const Reading &reading) : m_reading(reading) {}

    void gather(std::string_view key, Value &value);
    void finish();

private:
    void gatherMessage(Value &message);
    void gatherContent(Value &content);
    void gatherUsage(Value &usage);
    void gatherAttachment(Value &attachment);
    void readUser();
    void readUserText(std::string text, quint16 flags);
    void readOutput(const Block &block);
    void readAssistant();
    std::string text() const;

    const Reading &m_reading;
    Raw m_type, m_uuid, m_parent, m_logicalParent, m_operation, m_origin, m_messageId;
    std::vector<Block> m_blocks;
    Usage m_usage;
    bool m_hasSession = false, m_isSidechain = false, m_isMeta = false, m_isSummary = false;
    bool m_isApiError = false, m_isQueuedCommand = false;
};

void ClaudeRecord::gather(std::string_view key, Value &value)
{
    Record &record = m_reading.record;
    if (key == "type") {
        m_type = json::raw(value);
    } else if (key == "uuid") {
        m_uuid = json::raw(value);
    } else if (key == "parentUuid") {
        m_parent = json::raw(value);
    } else if (key == "logicalParentUuid") {
        m_logicalParent = json::raw(value);
    } else if (key == "message") {
        gatherMessage(value);
    } else if (key == "isSidechain") {
        m_isSidechain = json::flag(value);
    } else if (key == "isMeta") {
        m_isMeta = json::flag(value);
    } else if (key == "isCompactSummary") {
        m_isSummary = json::flag(value);
    } else if (key == "isApiErrorMessage") {
        m_isApiError = json::flag(value);
    } else if (key == "attachment") {
        gatherAttachment(value);
    } else if (key == "operation") {
        m_operation = json::raw(value);
    } else if (key == "content") {
        gatherContent(value);
    } else if (key == "origin") {
        json::field(value, "kind", [&](Value &kind) { m_origin = json::raw(kind); });
    } else if (!m_reading.full()) {
        return;
    } else if (key == "compactMetadata") {
        json::field(value, "postTokens",
                    [&](Value &count) { record.usage.context = json::number(count, -1); });
    } else if (key == "sessionId") {
        m_hasSession = true;
        m_reading.note(record.sessionId, json::raw(value));
    } else if (key == "cwd") {
        m_reading.note(record.directory, json::raw(value));
    } else if (key == "gitBranch") {
        m_reading.note(record.branch, json::raw(value));
    } else if (key == "timestamp") {
        m_reading.noteTime(json::raw(value));
    } else if (key == "aiTitle" || key == "customTitle") {
        m_reading.note(record.title, json::raw(value));
        record.titledByUser = key == "customTitle";
    }
}

void ClaudeRecord::gatherMessage(Value &message)
{
    json::fields(message, [&](std::string_view key, Value &value) {
        if (key == "content")
            gatherContent(value);
        else if (key == "id")
            m_messageId = json::raw(value);
        else if (key == "usage" && m_reading.full())
            gatherUsage(value);
    });
}

void ClaudeRecord::gatherContent(Value &content)
{
    if (json::is(content, json::Type::string))
        m_blocks.push_back({.type = {"text"}, .text = json::raw(content)});
    json::items(content, [&](Value &item) {
        Block &block = m_blocks.emplace_back();
        json::fields(item, [&](std::string_view key, Value &value) {
            if (key == "type")
                block.type = json::raw(value);
            else if (key == "text")
                block.text = json::raw(value);
            else if (key == "name")
                block.name = json::raw(value);
            else if (key == "id" || key == "tool_use_id")
                block.call = json::raw(value);
            else if (key == "input")
                block.input.read(value);
            else if (key == "content")
                block.content = json::pieces(value);
            else if (key == "is_error")
                block.isError = json::flag(value);
        });
    });
}

void ClaudeRecord::gatherUsage(Value &usage)
{
    qint64 input = 0;
    qint64 cached = 0;
    qint64 output = 0;
    json::fields(usage, [&](std::string_view key, Value &value) {
        if (key == "input_tokens" || key == "cache_creation_input_tokens")
            input += json::number(value);
        else if (key == "cache_read_input_tokens")
            cached = json::number(value);
        else if (key == "output_tokens")
            output = json::number(value);
    });
    m_usage = {.spent = input + output, .context = input + cached};
}

void ClaudeRecord::gatherAttachment(Value &attachment)
{
    json::fields(attachment, [&](std::string_view key, Value &value) {
        if (key == "type")
            m_isQueuedCommand = json::raw(value) == "queued_command";
        else if (key == "prompt")
            gatherContent(value);
        else if (key == "origin")
            json::field(value, "kind", [&](Value &kind) { m_origin = json::raw(kind); });
    });
}

std::string ClaudeRecord::text() const
{
    std::vector<Raw> pieces;
    for (const Block &block : m_blocks) {
        if (block.type == "text")
            pieces.push_back(block.text);
        else if (block.type == "image")
            pieces.push_back({"[image]"});
    }
    return json::joined(pieces);
}

void ClaudeRecord::readUserText(std::string text, quint16 flags)
{
    const std::string_view start = trimmed(text);
    if (start.starts_with("<local-command-"))
        return;
    if (start.starts_with("<command-name>") || start.starts_with("<command-message>")) {
        readSlashCommand(text, m_reading);
    } else if (start.starts_with("<task-notification>")) {
        readNotification(text, m_reading);
    } else if (start.starts_with("<bash-input>")) {
        m_reading.add({.kind = Kind::Call,
                       .tool = Tool::Shell,
                       .call = hashOf(m_uuid.escaped),
                       .subject = std::string(between(text, "bash-input"))});
    } else if (start.starts_with("<bash-std")) {
        m_reading.add({.kind = Kind::Output,
                       .flags = NoExitCode,
                       .call = hashOf(m_parent.escaped),
                       .text = std::string(between(text, "bash-stdout")) + '\n'
                               + std::string(between(text, "bash-stderr"))});
    } else if (start.starts_with("[Request interrupted")) {
        m_reading.add({.kind = Kind::Interrupt});
    } else {
        const bool isHuman =
            (m_origin.empty() || m_origin == "human") && !start.starts_with("<teammate-message");
        if (text.contains('<')) {
            removeTag(text, "system-reminder", true);
            removeTag(text, "ide_", true);
            removeTag(text, "pasted_content", false);
            removeTag(text, "/pasted_content", false);
        }
        m_reading.say(isHuman ? Kind::Prompt : Kind::Notice, std::move(text), flags);
    }
}

void ClaudeRecord::readOutput(const Block &block)
{
    const std::string_view start = block.content.empty() ? "" : block.content.front().escaped;
    const bool declined =
        block.isError
        && (start.starts_with("The user doesn") || start.starts_with("User rejected")
            || start.starts_with("Permission ") || start.starts_with("[Request interrupted"))
        && !start.starts_with("Permission denied");
    Event output{.kind = Kind::Output, .call = hashOf(block.call.escaped)};
    output.flags = declined ? Declined : block.isError ? Failed : 0;
    if (start.starts_with("Task #"))
        output.subject = std::to_string(numberAfter(start.substr(0, 16), "Task #").value_or(0));
    if (start.starts_with("Command running in background"))
        output.flags |= Declined; // It says nothing of how the command went.
    if (start.starts_with("Async agent launched")) {
        output.text =
            m_reading.full() ? "Launched in the background." : ""; // The rest instructs the model.
    } else if (m_reading.full() && !declined) {
        output.text = json::joined(block.content);
        removeTag(output.text, "system-reminder", true);
    }
    m_reading.add(std::move(output));

    const auto sayAfter = [&](std::string_view lead, std::string_view tail, Flag flag) {
        std::string words = json::joined(block.content);
        const size_t at = words.find(lead);
        if (at == std::string::npos)
            return;
        removeTag(words, "system-reminder", true);
        words.erase(0, at + lead.size());
        m_reading.say(Kind::Prompt, words.substr(0, words.rfind(tail)), flag);
    };
    if (declined) {
        for (const char *lead : {"the user said:", "reason for the rejection:"})
            sayAfter(lead, "\n\nNote: The user's next message", Declined);
    } else if (start.starts_with("User has answered your question")) {
        sayAfter(": ", ". You can now continue", Answer);
    }
}

void ClaudeRecord::readUser()
{
    for (const Block &block : m_blocks) {
        if (block.type == "tool_result")
            readOutput(block);
    }
    if (m_isSummary) {
        std::string summary = text();
        removeTag(summary, "system-reminder", true);
        if (summary.starts_with("This session is being continued") && summary.contains('\n'))
            summary.erase(0, summary.find('\n'));
        m_reading.say(Kind::Compaction,
                      summary.substr(0, summary.find("\nIf you need specific details")));
    } else if (!m_isMeta) {
        // Words beside a tool result were typed while the turn went on.
        const bool besideOutput = !m_blocks.empty() && m_blocks.front().type == "tool_result";
        readUserText(text(), besideOutput ? MidTurn : 0);
    }
}

void ClaudeRecord::readAssistant()
{
    for (Block &block : m_blocks) {
        if (block.type == "text" && block.text != "No response requested.")
            m_reading.say(m_isApiError ? Kind::ApiError : Kind::Reply, block.text.text());
        else if (block.type == "tool_use")
            m_reading.add(
                std::move(block.input)
                    .toCall(block.name.escaped, hashOf(block.call.escaped), m_reading.depth));
    }
    if (m_usage.context > 0) {
        m_usage.reply = hashOf(m_messageId.empty() ? m_uuid.escaped : m_messageId.escaped);
        if (m_isSidechain)
            m_usage.context = -1;
        m_reading.record.usage = m_usage;
    }
}

void ClaudeRecord::finish()
{
    Record &record = m_reading.record;
    const bool isMessage = m_type == "user" || m_type == "assistant";
    record.recognised =
        (isMessage && !m_blocks.empty() && !m_uuid.empty()) || (m_hasSession && !m_type.empty());
    record.bySubAgent = m_isSidechain;

    const size_t first = record.events.size();
    if (!m_uuid.empty()) {
        m_reading.add({.kind = Kind::Link,
                       .id = hashOf(m_uuid.escaped),
                       .parent = hashOf((m_parent.empty() ? m_logicalParent : m_parent).escaped)});
    } else if (isMessage) {
        m_reading.add({.kind = Kind::Link});
    }

    if (m_type == "user") {
        readUser();
    } else if (m_type == "assistant") {
        readAssistant();
    } else if (m_isQueuedCommand) {
        readUserText(text(), MidTurn);
    } else if (m_operation == "popAll") {
        m_reading.add({.kind = Kind::Unqueue});
    } else if (m_operation == "enqueue" && !text().starts_with('/')) {
        readUserText(text(), MidTurn | Secondary);
        if (record.events.size() > first
            && !(record.events.back().kind == Kind::Prompt
                 && record.events.back().flags & Secondary))
            record.events.pop_back();
    }

    if (m_isSidechain) {
        for (size_t index = first; index < record.events.size(); ++index)
            record.events[index].flags |= SubAgent;
    }
}

} // namespace

void readClaudeRecord(Value &root, const Reading &reading)
{
    ClaudeRecord record(reading);
    json::fields(root, [&](std::string_view key, Value &value) { record.gather(key, value); });
    record.finish();
}

} // namespace sq
