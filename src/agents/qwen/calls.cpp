#include "agents/qwen/calls.h"

#include "base/text.h"

namespace sq::qwen {
namespace {

using json::Raw;
using json::Value;

constexpr size_t npos = std::string_view::npos;

Tool toolOf(std::string_view name)
{
    static const ToolNames names{{"run_shell_command", Tool::Shell},
                                 {"edit", Tool::Edit},
                                 {"replace", Tool::Edit},
                                 {"write_file", Tool::Edit},
                                 {"notebook_edit", Tool::Edit},
                                 {"read_file", Tool::Read},
                                 {"todo_write", Tool::TodoList},
                                 {"task_create", Tool::TaskAdd},
                                 {"task_update", Tool::TaskUpdate},
                                 {"exit_plan_mode", Tool::Plan},
                                 {"glob", Tool::Search},
                                 {"grep_search", Tool::Search},
                                 {"list_directory", Tool::Search},
                                 {"agent", Tool::Agent},
                                 {"task", Tool::Agent},
                                 {"ask_user_question", Tool::Question}};
    return toolNamed(names, name);
}

/// ToolInput has no name for a command's folder, so these arguments are read twice.
Event readCommand(Value &arguments)
{
    const std::string text(arguments.get_object().value().raw_json().value());
    Event call{.kind = Kind::Call, .tool = Tool::Shell};
    json::nested(text, [&](Value &root) {
        ToolInput input;
        input.read(root);
        call = std::move(input).toCall(Tool::Shell, {}, 0, Depth::Full);
    });
    json::nested(text, [&](Value &root) {
        json::field(root, "directory", [&](Value &folder) {
            if (call.detail)
                call.detail->directory = json::raw(folder).text();
        });
    });
    return call;
}

/// The word that follows the label.
std::string_view wordAfter(std::string_view text, std::string_view label)
{
    const size_t at = text.find(label);
    text.remove_prefix(at == npos ? text.size() : at + label.size());
    return text.substr(0, text.find_first_of(" .\\"));
}

/// The id of the job as which the call goes on, if it does.
std::string_view jobIn(const Response &response)
{
    const std::string_view text = response.output.escaped;
    if (response.name == "agent" && text.starts_with("Background agent launched"))
        return wordAfter(text, "task_id: ");
    if (response.name != "run_shell_command")
        return {};
    if (text.starts_with("Background shell started"))
        return wordAfter(text, "id: ");
    return text.starts_with("Foreground command ") ? wordAfter(text, "promoted to background as ")
                                                   : std::string_view();
}

/// Without the echo of the command, and the closing fields that say nothing.
std::string commandOutput(std::string text)
{
    constexpr std::string_view label = "\nOutput: ";
    const size_t start = text.find(label, text.find("\nDirectory: "));
    if (!text.starts_with("Command: ") || start == npos)
        return text;
    text.erase(0, start + label.size());
    text.resize(std::min(text.size(), text.rfind("\nProcess Group PGID: ")));
    for (const std::string_view idle : {"\nSignal: (none)", "\nExit Code: 0", "\nError: (none)"}) {
        if (const size_t at = text.rfind(idle); at != npos)
            text.erase(at, idle.size());
    }
    return text == "(empty)" ? std::string() : text;
}

std::string outputOf(const Response &response)
{
    std::string text = (response.error.empty() ? response.output : response.error).text();
    removeTag(text, "system-reminder", true);
    return response.name == "run_shell_command" ? commandOutput(std::move(text)) : text;
}

std::string unescaped(std::string_view xml)
{
    return fromUtf8(xml)
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&apos;", "'")
        .replace("&amp;", "&")
        .toStdString();
}

} // namespace

Event readCall(Value &call, const Reading &reading)
{
    Raw id;
    Raw name;
    ToolInput input;
    std::optional<Event> command;
    const auto readArguments = [&](Value &arguments) {
        if (name == "run_shell_command" && reading.full() && json::is(arguments, json::Type::object)
            && reading.line.contains("\"directory\""))
            command = readCommand(arguments);
        else
            input.read(arguments);
    };
    // A tool that is not declared to the model is called through this one.
    const auto readWrapped = [&](std::string_view key, Value &value) {
        if (key == "name")
            name = json::raw(value);
        else if (key == "arguments")
            readArguments(value);
    };
    json::fields(call, [&](std::string_view key, Value &value) {
        if (key == "id")
            id = json::raw(value);
        else if (key == "name")
            name = json::raw(value);
        else if (key == "args" && name == "tool_call")
            json::fields(value, readWrapped);
        else if (key == "args")
            readArguments(value);
    });
    Event event =
        command ? std::move(*command)
                : std::move(input).toCall(toolOf(name.escaped), name.escaped, 0, reading.depth);
    event.call = hashOf(id.escaped);
    return event;
}

void Response::read(Value &response)
{
    json::fields(response, [&](std::string_view key, Value &value) {
        if (key == "id")
            id = json::raw(value);
        else if (key == "name")
            name = json::raw(value);
        else if (key == "output")
            output = json::raw(value);
        else if (key == "error")
            error = json::raw(value);
        else if (key == "response")
            read(value);
    });
}

void Outcome::read(Value &result)
{
    json::fields(result, [&](std::string_view key, Value &value) {
        if (key == "status")
            m_status = json::raw(value);
        else if (key == "executionStatus")
            m_execution = json::raw(value);
        else if (key == "resultDisplay")
            readDisplay(value);
    });
}

void Outcome::readDisplay(Value &display)
{
    const auto readAnswer = [&](Value &item) {
        auto &answer = m_answers.emplace_back();
        json::fields(item, [&](std::string_view key, Value &value) {
            if (key == "question" || key == "answer")
                (key == "question" ? answer.first : answer.second) = json::raw(value);
        });
    };
    json::fields(display, [&](std::string_view key, Value &value) {
        if (key == "originalContent")
            m_original = json::raw(value);
        else if (key == "plan")
            m_plan = json::raw(value);
        else if (key == "rejected")
            m_isRejected = json::flag(value);
        else if (key == "answers")
            json::items(value, readAnswer);
    });
}

Flags Outcome::flagsOf(const Response &response) const
{
    const std::string_view output = response.output.escaped;
    const bool isCommand = response.name == "run_shell_command";
    if (m_execution == "cancelled"
        || (isCommand && output.starts_with("Command was cancelled by user")))
        return Declined | HadBegun;
    if (m_status == "cancelled" || m_isRejected
        || response.error.escaped.starts_with("[Operation Cancelled]")
        || (response.name == "exit_plan_mode" && response.error.empty()
            && !output.starts_with("User approved") && !output.starts_with("User has approved")))
        return Declined | (m_execution == "not_started" ? NotRun : Flags());
    if (m_status == "error" || !response.error.empty())
        return isCommand && m_execution == "not_started" ? Failed | NotRun : Failed;
    if (isCommand) {
        // Older versions call it a success however it went.
        constexpr size_t reach = 200;
        const std::string_view end = output.substr(std::max(output.size(), reach) - reach);
        return numberAfter(end, "\\nExit Code: ").value_or(0) != 0 ? Failed : Flags();
    }
    const bool isNew =
        output.starts_with("Successfully created") || output.starts_with("Created new file");
    return isNew && toolOf(response.name.escaped) == Tool::Edit ? Creates : Flags();
}

void Outcome::add(const Response &response, const Reading &reading) const
{
    Event output{.kind = Kind::Output,
                 .flags = flagsOf(response),
                 .call = hashOf(response.id.escaped),
                 .subject = std::string(jobIn(response))};
    if (!output.subject.empty())
        output.flags |= Background;
    else if (response.output.escaped.starts_with("Task #"))
        output.subject = wordAfter(response.output.escaped, "Task #");
    if (reading.full() && !(output.flags & Declined)) {
        // The rest of those two instructs the model.
        output.text = output.flags & Background ? "Launched in the background."
                      : m_plan.empty()          ? outputOf(response)
                                                : m_plan.text();
        output.detail = std::make_unique<Detail>(Detail{.original = m_original.text()});
    }
    reading.add(std::move(output));
    if (m_status == "cancelled")
        reading.add({.kind = Kind::Interrupt});
    for (const auto &[question, answer] : m_answers)
        reading.answer(question.text(), answer.text());
}

void readNotification(std::string_view text, std::string shown, const Reading &reading)
{
    constexpr std::string_view opening = "<task-notification>";
    size_t at = text.find(opening);
    if (at == npos)
        return reading.say(Kind::Notice, shown.empty() ? std::string(text) : std::move(shown));
    // Those that arrive together share a record.
    while (at != npos) {
        const size_t next = text.find(opening, at + 1);
        const std::string_view one = text.substr(at, next - at);
        Event notice{.kind = Kind::Notice,
                     .subject = std::string(between(one, "task-id")),
                     .text = unescaped(between(one, "summary"))};
        if (const std::string_view result = between(one, "result"); !result.empty())
            notice.text += '\n' + unescaped(result);
        const std::string_view status = between(one, "status");
        if (!status.empty() && status != "running")
            notice.flags = EndsJob
                           | (status == "failed"      ? Failed
                              : status == "completed" ? Flags()
                                                      : NotRun);
        reading.add(std::move(notice));
        at = next;
    }
}

} // namespace sq::qwen
