#include "cli/questflags.h"
#include "cli/questoutput.h"

#include <QFile>

#include <unistd.h>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

/// The quest once its set-up has ended, or has run for as long as the caller waits.
Result<Output> started(const Call &call, qint64 id)
{
    constexpr int linesShown = 20;
    const Desk &desk = call.desk();
    TRY(call.printProblemsOf(id));
    const QuestView begun = TRY(desk.recordsOf(id));
    if (!begun.setUp || begun.setUp->state == SetUpState::Stopped)
        return outputOf(begun);
    printError(Tr::tr("Running the project's set-up command…"));
    const std::optional<SetUp> setUp = TRY(desk.awaitSetUp(id, call.wait()));
    Output output = outputOf(TRY(desk.recordsOf(id)));
    if (setUp && setUp->state == SetUpState::Running) {
        printError(
            Tr::tr(
                "It goes on, and the agent starts when it ends. “sidequest-cli quest attach %1” shows it, and “sidequest-cli quest start %1 --skip-setup” starts without it.")
                .arg(call.reference(id)));
    } else if (setUp && setUp->state == SetUpState::Failed) {
        printError(setUp->output.section('\n', -linesShown) + '\n' + setUp->problem);
        printError(
            Tr::tr(
                "Retry with “sidequest-cli quest start %1”, or add --skip-setup to start anyway.")
                .arg(call.reference(id)));
        output.exitCode = 1;
    }
    return output;
}

Result<Output> save(const Call &call, qint64 id)
{
    const Desk &desk = call.desk();
    const QuestDraft before = TRY(desk.draftOf(id));
    const QuestDraft draft = TRY(desk.withFields(before, TRY(questFieldsOf(call))));
    const bool isNew = id == 0;
    id = TRY(desk.saveDraft(draft)).id;
    if (isNew)
        return started(call, id);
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

Result<Output> start(Call &call)
{
    const qint64 id = TRY(call.quest());
    TRY(call.has("skip-setup") ? call.desk().startWithoutSetUp(id) : call.desk().start(id));
    return started(call, id);
}

Result<Output> complete(Call &call)
{
    const Desk &desk = call.desk();
    const qint64 id = TRY(desk.complete(TRY(call.quest()))).id;
    TRY(call.printProblemsOf(id));
    if (call.has("remove-worktree")) {
        const Removal removal = TRY(desk.planRemoval(id));
        TRY(desk.removeWorktrees({removal}));
        printError(Desk::describe(removal));
    } else if (TRY(desk.removalIfMerged(id))) {
        printError(
            Tr::tr(
                "Its work is merged. “sidequest-cli quest complete %1 --remove-worktree” removes its worktree.")
                .arg(call.reference(id)));
    }
    return outputOf(TRY(desk.recordsOf(id)));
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
    return Output{jsonOf(view), Tr::tr("Deleted quest %1.").arg(call.reference(view.quest.id))};
}

Result<Output> attach(Call &call)
{
    const QuestView view = TRY(call.desk().quest(TRY(call.quest())));
    const qint64 id = view.quest.id;
    if (hostOf(id) != 0 && !view.doubt.isEmpty())
        return fail(view.doubt);
    if (view.setUp && view.setUp->state == SetUpState::Running)
        return attachTo(call, id, Console::SetUp);
    if (view.quest.activity == Activity::Stopped)
        return fail(Tr::tr("Quest %1 is not running. Start it with “sidequest-cli quest start %1”.")
                        .arg(call.reference(id)));
    if (::isatty(STDIN_FILENO) != 0)
        TRY(call.desk().markRead(id));
    return attachTo(call, id, Console::Agent);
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
    const Option wait{"--wait",
                      Tr::tr("Seconds to wait for the project's set-up command; 10 by default"),
                      Kind::Number};
    createFlags << wait << hostOption();
    std::ranges::find(createFlags, "--title", &Option::name)->required = true;
    return {
        {"quest create", Tr::tr("Make a quest"), createFlags, create},
        {"quest list",
         Tr::tr("List quests"),
         {{"--project", Tr::tr("Only those of this project")},
          {.name = "--state",
           .help = Tr::tr("Only those in this state"),
           .choices = namesOf<QuestState>() << "completed"},
          hostOption()},
         list},
        {"quest show", Tr::tr("Show a quest, its sessions and its log"), {questOption()}, show},
        {"quest edit", Tr::tr("Change a quest's fields"), QList{questOption()} + questFlags(),
         edit},
        {"quest start",
         Tr::tr("Start or resume its agent"),
         {questOption(),
          {"--skip-setup", Tr::tr("Start Anyway: do without the set-up command"), Kind::Flag},
          wait},
         start},
        questAction("stop", Tr::tr("End its agent; the conversation can be resumed"), &Desk::stop),
        questAction("backlog", Tr::tr("End its agent and move it to the backlog"),
                    &Desk::moveToBacklog),
        {"quest complete",
         Tr::tr("End its agent and complete it; nothing is removed"),
         {questOption(),
          {"--remove-worktree",
           Tr::tr(
               "Remove its worktree too, with the files that git ignores, if no work is lost by that"),
           Kind::Flag}},
         complete},
        questAction("dismiss", Tr::tr("Let it stop needing you, until something new happens"),
                    &Desk::dismiss),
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
