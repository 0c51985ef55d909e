#include "agents/opencode/calls.h"

#include "transcript/patch.h"

namespace sq::opencode {
namespace {

using json::Value;

Tool toolOf(std::string_view name)
{
    static const ToolNames names{{"bash", Tool::Shell},         {"edit", Tool::Edit},
                                 {"write", Tool::Edit},         {"read", Tool::Read},
                                 {"todowrite", Tool::TodoList}, {"glob", Tool::Search},
                                 {"grep", Tool::Search},        {"list", Tool::Search},
                                 {"task", Tool::Agent},         {"question", Tool::Question}};
    return toolNamed(names, name);
}

std::string choicesOf(Value &answer)
{
    std::string text;
    json::items(answer, [&](Value &choice) {
        text += (text.empty() ? "" : "; ") + json::raw(choice).text();
    });
    return text;
}

void addEdit(const Reading &reading, json::Raw path, Flags effect, quint64 call, json::Raw diff)
{
    const std::string text = reading.full() ? diff.text() : std::string();
    sq::addEdit(path.text(), effect, call,
                hunksOf(text.substr(std::min(text.find("\n@@"), text.size()))), reading);
}

} // namespace

/// To-dos and questions have the usual form.
void ToolState::readList(std::string_view key, Value &list)
{
    simdjson::ondemand::array items = list.get_array();
    json::nested("{\"" + std::string(key) + "\":" + std::string(items.raw_json().value()) + '}',
                 [&](Value &input) { m_input.read(input); });
}

void ToolState::readInput(Value &input)
{
    json::Raw before;
    json::fields(input, [&](std::string_view key, Value &value) {
        if (key == "filePath")
            m_input.path = json::raw(value).text();
        else if (key == "command")
            m_input.command = json::raw(value).text();
        else if (key == "oldString")
            before = json::raw(value);
        else if (key == "newString" || key == "content")
            m_input.body = json::raw(value);
        else if (key == "workdir")
            m_input.directory = json::raw(value);
        else if (key == "description")
            m_input.description = json::raw(value);
        else if (key == "pattern" || key == "query" || key == "url" || key == "name")
            m_input.topic = json::raw(value).text();
        else if ((key == "todos" || key == "questions") && json::is(value, json::Type::array))
            readList(key, value);
    });
    if (!before.empty())
        m_input.replacements.emplace_back(before, m_input.body);
}

void ToolState::readFile(Value &file)
{
    PatchedFile &patched = m_files.emplace_back();
    json::fields(file, [&](std::string_view key, Value &value) {
        if (key == "filePath")
            patched.path = json::raw(value);
        else if (key == "type")
            patched.type = json::raw(value);
        else if (key == "patch")
            patched.diff = json::raw(value);
        else if (key == "movePath")
            patched.movedTo = json::raw(value);
    });
}

void ToolState::readMetadata(Value &metadata)
{
    json::fields(metadata, [&](std::string_view key, Value &value) {
        if (key == "exit")
            m_exit = json::number(value, -1);
        else if (key == "exists")
            m_isNewFile = !json::flag(value);
        else if (key == "sessionId")
            m_subAgent = json::raw(value);
        else if (key == "files")
            json::items(value, [&](Value &file) { readFile(file); });
        else if (key == "answers")
            json::items(value, [&](Value &answer) { m_answers.push_back(choicesOf(answer)); });
    });
}

void ToolState::read(Value &state)
{
    json::fields(state, [&](std::string_view key, Value &value) {
        if (key == "status")
            m_status = json::raw(value);
        else if (key == "input")
            readInput(value);
        else if (key == "output")
            m_output = json::raw(value);
        else if (key == "error")
            m_error = json::raw(value);
        else if (key == "metadata")
            readMetadata(value);
    });
}

Flags ToolState::outcome(Tool tool) const
{
    const std::string_view error = m_error.escaped;
    if (error.starts_with("The user rejected permission")
        || error.starts_with("The user dismissed"))
        return Declined | NotRun;
    if (error == "Tool execution aborted")
        return Declined;
    if (m_status == "error")
        return tool == Tool::Shell || error.starts_with("The user has specified a rule")
                   ? Failed | NotRun
                   : Failed;
    if (tool != Tool::Shell)
        return m_isNewFile ? Creates : Flags();
    // A command is "completed" however it went.
    if (m_exit.value_or(-1) < 0 && m_output.escaped.contains("\\nUser aborted the command\\n"))
        return Declined | HadBegun;
    if (!m_exit)
        return NoExitCode;
    return *m_exit == 0 ? Flags() : Failed;
}

void ToolState::addPatch(const Reading &reading, quint64 call) const
{
    for (const PatchedFile &file : m_files) {
        if (file.type == "delete" || !file.movedTo.empty())
            addEdit(reading, file.path, Removes, call, {});
        if (file.type != "delete")
            addEdit(reading, file.movedTo.empty() ? file.path : file.movedTo,
                    file.type == "add" ? Creates : Flags(), call, file.diff);
    }
}

void ToolState::addOutput(const Reading &reading, Tool tool, quint64 call) const
{
    Event output{.kind = Kind::Output, .flags = outcome(tool), .call = call};
    if (reading.full())
        output.text = (m_status == "error" ? m_error : m_output).text();
    if (reading.full() && tool == Tool::Shell && m_exit.value_or(0) > 0)
        output.text.insert(0, "Exit code " + std::to_string(m_exit.value_or(0)) + '\n');
    if (output.flags & HadBegun)
        removeTag(output.text, "shell_metadata", true);
    if (tool == Tool::Agent && output.text.contains("<task_result>"))
        output.text = std::string(between(output.text, "task_result"));
    const bool isDeclined = (output.flags & Declined) != 0;
    reading.add(std::move(output));

    constexpr std::string_view feedback = "with the following feedback: ";
    if (const size_t at = m_error.escaped.find(feedback); isDeclined && at != std::string::npos)
        reading.say(Kind::Prompt, json::Raw{m_error.escaped.substr(at + feedback.size())}.text(),
                    Declined);
    for (size_t place = 0; tool == Tool::Question && place < m_answers.size(); ++place)
        reading.answer(std::to_string(place), m_answers[place]);
}

void ToolState::addTo(const Reading &reading, std::string_view name, quint64 call) &&
{
    // Its arguments are still arriving.
    if (m_status == "pending")
        return;
    const Tool tool = toolOf(name);
    if (name == "apply_patch" && !m_files.empty()) {
        addPatch(reading, call);
    } else {
        Event event = std::move(m_input).toCall(tool, name, call, reading.depth);
        event.id = hashOf(m_subAgent.escaped);
        reading.add(std::move(event));
    }
    if (m_status == "completed" || m_status == "error")
        addOutput(reading, tool, call);
}

} // namespace sq::opencode
