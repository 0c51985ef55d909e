#include "cli/questoutput.h"

#include "base/platform.h"
#include "base/text.h"
#include "desk/words.h"

#include <unistd.h>

namespace sq::cli {
namespace {

void warnIfUnseen(const QList<QuestView> &views)
{
    const auto unseen =
        std::ranges::find_if(views, [](const QuestView &one) { return !one.doubt.isEmpty(); });
    if (unseen != views.end())
        printError(Tr::tr("The terminals cannot be seen, so this is what was last known. %1")
                       .arg(unseen->doubt));
}

/// "idle", or "idle, finished".
QString activityOf(const QuestView &view)
{
    if (!view.host.isEmpty() && !view.doubt.isEmpty())
        return Tr::tr("unreachable, last %1").arg(nameOf(view.quest.activity));
    QStringList words{nameOf(view.quest.activity)};
    if (view.setUp && view.setUp->state == SetUpState::Running)
        words << Tr::tr("setting up");
    if (view.glance.need() != Attention::None && view.quest.state == QuestState::Active)
        words << nameOf(view.glance.need());
    return words.join(", ");
}

} // namespace

Output outputOf(const QuestView &view)
{
    warnIfUnseen({view});
    const Quest &quest = view.quest;
    const QString state =
        nameOf(quest.state) + ", " + activityOf(view) + (view.isCycling ? ", cycling" : "");
    QList<QStringList> rows{{Tr::tr("Quest %1").arg(referenceTo(view.host, quest.id)), quest.title},
                            {Tr::tr("State"), state},
                            {Tr::tr("Project"), view.project},
                            {Tr::tr("Agent"), Desk::agent(quest.agent).name},
                            {Tr::tr("Directory"), quest.directory}};
    if (!quest.branch.isEmpty())
        rows.append({Tr::tr("Branch"), quest.branch});
    if (view.pull)
        rows.append({"GitHub", describePull(*view.pull) + ' ' + view.pull->url});
    if (!view.glance.said.isEmpty())
        rows.append({Tr::tr("Last said"), view.glance.said});
    for (const UsageLimit &limit : view.limits)
        rows.append({Tr::tr("Usage"), describeLimit(limit)});
    for (const SessionStatus &status : view.sessions) {
        const QString note = Tr::tr("(note: %1)").arg(nameOf(status.state));
        rows.append({Tr::tr("Session %1").arg(status.session.number),
                     (status.session.transcript + ' ' + note).trimmed()});
    }
    for (const LogEntry &entry : view.log)
        rows.append({Tr::tr("Log"), isoTime(entry.time) + ' ' + entry.text.simplified()});
    const QString &description = view.brief.description;
    return {jsonOf(view), table(rows) + (description.isEmpty() ? "" : '\n' + description)};
}

Output outputOf(const QList<QuestView> &views)
{
    warnIfUnseen(views);
    QList<QStringList> rows;
    for (const QuestView &view : views) {
        const Quest &quest = view.quest;
        rows.append({referenceTo(view.host, quest.id), nameOf(quest.state), activityOf(view),
                     quest.agent, elide(view.project, 24), quest.title});
    }
    return {jsonOf(views), table(rows)};
}

Result<Output> attachTo(const Call &call, qint64 quest, Console console)
{
    if (::isatty(STDIN_FILENO) == 0)
        return fail(Tr::tr("Attaching needs a terminal."));
    const Command client = TRY(call.desk().attachCommand(quest, console));
    printError(Tr::tr("Ctrl+Q leaves the session running and brings you back."));
    qunsetenv("TMUX");
    return std::unexpected(platform::replaceProcess(client.program, client.arguments));
}

} // namespace sq::cli
