#include "agents/codex/calls.h"
#include "agents/codex/codex.h"
#include "agents/codex/usage.h"
#include "base/text.h"

namespace sq::codex {
namespace {

using json::Raw;
using json::Value;

/// The fields of a `payload`, or of the `item` inside it.
struct Payload
{
    Raw type, id, call, role, name, status, message, arguments, sessionId, directory, branch,
        baseId, title, phase, objective, error, errorKind;
    std::vector<Raw> content, output;
    std::string command;
    std::vector<CodexChange> changed;
    std::optional<long long> exitCode;
    long long turns = 0, baseEnd = 0;
    bool success = true, isItem = false, bySubAgent = false;
    CodexUsage usage;

    void read(Value &payload, Depth depth);
    void readSession(std::string_view key, Value &value);
    void readError(Value &value);
};

void Payload::read(Value &payload, Depth depth)
{
    json::fields(payload, [&](std::string_view key, Value &value) {
        if (key == "type") {
            type =
                isItem && json::raw(value).escaped.starts_with("item_") ? type : json::raw(value);
        } else if (key == "item") {
            isItem = true;
            read(value, depth);
        } else if (key == "id") {
            id = json::raw(value);
        } else if (key == "call_id") {
            call = json::raw(value);
        } else if (key == "role") {
            role = json::raw(value);
        } else if (key == "name" || key == "tool") {
            name = json::raw(value);
        } else if (key == "status") {
            status = json::raw(value);
        } else if (key == "message" || key == "text") {
            message = json::raw(value);
        } else if (key == "arguments" || key == "input") {
            arguments = json::raw(value);
        } else if (key == "content") {
            content = json::pieces(value);
        } else if (key == "output" || key == "aggregated_output") {
            output = json::pieces(value);
        } else if (key == "command") {
            command = commandLine(value);
        } else if (key == "changes") {
            json::fields(value, [&](std::string_view path, Value &change) {
                changed.emplace_back(CodexChange{.path = {path}}).read(change);
            });
        } else if (key == "phase") {
            phase = json::raw(value);
        } else if (key == "goal") {
            json::field(value, "objective", [&](Value &text) { objective = json::raw(text); });
        } else if (key == "error") {
            readError(value);
        } else if (key == "exit_code" && json::is(value, json::Type::number)) {
            exitCode = json::number(value);
        } else if (key == "success") {
            success = json::flag(value);
        } else if (key == "num_turns") {
            turns = json::number(value);
        } else if (depth == Depth::Full) {
            readSession(key, value);
        }
    });
}

void Payload::readSession(std::string_view key, Value &value)
{
    if (key == "cwd") {
        directory = json::raw(value);
    } else if (key == "thread_name") {
        title = json::raw(value);
    } else if (key == "git") {
        json::field(value, "branch", [&](Value &inner) { branch = json::raw(inner); });
    } else if (key == "source") {
        json::field(value, "subagent", [&](Value &) { bySubAgent = true; });
    } else if (key == "info") {
        usage.readTokens(value);
    } else if (key == "rate_limits") {
        usage.readLimits(value);
    } else if (key == "history_base") {
        json::fields(value, [&](std::string_view inner, Value &part) {
            if (inner == "thread_id")
                baseId = json::raw(part);
            else if (inner == "end_ordinal_exclusive")
                baseEnd = json::number(part);
        });
    }
}

void Payload::readError(Value &value)
{
    json::fields(value, [&](std::string_view key, Value &text) {
        if (key == "message" || key == "codex_error_info")
            (key == "message" ? error : errorKind) = json::raw(text);
    });
}

/// A finished command or patch, as the terminal showed it.
void readCompletion(const Payload &payload, const Reading &reading)
{
    const quint64 call = hashOf((payload.call.empty() ? payload.id : payload.call).escaped);
    for (const CodexChange &change : payload.changed)
        change.add(call, reading);
    if (!payload.command.empty()) {
        constexpr std::string_view scheme = "file://";
        const std::string_view folder = payload.directory.escaped;
        reading.add(
            ToolInput{.command = payload.command,
                      .directory = {folder.substr(folder.starts_with(scheme) ? scheme.size() : 0)}}
                .toCall(Tool::Shell, "shell", call, reading.depth));
    }
    Event output{.kind = Kind::Output, .call = call};
    if (payload.status == "declined")
        output.flags = Declined | NotRun;
    else if (payload.exitCode.value_or(0) != 0 || !payload.success || payload.status == "failed")
        output.flags = Failed;
    else if (!payload.command.empty() && !payload.exitCode)
        output.flags = NoExitCode;
    if (reading.full())
        output.text = json::joined(payload.output);
    reading.add(std::move(output));
}

/// Answers to questions that did not hold up the turn come as a message. Returns false for others.
bool readQuestionReply(std::string_view text, const Reading &reading)
{
    if (!trimmed(text).starts_with("<send_user_message_question_reply>"))
        return false;
    const auto readReply = [&](Value &reply) {
        Raw question;
        Raw answer;
        json::fields(reply, [&](std::string_view key, Value &value) {
            if (key == "question" || key == "answer")
                (key == "question" ? question : answer) = json::raw(value);
        });
        reading.answer(question.text(), answer.text());
    };
    const std::string_view replies = between(text, "send_user_message_question_reply");
    const bool isJson =
        json::nested("{\"replies\":" + std::string(replies) + '}', [&](Value &root) {
            json::field(root, "replies", [&](Value &list) {
                json::is(list, json::Type::array) ? json::items(list, readReply) : readReply(list);
            });
        });
    if (!isJson)
        reading.answer({}, replies);
    return true;
}

void sayPrompt(std::string text, Flags flags, const Reading &reading)
{
    if (readQuestionReply(text, reading))
        return;
    // What Codex injects reaches the model as the user's, but is never shown as that.
    const std::string_view words = trimmed(text);
    if (flags & Secondary
        && ((words.starts_with('<') && words.ends_with('>')) || words.starts_with("# AGENTS.md")
            || words.starts_with("Warning: ")))
        return;
    constexpr std::string_view afterIdeContext = "## My request for Codex:";
    if (words.starts_with("# ") && text.contains(afterIdeContext))
        text.erase(0, text.find(afterIdeContext) + afterIdeContext.size());
    if (text.starts_with("PLEASE IMPLEMENT THIS PLAN:"))
        flags |= Planned;
    reading.say(Kind::Prompt, std::move(text), flags);
}

Flags phaseOf(const Payload &payload)
{
    return payload.phase == "final_answer" ? Closing
           : payload.phase == "commentary" ? Commentary
                                           : Flags();
}

void readTaskEnd(const Payload &payload, const Reading &reading)
{
    if (payload.error.empty() && payload.errorKind.empty())
        return reading.add({.kind = Kind::TurnEnd});
    const std::string kind = payload.errorKind.text();
    reading.say(Kind::ApiError, payload.error.text() + (kind.empty() ? "" : " (" + kind + ')'));
}

void readResponseItem(const Payload &payload, const Reading &reading)
{
    if (payload.type == "function_call" || payload.type == "custom_tool_call") {
        readCodexCall(payload.name.escaped, payload.arguments.text(), hashOf(payload.call.escaped),
                      reading);
    } else if (payload.type.escaped.ends_with("call_output")) {
        readCodexOutput(payload.output, hashOf(payload.call.escaped), reading);
    } else if (payload.type == "message" && payload.role == "assistant") {
        reading.say(Kind::Reply, json::joined(payload.content), Secondary | phaseOf(payload));
    } else if (payload.type == "message" && payload.role == "user") {
        sayPrompt(json::joined(payload.content), Secondary, reading);
    }
}

void readEvent(const Payload &payload, const Reading &reading)
{
    const Raw type = payload.type;
    const auto words = [&] {
        return payload.content.empty() ? payload.message.text() : json::joined(payload.content);
    };
    if (type == "user_message" || type == "UserMessage")
        sayPrompt(words(), 0, reading);
    else if (type == "agent_message" || type == "AgentMessage")
        reading.say(Kind::Reply, words(), phaseOf(payload));
    else if (type == "Plan")
        reading.say(Kind::Reply, words(), Planned);
    else if (type == "thread_goal_updated")
        reading.say(Kind::Prompt, payload.objective.text(), Goal);
    else if (type == "task_complete")
        readTaskEnd(payload, reading);
    else if (type == "exec_command_end" || type == "patch_apply_end" || type == "CommandExecution"
             || type == "FileChange")
        readCompletion(payload, reading);
    else if (type == "turn_aborted")
        reading.add({.kind = Kind::Interrupt});
    else if (type == "error")
        reading.say(Kind::ApiError, words());
    else if (type == "thread_rolled_back")
        reading.add({.kind = Kind::Rewind, .call = quint64(payload.turns)});
    reading.note(reading.record.title, payload.title);
}

} // namespace

void readRecord(const Reading &reading)
{
    Raw type;
    Payload payload;
    long long ordinal = 0;
    Record &record = reading.record;
    json::fields(reading.root, [&](std::string_view key, Value &value) {
        if (key == "type") {
            type = json::raw(value);
        } else if (key == "ordinal") {
            ordinal = json::number(value);
        } else if (key == "timestamp") {
            reading.noteTime(json::raw(value));
        } else if (key == "payload") {
            record.recognised = true;
            payload.read(value, reading.depth);
        }
    });

    const size_t first = record.events.size();
    if (type == "response_item") {
        readResponseItem(payload, reading);
    } else if (type == "event_msg") {
        readEvent(payload, reading);
        if (payload.type == "token_count" && reading.full())
            payload.usage.addTo(record, ordinal);
    } else if (type == "compacted") {
        std::string summary = payload.message.text();
        if (summary.starts_with("Another language model") && summary.contains('\n'))
            summary.erase(0, summary.find('\n'));
        reading.say(Kind::Compaction, summary);
    } else if (type == "session_meta") {
        reading.note(record.sessionId, payload.id);
        reading.note(record.directory, payload.directory);
        reading.note(record.branch, payload.branch);
        reading.note(record.baseId, payload.baseId);
        record.baseEnd = payload.baseEnd;
        record.bySubAgent = payload.bySubAgent;
    } else if (type != "turn_context") {
        record.recognised = false;
    }
    // Codex has no ids worth keeping; `id` is the ordinal, by which another file takes over.
    for (size_t index = first; index < record.events.size(); ++index) {
        if (record.events[index].kind != Kind::Link)
            record.events[index].id = ordinal;
    }
}

} // namespace sq::codex
