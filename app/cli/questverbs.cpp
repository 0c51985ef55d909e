#include "base/platform.h"
#include "base/text.h"
#include "cli/questflags.h"
#include "desk/words.h"

#include <QFile>

#include <unistd.h>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

void warnIfUnseen(const QList<QuestView> &views)
{
    const auto unseen =
        std::ranges::find_if(views, [](const QuestView &one) { return !one.doubt.isEmpty(); });
    if (unseen != views.end())
        printError(Tr::tr("The terminals cannot be seen, so this is what was last known. %1")
                       .arg(unseen->doubt));
}

Output outputOf(const QuestView &view)
{
    warnIfUnseen({view});
    const Quest &quest = view.quest;
    const QString state =
        nameOf(quest.state) + ", " + nameOf(quest.activity) + (view.isCycling ? ", cycling" : "");
    QList<QStringList> rows{{Tr::tr("Quest %1").arg(quest.id), quest.title},
                            {Tr::tr("State"), state},
                            {Tr::tr("Project"), view.project},
                            {Tr::tr("Agent"), Desk::agent(quest.agent).name},
                            {Tr::tr("Directory"), quest.directory}};
    if (!quest.branch.isEmpty())
        rows.append({Tr::tr("Branch"), quest.branch});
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
        rows.append({QString::number(quest.id), nameOf(quest.state), nameOf(quest.activity),
                     quest.agent, elide(view.project, 24), quest.title});
    }
    return {jsonOf(views), table(rows)};
}

Result<Output> save(const Call &call, qint64 id)
{
    const Desk &desk = call.desk();
    const QuestDraft before = TRY(desk.draftOf(id));
    const QuestDraft draft = TRY(desk.withFields(before, TRY(questFieldsOf(call))));
    id = TRY(desk.saveDraft(draft)).id;
    TRY(call.printProblemsOf(id));
    return outputOf(TRY(desk.recordsOf(id)));
}

Result<Output> create(Call &call)
{
    return save(call, 0);
}

Result<Output> edit(Call &call)
{
    const qint64 id = TRY(call.quest());
    return save(call, TRY(call.desk().recordsOf(id)).quest.id);
}

Result<Output> list(Call &call)
{
    const qint64 project = call.has("project") ? TRY(call.project()).id : 0;
    const QString state = call.text("state").toLower().replace("completed", "archived");
    return outputOf(TRY(call.desk().quests({project, fromName<QuestState>(state)})));
}

Result<Output> show(Call &call)
{
    return outputOf(TRY(call.desk().quest(TRY(call.quest()))));
}

Verb questAction(const QString &name, const QString &help,
                 Result<Quest> (Desk::*action)(qint64) const)
{
    const auto run = [action](Call &call) -> Result<Output> {
        const Quest quest = TRY((call.desk().*action)(TRY(call.quest())));
        TRY(call.printProblemsOf(quest.id));
        return outputOf(TRY(call.desk().recordsOf(quest.id)));
    };
    return {"quest " + name, help, {questOption()}, run};
}

/// With nobody to ask, only a worktree that holds nothing but what git has goes.
bool approves(const Call &call, const Removal &removal)
{
    if (call.has("keep-worktree") || !removal.isPossible())
        return false;
    if (call.has("yes"))
        return true;
    if (::isatty(STDIN_FILENO) == 0)
        return removal.ignored.isEmpty();
    printError(Desk::describe(removal) + '\n' + Tr::tr("Remove it? [y/N]"));
    QFile input;
    return input.open(stdin, QFile::ReadOnly)
           && input.readLine().trimmed().toLower().startsWith('y');
}

Result<Output> remove(Call &call)
{
    const Desk &desk = call.desk();
    const QuestView view = TRY(desk.recordsOf(TRY(call.quest())));
    const Removal removal = TRY(desk.planRemoval(view.quest.id));
    const bool removes = approves(call, removal);
    TRY(call.cancel().check());
    TRY(desk.deleteQuest(view.quest.id, removes ? std::optional(removal) : std::nullopt));
    if (removal.isPossible() && !removes) {
        printError(Tr::tr("The worktree %1 stays.").arg(removal.folder));
        if (!removal.ignored.isEmpty())
            printError(
                Tr::tr("It holds files that git ignores: %1").arg(removal.ignored.join(", ")));
    } else if (!removal.folder.isEmpty()) {
        printError(Desk::describe(removal));
    }
    return Output{jsonOf(view), Tr::tr("Deleted quest %1.").arg(view.quest.id)};
}

