#include "base/text.h"
#include "digest/sources.h"

#include <ranges>

namespace sq {
namespace {

struct Todo
{
    std::string text;
    std::string status;
    size_t index = 0; ///< Of the entry that last spoke of it.
};

std::pair<std::string_view, std::string_view> splitAtTab(std::string_view line)
{
    const size_t tab = std::min(line.find('\t'), line.size());
    return {line.substr(0, tab), line.substr(std::min(tab + 1, line.size()))};
}

bool isOpen(const Todo &todo)
{
    return !todo.text.empty() && todo.status != "completed" && todo.status != "cancelled"
           && todo.status != "deleted";
}

/// The latest whole list, and the tasks that were made and updated one by one.
std::vector<Todo> replayTodos(const Conversation &conversation)
{
    std::vector<Todo> todos;
    std::unordered_map<std::string, size_t> tasks;
    std::optional<size_t> latestList;
    size_t count = 0;
    for (const Entry &entry : conversation.entries()) {
        const size_t index = count++;
        if (entry.tool < Tool::TodoList || !entry.isLive())
            continue;
        const Entry *output = conversation.outputOf(entry);
        if (output && output->has(Failed | Declined))
            continue;
        if (entry.tool == Tool::TodoList) {
            latestList = index;
        } else if (entry.tool == Tool::TaskAdd) {
            const std::string id(output ? conversation.subject(*output) : "");
            tasks[id.empty() ? std::to_string(todos.size() + 1) : id] = todos.size();
            todos.push_back({std::string(conversation.subject(entry)), "pending", index});
        } else if (entry.tool == Tool::TaskUpdate) {
            const auto [id, status] = splitAtTab(conversation.subject(entry));
            if (const auto task = tasks.find(std::string(id));
                task != tasks.end() && !status.empty()) {
                todos[task->second].status = status;
                todos[task->second].index = index;
            }
        }
    }
    if (latestList) {
        const std::string list = conversation.load(conversation.entries()[*latestList]).text;
        for (const auto line : std::views::split(list, '\n')) {
            const auto [status, text] = splitAtTab({line.begin(), line.end()});
            todos.push_back({std::string(text), std::string(status), *latestList});
        }
    }
    return todos;
}

} // namespace

void gatherTodos(const Gathering &from)
{
    constexpr qsizetype most = 100;
    for (const Todo &todo : replayTodos(from.conversation)) {
        if (!isOpen(todo) || from.facts.todos.size() >= most)
            continue;
        Fact fact{.text = oneLine(from.redactor.headAndTail(todo.text, 400, 0), 400),
                  .where = lineReference(from.conversation.entries()[todo.index]),
                  .remark = todo.status == "in_progress" ? "in progress" : "",
                  .weight = 90 - double(from.facts.todos.size()) / 2};
        if (const Entry *cancellation = from.cancellationOf(todo.index)) {
            fact.remark = "a to-do called off by the user at " + lineReference(*cancellation);
            fact.weight = 60;
            from.facts.deadEnds << fact;
        } else {
            from.facts.todos << fact;
        }
    }
}

} // namespace sq
