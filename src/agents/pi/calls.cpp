#include "agents/pi/calls.h"

namespace sq::pi {
namespace {

using json::Raw;
using json::Value;

Tool toolOf(Raw name)
{
    static const ToolNames names{
        {"bash", Tool::Shell},  {"powershell", Tool::Shell}, {"edit", Tool::Edit},
        {"write", Tool::Edit},  {"read", Tool::Read},        {"grep", Tool::Search},
        {"find", Tool::Search}, {"ls", Tool::Search},        {"subagent", Tool::Agent}};
    return toolNamed(names, name.escaped);
}

bool readSide(std::string_view key, Value &value, Hunk &hunk)
{
    if (key != "oldText" && key != "newText")
        return false;
    (key == "oldText" ? hunk.before : hunk.after) = json::raw(value).text();
    return true;
}

void readEdit(Value &edit, std::vector<Hunk> &hunks)
{
    Hunk hunk;
    json::fields(edit, [&](std::string_view key, Value &value) { readSide(key, value, hunk); });
    if (hunk.before != hunk.after)
        hunks.push_back(std::move(hunk));
}

/// pi takes a list or a single one, and either of them inside a string.
void readEdits(Value &edits, std::vector<Hunk> &hunks)
{
    const auto readPlain = [&](Value &plain) {
        if (json::is(plain, json::Type::object))
            readEdit(plain, hunks);
        else
            json::items(plain, [&](Value &edit) { readEdit(edit, hunks); });
    };
    if (json::is(edits, json::Type::string))
        json::nested(R"({"edits":)" + json::raw(edits).text() + '}',
                     [&](Value &root) { json::field(root, "edits", readPlain); });
    else
        readPlain(edits);
}

void readArguments(Value &arguments, Block &block, Depth depth)
{
    ToolInput &input = block.input;
    Hunk single;
    json::fields(arguments, [&](std::string_view key, Value &value) {
        if (key == "command")
            input.command = commandLine(value);
        else if (key == "path")
            input.path = json::raw(value).text();
        else if (key == "content")
            input.body = json::raw(value);
        else if (key == "pattern" || key == "query" || key == "url" || key == "task"
                 || key == "question")
            input.topic = json::raw(value).text();
        else if (depth == Depth::Full && !readSide(key, value, single) && key == "edits")
            readEdits(value, block.hunks);
    });
    if (single.before != single.after)
        block.hunks.push_back(std::move(single));
    // As pi does, since models repeat a mention's sign.
    if (input.path.starts_with('@'))
        input.path.erase(0, 1);
}

std::string todoLines(Value &list)
{
    std::string lines;
    json::items(list, [&](Value &todo) {
        std::string text;
        bool isDone = false;
        json::fields(todo, [&](std::string_view key, Value &value) {
            if (key == "text")
                text = json::raw(value).text();
            else if (key == "done")
                isDone = json::flag(value);
        });
        std::ranges::replace(text, '\n', ' ');
        if (!text.empty())
            lines += (isDone ? "completed\t" : "pending\t") + text + '\n';
    });
    return lines;
}

Flags failureOf(const ToolResult &result, Raw text)
{
    const std::string_view said = text.escaped;
    if (said.ends_with("Command aborted"))
        return Declined | HadBegun;
    if (said == "Operation aborted")
        return Declined;
    // An extension that blocks a call gives any reason it likes. A command that ran is timed, and
    // before pi did that, it ended in a line about its status.
    const bool hasStatus = said.starts_with("Command ") || said.contains(R"(\nCommand )");
    const bool neverRan = toolOf(result.tool) == Tool::Shell && !result.isTimed && !hasStatus;
    return neverRan ? Failed | NotRun : Flags(Failed);
}

/// A script's calls are recorded only with its result, and without their output.
void addNested(Block &&block, quint64 call, const Reading &reading)
{
    const Tool tool = toolOf(block.name);
    const bool isNamed = (tool == Tool::Edit && !block.input.path.empty())
                         || (tool == Tool::Shell && !block.input.command.empty());
    if (!isNamed)
        return;
    const Raw status = block.status;
    const Raw error = block.error;
    reading.add(std::move(block).toCall(call, reading.depth));
    if (status == "ok" || status == "error")
        reading.add({.kind = Kind::Output,
                     .flags = status == "error"     ? Failed
                              : tool == Tool::Shell ? NoExitCode
                                                    : Flags(),
                     .call = call,
                     .text = reading.full() ? error.text() : std::string()});
}

} // namespace

void Block::read(Value &block, Depth depth)
{
    json::fields(block, [&](std::string_view key, Value &value) {
        if (key == "type")
            type = json::raw(value);
        else if (key == "text")
            text = json::raw(value);
        else if (key == "id")
            id = json::raw(value);
        else if (key == "name")
            name = json::raw(value);
        else if (key == "arguments")
            readArguments(value, *this, depth);
        else if (key == "status")
            status = json::raw(value);
        else if (key == "error")
            error = json::raw(value);
    });
}

Event Block::toCall(quint64 call, Depth depth) &&
{
    Event event = std::move(input).toCall(toolOf(name), name.escaped, call, depth);
    if (event.detail && !hunks.empty()) {
        for (const Hunk &hunk : hunks)
            event.text += hunk.after + '\n';
        event.detail->hunks = std::move(hunks);
    }
    return event;
}

void ToolResult::gather(std::string_view key, Value &value, Depth depth)
{
    if (key == "toolCallId") {
        call = json::raw(value);
    } else if (key == "toolName") {
        tool = json::raw(value);
    } else if (key == "isError") {
        isError = json::flag(value);
    } else if (key == "durationMs") {
        isTimed = true;
    } else if (key == "nestedCalls") {
        json::field(value, "calls", [&](Value &calls) {
            json::items(calls, [&](Value &one) { nested.emplace_back().read(one, depth); });
        });
    } else if (key == "details") {
        json::fields(value, [&](std::string_view name, Value &detail) {
            if (name == "todos")
                todos = todoLines(detail);
            else if (name == "question" || name == "answer")
                (name == "question" ? question : answer) = json::raw(detail);
        });
    }
}

void ToolResult::add(const std::vector<Raw> &content, const Reading &reading) &&
{
    int place = 0;
    for (Block &block : nested) {
        const quint64 inner = hashOf(std::string(call.escaped) + '/' + std::to_string(++place));
        addNested(std::move(block), inner, reading);
    }
    reading.add({.kind = Kind::Output,
                 .flags = isError ? failureOf(*this, content.empty() ? Raw() : content.back()) : 0,
                 .call = hashOf(call.escaped),
                 .text = reading.full() ? json::joined(content) : std::string()});
    if (tool == "todo" && todos && !isError)
        reading.add({.kind = Kind::Call, .tool = Tool::TodoList, .text = std::move(*todos)});
    else if (tool == "question")
        reading.answer(question.text(), answer.text());
}

} // namespace sq::pi
