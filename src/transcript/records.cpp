#include "transcript/records.h"

#include "base/text.h"

#include <charconv>
#include <ranges>

namespace sq {
namespace {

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

DialogQuestion readQuestion(json::Value &object, size_t place)
{
    DialogQuestion question{.id = std::to_string(place)};
    json::fields(object, [&](std::string_view key, json::Value &value) {
        if (key == "id") {
            question.id = json::raw(value).text();
        } else if (key == "question" || key == "title") {
            question.text = json::raw(value).text();
        } else if (key == "options") {
            json::items(value, [&](json::Value &option) {
                auto &read = question.options.emplace_back();
                json::fields(option, [&](std::string_view name, json::Value &text) {
                    if (name == "label" || name == "description")
                        (name == "label" ? read.first : read.second) = json::raw(text).text();
                });
            });
        }
    });
    return question;
}

std::unique_ptr<Detail> detailOf(ToolInput &input, Tool tool)
{
    auto detail = std::make_unique<Detail>(Detail{.description = input.description.text(),
                                                  .directory = input.directory.text(),
                                                  .questions = std::move(input.questions)});
    for (const auto &[before, after] : input.replacements)
        detail->hunks.push_back({before.text(), after.text()});
    if (tool == Tool::Edit && detail->hunks.empty() && !input.body.empty()) {
        detail->hunks.push_back({.after = input.body.text()});
        detail->writesWholeFile = true;
    }
    return detail;
}

} // namespace

Tool toolNamed(const ToolNames &names, std::string_view name)
{
    const auto found = names.find(name);
    return found == names.end() ? Tool::Other : found->second;
}

void Reading::answer(std::string question, std::string_view text) const
{
    if (!trimmed(text).empty())
        add({.kind = Kind::Prompt,
             .flags = Answer,
             .subject = std::move(question),
             .text = std::string(trimmed(text))});
}

void Reading::say(Kind kind, std::string text, Flags flags) const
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
    std::pair<json::Raw, json::Raw> replacement;
    json::fields(input, [&](std::string_view key, json::Value &value) {
        if (key == "command" || key == "cmd") {
            command = commandLine(value);
        } else if (key == "file_path" || key == "notebook_path" || key == "absolute_path") {
            path = json::raw(value).text();
        } else if (key == "todos" || (key == "plan" && json::is(value, json::Type::array))) {
            todos = todoLines(value);
        } else if (key == "content" || key == "plan") {
            body = json::raw(value);
        } else if (key == "old_string") {
            replacement.first = json::raw(value);
        } else if (key == "new_string") {
            body = replacement.second = json::raw(value);
        } else if (key == "edits") {
            json::items(value, [&](json::Value &edit) { read(edit); });
        } else if (key == "questions") {
            json::items(value, [&](json::Value &question) {
                questions.push_back(readQuestion(question, questions.size()));
            });
        } else if (key == "workdir" || key == "dir_path") {
            directory = json::raw(value);
        } else if (key == "description") {
            description = json::raw(value);
        } else if (key == "subject" || key == "pattern" || key == "query" || key == "url"
                   || (topic.empty()
                       && (key == "path" || key == "objective" || key == "skill"
                           || key == "title"))) {
            topic = json::raw(value).text();
        } else if (key == "taskId" || key == "session_id") {
            taskId = json::is(value, json::Type::number) ? std::to_string(json::number(value))
                                                         : json::raw(value).text();
        } else if (key == "status") {
            status = json::raw(value).text();
        }
    });
    if (!replacement.first.empty() || !replacement.second.empty())
        replacements.push_back(replacement);
}

Event ToolInput::toCall(Tool tool, std::string_view name, quint64 call, Depth depth) &&
{
    Event event{.kind = Kind::Call, .tool = tool, .call = call};
    if (topic.empty() && event.tool != Tool::Shell && event.tool != Tool::TaskUpdate)
        topic = description.text();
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
        event.text = std::move(topic);
        break;
    case Tool::Question:
        event.subject = name;
        for (const DialogQuestion &question : questions)
            event.text += question.text + '\n';
        break;
    case Tool::Other:
    case Tool::Search:
    case Tool::Agent:
        event.subject = name;
        event.text = std::move(topic.empty() ? path.empty() ? command : path : topic);
        break;
    case Tool::TodoList:
        event.text = std::move(todos);
        break;
    case Tool::Plan:
        break;
    }
    if (depth == Depth::Skim)
        return event;
    if (event.text.empty())
        event.text = body.text();
    event.detail = detailOf(*this, event.tool);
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

void readAnswers(const std::string &output, const Reading &reading)
{
    const auto readAnswer = [&](std::string_view id, json::Value &answer) {
        std::string text = json::raw(answer).text();
        json::field(answer, "answers", [&](json::Value &choices) {
            json::items(choices, [&](json::Value &choice) {
                constexpr std::string_view typed = "user_note: ";
                const std::string words = json::raw(choice).text();
                text += (text.empty() ? "" : "; ")
                        + words.substr(words.starts_with(typed) ? typed.size() : 0);
            });
        });
        reading.answer(json::Raw{id}.text(), text);
    };
    json::nested(output, [&](json::Value &root) {
        json::field(root, "answers",
                    [&](json::Value &answers) { json::fields(answers, readAnswer); });
    });
}

std::vector<Hunk> hunksOf(std::string_view diff)
{
    std::vector<Hunk> hunks(1);
    for (const auto range : std::views::split(diff, '\n')) {
        const std::string_view line(range.begin(), range.end());
        if (line.starts_with("@@")) {
            const size_t numbersEnd = line.starts_with("@@ -") ? line.find("@@", 2) : 0;
            hunks.push_back({.scope = std::string(
                                 trimmed(line.substr(std::min(numbersEnd, line.size() - 2) + 2)))});
        }
        if (line.starts_with(' ') || line.starts_with('-'))
            (hunks.back().before += line.substr(1)) += '\n';
        if (line.starts_with(' ') || line.starts_with('+'))
            (hunks.back().after += line.substr(1)) += '\n';
    }
    std::erase_if(hunks, [](const Hunk &hunk) { return hunk.before == hunk.after; });
    return hunks;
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
