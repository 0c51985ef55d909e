#include "agents/pi/calls.h"
#include "agents/pi/pi.h"
#include "base/text.h"

namespace sq::pi {
namespace {

using json::Raw;
using json::Value;

/// The value of the attribute that `opening` ends in, if the text starts with that.
std::string_view attributeAfter(std::string_view text, std::string_view opening)
{
    if (!text.starts_with(opening))
        return {};
    text.remove_prefix(opening.size());
    return text.substr(0, text.find('"'));
}

/// pi puts a skill's text, and the files of its command line, ahead of what the user typed.
void readPrompt(std::string_view text, const Reading &reading)
{
    constexpr std::string_view skillEnd = "\n</skill>";
    constexpr std::string_view fileEnd = "</file>\n";
    const std::string_view skill = attributeAfter(text, "<skill name=\"");
    if (!skill.empty() && text.contains(skillEnd)) {
        const std::string_view words = trimmed(text.substr(text.rfind(skillEnd) + skillEnd.size()));
        return reading.say(Kind::Prompt, "/skill:" + std::string(skill) + ' ' + std::string(words),
                           Slash);
    }
    std::string mentions;
    while (text.starts_with("<file name=\"/") && text.contains(fileEnd)) {
        mentions += '@' + std::string(attributeAfter(text, "<file name=\"")) + ' ';
        const size_t next = text.find("</file>\n<file name=\"/");
        text.remove_prefix((next == std::string_view::npos ? text.rfind(fileEnd) : next)
                           + fileEnd.size());
    }
    reading.say(Kind::Prompt, mentions.append(text));
}

/// Without the lists of files that pi adds, which count an edit that failed.
std::string summaryOf(Raw summary)
{
    std::string text = summary.text();
    removeTag(text, "read-files", true);
    removeTag(text, "modified-files", true);
    return text;
}

/// The fields of a record come in any order, so they are gathered before any is judged.
class PiRecord
{
public:
    explicit PiRecord(const Reading &reading) : m_reading(reading) {}

    void gather(std::string_view key, Value &value);
    void finish();

private:
    /// A command that the user ran with "!".
    struct OwnCommand
    {
        Raw command;
        Raw output;
        long long exitCode = -1;
        bool isCancelled = false;
        bool isPrivate = false; ///< Run with "!!", to keep it from the model.
    };

    void gatherMessage(std::string_view key, Value &value);
    void gatherOwnCommand(std::string_view key, Value &value);
    void gatherContent(Value &content);
    void gatherUsage(Value &usage);
    void readHeader() const;
    void readMessage();
    void readAssistant();
    void readOwnCommand() const;
    void readInjected() const;
    std::vector<Raw> pieces() const;
    /// The same in a fork's copy. An id is short and unique only in its file; version 1 has none.
    quint64 identity() const
    {
        return hashOf(m_id.empty() ? std::string(m_reading.line) : m_id.text() + m_time.text());
    }

