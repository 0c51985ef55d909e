#include "agents/copilot/calls.h"

#include "agents/copilot/copilot.h"
#include "base/text.h"
#include "transcript/patch.h"

#include <ranges>

namespace sq::copilot {
namespace {

using json::Raw;
using json::Value;

Tool toolOf(std::string_view name)
{
    static const ToolNames names{{"bash", Tool::Shell},         {"powershell", Tool::Shell},
                                 {"local_shell", Tool::Shell},  {"edit", Tool::Edit},
                                 {"create", Tool::Edit},        {"str_replace", Tool::Edit},
                                 {"insert", Tool::Edit},        {"view", Tool::Read},
                                 {"grep", Tool::Search},        {"rg", Tool::Search},
                                 {"glob", Tool::Search},        {"task", Tool::Agent},
                                 {"ask_user", Tool::Question},  {"update_todo", Tool::TodoList},
                                 {"exit_plan_mode", Tool::Plan}};
    return toolNamed(names, name);
}

/// Early versions keep their to-dos as Markdown.
std::string todosOfChecklist(std::string_view checklist)
{
    constexpr size_t box = std::string_view("- [ ] ").size();
    std::string todos;
    for (const auto range : std::views::split(checklist, '\n')) {
        const std::string_view line = trimmed({range.begin(), range.end()});
        if (line.size() > box && line.substr(1, 2) == " [" && line[4] == ']')
            todos += (line[3] == ' ' ? "pending\t" : "completed\t") + std::string(line.substr(box))
                     + '\n';
    }
    return todos;
}

void addTodoChanges(const std::string &statements, quint64 call, const Reading &reading)
{
    // Flagged so that the call is shown and counted once, as the agent wrote it.
    if (std::string changes = todoChanges(statements); !changes.empty())
        reading.add({.kind = Kind::Call,
                     .tool = Tool::TaskUpdate,
                     .flags = SubAgent,
                     .call = call,
                     .text = std::move(changes)});
}

/// The word that follows the label.
std::string wordAfter(std::string_view text, std::string_view label)
{
    const size_t at = text.find(label);
    if (at == std::string_view::npos)
        return {};
    text.remove_prefix(at + label.size());
    text = text.substr(0, text.find_first_of(" >,\\"));
    return std::string(text.substr(0, text.find_last_not_of('.') + 1));
}

/// The line in angle brackets with which a shell's output ends, still escaped.
std::string_view trailerOf(Raw content)
{
    const std::string_view text = content.escaped;
    if (!text.ends_with('>'))
        return {};
    const std::string_view last = text.substr(std::min(text.rfind('<'), text.size()));
    const bool isTrailer = last.starts_with("<shellId: ") || last.starts_with("<exited with")
                           || last.starts_with("<command ");
    return isTrailer ? last : std::string_view();
}

void noteJob(Event &output, std::string_view trailer, bool hasExited)
{
    if (hasExited) {
        output.flags |= EndsJob;
    } else if (trailer.ends_with(" stopped>")) {
        output.flags |= EndsJob | NotRun;
    } else if (!trailer.empty()) {
        output.flags |= Background;
        for (const char *label : {"id: ", "Id: "})
            output.subject += wordAfter(trailer, label);
    }
}

bool isRefusal(const ToolResult &result)
{
    const std::string_view text = result.content.escaped;
    return text.starts_with("Plan not approved")
           || (!result.success
               && (result.errorCode == "rejected" || text.starts_with("The user rejected")));
}

void addRefusal(Raw content, quint64 call, const Reading &reading)
{
    constexpr std::string_view lead = "User feedback:";
    reading.add({.kind = Kind::Output, .flags = Declined | NotRun, .call = call});
    std::string words = content.text();
    if (!words.contains(lead))
        return;
    words.erase(0, words.find(lead) + lead.size());
    words.erase(std::min(words.rfind("\n\nPlease update the plan"), words.size()));
    // The agent goes on with its turn.
    reading.say(Kind::Prompt, std::move(words), Declined | MidTurn);
}

void addResponse(Raw content, quint64 call, const Reading &reading)
{
    for (const std::string_view lead : {"User responded:", "User selected:"}) {
        if (content.escaped.starts_with(lead))
            addAnswer(call, {}, content.text().substr(lead.size()), reading);
    }
}

} // namespace

void Arguments::read(Value &arguments)
{
    patch = json::raw(arguments);
    std::pair<Raw, Raw> replacement;
    json::fields(arguments, [&](std::string_view key, Value &value) {
        if (key == "choices") {
            json::items(value, [&](Value &choice) {
                question.options.emplace_back(json::raw(choice).text(), std::string());
            });
            return;
        }
        if (key == "requestedSchema")
            return form.readSchema(value);
        const Raw text = json::raw(value);
        if (key == "command")
            input.command = text.text();
        else if (key == "path")
            input.path = text.text();
        else if (key == "description")
            input.description = text;
        else if (key == "file_text" || key == "summary")
            input.body = text;
        else if (key == "old_str")
            replacement.first = text;
        else if (key == "new_str")
            input.body = replacement.second = text;
        else if (key == "pattern" || key == "query" || key == "url" || key == "skill")
            input.topic = text.text();
        else if (key == "question" || key == "message")
            question.text = text.text();
        else if (key == "input" || key == "patch")
            patch = text;
        else if (key == "shellId" || key == "sessionId" || key == "agent_id")
            shell = text;
        else if (key == "todos")
            checklist = text;
    });
    if (!replacement.first.empty() || !replacement.second.empty())
        input.replacements.push_back(replacement);
}

void Arguments::addCall(std::string_view name, quint64 call, const Reading &reading) &&
{
    // The first only sets the status line, and the second has a record of its own.
    if (name == "report_intent" || name == "task_complete")
        return;
    if (name == "apply_patch" && readPatch(patch.text(), {}, call, reading))
        return;
    if (name == "sql")
        addTodoChanges(input.topic, call, reading);
    const std::string action(name == "str_replace_editor" ? input.command : name);
    const Tool tool = toolOf(action);
    if (tool == Tool::Question) {
        question.id = questionId(call);
        input.questions = form.questions(question.text, call);
        if (input.questions.empty())
            input.questions.push_back(std::move(question));
    }
    input.todos = todosOfChecklist(checklist.text());
    Event event = std::move(input).toCall(tool, name, call, reading.depth);
    event.flags = action == "create" ? Creates : Flags();
    reading.add(std::move(event));
    // Tells the replay which job the result is about.
    if (!shell.empty())
        reading.add(
            {.kind = Kind::Notice, .flags = Dropped, .call = call, .subject = shell.text()});
}

void ToolResult::add(quint64 call, const Reading &reading) const
{
    const std::string_view trailer = trailerOf(content);
    std::optional<long long> code = exitCode;
    if (const std::optional<int> written = numberAfter(trailer, "exit code "); written && !code)
        code = *written;
    const bool isOfShell = code || !trailer.empty();
    if (!isOfShell && isRefusal(*this))
        return addRefusal(content, call, reading);

    Event output{.kind = Kind::Output, .call = call};
    if (!success || code.value_or(0) != 0)
        output.flags = Failed | (errorCode == "denied" ? NotRun : Flags());
    noteJob(output, trailer, code.has_value());
    if (content.escaped.starts_with("Agent started in background")) {
        output.flags |= Background;
        output.subject = wordAfter(content.escaped, "agent_id: ");
        output.text = "Launched in the background."; // The rest instructs the model.
    } else if (!isOfShell && content.escaped.starts_with("Plan approved")) {
        output.text = "Plan approved.";
    } else if (reading.full()) {
        if (code.value_or(0) != 0)
            output.text = "Exit code " + std::to_string(code.value_or(0)) + '\n';
        output.text += content.text();
        if (!trailer.empty())
            output.text.erase(std::min(output.text.rfind('<'), output.text.size()));
    }
    reading.add(std::move(output));
    if (!isOfShell)
        addResponse(content, call, reading);
}

} // namespace sq::copilot
