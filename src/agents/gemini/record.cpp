#include "agents/gemini/gemini.h"
#include "base/text.h"
#include "transcript/records.h"

namespace sq::gemini {
namespace {

using json::Raw;
using json::Value;

/// What Gemini CLI itself sends to the model as the user.
bool isInjected(std::string_view text)
{
    static constexpr std::string_view openings[] = {
        "<session_context>",
        "<hook_context>",
        "Here is the user's editor context",
        "Here is a summary of changes in the user's editor context",
        "System: Please continue",
        "This is the Gemini CLI. We are setting up the context"};
    return std::ranges::any_of(openings,
                               [&](std::string_view opening) { return text.starts_with(opening); });
}

/// A command that the user ran with `!` is logged as a message. Returns false for others.
bool readOwnCommand(std::string_view text, quint64 id, const Reading &reading)
{
    constexpr std::string_view opening = "I ran the following shell command:\n```sh\n";
    constexpr std::string_view middle = "\n```\n\nThis produced the following result:\n```\n";
    const size_t split = text.find(middle);
    if (!text.starts_with(opening) || split == std::string_view::npos)
        return false;
    const std::string_view output = text.substr(split + middle.size());
    reading.add({.kind = Kind::Call,
                 .tool = Tool::Shell,
                 .flags = ByUser,
                 .call = id,
                 .subject = std::string(text.substr(opening.size(), split - opening.size()))});
    reading.add({.kind = Kind::Output,
                 .flags = NoExitCode,
                 .call = id,
                 .text = std::string(output.substr(0, output.rfind("\n```")))});
    return true;
}

/// The words of a message's content, without thoughts and the files that an @ pulled in.
std::string spokenText(Value &content)
{
    std::vector<Raw> pieces;
    if (json::is(content, json::Type::string) && !isInjected(json::raw(content).escaped))
        pieces.push_back(json::raw(content));
    json::items(content, [&](Value &part) {
        Raw text;
        bool isThought = false;
        json::fields(part, [&](std::string_view key, Value &value) {
            if (key == "text")
                text = json::raw(value);
            else if (key == "thought")
                isThought = json::flag(value);
        });
        if (!isThought && !isInjected(text.escaped))
            pieces.push_back(text);
    });
    std::string text = json::joined(pieces);
    text.resize(std::min(text.size(), text.find("--- Content from referenced files ---")));
    return text;
}

struct ToolCall
{
    Raw id, name, status, output, error, original;
    bool isNewFile = false;
    ToolInput input;

    void read(Value &call);
    void readResult(Value &part);
    void readDisplay(Value &display);
    Flags outcome() const;
    void addTo(const Reading &reading) &&;
};

void ToolCall::read(Value &call)
{
    json::fields(call, [&](std::string_view key, Value &value) {
        if (key == "id")
            id = json::raw(value);
        else if (key == "name")
            name = json::raw(value);
        else if (key == "status")
            status = json::raw(value);
        else if (key == "args")
            input.read(value);
        else if (key == "result")
            json::items(value, [&](Value &part) { readResult(part); });
        else if (key == "resultDisplay")
            readDisplay(value);
    });
}

void ToolCall::readDisplay(Value &display)
{
    json::fields(display, [&](std::string_view key, Value &value) {
        if (key == "originalContent")
            original = json::raw(value);
        else if (key == "isNewFile")
            isNewFile = json::flag(value);
    });
}

void ToolCall::readResult(Value &part)
{
    json::field(part, "functionResponse", [&](Value &function) {
        json::field(function, "response", [&](Value &response) {
            json::fields(response, [&](std::string_view key, Value &value) {
                if (key == "output")
                    output = json::raw(value);
                else if (key == "error")
                    error = json::raw(value);
            });
        });
    });
}

Flags ToolCall::outcome() const
{
    if (status == "cancelled")
        return Declined;
    if (status == "error")
        return name == "run_shell_command" ? Failed | NotRun : Failed;
    if (name != "run_shell_command")
        return isNewFile ? Creates : Flags();
    // A command has the status "success" however it went.
    constexpr size_t reach = 400;
    const std::string_view start = output.escaped.substr(0, 100);
    const std::string_view end =
        output.escaped.substr(std::max(output.escaped.size(), reach) - reach);
    if (start.contains("Command moved to background")
        || start.contains("Command is running in background"))
        return Background;
    if (start.contains("Command was cancelled by user"))
        return Declined | HadBegun;
    const bool failed = start.contains("Command was automatically cancelled")
                        || numberAfter(end, "Exit Code: ").value_or(0) != 0
                        || numberAfter(end, "\\nSignal: ").value_or(0) != 0;
    return failed ? Failed : Flags();
}

void ToolCall::addTo(const Reading &reading) &&
{
    const quint64 call = hashOf(id.escaped);
    reading.add(std::move(input).toCall(toolOf(name.escaped), name.escaped, call, reading.depth));
    if (status != "success" && status != "error" && status != "cancelled")
        return;
    Event result{.kind = Kind::Output, .flags = outcome(), .call = call};
    const bool isQuestion = name == "ask_user";
    std::string text = reading.full() || isQuestion ? (output.empty() ? error : output).text() : "";
    if (text.starts_with("<untrusted_context>"))
        text = std::string(between(text, "untrusted_context"));
    if (reading.full()) {
        result.text = text;
        result.detail = std::make_unique<Detail>(Detail{.original = original.text()});
    }
    reading.add(std::move(result));
    if (isQuestion)
        readAnswers(text, reading);
}

Usage readTokens(Value &tokens)
{
    Usage usage{.spent = 0};
    json::fields(tokens, [&](std::string_view key, Value &value) {
        if (key == "input")
            usage.spent += usage.context = json::number(value);
        else if (key == "output" || key == "thoughts")
            usage.spent += json::number(value);
        else if (key == "cached")
            usage.spent -= json::number(value);
    });
    return usage;
}

/// Reads a message, the header, an operation or a whole old-style file: their keys never clash.
class GeminiReader
{
public:
    explicit GeminiReader(const Reading &reading) : m_reading(reading) {}
    void readObject(Value &object);

private:
    struct Message
    {
        Raw id, type;
        std::string text;
        std::vector<ToolCall> calls;
        Usage usage;
    };