Result<Output> attach(Call &call)
{
    const Quest quest = TRY(call.desk().quest(TRY(call.quest()))).quest;
    if (quest.activity == Activity::Stopped)
        return fail(Tr::tr("Quest %1 is not running. Start it with “sidequest-cli quest start %1”.")
                        .arg(quest.id));
    if (::isatty(STDIN_FILENO) == 0)
        return fail(Tr::tr("Attaching needs a terminal."));
    const Command client = TRY(call.desk().attachCommand(quest.id));
    printError(Tr::tr("Ctrl+Q leaves the session running and brings you back."));
    qunsetenv("TMUX");
    return std::unexpected(platform::replaceProcess(client.program, client.arguments));
}

Result<Output> importFiles(Call &call)
{
    const Desk &desk = call.desk();
    const qint64 project = call.has("project") ? TRY(call.project()).id : 0;
    QList<SessionFile> sessions;
    QStringList skipped;
    for (const QString &path : call.list("file")) {
        if (const Result<SessionFile> session = desk.findSession(path))
            sessions << *session;
        else
            skipped << session.error().message;
    }
    if (!call.has("file")) {
        const FoundSessions found = TRY(desk.findSessions());
        for (const FoundSession &session : found.sessions)
            sessions << session.file;
        skipped = found.problems;
        // A damaged file that nobody asked for would otherwise fail every import from then on.
        for (const QString &cause : found.skipped)
            printError(Tr::tr("Skipped: %1").arg(cause));
    }
    if (sessions.isEmpty() && !skipped.isEmpty())
        return fail(skipped.join('\n'));
    for (const QString &cause : std::as_const(skipped))
        printError(Tr::tr("Skipped: %1").arg(cause));
    if (sessions.isEmpty())
        printError(Tr::tr("No session was found that is not imported already."));
    QList<QuestView> views;
    const ImportChoice choice{
        .sessions = sessions, .project = project, .completesOld = call.has("complete-old")};
    for (const Quest &quest : TRY(desk.importChosen(choice)))
        views << TRY(desk.recordsOf(quest.id));
    Output output = outputOf(views);
    output.exitCode = skipped.isEmpty() ? 0 : 1;
    return output;
}

Result<Output> sample(Call &call)
{
    const Quest quest = TRY(call.desk().addSample());
    return outputOf(TRY(call.desk().quests({.project = quest.project})));
}

} // namespace

QList<Verb> questVerbs()
{
    QList<Option> createFlags =
        questFlags() << Option{"--active",
                               Tr::tr("Start its agent now, instead of leaving it in the backlog"),
                               Kind::Flag};
    std::ranges::find(createFlags, "--title", &Option::name)->required = true;
    return {
        {"quest create", Tr::tr("Make a quest"), createFlags, create},
        {"quest list",
         Tr::tr("List quests"),
         {{"--project", Tr::tr("Only those of this project")},
          {.name = "--state",
           .help = Tr::tr("Only those in this state"),
           .choices = namesOf<QuestState>() << "completed"}},
         list},
        {"quest show", Tr::tr("Show a quest, its sessions and its log"), {questOption()}, show},
        {"quest edit", Tr::tr("Change a quest's fields"), QList{questOption()} + questFlags(),
         edit},
        questAction("start", Tr::tr("Start or resume its agent"), &Desk::start),
        questAction("stop", Tr::tr("End its agent; the conversation can be resumed"), &Desk::stop),
        questAction("backlog", Tr::tr("End its agent and move it to the backlog"),
                    &Desk::moveToBacklog),
        questAction("complete", Tr::tr("End its agent and complete it; nothing is removed"),
                    &Desk::complete),
        questAction("restore", Tr::tr("Bring back a completed quest"), &Desk::restore),
        {"quest delete",
         Tr::tr("Delete a quest, and its worktree if no work is lost by that"),
         {questOption(),
          {"-y,--yes",
           Tr::tr("Remove the worktree without asking, with the files that git ignores"),
           Kind::Flag},
          {"--keep-worktree", Tr::tr("Leave the worktree"), Kind::Flag}},
         remove},
        {"quest attach", Tr::tr("Show its session in this terminal"), {questOption()}, attach},
        {"import",
         Tr::tr("Make a stopped quest of each transcript, or of every session found"),
         {{"FILE", Tr::tr("Agents' transcripts"), Kind::List},
          {"--project",
           Tr::tr("The project to put them in; by default that of each session's repository")},
          {"--complete-old",
           Tr::tr("Make completed quests of sessions older than 14 days, as the window does"),
           Kind::Flag}},
         importFiles},
        {"sample", Tr::tr("Add a sample project with a session to hand off"), {}, sample},
    };
}

} // namespace sq::cli
