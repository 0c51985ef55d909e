#include "agents/opencode/calls.h"
#include "agents/opencode/opencode.h"

namespace sq::opencode {
namespace {

using json::Raw;
using json::Value;

void readTime(Value &time, const Reading &reading)
{
    json::field(time, "created", [&](Value &created) {
        if (!reading.full())
            return;
        const std::string text = QDateTime::fromMSecsSinceEpoch(json::number(created))
                                     .toUTC()
                                     .toString(Qt::ISODateWithMs)
                                     .toStdString();
        reading.noteTime(Raw{text});
    });
}

/// With a snapshot, OpenCode has put the files back as well.
void readRevert(Value &revert, const Reading &reading)
{
    Event rewind{.kind = Kind::Rewind};
    json::fields(revert, [&](std::string_view key, Value &value) {
        if (key == "partID" || (key == "messageID" && rewind.id == 0))
            rewind.id = hashOf(json::raw(value).escaped);
        else if (key == "snapshot")
            rewind.flags = Removes;
    });
    if (rewind.id != 0)
        reading.add(std::move(rewind));
}

void readSession(Value &session, const Reading &reading)
{
    Record &record = reading.record;
    Raw id;
    json::fields(session, [&](std::string_view key, Value &value) {
        if (key == "id")
            id = json::raw(value);
        else if (key == "parentID")
            record.bySubAgent = !json::raw(value).empty();
        else if (key == "directory")
            reading.note(record.directory, json::raw(value));
        else if (key == "title")
            reading.note(record.title, json::raw(value));
        else if (key == "time")
            readTime(value, reading);
        else if (key == "revert")
            readRevert(value, reading);
    });
    record.lastTime.clear(); // That of the last message stands.
    record.recognised = id.escaped.starts_with("ses_");
    reading.note(record.sessionId, id);
    if (record.bySubAgent)
        reading.add({.kind = Kind::Reset, .id = hashOf(id.escaped)});
}

/// Its input leaves out what was cached, and its output what was thought.
Usage readTokens(Value &tokens)
{
    Usage usage{.spent = 0, .context = 0};
    const auto addInput = [&](qint64 count, bool isNew) {
        usage.context += count;
        usage.spent += isNew ? count : 0;
    };
    json::fields(tokens, [&](std::string_view key, Value &value) {
        if (key == "input")
            addInput(json::number(value), true);
        else if (key == "output" || key == "reasoning")
            usage.spent += json::number(value);
        else if (key == "cache")
            json::fields(value, [&](std::string_view name, Value &count) {
                addInput(json::number(count), name == "write");
            });
    });
    return usage.context > 0 ? usage : Usage();
}

struct Part
{
    Raw id, type, text, tool, command;
    bool isInjected = false;
    bool isAutomatic = false;
    ToolState state;

    void read(Value &part);
};

void Part::read(Value &part)
{
    json::fields(part, [&](std::string_view key, Value &value) {
        if (key == "id")
            id = json::raw(value);
        else if (key == "type")
            type = json::raw(value);
        else if (key == "text" || key == "prompt")
            text = json::raw(value);
        else if (key == "tool")
            tool = json::raw(value);
        else if (key == "command")
            command = json::raw(value);
        else if (key == "synthetic" || key == "ignored")
            isInjected = json::flag(value) || isInjected;
        else if (key == "auto")
            isAutomatic = json::flag(value);
        else if (key == "state")
            state.read(value);
    });
}

class Message
{
public:
    explicit Message(const Reading &reading) : m_reading(reading) {}

    void readField(std::string_view key, Value &value);
    void add();

private:
    void readInfo(Value &info);
    void readError(Value &error);
    void addUserPart(const Part &part) const;
    void addAssistantPart(Part &part) const;
    void addEnding() const;