    void readSessionField(std::string_view key, Value &value);
    void readPatch(Value &patch);
    void add(Message &message);
    quint32 lineOf(std::string_view part);

    const Reading &m_reading;
    size_t m_counted = 0;
    quint32 m_lines = 0;
};

quint32 GeminiReader::lineOf(std::string_view part)
{
    const size_t offset = part.data() - m_reading.line.data();
    m_lines += std::ranges::count(m_reading.line.substr(m_counted, offset - m_counted), '\n');
    m_counted = offset;
    return m_lines;
}

void GeminiReader::add(Message &message)
{
    Record &record = m_reading.record;
    const size_t first = record.events.size();
    m_reading.add({.kind = Kind::Link, .id = hashOf(message.id.escaped)});
    const std::string_view text = trimmed(message.text);
    if (message.type == "gemini") {
        record.recognised = true;
        if (text != "[The previous response was interrupted before it completed.]")
            m_reading.say(Kind::Reply, message.text);
    } else if (message.type == "error") {
        m_reading.say(Kind::ApiError, message.text);
    } else if (message.type == "info" && text.starts_with("Request cancelled")) {
        m_reading.add({.kind = Kind::Interrupt});
    } else if (message.type == "user"
               && !readOwnCommand(text, hashOf(message.id.escaped), m_reading)) {
        const bool isSummary = text.ends_with("</state_snapshot>")
                               || (text.starts_with("<summary>") && text.ends_with("</summary>"));
        m_reading.say(isSummary ? Kind::Compaction : Kind::Prompt, message.text);
    }
    for (ToolCall &call : message.calls)
        std::move(call).addTo(m_reading);

    const quint32 line = lineOf(message.type.escaped);
    for (size_t index = first; index < record.events.size(); ++index)
        record.events[index].lineOffset = line;
    if (message.usage.spent >= 0) {
        if (record.usage.spent >= 0 && m_reading.full())
            record.earlierUsage.push_back(record.usage);
        record.usage = message.usage;
        record.usage.reply = hashOf(message.id.escaped);
    }
}

void GeminiReader::readPatch(Value &patch)
{
    json::fields(patch, [&](std::string_view key, Value &list) {
        json::items(list, [&](Value &item) {
            if (key == "removeIds")
                return m_reading.add({.kind = Kind::Remove, .id = hashOf(json::raw(item).escaped)});
            Event update{.kind = Kind::Replace};
            json::fields(item, [&](std::string_view name, Value &value) {
                if (name == "id")
                    update.id = hashOf(json::raw(value).escaped);
                else if (name == "content")
                    update.text = trimmed(spokenText(value));
            });
            if (!update.text.empty())
                m_reading.add(std::move(update));
        });
    });
}

void GeminiReader::readSessionField(std::string_view key, Value &value)
{
    Record &record = m_reading.record;
    if (key == "sessionId") {
        m_reading.note(record.sessionId, json::raw(value));
    } else if (key == "projectHash") {
        record.recognised = true;
    } else if (key == "summary") {
        m_reading.note(record.title, json::raw(value));
    } else if (key == "kind") {
        record.bySubAgent = json::raw(value) == "subagent";
    } else if (key == "startTime" || key == "timestamp") {
        m_reading.noteTime(json::raw(value));
    } else if (key == "messages") {
        m_reading.add({.kind = Kind::Reset});
        json::items(value, [&](Value &message) { readObject(message); });
        m_reading.add({.kind = Kind::Reset}); // The second one closes the list.
    } else if (key == "$set") {
        readObject(value);
    } else if (key == "$patch") {
        readPatch(value);
    } else if (key == "$rewindTo") {
        m_reading.add({.kind = Kind::Rewind, .id = hashOf(json::raw(value).escaped)});
    }
}

void GeminiReader::readObject(Value &object)
{
    Message message;
    json::fields(object, [&](std::string_view key, Value &value) {
        if (key == "id")
            message.id = json::raw(value);
        else if (key == "type")
            message.type = json::raw(value);
        else if (key == "content")
            message.text = spokenText(value);
        else if (key == "toolCalls")
            json::items(value, [&](Value &call) { message.calls.emplace_back().read(call); });
        else if (key == "tokens" && json::is(value, json::Type::object))
            message.usage = readTokens(value);
        else
            readSessionField(key, value);
    });
    if (!message.type.empty())
        add(message);
}

} // namespace

void readRecord(const Reading &reading)
{
    GeminiReader(reading).readObject(reading.root);
}

} // namespace sq::gemini
