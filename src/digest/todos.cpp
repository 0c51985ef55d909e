#include "base/text.h"
#include "digest/gathering.h"

#include <QRegularExpression>

#include <ranges>

namespace sq {
namespace {

struct Task
{
    std::string text;
    std::string status;
    std::vector<quint32> calls; ///< Each may word it anew, or describe it.
    std::string id;
    std::string detail;
};

std::pair<std::string_view, std::string_view> splitAtTab(std::string_view line)
{
    const size_t tab = std::min(line.find('\t'), line.size());
    return {line.substr(0, tab), line.substr(std::min(tab + 1, line.size()))};
}

/// A line of "which<tab>status<tab>text<tab>detail", in which an empty field changes nothing.
/// `which` is "+id" for a task to add, or a pattern for the "id<tab>status<tab>text" of those to
/// change.
void applyChange(const QString &line, std::vector<Task> &tasks)
{
    const QStringList fields = line.split('\t');
    const auto change = [&](Task &task) {
        for (qsizetype index = 1; std::string * field : {&task.status, &task.text, &task.detail}) {
            if (const QString value = fields.value(index++); !value.isEmpty())
                *field = value.toStdString();
        }
    };
    if (line.startsWith('+')) {
        const std::string id = fields.first().mid(1).toStdString();
        if (std::ranges::count(tasks, id, &Task::id) == 0)
            change(tasks.emplace_back(Task{.id = id}));
        return;
    }
    const QRegularExpression which(fields.first());
    for (Task &task : tasks) {
        if (which.match(fromUtf8(task.id + '\t' + task.status + '\t' + task.text)).hasMatch())
            change(task);
    }
    std::erase_if(tasks, [](const Task &task) { return task.status == "deleted"; });
}

/// Tasks that were changed several at a time: by updates with no subject, and a change a line.
std::vector<Task> replayChanges(const Gathering &from, const std::vector<quint32> &calls)
{
    std::vector<Task> tasks;
    for (const quint32 call : calls) {
        for (const QString &line : fromUtf8(from.load(call).text).split('\n', Qt::SkipEmptyParts))
            applyChange(line, tasks);
    }
    return tasks;
}

/// Tasks that were made and updated one by one.
std::vector<Task> replayTasks(const Gathering &from, const std::vector<quint32> &calls)
{
    if (const Entry &last = from.entry(calls.back());
        last.tool == Tool::TaskUpdate && last.subject == 0)
        return replayChanges(from, calls);
    std::vector<Task> tasks;
    std::unordered_map<std::string, size_t> places;
    for (const quint32 call : calls) {
        const std::string_view subject = from.conversation.subject(from.entry(call));
        if (from.entry(call).tool == Tool::TaskAdd) {
            const std::string id(
                from.outputOf(call) ? from.conversation.subject(*from.outputOf(call)) : "");
            places[id.empty() ? std::to_string(tasks.size() + 1) : id] = tasks.size();
            tasks.push_back({std::string(subject), "pending", {call}});
        } else if (const auto [id, status] = splitAtTab(subject);
                   places.contains(std::string(id))) {
            Task &task = tasks[places[std::string(id)]];
            task.status = status.empty() ? task.status : status;
            task.calls.push_back(call);
        }
    }
    return tasks;
}

std::vector<Task> tasksOfList(const std::string &list)
{
    std::vector<Task> tasks;
    for (const auto line : std::views::split(list, '\n')) {
        const auto [status, text] = splitAtTab({line.begin(), line.end()});
        tasks.push_back({std::string(text), std::string(status)});
    }
    return tasks;
}

/// With a sub-agent's updates, where the conversation's own file shows when they came.
std::vector<quint32> listingCalls(const Gathering &from)
{
    std::vector<quint32> calls;
    for (const quint32 index : from.conversation.calls()) {
        const Entry &call = from.entry(index);
        if (call.tool >= Tool::TodoList && call.tool <= Tool::TaskUpdate && call.isInOrder()
            && (!from.outputOf(index) || from.succeeded(index)))
            calls.push_back(index);
    }
    return calls;
}

Todo asLastWorded(const Gathering &from, const Task &task)
{
    std::string text = task.status == "blocked" ? "(blocked) " + task.text : task.text;
    std::string detail = task.detail;
    for (const quint32 call : task.calls) {
        const Content content = from.load(call);
        text = content.text.empty() ? text : content.text;
        detail = content.description.empty() ? detail : content.description;
    }
    return {cutLine(from.clean(withoutControls(text), 1200), 240),
            detail == text ? QString() : from.clean(withoutControls(detail), 2000),
            task.status == "in_progress"};
}

} // namespace

void gatherTodos(const Gathering &from, Facts &facts)
{
    constexpr qsizetype most = 40;
    const std::vector<quint32> calls = listingCalls(from);
    if (calls.empty())
        return;
    const quint32 latest = calls.back();
    TodoList list{from.factAt(latest)};
    for (const Task &task : from.entry(latest).tool == Tool::TodoList
                                ? tasksOfList(from.load(latest).text)
                                : replayTasks(from, calls)) {
        if (task.status == "completed") {
            ++list.done;
        } else if (!task.text.empty() && task.status != "cancelled" && task.status != "deleted"
                   && list.open.size() < most) {
            list.open << asLastWorded(from, task);
        }
    }
    if (list.open.isEmpty())
        return;
    const Timeline::Span &turn = from.timeline.turns()[from.timeline.turnAt(latest)];
    const bool hasReplied =
        !facts.last.replies.isEmpty() || (turn.lastAct == turn.lastReply && list.turnsSince > 0);
    list.wasLeftBehind = hasReplied && list.open.size() <= 2 && list.open.first().inProgress
                         && Timeline::between(from.timeline.calls(), latest + 1).size() > 2;
    list.calledOff = from.callingOff(latest);
    facts.todos = list;
}

} // namespace sq
