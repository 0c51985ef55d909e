#include "agents/claude/words.h"

#include "base/text.h"

namespace sq::claude {
namespace {

using json::Raw;
using json::Value;

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> openings)
{
    return std::ranges::any_of(openings,
                               [&](std::string_view one) { return text.starts_with(one); });
}

void cutFrom(std::string &text, std::initializer_list<std::string_view> footers)
{
    for (const std::string_view footer : footers)
        text.resize(std::min(text.size(), text.rfind(footer)));
}

/// Claude Code's own commands, whose arguments are settings and not a request.
bool isBuiltInCommand(std::string_view name)
{
    static constexpr std::string_view names[] = {
        "add-dir", "agents", "autocompact", "cd",           "clear",       "color",   "compact",
        "config",  "copy",   "effort",      "export",       "fast",        "handoff", "hooks",
        "login",   "mcp",    "model",       "output-style", "permissions", "plugin",  "rename",
        "resume",  "rewind", "statusline",  "theme"};
    return std::ranges::find(names, name) != std::end(names);
}

void readSlashCommand(std::string_view text, const Reading &reading)
{
    std::string_view name = between(text, "command-name");
    name.remove_prefix(name.starts_with('/') ? 1 : 0);
    const std::string_view arguments = between(text, "command-args");
    // A command that prompts the agent opens with its message; a local one with its name.
    const bool isRequest =
        (!arguments.empty() || text.starts_with("<command-message>")) && !isBuiltInCommand(name);
    reading.say(isRequest ? Kind::Prompt : Kind::Command,
                '/' + std::string(name) + ' ' + std::string(arguments), Slash);
}

Flags flagsOfEnd(std::string_view status)
{
    return EndsJob | (status == "failed" ? Failed : status == "completed" ? Flags() : NotRun);
}

void readNotification(std::string_view text, const Reading &reading)
{
    Event notice{.kind = Kind::Notice, .subject = std::string(between(text, "task-id"))};
    if (notice.subject.empty())
        notice.subject = between(text, "agent-id");
    const std::string_view status = between(text, "status");
    if (!notice.subject.empty() && !status.empty())
        notice.flags = flagsOfEnd(status);
    for (const char *tag : {"summary", "result", "system-reminder"}) {
        if (const std::string_view part = between(text, tag); !part.empty())
            notice.text += (notice.text.empty() ? "" : "\n") + std::string(part);
    }
    if (!notice.text.empty() || notice.flags != 0)
        reading.add(std::move(notice));
}

/// Returns false unless the text is one of those that Claude Code wraps in a tag.
bool readTagged(std::string_view text, const ClaudeText &said, const Reading &reading)
{
    if (startsWithAny(text, {"<command-name>", "<command-message>"})) {
        readSlashCommand(text, reading);
    } else if (startsWithAny(text, {"<task-notification>", "<agent-notification>"})) {
        readNotification(text, reading);
    } else if (text.starts_with("<bash-input>")) {
        reading.add({.kind = Kind::Call,
                     .tool = Tool::Shell,
                     .flags = ByUser,
                     .call = hashOf(said.id.escaped),
                     .subject = std::string(between(text, "bash-input"))});
    } else if (text.starts_with("<bash-std")) {
        reading.add({.kind = Kind::Output,
                     .flags = NoExitCode,
                     .call = hashOf(said.parent.escaped),
                     .text = std::string(between(text, "bash-stdout")) + '\n'
                             + std::string(between(text, "bash-stderr"))});
    } else {
        return text.starts_with("<local-command-");
    }
    return true;
}

/// Versions whose records have no origin log these as the user's.
bool isFromHarness(std::string_view text)
{
    return startsWithAny(
        text, {"<teammate-message", "<bash-notification>", "<user-prompt-submit-hook>",
               "{\"task_id\"", "Operation stopped by hook", "Stop hook feedback:", "Unknown skill:",
               "Unknown slash command:", "Caveat: The messages below were generated",
               "The user wants to clarify these questions",
               "The user has indicated they have provided enough answers"});
}

/// What follows the lead in a tool's result, where a dialog had the user type it.
std::string typedIn(const std::vector<Raw> &content, std::string_view lead)
{
    std::string words = json::joined(content);
    const size_t at = words.find(lead);
    if (at == std::string::npos)
        return {};
    words.erase(0, at + lead.size());
    removeTag(words, "system-reminder", true);
    cutFrom(words, {"\n\nNote: The user's next message", ". You can now continue"});
    return isFromHarness(trimmed(words)) ? std::string() : words;
}

} // namespace

void readClaudeText(ClaudeText said, const Reading &reading)
{
    std::string &text = said.text;
    const std::string_view start = trimmed(text);
    if (start.starts_with('<') && readTagged(start, said, reading))
        return;
    if (start.starts_with("[Request interrupted"))
        return reading.add({.kind = Kind::Interrupt});
    const Kind kind = said.byHuman && !isFromHarness(start) ? Kind::Prompt : Kind::Notice;
    if (start.starts_with("Implement the following plan:"))
        said.flags |= Planned;
    if (said.flags & Planned)
        cutFrom(text, {"\nIf you need specific details from before exiting plan mode",
                       "\nIf this plan can be broken down into multiple independent tasks"});
    if (text.contains('<')) {
        removeTag(text, "system-reminder", true);
        removeTag(text, "ide_", true);
        removeTag(text, "pasted_content", false);
        removeTag(text, "/pasted_content", false);
    }
    reading.say(kind, std::move(text), said.flags);
}

