#include "agents/claude/claude.h"
#include "agents/claude/words.h"

namespace sq::claude {
namespace {

using json::Raw;
using json::Value;

/// Models have had a million tokens since Opus 4.7, and before that if asked with "[1m]".
qint64 windowOf(std::string_view model)
{
    constexpr qint64 small = 200'000;
    constexpr qint64 large = 1'000'000;
    const size_t family = model.find("claude-");
    const size_t digit = model.find_first_of("0123456789", family);
    const std::string_view version = model.substr(std::min(digit, model.size()), 4);
    const bool isNewOpus = model.contains("opus-4-") && version >= "4-7" && version < "4-:";
    const bool isNew = version >= "5" || isNewOpus;
    return isNew || model.ends_with("[1m]") ? large : small;
}

struct Block
{
    Raw type;
    Raw text;
    Raw name;
    Raw call;
    std::vector<Raw> content;
    bool isError = false;
    std::unique_ptr<ToolInput> input;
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
    void gatherProgress(Value &data);
    void readUser();
    void readQueueOperation();
    void readAssistant();
    std::string text() const;
    ClaudeText userText(Flags flags) const;

    const Reading &m_reading;
    Raw m_type, m_uuid, m_parent, m_logicalParent, m_operation, m_origin, m_messageId, m_subtype;
    Raw m_model, m_requestedModel;
    ClaudeResult m_result;
    QVarLengthArray<Block, 2> m_blocks;
    Usage m_usage;
    bool m_hasSession = false, m_isSidechain = false, m_isMeta = false, m_isSummary = false;
    bool m_isApiError = false, m_isQueuedCommand = false, m_endsTurn = false, m_isPlan = false;
    bool m_stopsTurn = false;
    bool m_isRelayed = false; ///< It reports a sub-agent's message.
    bool m_isForeign = false; ///< Another program's, which has the same envelope.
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
    } else if (key == "toolUseResult") {
        m_result.read(value);
    } else if (key == "subtype") {
        m_subtype = json::raw(value);
    } else if (key == "planContent") {
        m_isPlan = true;
    } else if (key == "data") {
        gatherProgress(value);
    } else if (!m_reading.full()) {
        return;
    } else if (key == "systemPayload") {
        m_isForeign = true;
    } else if (key == "compactMetadata") {
        json::field(value, "postTokens",
                    [&](Value &count) { record.usage.context = json::number(count, -1); });
    } else if (key == "requestedModel") {
        m_requestedModel = json::raw(value);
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
        else if (key == "model")
            m_model = json::raw(value);
        else if (key == "parts")
            m_isForeign = true;
        else if (key == "stop_reason")
            m_endsTurn = json::raw(value) == "end_turn";
        else if (key == "usage" && m_reading.full())
            gatherUsage(value);
    });
}

/// Some versions log a sub-agent's work only inside the progress records of its parent.
void ClaudeRecord::gatherProgress(Value &data)
{
    json::fields(data, [&](std::string_view name, Value &relayed) {
        if (name == "hookEvent")
            m_stopsTurn = json::raw(relayed) == "Stop";
        if (name != "message")
            return;
        json::fields(relayed, [&](std::string_view key, Value &value) {
            m_isRelayed = true;
            if (key == "message")
                json::field(value, "content", [&](Value &content) { gatherContent(content); });
            else if (key == "toolUseResult")
                m_result.read(value);
        });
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
                (block.input = std::make_unique<ToolInput>())->read(value);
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
        else if (key == "commandMode" && json::raw(value) == "task-notification")
            m_origin = {"task-notification"};
    });
}

std::string ClaudeRecord::text() const
{
    if (m_blocks.size() == 1 && m_blocks.front().type == "text")
        return m_blocks.front().text.text();
    std::vector<Raw> pieces;
    for (const Block &block : m_blocks) {
        if (block.type == "text")
            pieces.push_back(block.text);
        else if (block.type == "image")
            pieces.push_back({"[image]"});
    }
    return json::joined(pieces);
}

