#include "agents/codex/calls.h"

#include "agents/codex/codex.h"
#include "base/text.h"
#include "transcript/patch.h"

namespace sq::codex {
namespace {

using json::Raw;
using json::Value;

quint64 processKey(std::string_view session)
{
    return hashOf("process " + std::string(session));
}

struct Literal
{
    std::string name; ///< Of the property whose value it is, if it is one.
    std::string text;
};

/// The string literals of a script, in order.
std::vector<Literal> literalsOf(std::string_view script)
{
    std::vector<Literal> literals;
    for (size_t at = 0, end = 0;
         (at = script.find_first_of("\"'`", end)) != std::string_view::npos;) {
        const std::string_view gap = trimmed(script.substr(end, at - end));
        Literal literal;
        if (gap == ":" && !literals.empty()) {
            literal.name = std::move(literals.back().text);
            literals.pop_back();
        } else if (gap.ends_with(':')) {
            const std::string_view before = trimmed(gap.substr(0, gap.size() - 1));
            literal.name = before.substr(before.find_last_of(" \t\n{,") + 1);
        }
        for (end = at + 1; end < script.size() && script[end] != script[at]; ++end) {
            if (script[end] != '\\' || end + 1 == script.size()) {
                literal.text += script[end];
            } else if (const char escaped = script[++end]; escaped == 'u') {
                literal.text +=
                    QString(QChar(fromUtf8(script.substr(end + 1, 4)).toUShort(nullptr, 16)))
                        .toStdString();
                end = std::min(end + 4, script.size() - 1);
            } else {
                literal.text += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped;
            }
        }
        end = std::min(end + 1, script.size());
        literals.push_back(std::move(literal));
    }
    return literals;
}

std::string planIn(const std::vector<Literal> &literals)
{
    std::string lines;
    std::string step;
    std::string status;
    for (const Literal &literal : literals) {
        if (literal.name == "step" || literal.name == "status")
            (literal.name == "step" ? step : status) = literal.text;
        if (!step.empty() && !status.empty()) {
            std::ranges::replace(step, '\n', ' ');
            lines += std::exchange(status, {}) + '\t' + std::exchange(step, {}) + '\n';
        }
    }
    return lines;
}

/// The `exec` tool takes JavaScript that calls the real tools.
void readScript(std::string_view script, quint64 call, const Reading &reading)
{
    const std::vector<Literal> literals = literalsOf(script);
    if (std::string plan = script.contains("update_plan") ? planIn(literals) : ""; !plan.empty())
        reading.add({.kind = Kind::Call, .tool = Tool::TodoList, .text = std::move(plan)});
    ToolInput input;
    std::string directory;
    for (const Literal &literal : literals) {
        if (literal.text.contains("*** Begin Patch")
            && readPatch(literal.text, Secondary, call, reading))
            return;
        if (literal.name == "cmd")
            input.command += (input.command.empty() ? "" : "\n") + literal.text;
        else if (literal.name == "workdir")
            directory = literal.text;
    }
    if (input.command.empty())
        return;
    Event command = std::move(input).toCall(Tool::Shell, "shell", call, reading.depth);
    command.flags = Secondary;
    if (command.detail)
        command.detail->directory = directory;
    reading.add(std::move(command));
}

Flags outcomeOf(std::string_view header, std::string_view last)
{
    std::optional<int> exitCode = numberAfter(header, "exited with code ");
    if (!exitCode)
        exitCode = numberAfter(header, "Exit code: ");
    if (!exitCode && last.starts_with('{'))
        exitCode = numberAfter(last, last.contains("exit_code\\\": ") ? "exit_code\\\": "
                                                                      : "exit_code\\\":");
    if (exitCode)
        return *exitCode == 0 ? Flags() : Failed;
    if (header.contains("rejected by user"))
        return Declined | NotRun;
    if (header.contains("aborted"))
        return Declined;
    return header.contains("failed") || header.starts_with("error") ? Failed : NoExitCode;
}

} // namespace

void readCodexCall(std::string_view name, const std::string &arguments, quint64 call,
                   const Reading &reading)
{
    if (name == "exec")
        return readScript(arguments, call, reading);
    const auto add = [&](ToolInput input) {
        if (name == "apply_patch" && !input.body.empty())
            input.command = input.body.text();
        if (input.command.contains("*** Begin Patch")
            && readPatch(input.command, Secondary, call, reading))
            return;
        if (name == "write_stdin")
            return reading.add(
                {.kind = Kind::Link, .id = call, .parent = processKey(input.taskId)});
        Event event = std::move(input).toCall(toolOf(name), name, call, reading.depth);
        event.flags = event.tool == Tool::Shell ? Secondary : Flags();
        reading.add(std::move(event));
    };
    // The input points into the parser's buffer, so it is used up while that lives.
    const bool isJson = json::nested(arguments, [&](Value &root) {
        ToolInput input;
        input.read(root);
        add(std::move(input));
    });
    if (!isJson)
        add({.command = arguments});
}

void readCodexOutput(const std::vector<Raw> &pieces, quint64 call, const Reading &reading)
{
    const std::string_view first = pieces.empty() ? "" : pieces.front().escaped;
    const std::string_view header = first.substr(0, std::min<size_t>(first.find("Output:"), 300));
    if (const std::optional<int> process = numberAfter(header, "Process running with session ID "))
        return reading.add(
            {.kind = Kind::Link, .id = processKey(std::to_string(*process)), .parent = call});

    const bool hasAnswers = first.starts_with("{\\\"answers\\\"");
    Event output{.kind = Kind::Output, .flags = Secondary, .call = call};
    if (!hasAnswers)
        output.flags |= outcomeOf(header, pieces.empty() ? "" : pieces.back().escaped);
    if (reading.full()) {
        output.text = json::joined(pieces);
        const size_t body = output.text.find("Output:\n");
        if (body < 300)
            output.text = trimmed(output.text.substr(body + 8));
        json::nested(std::string(output.text), [&](Value &root) {
            json::field(root, "output",
                        [&](Value &value) { output.text = json::raw(value).text(); });
        });
    }
    reading.add(std::move(output));
    if (hasAnswers)
        readAnswers(json::joined(pieces), reading);
}

void CodexChange::read(Value &change)
{
    json::fields(change, [&](std::string_view key, Value &value) {
        if (key == "type")
            type = json::raw(value);
        else if (key == "unified_diff")
            diff = json::raw(value);
        else if (key == "content")
            content = json::raw(value);
        else if (key == "move_path")
            movedTo = json::raw(value);
    });
}

void CodexChange::add(quint64 call, const Reading &reading) const
{
    if (type == "delete" || !movedTo.empty())
        addEdit(path.text(), Removes, call, {}, reading);
    if (type == "delete")
        return;
    std::vector<Hunk> hunks;
    if (reading.full())
        hunks = type == "add" ? std::vector<Hunk>{{.after = content.text()}} : hunksOf(diff.text());
    addEdit((movedTo.empty() ? path : movedTo).text(), type == "add" ? Creates : Flags(), call,
            std::move(hunks), reading);
}

} // namespace sq::codex
