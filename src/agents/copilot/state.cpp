#include "agents/copilot/copilot.h"
#include "base/files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <ranges>

namespace sq::copilot {
namespace {

QString logOf(const Probe &probe, const QString &id)
{
    return sessionFolder(probe.configFolder, id) + "/events.jsonl";
}

/// The first of the terminal's processes that has the session open, or 0.
qint64 ownerOf(const Probe &probe, const QString &id)
{
    const QList<qint64> holders = holdersOf(sessionFolder(probe.configFolder, id));
    const auto owner = std::ranges::find_first_of(probe.processes, holders);
    return owner == probe.processes.end() ? 0 : *owner;
}

/// `/new` leaves the earlier session open, so the one in front is the last that was opened or
/// written to. One of another process is that of a Copilot which this one runs.
QString sessionInFront(const Probe &probe, const QJsonObject &open)
{
    const auto openedAt = [&](const QString &id) {
        return QDateTime::fromString(open[id]["openedAt"].toString(), Qt::ISODateWithMs)
            .toMSecsSinceEpoch();
    };
    const qint64 owner = probe.resumeId.isEmpty() ? 0 : ownerOf(probe, probe.resumeId);
    QString front = owner == 0 ? QString() : probe.resumeId;
    qint64 latest = 0;
    if (owner != 0)
        latest = std::max(openedAt(front),
                          stampOfFile(logOf(probe, front)).modified.toMSecsSinceEpoch());
    for (const QString &id : open.keys()) {
        const qint64 holder = openedAt(id) > latest ? ownerOf(probe, id) : 0;
        if (holder != 0 && (owner == 0 || holder == owner)) {
            front = id;
            latest = openedAt(id);
        }
    }
    // A resumed session gets its lock only with the next prompt.
    return front.isEmpty() && open.contains(probe.resumeId) ? probe.resumeId : front;
}

/// What a record tells of the turn, if anything.
std::optional<Activity> activityAfter(const QJsonDocument &record)
{
    const QString type = record["type"].toString();
    const QJsonValue data = record["data"];
    const bool endsTurn =
        type == "abort" || type == "session.error" || type == "session.task_complete"
        || (type == "session.compaction_complete" && data["trigger"] == "manual")
        || (type == "assistant.message" && data["toolRequests"].toArray().isEmpty());
    if (endsTurn)
        return record["agentId"].isString() ? Activity::Working : Activity::Idle;
    if (type == "permission.requested" || data["toolName"] == "ask_user"
        || data["toolName"] == "exit_plan_mode")
        return Activity::Waiting;
    const bool goesOn = type == "user.message" || type == "assistant.message"
                        || type == "assistant.turn_start" || type == "permission.completed"
                        || type == "system.notification" || type == "session.compaction_start"
                        || (type.startsWith("tool.execution") && !data["isUserRequested"].toBool());

    return goesOn ? std::optional(Activity::Working) : std::nullopt;
}

Activity activityInLog(const QString &path)
{
    constexpr qint64 reach = qint64(128) * 1024;
    QFile log(path);
    if (!log.open(QIODevice::ReadOnly) || !log.seek(std::max<qint64>(log.size() - reach, 0)))
        return Activity::Working;
    const QByteArrayList lines = log.read(reach).split('\n');
    for (const QByteArray &line : lines | std::views::reverse) {
        if (const std::optional<Activity> told = activityAfter(QJsonDocument::fromJson(line)))
            return *told;
    }
    return Activity::Working;
}

bool isEdge(const QString &row)
{
    return row.startsWith("──") || row.startsWith("╻▄") || row.startsWith("╹▀");
}

/// What is to the right of the list of sessions, if that is open and the keys do not go to it.
Screen withoutSidebar(Screen screen)
{
    const qsizetype width = screen.rows.value(screen.cursor.y()).text.indexOf("│") + 1;
    const auto isEdgeBeside = [&](const Screen::Row &row) {
        return row.text.indexOf("│") + 1 == width && isEdge(row.text.mid(width));
    };
    if (width < 2 || screen.cursor.x() < width || std::ranges::none_of(screen.rows, isEdgeBeside))
        return screen;
    for (Screen::Row &row : screen.rows) {
        const qsizetype start = row.text.indexOf("│") + 1;
        row = {row.text.mid(start), row.solid.mid(start)};
    }
    screen.cursor.rx() -= int(width);
    // The cursor stays in the box wherever the keys go.
    return screen.text().contains("← use sidebar") || screen.cursor.x() > 2 ? screen : Screen();
}

struct Prompt
{
    InputBox box;
    QString footer;
};

/// The box between two edges that start in the first column. A form's field looks the same, one
/// column further in. Where Copilot knows the terminal's colours, a bar runs down the box's side.
std::optional<Prompt> promptOn(Screen screen)
{
    QList<Screen::Row> &rows = screen.rows;
    qsizetype top = screen.cursor.y();
    qsizetype bottom = top;
    while (top >= 0 && !isEdge(rows.value(top).text))
        --top;
    while (bottom < rows.size() && !isEdge(rows.value(bottom).text))
        ++bottom;
    if (top < 0 || top == bottom || bottom >= rows.size())
        return std::nullopt;
    const QString sign = rows[top + 1].text.left(1);
    if (sign != "❯" && sign != "!" && sign != "┃")
        return std::nullopt;

    Prompt prompt{{.screenRows = rows.size()}};
    for (const Screen::Row &row : rows.mid(top + 1, bottom - top - 1)) {
        prompt.box.text += row.solid.mid(2) + '\n';
        prompt.box.shown += row.text.mid(2) + '\n';
    }
    for (const Screen::Row &row : rows.mid(bottom + 1))
        prompt.footer += row.text + '\n';
    prompt.box.isEmpty = bottom == top + 2 && screen.cursor.x() == 2 && sign != "!"
                         && prompt.box.text.trimmed().isEmpty()
                         && !prompt.box.shown.startsWith("Execute shell");
    // In the form that InputBox knows.
    static const QRegularExpression label(R"(\A\[(Paste #|Saved pasted content))");
    prompt.box.shown.replace(label, R"([Pasted \1)");
    return prompt;
}

/// Its state file also says "working" at a question, and for as long as a background shell runs.
Activity activityWhileWorking(const QString &log, const Screen &screen, bool hasPrompt)
{
    static const QRegularExpression keys(R"(\besc\s+(to\s+)?cancel|enter\s+(to select|accept))");
    const Activity logged = activityInLog(log);
    if (hasPrompt)
        return logged == Activity::Idle ? Activity::Idle : Activity::Working;
    return keys.match(screen.text().section('\n', -4)).hasMatch() ? Activity::Waiting : logged;
}

} // namespace

QList<qint64> holdersOf(const QString &folder)
{
    QList<qint64> holders;
    for (const QString &name : QDir(folder).entryList({"inuse.*.lock"}, QDir::Files))
        holders << name.section('.', 1, 1).toLongLong();
    return holders;
}

Report reportOn(const Probe &probe)
{
    const QJsonObject open =
        QJsonDocument::fromJson(
            readFile(probe.configFolder + "/open-sessions-state.json").value_or(QByteArray()))
            .object();
    const QString id = sessionInFront(probe, open);
    if (id.isEmpty())
        return {.signal = Tr::tr("None of its processes has a session open.")};
    const QString log = logOf(probe, id);
    Report report{.signal = Tr::tr("Its list of open sessions does not have this one."),
                  .resumeId = id,
                  .transcript = QFileInfo::exists(log) ? log : QString()};
    const QJsonValue working = open[id]["working"];
    if (!working.isBool())
        return report;

    const std::optional<Prompt> prompt = promptOn(withoutSidebar(probe.screen));
    report.activity = working.toBool() ? activityWhileWorking(log, probe.screen, prompt.has_value())
                                       : Activity::Idle;
    report.signal = working.toBool()
                        ? Tr::tr("Its list of open sessions says “working”, so its log decides.")
                        : Tr::tr("Its list of open sessions says that it is not working.");
    if (!prompt)
        return report;
    // The list lags, and the user may have brought another session to the front.
    static const QRegularExpression busy(R"(esc (interrupt|edit prompt))");
    if (busy.match(prompt->footer).hasMatch() && !prompt->footer.contains("background shell")) {
        report.activity = Activity::Working;
        report.signal = Tr::tr("Its window title or its screen shows that it is working.");
    }
    if (prompt->footer.contains("-- NORMAL --"))
        report.signal = Tr::tr("Its input is in Vim's normal mode, which drops a paste.");
    else
        report.input = prompt->box;
    return report;
}

} // namespace sq::copilot
