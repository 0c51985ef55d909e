#include "base/text.h"
#include "transcript/records.h"

namespace sq {
namespace {

using json::Raw;
using json::Value;

/// The fields of a `payload`, or of the `item` inside it.
struct Payload
{
    Raw type, id, call, role, name, status, message, arguments, sessionId, directory, branch,
        baseId, title;
    std::vector<Raw> content, output;
    std::string command;
    std::vector<std::string> changed;
    std::optional<long long> exitCode;
    long long turns = 0, baseEnd = 0;
    bool success = true, isItem = false, bySubAgent = false;
    Usage usage;

    void read(Value &payload, Depth depth);
    void readSession(std::string_view key, Value &value);
    void readTokens(Value &info);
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
            json::fields(value, [&](std::string_view path, Value &) {
                changed.push_back(Raw{path}.text());
            });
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
        readTokens(value);
    } else if (key == "history_base") {
        json::fields(value, [&](std::string_view inner, Value &part) {
            if (inner == "thread_id")
                baseId = json::raw(part);
            else if (inner == "end_ordinal_exclusive")
                baseEnd = json::number(part);
        });
    }
}

void Payload::readTokens(Value &info)
{
    json::fields(info, [&](std::string_view key, Value &value) {
        if (key == "model_context_window") {
            usage.window = json::number(value);
        } else if (key == "last_token_usage") {
            json::field(value, "input_tokens",
                        [&](Value &count) { usage.context = json::number(count); });
        } else if (key == "total_token_usage") {
            usage.spent = 0;
            json::fields(value, [&](std::string_view kind, Value &count) {
                if (kind == "input_tokens" || kind == "output_tokens")
                    usage.spent += json::number(count);
                else if (kind == "cached_input_tokens")
                    usage.spent -= json::number(count);
            });
        }
    });
}

quint64 processKey(std::string_view session)
{
    return hashOf("process " + std::string(session));
}

/// One edit for each file that a patch names. Returns false if it names none.
bool readPatch(std::string_view patch, quint64 call, const Reading &reading)
{
    const size_t before = reading.record.events.size();
    for (size_t at = patch.find("\n*** "); at != std::string_view::npos;
         at = patch.find("\n*** ", at + 1)) {
        const std::string_view line = patch.substr(at + 1, patch.find('\n', at + 1) - at - 1);
        if (line.contains(" File: ") || line.starts_with("*** Move to: ")) {
            reading.add({.kind = Kind::Call,
                         .tool = Tool::Edit,
                         .flags = Secondary,
                         .call = call,
                         .subject = std::string(trimmed(line.substr(line.find(": ") + 2)))});
        }
    }
    return reading.record.events.size() > before;
}

/// The `exec` tool takes JavaScript that calls the real tools.
void readScript(std::string_view script, quint64 call, const Reading &reading)
{
    const auto literalAfter = [&](std::string_view cue) {
        const size_t start = script.find('"', script.find_first_of(":(=", script.find(cue)));
        std::string text;
        for (size_t end = start + 1; start != std::string_view::npos && end < script.size();
             ++end) {
            if (script[end] == '\\') {
                ++end;
            } else if (script[end] == '"') {
                json::nested("{\"text\":" + std::string(script.substr(start, end - start + 1))
                                 + '}',
                             [&](Value &root) {
                                 json::field(root, "text",
                                             [&](Value &value) { text = json::raw(value).text(); });
                             });
                break;
            }
        }
        return text;
    };
    if (script.contains("apply_patch")
        && (readPatch(script, call, reading)
            || readPatch(literalAfter("apply_patch"), call, reading)))
        return;
    const std::string command = literalAfter("cmd");
    if (!command.empty())
        reading.add({.kind = Kind::Call,
                     .tool = Tool::Shell,
                     .flags = Secondary,
                     .call = call,
                     .subject = command});
}

void readCall(const Payload &payload, const Reading &reading)
{
    const quint64 call = hashOf(payload.call.escaped);
    const std::string arguments = payload.arguments.text();
    if (payload.name == "exec")
        return readScript(arguments, call, reading);

    ToolInput input;
    const bool isJson = json::nested(arguments, [&](Value &root) {
        input.read(root);
        if (!input.body.empty() && payload.name == "apply_patch")
            input.command = input.body.text();
        input.body = {};
    });
    const std::string &patch = isJson ? input.command : arguments;
    if (patch.contains("*** Begin Patch") && readPatch(patch, call, reading))
        return;
    if (payload.name == "write_stdin")
        return reading.add({.kind = Kind::Link, .id = call, .parent = processKey(input.taskId)});
    Event event = std::move(input).toCall(payload.name.escaped, call, reading.depth);
    event.flags = event.tool == Tool::Shell ? Secondary : 0;
    reading.add(std::move(event));
}

void readCallOutput(const Payload &payload, const Reading &reading)
{
    const quint64 call = hashOf(payload.call.escaped);
    const std::string_view first = payload.output.empty() ? "" : payload.output.front().escaped;
    const std::string_view last = payload.output.empty() ? "" : payload.output.back().escaped;
    const std::string_view header = first.substr(0, std::min<size_t>(first.find("Output:"), 300));
    if (const std::optional<int> process = numberAfter(header, "Process running with session ID "))
        return reading.add(
            {.kind = Kind::Link, .id = processKey(std::to_string(*process)), .parent = call});

    std::optional<int> exitCode = numberAfter(header, "exited with code ");
    if (!exitCode)
        exitCode = numberAfter(header, "Exit code: ");
    if (!exitCode && last.starts_with('{'))
        exitCode = numberAfter(last, last.contains("exit_code\\\": ") ? "exit_code\\\": "
                                                                      : "exit_code\\\":");

    Event output{.kind = Kind::Output, .flags = Secondary, .call = call};
    if (exitCode)
        output.flags |= *exitCode == 0 ? 0 : Failed;
    else if (header.contains("rejected by user") || header.contains("aborted"))
        output.flags |= Declined;
    else
        output.flags |=
            header.contains("failed") || header.starts_with("error") ? Failed : NoExitCode;
    if (reading.full()) {
        output.text = json::joined(payload.output);
        const size_t body = output.text.find("Output:\n");
        if (body < 300)
            output.text = trimmed(output.text.substr(body + 8));
        json::nested(std::string(output.text), [&](Value &root) {
            json::field(root, "output",
                        [&](Value &value) { output.text = json::raw(value).text(); });
        });
    }
    reading.add(std::move(output));
}

/// A finished command or patch, as the terminal showed it.
void readCompletion(const Payload &payload, const Reading &reading)
{
    const quint64 call = hashOf((payload.call.empty() ? payload.id : payload.call).escaped);
    for (const std::string &path : payload.changed)
        reading.add({.kind = Kind::Call, .tool = Tool::Edit, .call = call, .subject = path});
    if (!payload.command.empty())
        reading.add(
            {.kind = Kind::Call, .tool = Tool::Shell, .call = call, .subject = payload.command});
    const bool failed =
        payload.exitCode.value_or(0) != 0 || !payload.success || payload.status == "failed";
    reading.add({.kind = Kind::Output,
                 .flags = quint16(payload.status == "declined" ? Declined
                                  : failed                     ? Failed
                                                               : 0),
                 .call = call,
                 .text = reading.full() ? json::joined(payload.output) : ""});
}

void sayPrompt(std::string text, quint16 flags, const Reading &reading)
{
    constexpr std::string_view afterIdeContext = "## My request for Codex:";
    if (text.starts_with("# Context from my IDE") && text.contains(afterIdeContext))
        text.erase(0, text.find(afterIdeContext) + afterIdeContext.size());
    reading.say(Kind::Prompt, std::move(text), flags);
}

void readResponseItem(const Payload &payload, const Reading &reading)
{
    if (payload.type == "function_call" || payload.type == "custom_tool_call") {
        readCall(payload, reading);
    } else if (payload.type.escaped.ends_with("call_output")) {
        readCallOutput(payload, reading);
    } else if (payload.type == "message" && payload.role == "assistant") {
        reading.say(Kind::Reply, json::joined(payload.content), Secondary);
    } else if (payload.type == "message" && payload.role == "user") {
        std::string text = json::joined(payload.content);
        const std::string_view words = trimmed(text);
        const bool injected =
            (words.starts_with('<') && words.ends_with('>')) || words.starts_with("# AGENTS.md");
        if (!injected)
            sayPrompt(std::move(text), Secondary, reading);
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
    else if (type == "agent_message" || type == "AgentMessage" || type == "Plan")
        reading.say(Kind::Reply, words());
    else if (type == "exec_command_end" || type == "patch_apply_end" || type == "CommandExecution"
             || type == "FileChange")
        readCompletion(payload, reading);
    else if (type == "turn_aborted")
        reading.add({.kind = Kind::Interrupt});
    else if (type == "error")
        reading.say(Kind::ApiError, words());
    else if (type == "thread_rolled_back")
        reading.add({.kind = Kind::Rewind, .call = quint64(payload.turns)});
    else if (type == "token_count")
        reading.record.usage = payload.usage;
    reading.note(reading.record.title, payload.title);
}

} // namespace

void readCodexRecord(Value &root, const Reading &reading)
{
    Raw type;
    Payload payload;
    long long ordinal = 0;
    Record &record = reading.record;
    json::fields(root, [&](std::string_view key, Value &value) {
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

} // namespace sq