    const Reading &m_reading;
    Raw m_type, m_id, m_parent, m_time, m_directory, m_name, m_summary, m_target;
    Raw m_role, m_stopReason, m_error;
    std::vector<Block> m_blocks;
    ToolResult m_result;
    OwnCommand m_own;
    qint64 m_spent = 0;
    qint64 m_context = 0;
    bool m_isShown = false;
    bool m_omitsTarget = false;
};

void PiRecord::gather(std::string_view key, Value &value)
{
    if (key == "type")
        m_type = json::raw(value);
    else if (key == "id")
        m_id = json::raw(value);
    else if (key == "parentId")
        m_parent = json::raw(value);
    else if (key == "timestamp")
        m_time = json::raw(value);
    else if (key == "message")
        json::fields(value, [&](std::string_view name, Value &one) { gatherMessage(name, one); });
    else if (key == "cwd")
        m_directory = json::raw(value);
    else if (key == "name")
        m_name = json::raw(value);
    else if (key == "summary")
        m_summary = json::raw(value);
    else if (key == "targetId")
        m_target = json::raw(value);
    else if (key == "replacement")
        m_omitsTarget = json::is(value, json::Type::null);
    else if (key == "content" || key == "display" || key == "usage")
        gatherMessage(key, value);
}

void PiRecord::gatherMessage(std::string_view key, Value &value)
{
    if (key == "role") {
        m_role = json::raw(value);
    } else if (key == "content") {
        gatherContent(value);
    } else if (key == "usage") {
        gatherUsage(value);
    } else if (key == "stopReason") {
        m_stopReason = json::raw(value);
    } else if (key == "errorMessage") {
        m_error = json::raw(value);
    } else if (key == "display") {
        m_isShown = json::flag(value);
    } else {
        m_result.gather(key, value, m_reading.depth);
        gatherOwnCommand(key, value);
    }
}

void PiRecord::gatherOwnCommand(std::string_view key, Value &value)
{
    if (key == "command")
        m_own.command = json::raw(value);
    else if (key == "output")
        m_own.output = json::raw(value);
    else if (key == "exitCode")
        m_own.exitCode = json::number(value, -1);
    else if (key == "cancelled")
        m_own.isCancelled = json::flag(value);
    else if (key == "excludeFromContext")
        m_own.isPrivate = json::flag(value);
}

void PiRecord::gatherContent(Value &content)
{
    if (json::is(content, json::Type::string))
        m_blocks.push_back({.type = {"text"}, .text = json::raw(content)});
    else
        json::items(content,
                    [&](Value &block) { m_blocks.emplace_back().read(block, m_reading.depth); });
}

void PiRecord::gatherUsage(Value &usage)
{
    if (!m_reading.full())
        return;
    json::fields(usage, [&](std::string_view key, Value &value) {
        const bool isNewInput = key == "input" || key == "cacheWrite";
        if (!isNewInput && key != "output" && key != "cacheRead")
            return;
        const qint64 count = std::clamp<qint64>(json::number(value), 0, 1'000'000'000);
        m_spent += key == "cacheRead" ? 0 : count;
        m_context += key == "output" ? 0 : count;
    });
}

std::vector<Raw> PiRecord::pieces() const
{
    std::vector<Raw> texts;
    for (const Block &block : m_blocks) {
        if (block.type == "text")
            texts.push_back(block.text);
        else if (block.type == "image")
            texts.push_back({"[image]"});
    }
    return texts;
}

/// Only this tells the format: other agents write records much like those that follow it.
void PiRecord::readHeader() const
{
    Record &record = m_reading.record;
    record.recognised = !m_id.empty() && !m_directory.empty();
    m_reading.note(record.sessionId, m_id);
    m_reading.note(record.directory, m_directory);
}

void PiRecord::readAssistant()
{
    const bool isAborted = m_stopReason == "aborted";
    const bool isCutShort = isAborted || m_stopReason == "error";
    for (Block &block : m_blocks) {
        const bool closes = m_stopReason == "stop" && &block == &m_blocks.back();
        if (block.type == "text") {
            m_reading.say(Kind::Reply, block.text.text(), closes ? Closing : Flags());
        } else if (block.type == "toolCall" && !isCutShort) {
            const quint64 call = hashOf(block.id.escaped);
            m_reading.add(std::move(block).toCall(call, m_reading.depth));
        }
    }
    if (isAborted)
        m_reading.add({.kind = Kind::Interrupt});
    else if (isCutShort)
        m_reading.add({.kind = Kind::ApiError, .text = m_error.text()});
    if (m_context > 0)
        m_reading.record.usage.context = m_context;
}

void PiRecord::readOwnCommand() const
{
    if (m_own.isPrivate)
        return;
    m_reading.add({.kind = Kind::Call,
                   .tool = Tool::Shell,
                   .flags = ByUser,
                   .call = identity(),
                   .subject = m_own.command.text()});
    const Flags outcome = m_own.isCancelled     ? Declined | HadBegun
                          : m_own.exitCode < 0  ? NoExitCode
                          : m_own.exitCode == 0 ? Flags()
                                                : Failed;
    Event output{.kind = Kind::Output, .flags = outcome | ByUser, .call = identity()};
    if (m_reading.full())
        output.text = m_own.output.text();
    if (m_reading.full() && outcome == Failed)
        output.text += "\nCommand exited with code " + std::to_string(m_own.exitCode);
    m_reading.add(std::move(output));
}

/// What an extension hides from the user, as Sidequest's does the primer, only steers the model.
void PiRecord::readInjected() const
{
    if (m_isShown)
        m_reading.say(Kind::Notice, json::joined(pieces()));
}

void PiRecord::readMessage()
{
    if (m_role == "user")
        readPrompt(json::joined(pieces()), m_reading);
    else if (m_role == "assistant")
        readAssistant();
    else if (m_role == "toolResult")
        std::move(m_result).add(pieces(), m_reading);
    else if (m_role == "bashExecution")
        readOwnCommand();
    else if (m_role == "custom" || m_role == "hookMessage")
        readInjected();
}

void PiRecord::finish()
{
    Record &record = m_reading.record;
    if (m_type.empty() || m_time.empty())
        return;
    m_reading.noteTime(m_time);
    if (m_type == "session")
        return readHeader();
    m_reading.add(
        {.kind = Kind::Link, .id = hashOf(m_id.escaped), .parent = hashOf(m_parent.escaped)});
    if (m_spent > 0)
        record.usage = {.reply = identity(), .spent = m_spent};

    if (m_type == "message") {
        readMessage();
    } else if (m_type == "custom_message") {
        readInjected();
    } else if (m_type == "compaction") {
        m_reading.say(Kind::Compaction, summaryOf(m_summary));
        record.usage.context = 0; // Unknown until the next reply.
    } else if (m_type == "branch_summary") {
        m_reading.say(Kind::Notice,
                      "Summary of a branch of the conversation that the user has left:\n"
                          + summaryOf(m_summary));
    } else if (m_type == "context_edit" && m_omitsTarget) {
        m_reading.add({.kind = Kind::Remove, .id = hashOf(m_target.escaped)});
    } else if (m_type == "session_info") {
        m_reading.note(record.title, m_name);
        record.titledByUser = true;
    }
}

} // namespace

void readRecord(const Reading &reading)
{
    PiRecord record(reading);
    json::fields(reading.root,
                 [&](std::string_view key, Value &value) { record.gather(key, value); });
    record.finish();
}

} // namespace sq::pi