void readClaudeSummary(std::string text, const Reading &reading)
{
    removeTag(text, "system-reminder", true);
    if (text.starts_with("This session is being continued") && text.contains('\n'))
        text.erase(0, text.find('\n'));
    cutFrom(text, {"\nIf you need specific details", "Please continue the conversation from",
                   "\nContinue the conversation from where"});
    reading.say(Kind::Compaction, std::move(text));
}

void ClaudeResult::read(Value &result)
{
    json::fields(result, [&](std::string_view key, Value &value) {
        if (key == "answers") {
            json::fields(value, [&](std::string_view question, Value &answer) {
                m_answers.emplace_back(Raw{question}, json::raw(answer));
            });
        } else if (key == "annotations") {
            json::fields(value, [&](std::string_view question, Value &annotation) {
                json::field(annotation, "notes", [&](Value &notes) {
                    m_notes.emplace_back(Raw{question}, json::raw(notes));
                });
            });
        } else if (key == "task") {
            read(value);
        } else if (key == "backgroundTaskId") {
            m_backgroundJob = json::raw(value);
        } else if (key == "agentId") {
            m_agent = json::raw(value);
        } else if (key == "isAsync") {
            m_isAsync = json::flag(value);
        } else if (key == "task_id" || key == "shellId" || key == "shell_id") {
            m_job = json::raw(value);
        } else if (key == "task_type" || key == "command") {
            m_isAboutJob = true;
        } else if (key == "status") {
            m_status = json::raw(value);
        } else if (key == "exitCode") {
            m_exitCode = json::number(value);
        } else if (key == "interrupted") {
            m_wasInterrupted = json::flag(value);
        } else if (key == "type") {
            m_type = json::raw(value);
        } else if (key == "originalFile") {
            m_original = json::raw(value);
        } else if (key == "plan" || key == "result" || (key == "output" && m_report.empty())) {
            m_report = json::raw(value);
        }
    });
}

void ClaudeResult::noteJob(Event &output, std::string_view start) const
{
    const std::string_view opening = start.substr(0, 200);
    if (!m_backgroundJob.empty() || m_isAsync) {
        output.flags |= Background;
        output.subject = (m_isAsync ? m_agent : m_backgroundJob).text();
    } else if (opening.starts_with("Async agent launched")
               || (opening.starts_with("Command ") && opening.contains("background")
                   && opening.contains("ID: "))) {
        output.flags |= Background;
        const size_t label = opening.find(opening.starts_with("Async") ? "Id: " : "ID: ");
        const std::string_view id =
            label == std::string_view::npos ? "" : opening.substr(label + 4);
        output.subject = id.substr(0, id.find_first_of(" .)\\"));
    } else if (!m_job.empty() && (m_isAboutJob || m_status.empty()) && m_status != "running"
               && m_status != "pending") {
        output.flags |= flagsOfEnd(m_exitCode != 0 ? "failed" : m_status.escaped);
        output.subject = m_job.text();
    }
}

void ClaudeResult::addAnswers(const Reading &reading) const
{
    for (const auto &[question, answer] : m_answers) {
        std::string text = answer.text();
        for (const auto &[noted, note] : m_notes) {
            if (noted == question.escaped && !text.contains(note.text()))
                text += " — " + note.text();
        }
        reading.answer(question.text(), text);
    }
}

void ClaudeResult::add(Raw call, const std::vector<Raw> &content, bool isError,
                       const Reading &reading) const
{
    const std::string_view start = content.empty() ? "" : content.front().escaped;
    const bool declined = isError && !start.starts_with("Permission denied")
                          && startsWithAny(start, {"The user doesn", "User rejected", "Permission ",
                                                   "[Request interrupted"});
    Event output{.kind = Kind::Output, .call = hashOf(call.escaped)};
    // Esc gives the same words at a prompt as during the call. Only a refusal has a reason.
    const auto isRefusal = [&] {
        return start.starts_with("Permission ") || start.contains("the user said:")
               || start.contains("reason for the rejection:");
    };
    if (declined)
        output.flags = isRefusal() ? Declined | NotRun : Declined;
    else if (isError)
        output.flags =
            Failed | (startsWithAny(start, {"<tool_use_error>", "PreToolUse:"}) ? NotRun : Flags());
    else if (m_wasInterrupted)
        output.flags = Failed;
    else
        noteJob(output, start);
    if (m_type == "create")
        output.flags |= Creates;
    if (start.starts_with("Task #"))
        output.subject = std::to_string(numberAfter(start.substr(0, 16), "Task #").value_or(0));

    if (reading.full() && !declined) {
        const bool hasReport =
            !m_report.empty() && (output.flags & EndsJob || start.starts_with("User has approved"));
        output.text = start.starts_with("Async agent launched")
                          ? "Launched in the background." // The rest instructs the model.
                      : hasReport ? m_report.text()
                                  : json::joined(content);
        removeTag(output.text, "system-reminder", true);
        output.detail = std::make_unique<Detail>(Detail{.original = m_original.text()});
    }
    reading.add(std::move(output));

    if (declined) {
        for (const char *lead : {"the user said:", "reason for the rejection:"})
            reading.say(Kind::Prompt, typedIn(content, lead), Declined);
    } else if (!m_answers.empty()) {
        addAnswers(reading);
    } else if (start.starts_with("User has answered your question")) {
        reading.answer({}, typedIn(content, ": "));
    }
}

} // namespace sq::claude