    const Reading &m_reading;
    Raw m_id, m_role, m_finish, m_error, m_errorText;
    long long m_status = 0;
    bool m_isSummary = false;
    bool m_isCopy = false;
    bool m_bySubAgent = false;
    Usage m_usage;
    std::vector<Part> m_parts;
};

void Message::readError(Value &error)
{
    json::fields(error, [&](std::string_view key, Value &value) {
        if (key == "name")
            m_error = json::raw(value);
        if (key != "data")
            return;
        json::fields(value, [&](std::string_view name, Value &inner) {
            if (name == "message")
                m_errorText = json::raw(inner);
            else if (name == "statusCode")
                m_status = json::number(inner);
        });
    });
}

void Message::readInfo(Value &info)
{
    json::fields(info, [&](std::string_view key, Value &value) {
        if (key == "id")
            m_id = json::raw(value);
        else if (key == "role")
            m_role = json::raw(value);
        else if (key == "finish")
            m_finish = json::raw(value);
        else if (key == "summary")
            m_isSummary = json::flag(value);
        else if (key == "tokens")
            m_usage = readTokens(value);
        else if (key == "error")
            readError(value);
        else if (key == "time")
            readTime(value, m_reading);
    });
}

void Message::readField(std::string_view key, Value &value)
{
    if (key == "info")
        readInfo(value);
    else if (key == "parts")
        json::items(value, [&](Value &part) { m_parts.emplace_back().read(part); });
    else if (key == "bySubAgent")
        m_bySubAgent = json::flag(value);
    else if (key == "isCopy")
        m_isCopy = json::flag(value);
}

void Message::addUserPart(const Part &part) const
{
    const std::string_view text = part.text.escaped;
    if (part.type == "compaction" && !part.isAutomatic)
        m_reading.say(Kind::Command, "/compact", Slash);
    else if (part.type == "subtask" && !part.command.empty())
        m_reading.say(Kind::Prompt, '/' + part.command.text() + ' ' + part.text.text(), Slash);
    if (part.type != "text")
        return;
    if (!part.isInjected)
        m_reading.say(Kind::Prompt, part.text.text());
    else if (text == "The following tool was executed by the user")
        m_reading.add({.kind = Kind::Link, .flags = ByUser});
    else if (text.starts_with("<task id=") || text.starts_with("The plan at "))
        m_reading.say(Kind::Notice, part.text.text());
}

void Message::addAssistantPart(Part &part) const
{
    // A summary that was cut off has replaced nothing.
    if (part.type == "text" && !part.isInjected && (!m_isSummary || m_error.empty()))
        m_reading.say(m_isSummary ? Kind::Compaction : Kind::Reply, part.text.text());
    else if (part.type == "tool") // Some providers give every call the same id.
        std::move(part.state).addTo(m_reading, part.tool.escaped, hashOf(part.id.escaped));
}

void Message::addEnding() const
{
    if (m_error == "MessageAbortedError")
        m_reading.add({.kind = Kind::Interrupt});
    else if (!m_error.empty())
        m_reading.say(Kind::ApiError, (m_status > 0 ? std::to_string(m_status) + ' ' : "")
                                          + (m_errorText.empty() ? m_error : m_errorText).text());
    else if (m_finish == "stop" && !m_isSummary)
        m_reading.add({.kind = Kind::TurnEnd});
}

void Message::add()
{
    if (m_role != "user" && m_role != "assistant")
        return;
    m_reading.add({.kind = Kind::Link, .id = hashOf(m_id.escaped)});
    for (Part &part : m_parts) {
        if (&part != m_parts.data() && (part.type == "text" || part.type == "tool"))
            m_reading.add({.kind = Kind::Link, .id = hashOf(part.id.escaped)});
        m_role == "user" ? addUserPart(part) : addAssistantPart(part);
    }
    addEnding();

    Record &record = m_reading.record;
    record.usage = {.reply = hashOf(m_id.escaped),
                    .spent = m_isCopy ? -1 : m_usage.spent,
                    .context = m_usage.context};
    // What it was given is what the summary takes the place of.
    if (m_isSummary && m_usage.spent > 0)
        record.usage.context = 0;
    for (Event &event : record.events)
        event.flags |= m_bySubAgent ? SubAgent : Flags();
}

} // namespace

void readRecord(const Reading &reading)
{
    Message message(reading);
    json::fields(reading.root, [&](std::string_view key, Value &value) {
        if (key == "session")
            readSession(value, reading);
        else
            message.readField(key, value);
    });
    message.add();
}

} // namespace sq::opencode
