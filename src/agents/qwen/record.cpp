#include "agents/qwen/calls.h"
#include "agents/qwen/qwen.h"
#include "base/text.h"

namespace sq::qwen {
namespace {

using json::Raw;
using json::Value;

/// A `uiEvent`, which is the only place for a request's failure, and for the cost of one that is no
/// turn. Those of sub-agents are in their parent's file too.
struct Telemetry
{
    Raw name, prompt, error;
    qint64 total = 0;
    qint64 cached = 0;

    void read(Value &event)
    {
        json::fields(event, [&](std::string_view key, Value &value) {
            if (key == "event.name")
                name = json::raw(value);
            else if (key == "prompt_id")
                prompt = json::raw(value);
            else if (key == "error_message")
                error = json::raw(value);
            else if (key == "total_token_count")
                total = json::number(value);
            else if (key == "cached_content_token_count")
                cached = json::number(value);
        });
    }
    bool isResponse() const { return name.escaped.ends_with(".api_response"); }
    bool isOfTurn() const { return prompt.escaped.contains("########"); }
};

/// The fields of a record come in any order, so they are gathered before any is judged.
class QwenRecord
{
public:
    explicit QwenRecord(const Reading &reading) : m_reading(reading) {}

    void gather(std::string_view key, Value &value);
    void finish();

private:
    void gatherSessionField(std::string_view key, Value &value);
    void gatherParts(Value &message);
    void gatherPayload(std::string_view key, Value &value);
    void gatherSummary(Value &history);
    void readUser();
    void readAssistant();
    void readSystem();
    void readCommand();