ClaudeText ClaudeRecord::userText(Flags flags) const
{
    return {.text = text(),
            .flags = flags,
            .byHuman = m_origin.empty() || m_origin == "human",
            .id = m_uuid,
            .parent = m_parent};
}

void ClaudeRecord::readUser()
{
    for (const Block &block : m_blocks) {
        if (block.type == "tool_result")
            m_result.add(block.call, block.content, block.isError, m_reading);
    }
    if (m_isSummary) {
        readClaudeSummary(text(), m_reading);
    } else if (!m_isMeta && !m_isRelayed) {
        // Words beside a tool result were typed while the turn went on.
        const bool besideOutput = !m_blocks.empty() && m_blocks.front().type == "tool_result";
        readClaudeText(userText(besideOutput ? MidTurn : m_isPlan ? Planned : Flags()), m_reading);
    }
}

void ClaudeRecord::readQueueOperation()
{
    if (m_operation == "popAll")
        return m_reading.add({.kind = Kind::Unqueue});
    const bool isWithdrawn = m_operation == "popOne";
    if ((m_operation != "enqueue" && !isWithdrawn) || text().starts_with('/'))
        return;
    std::vector<Event> &events = m_reading.record.events;
    const size_t before = events.size();
    readClaudeText(userText(MidTurn | Secondary), m_reading);
    if (events.size() == before)
        return;
    Event &queued = events.back();
    if (queued.flags & EndsJob)
        queued.flags |= Secondary | Dropped; // The job is over, whether or not the agent is told.
    else if (queued.kind != Kind::Prompt || !(queued.flags & Secondary))
        events.pop_back();
    else if (isWithdrawn)
        queued.kind = Kind::Unqueue;
}

void ClaudeRecord::readAssistant()
{
    for (Block &block : m_blocks) {
        if (block.type == "tool_use") {
            m_reading.add((block.input ? std::move(*block.input) : ToolInput())
                              .toCall(toolOf(block.name.escaped), block.name.escaped,
                                      hashOf(block.call.escaped), m_reading.depth));
        } else if (block.type == "text" && !m_isRelayed && block.text != "No response requested."
                   && block.text != "(no content)") {
            std::string text = block.text.text();
            if (text.starts_with("<thinking>"))
                removeTag(text, "thinking", true);
            m_reading.say(m_isApiError ? Kind::ApiError : Kind::Reply, std::move(text),
                          m_endsTurn && &block == &m_blocks.back() ? Closing : Flags());
        }
    }
    if (m_usage.context > 0) {
        m_usage.reply = hashOf(m_messageId.empty() ? m_uuid.escaped : m_messageId.escaped);
        if (m_isSidechain)
            m_usage.context = -1;
        else
            m_usage.usualWindow =
                windowOf((m_requestedModel.empty() ? m_model : m_requestedModel).escaped);
        m_reading.record.usage = m_usage;
    }
}

void ClaudeRecord::finish()
{
    Record &record = m_reading.record;
    const bool isMessage = m_type == "user" || m_type == "assistant";
    record.recognised = (isMessage && !m_blocks.empty() && !m_uuid.empty())
                        || (m_hasSession && !m_type.empty() && !m_isForeign);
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
    } else if (m_isRelayed) {
        readAssistant();
        readUser();
    } else if (m_isQueuedCommand) {
        readClaudeText(userText(MidTurn), m_reading);
    } else if (m_stopsTurn || m_subtype == "turn_duration" || m_subtype == "stop_hook_summary") {
        m_reading.add({.kind = Kind::TurnEnd});
    } else if (!m_operation.empty()) {
        readQueueOperation();
    }

    if (m_isSidechain || m_isRelayed) {
        for (size_t index = first; index < record.events.size(); ++index)
            record.events[index].flags |= SubAgent;
    }
}

} // namespace

void readRecord(const Reading &reading)
{
    ClaudeRecord record(reading);
    json::fields(reading.root,
                 [&](std::string_view key, Value &value) { record.gather(key, value); });
    record.finish();
}

} // namespace sq::claude
