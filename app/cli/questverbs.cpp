#include "cli/questflags.h"
#include "cli/views.h"

#include "quest/import.h"
#include "quest/lifecycle.h"
#include "session/sessions.h"
#include "session/tmux.h"

#include <QFile>

#include <unistd.h>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Result<Output> create(Call &call)
{
    return viewOf(call.context(), TRY(createQuest(call.context(), TRY(withQuestFlags(call, {})))));
}

Result<Output> edit(Call &call)
{
    Database &db = call.context().db();
    const qint64 id = TRY(call.quest());
    const QuestDraft stored{TRY(db.get<Quest>(id)), TRY(db.get<Brief>(id))};
    return viewOf(call.context(),
                  TRY(editQuest(call.context(), TRY(withQuestFlags(call, stored)))));
}

Result<Output> list(Call &call)
{
    const qint64 project = call.has("project") ? TRY(call.project()).id : 0;
    const QString state = call.text("state").toLower().replace("completed", "archived");
    TRY(observeAll(call.context()));
    return viewOf(call.context(), TRY(call.context().db().select<Quest>(
                                      "WHERE ? IN (0, project) AND ? IN ('', state) ORDER BY id",
                                      {project, state})));
}

Result<Quest> measured(const Context &context, qint64 id)
{
    TRY(liveQuest(context, id));
    TRY(lastSpokenSession(context, id));
    return context.db().get<Quest>(id);
}

Verb questAction(const QString &name, const QString &help,
                 Result<Quest> (*action)(const Context &, qint64))
{
    return {"quest " + name, help, {questOption()}, [action](Call &call) -> Result<Output> {
                return viewOf(call.context(), TRY(action(call.context(), TRY(call.quest()))));
            }};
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
    printError(removal.describe() + '\n' + Tr::tr("Remove it? [y/N]"));
    QFile input;
    return input.open(stdin, QFile::ReadOnly)
           && input.readLine().trimmed().toLower().startsWith('y');
}

Result<Output> remove(Call &call)
{
    const Context &context = call.context();
    const Quest quest = TRY(context.db().get<Quest>(TRY(call.quest())));
    const Removal removal = TRY(planRemoval(context, quest));
    const bool removes = approves(call, removal);
    TRY(call.cancel().check());
    Output output = TRY(viewOf(context, quest));
    TRY(deleteQuest(context, quest.id, removes ? std::optional(removal) : std::nullopt));
    if (removal.isPossible() && !removes)
        printError(Tr::tr("The worktree %1 stays.").arg(removal.folder)
                   + (removal.ignored.isEmpty()
                          ? ""
                          : ' '
                                + Tr::tr("It holds files that git ignores: %1")
                                      .arg(removal.ignored.join(", "))));
    else if (!removal.folder.isEmpty())
        printError(removal.describe());
    output.text = Tr::tr("Deleted quest %1.").arg(quest.id);
    return output;
}

Result<Output> attach(Call &call)
{
    const Quest quest = TRY(liveQuest(call.context(), TRY(call.quest())));
    if (quest.activity == Activity::Stopped)
        return fail(Tr::tr("Quest %1 is not running. Start it with “sidequest-cli quest start %1”.")
                        .arg(quest.id));
    if (::isatty(STDIN_FILENO) == 0)
        return fail(Tr::tr("Attaching needs a terminal."));
    printError(Tr::tr("Ctrl+Q leaves the session running and brings you back."));
    qunsetenv("TMUX");
    return std::unexpected(platform::replaceProcess(
        TRY(findProgram("tmux")), Tmux(call.context()).attachArguments(quest.id)));
}

Result<Output> importFiles(Call &call)
{
    const Context &context = call.context();
    const qint64 project = call.has("project") ? TRY(call.project()).id : 0;
    QList<SessionFile> sessions =
        call.has("file") ? QList<SessionFile>() : TRY(findNewSessions(context));
    for (const QString &path : call.list("file"))
        sessions << TRY(findConversation(path));
    if (sessions.isEmpty())
        printError(Tr::tr("No session was found that is not imported already."));
    return viewOf(context, TRY(importSessions(context, sessions, project)));
}

Result<Output> sample(Call &call)
{
    const qint64 project = TRY(addSample(call.context())).project;
    return viewOf(call.context(), TRY(call.context().db().select<Quest>(
                                      "WHERE project = ? ORDER BY id", {project})));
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
        questAction("show", Tr::tr("Show a quest, its sessions and its log"), measured),
        {"quest edit", Tr::tr("Change a quest's fields"), QList{questOption()} + questFlags(),
         edit},
        questAction("start", Tr::tr("Start or resume its agent"), startQuest),
        questAction("stop", Tr::tr("End its agent; the conversation can be resumed"), stopQuest),
        questAction("backlog", Tr::tr("End its agent and move it to the backlog"), moveToBacklog),
        questAction("complete", Tr::tr("End its agent and archive it; nothing is removed"),
                    completeQuest),
        questAction("restore", Tr::tr("Bring back a completed quest"), restoreQuest),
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
           Tr::tr("The project to put them in; by default that of each session's folder")}},
         importFiles},
        {"sample", Tr::tr("Add a sample project with a session to hand off"), {}, sample},
    };
}

} // namespace sq::cli