    const Reading &m_reading;
    Raw m_type, m_subtype, m_provenance, m_uuid, m_parent, m_branch;
    Raw m_shown, m_command, m_phase, m_summary;
    std::vector<Raw> m_texts;
    std::vector<Event> m_calls;
    std::vector<Response> m_responses;
    Outcome m_outcome;
    Telemetry m_telemetry;
    qint64 m_context = -1;
    qint64 m_removedItems = 0;
    bool m_hasBody = false, m_hasUsage = false, m_isSidechain = false, m_isCopy = false;
    bool m_isSent = false, m_isHidden = false;
};

void QwenRecord::gather(std::string_view key, Value &value)
{
    if (key == "type") {
        m_type = json::raw(value);
    } else if (key == "subtype") {
        m_subtype = json::raw(value);
    } else if (key == "provenance") {
        m_provenance = json::raw(value);
    } else if (key == "uuid") {
        m_uuid = json::raw(value);
    } else if (key == "parentUuid") {
        m_parent = json::raw(value);
    } else if (key == "isSidechain") {
        m_isSidechain = json::flag(value);
    } else if (key == "message") {
        gatherParts(value);
    } else if (key == "toolCallResult") {
        m_outcome.read(value);
    } else if (key == "systemPayload") {
        m_hasBody = true;
        json::fields(value, [&](std::string_view name, Value &one) { gatherPayload(name, one); });
    } else if (key == "usageMetadata") {
        m_hasUsage = true;
        json::field(value, "promptTokenCount",
                    [&](Value &count) { m_context = json::number(count); });
    } else if (m_reading.full()) {
        gatherSessionField(key, value);
    }
}

void QwenRecord::gatherSessionField(std::string_view key, Value &value)
{
    Record &record = m_reading.record;
    if (key == "sessionId")
        m_reading.note(record.sessionId, json::raw(value));
    else if (key == "cwd")
        m_reading.note(record.directory, json::raw(value));
    else if (key == "gitBranch")
        m_branch = json::raw(value);
    else if (key == "timestamp")
        m_reading.noteTime(json::raw(value));
    else if (key == "contextWindowSize")
        record.usage.window = json::number(value);
    else if (key == "forkedFrom")
        m_isCopy = true;
}

void QwenRecord::gatherParts(Value &message)
{
    const auto gatherPart = [&](Value &part) {
        Raw text;
        bool isThought = false;
        json::fields(part, [&](std::string_view key, Value &value) {
            if (key == "text")
                text = json::raw(value);
            else if (key == "thought")
                isThought = json::flag(value);
            else if (key == "inlineData")
                text = {"[image]"};
            else if (key == "functionCall")
                m_calls.push_back(readCall(value, m_reading));
            else if (key == "functionResponse")
                m_responses.emplace_back().read(value);
        });
        if (!isThought && !text.empty())
            m_texts.push_back(text);
    };
    json::field(message, "parts", [&](Value &parts) {
        m_hasBody = true;
        json::items(parts, gatherPart);
    });
}

void QwenRecord::gatherPayload(std::string_view key, Value &value)
{
    if (key == "uiEvent")
        m_telemetry.read(value);
    else if (key == "displayText")
        m_shown = json::raw(value);
    else if (key == "rawCommand")
        m_command = json::raw(value);
    else if (key == "phase")
        m_phase = json::raw(value);
    else if (key == "sentToModel")
        m_isSent = json::flag(value);
    else if (key == "hiddenInvocation")
        m_isHidden = json::flag(value);
    else if (key == "customTitle")
        m_reading.note(m_reading.record.title, json::raw(value));
    else if (key == "titleSource")
        m_reading.record.titledByUser = json::raw(value) == "manual";
    else if (key == "truncatedCount")
        m_removedItems = std::max<qint64>(json::number(value), 0);
    else if (key == "compressedHistory")
        gatherSummary(value);
    else if (key == "info")
        json::field(value, "newTokenCount", [&](Value &count) { m_context = json::number(count); });
}

constexpr std::string_view summaryFooter = "Resume the prior task using the summary above";

void QwenRecord::gatherSummary(Value &history)
{
    json::items(history, [&](Value &message) {
        json::field(message, "parts", [&](Value &parts) {
            for (const Raw &text : json::pieces(parts)) {
                if (m_summary.empty()
                    && (text.escaped.starts_with("<state_snapshot>")
                        || text.escaped.contains(summaryFooter)))
                    m_summary = text;
            }
        });
    });
}

void QwenRecord::readUser()
{
    std::erase_if(m_texts, [](const Raw &text) { return text.escaped.starts_with("<qwen:"); });
    std::string text = json::joined(m_texts);
    const bool isMidTurn = m_subtype == "mid_turn_user_message";
    const bool isOwn = (m_provenance.empty() || m_provenance == "real_user")
                       && (m_subtype.empty() || isMidTurn || m_subtype == "realtime_message");
    if (!isOwn) {
        if (m_subtype != "goal_runtime")
            readNotification(text, m_shown.text(), m_reading);
        return;
    }
    if (isMidTurn && !m_shown.empty())
        text = m_shown.text();
    text.resize(std::min(text.size(), text.find("\n--- Content from referenced files ---")));
    removeTag(text, "system-reminder", true);
    if (!isMidTurn) // It counts if the prompt before this one got no answer.
        m_reading.add({.kind = Kind::Interrupt, .flags = Secondary});
    m_reading.say(Kind::Prompt, std::move(text), isMidTurn ? MidTurn : Flags());
}

void QwenRecord::readAssistant()
{
    m_reading.say(Kind::Reply, json::joined(m_texts),
                  m_calls.empty() && m_hasUsage ? Closing : Flags());
    if (m_calls.empty() && !m_hasUsage && m_subtype.empty())
        m_reading.add({.kind = Kind::Interrupt});
    for (Event &call : m_calls)
        m_reading.add(std::move(call));
}

void QwenRecord::readCommand()
{
    std::string command = m_command.text();
    // One word after it steers the goal that there is.
    const bool setsGoal = command.starts_with("/goal ") && std::ranges::count(command, ' ') > 1;
    if (m_isSent || setsGoal)
        m_reading.say(Kind::Prompt, std::move(command), setsGoal ? Slash : Slash | Secondary);
    else if (!m_isHidden)
        m_reading.say(Kind::Command, std::move(command), Slash);
}

void QwenRecord::readSystem()
{
    if (m_subtype == "rewind") {
        // A turn is two items or more, so this is the most that it can have taken back.
        m_reading.add({.kind = Kind::Rewind,
                       .id = hashOf(m_parent.escaped),
                       .parent = quint64(m_removedItems + 1) / 2});
    } else if (m_subtype == "slash_command" && m_phase == "invocation") {
        readCommand();
    } else if (!m_summary.empty()) {
        const std::string text = m_summary.text();
        m_reading.add({.kind = Kind::Compaction,
                       .call = hashOf(text),
                       .text = std::string(
                           trimmed(std::string_view(text).substr(0, text.rfind(summaryFooter))))});
    } else if (m_telemetry.name.escaped.ends_with(".api_error") && m_telemetry.isOfTurn()) {
        m_reading.say(Kind::ApiError, m_telemetry.error.text());
    } else if (m_telemetry.isResponse() && !m_isCopy) {
        Usage &usage = m_reading.record.usage;
        usage.reply = hashOf(m_uuid.escaped);
        usage.spent = std::max<qint64>(m_telemetry.total - m_telemetry.cached, 0);
    }
}

void QwenRecord::finish()
{
    Record &record = m_reading.record;
    if (m_uuid.empty() || m_type.empty())
        return;
    record.recognised = m_hasBody && !record.sessionId.empty();
    record.bySubAgent = m_isSidechain;
    // A process looks the branch up only once, so later records may be wrong about it.
    if (m_parent.empty())
        m_reading.note(record.branch, m_branch);
    if (m_context > 0 && !m_isSidechain)
        record.usage.context = m_context;

    const size_t first = record.events.size();
    m_reading.add({.kind = Kind::Link, .id = hashOf(m_uuid.escaped)});
    // Even an answer that has only calls shows that an error before it is over.
    if (m_telemetry.isResponse() && m_telemetry.isOfTurn())
        m_reading.add({.kind = Kind::Reply, .flags = Dropped});
    if (m_type == "user")
        readUser();
    else if (m_type == "assistant")
        readAssistant();
    else if (m_type == "system")
        readSystem();
    for (const Response &response : m_responses)
        m_outcome.add(response, m_reading);
    for (size_t index = first; m_isSidechain && index < record.events.size(); ++index)
        record.events[index].flags |= SubAgent;
}

} // namespace

void readRecord(const Reading &reading)
{
    QwenRecord record(reading);
    json::fields(reading.root,
                 [&](std::string_view key, Value &value) { record.gather(key, value); });
    record.finish();
}

} // namespace sq::qwen
