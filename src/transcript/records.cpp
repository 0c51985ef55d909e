#include "transcript/records.h"

#include "base/text.h"

#include <charconv>

namespace sq {
namespace {

Tool toolNamed(std::string_view name)
{
    static const std::unordered_map<std::string_view, Tool> tools{
        {"Bash", Tool::Shell},
        {"PowerShell", Tool::Shell},
        {"shell", Tool::Shell},
        {"shell_command", Tool::Shell},
        {"exec_command", Tool::Shell},
        {"run_shell_command", Tool::Shell},
        {"Edit", Tool::Edit},
        {"MultiEdit", Tool::Edit},
        {"Write", Tool::Edit},
        {"NotebookEdit", Tool::Edit},
        {"replace", Tool::Edit},
        {"write_file", Tool::Edit},
        {"Read", Tool::Read},
        {"read_file", Tool::Read},
        {"TodoWrite", Tool::TodoList},
        {"update_plan", Tool::TodoList},
        {"write_todos", Tool::TodoList},
        {"TaskCreate", Tool::TaskAdd},
        {"TaskUpdate", Tool::TaskUpdate},
        {"ExitPlanMode", Tool::Plan},
    };
    const auto found = tools.find(name);
    return found == tools.end() ? Tool::Other : found->second;
}

std::string todoLines(json::Value &list)
{
    std::string lines;
    json::items(list, [&](json::Value &todo) {
        json::Raw status;
        std::string text;
        json::fields(todo, [&](std::string_view key, json::Value &value) {
            if (key == "status")
                status = json::raw(value);
            else if (key == "content" || key == "step" || key == "description")
                text = json::raw(value).text();
        });
        std::ranges::replace(text, '\n', ' ');
        lines += status.text() + '\t' + text + '\n';
    });
    return lines;
}

} // namespace

void Reading::say(Kind kind, std::string text, quint16 flags) const
{
    // What Sidequest put ahead of a prompt is not the user's.
    if (kind == Kind::Prompt && text.contains("<sidequest-context>"))
        removeTag(text, "sidequest-context", true);
    const std::string_view words = trimmed(text);
    if (!words.empty())
        add({.kind = kind,
             .flags = flags,
             .text = words.size() == text.size() ? std::move(text) : std::string(words)});
}

void Reading::note(std::string &field, json::Raw value) const
{
    if (full() && !value.empty())
        field = value.text();
}

void Reading::noteTime(json::Raw time) const
{
    note(record.lastTime, time);
    if (record.firstTime.empty())
        note(record.firstTime, time);
}

void ToolInput::read(json::Value &input)
{
    json::fields(input, [&](std::string_view key, json::Value &value) {
        if (key == "command" || key == "cmd") {
            command = commandLine(value);
        } else if (key == "file_path" || key == "notebook_path" || key == "absolute_path") {
            path = json::raw(value).text();
        } else if (key == "todos" || (key == "plan" && json::is(value, json::Type::array))) {
            todos = todoLines(value);
        } else if (key == "content" || key == "new_string" || key == "plan") {
            body = json::raw(value);
        } else if (key == "subject" || key == "pattern" || key == "query" || key == "url"
                   || (topic.empty()
                       && (key == "description" || key == "path" || key == "objective"))) {
            topic = json::raw(value).text();
        } else if (key == "taskId" || key == "session_id") {
            taskId = json::is(value, json::Type::number) ? std::to_string(json::number(value))
                                                         : json::raw(value).text();
        } else if (key == "status") {
            status = json::raw(value).text();
        }
    });
}

Event ToolInput::toCall(std::string_view name, quint64 call, Depth depth) &&
{
    Event event{.kind = Kind::Call, .tool = toolNamed(name), .call = call};
    switch (event.tool) {
    case Tool::Shell:
        event.subject = std::move(command);
        break;
    case Tool::Edit:
    case Tool::Read:
        event.subject = std::move(path.empty() ? topic : path);
        break;
    case Tool::TaskAdd:
        event.subject = std::move(topic);
        break;
    case Tool::TaskUpdate:
        event.subject = taskId + '\t' + status;
        break;
    case Tool::Other:
        event.subject = name;
        event.text = std::move(topic.empty() ? path.empty() ? command : path : topic);
        break;
    case Tool::TodoList:
        event.text = std::move(todos);
        break;
    case Tool::Plan:
        break;
    }
    if (depth == Depth::Full && event.text.empty())
        event.text = body.text();
    return event;
}

std::string commandLine(json::Value &command)
{
    if (json::is(command, json::Type::string))
        return json::raw(command).text();
    std::vector<std::string> words;
    json::items(command, [&](json::Value &word) { words.push_back(json::raw(word).text()); });
    if (words.size() == 3 && (words[1] == "-lc" || words[1] == "-c") && words[0].ends_with("sh"))
        return words[2];
    std::string line;
    for (const std::string &word : words)
        line += (line.empty() ? "" : " ") + word;
    return line;
}

void removeTag(std::string &text, const std::string &tag, bool withContent)
{
    for (size_t start = text.find('<' + tag); start != std::string::npos;
         start = text.find('<' + tag, start)) {
        const size_t end = text.find('>', withContent ? text.find("</" + tag, start) : start);
        if (end == std::string::npos)
            return;
        text.erase(start, end - start + 1);
    }
}

std::string_view between(std::string_view text, std::string_view tag)
{
    const std::string open = '<' + std::string(tag) + '>';
    const size_t start = text.find(open);
    if (start == std::string_view::npos)
        return {};
    text.remove_prefix(start + open.size());
    return trimmed(text.substr(0, text.rfind("</" + open.substr(1))));
}

std::optional<int> numberAfter(std::string_view text, std::string_view label)
{
    const size_t at = text.rfind(label);
    int number = 0;
    if (at == std::string_view::npos
        || std::from_chars(text.data() + at + label.size(), text.end(), number).ec != std::errc())
        return std::nullopt;
    return number;
}

} // namespace sq
