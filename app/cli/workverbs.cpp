#include "base/text.h"
#include "cli/questoutput.h"
#include "desk/words.h"

#include <unistd.h>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

/// What the window offers as a button, as a command.
Error withNextStep(Error error, const QString &quest)
{
    if (error.kind == Error::Kind::Conflict)
        error.message +=
            ' '
            + Tr::tr("“sidequest-cli quest resolve %1” asks the agent to resolve that.").arg(quest);
    else if (error.kind == Error::Kind::Rejected)
        error.message +=
            ' '
            + Tr::tr("“sidequest-cli quest resolve %1 --rejected” asks the agent to.").arg(quest);
    else if (error.kind == Error::Kind::Uncommitted)
        error.message +=
            ' ' + Tr::tr("“sidequest-cli quest commit %1 -m MESSAGE” does that.").arg(quest);
    else if (error.kind == Error::Kind::Login)
        error.message +=
            ' '
            + Tr::tr(
                "“sidequest-cli config key github” saves a token, which counts unless the environment has one.");
    return error;
}

Result<Output> report(const Call &call, qint64 quest, const Result<QString> &done)
{
    if (!done)
        return std::unexpected(withNextStep(done.error(), call.reference(quest)));
    const QuestView view = TRY(call.desk().recordsOf(quest));
    return Output{jsonOf(view), *done};
}

Result<Output> changes(Call &call)
{
    const Desk &desk = call.desk();
    const Quest quest = TRY(desk.recordsOf(TRY(call.quest()))).quest;
    const ChangeList list = TRY(desk.changesOf(quest));
    const WorkStatus status = TRY(desk.statusOfWork(quest));
    QList<QStringList> rows;
    for (const ChangedFile &file : list.files) {
        const bool isText = file.opacity == ChangedFile::Opacity::None;
        const QString path = file.oldPath.isEmpty() ? file.path : file.oldPath + " → " + file.path;
        rows.append({isText ? QString("+%1").arg(file.added) : "·",
                     isText ? QString("-%1").arg(file.removed) : "·", oneLine(path, 4000)});
    }
    const QStringList summary =
        QStringList(Tr::tr("%n file(s)", nullptr, int(list.files.size()))) + describeWork(status);
    return Output{jsonOf(list, status), table(rows) + summary.join(", ")};
}

Result<Output> commit(Call &call)
{
    const qint64 quest = TRY(call.quest());
    return report(call, quest, call.desk().commit(quest, call.textOrInput("message")));
}

Result<Output> advance(const Call &call, Move move)
{
    const qint64 quest = TRY(call.quest());
    return report(call, quest, call.desk().advanceWork(quest, move));
}

Result<Output> resolve(Call &call)
{
    const Message message = TRY(call.desk().askAgent(
        TRY(call.quest()), call.has("rejected") ? Error::Kind::Rejected : Error::Kind::Conflict,
        call.wait()));
    return Output{jsonOf(message), describeDelivery(message)};
}

Result<Output> pullRequest(Call &call)
{
    const Desk &desk = call.desk();
    const qint64 quest = TRY(call.quest());
    if (call.has("status")) {
        TRY(desk.refreshPullRequest(quest));
        const std::optional<PullRequest> pull = TRY(desk.recordsOf(quest)).pull;
        if (!pull)
            return fail(Tr::tr("Quest %1 has no pull request.").arg(call.reference(quest)));
        return report(call, quest, describePull(*pull) + '\n' + pull->url);
    }
    PullDraft draft = TRY(desk.draftPullRequest(quest));
    draft.title = call.given("title").value_or(draft.title);
    draft.base = call.given("base").value_or(draft.base);
    draft.isDraft = call.has("draft");
    if (call.has("body"))
        draft.body = call.textOrInput("body");
    if (call.has("dry-run"))
        return Output{
            QJsonObject{{"title", draft.title}, {"body", draft.body}, {"base", draft.base}},
            "# " + draft.title + "\n\n" + draft.body};
    Output output = TRY(report(call, quest, desk.createPullRequest(quest, draft)));
    output.text += '\n' + output.json["pr"]["url"].toString();
    return output;
}

/// With no terminal, it is left running for the window or a later call.
Result<Output> showConsole(const Call &call, qint64 quest, Console console)
{
    if (::isatty(STDIN_FILENO) != 0)
        return attachTo(call, quest, console);
    return report(
        call, quest,
        Tr::tr(
            "It is started. The window shows how it goes, as this command would in a terminal."));
}

Result<Output> shell(Call &call)
{
    const qint64 quest = TRY(call.quest());
    TRY(call.desk().openShell(quest));
    return showConsole(call, quest, Console::Shell);
}

Result<Output> run(Call &call)
{
    const qint64 quest = TRY(call.quest());
    TRY(call.desk().runProject(quest));
    return showConsole(call, quest, Console::Run);
}

Result<Output> setUp(Call &call)
{
    const qint64 quest = TRY(call.quest());
    const bool hasCommand = TRY(call.desk().setUpWorktree(quest));
    TRY(call.printProblemsOf(quest));
    return hasCommand
               ? showConsole(call, quest, Console::Run)
               : report(
                     call, quest,
                     Tr::tr(
                         "The project has no set-up command, so only the files of .worktreeinclude were copied."));
}

} // namespace

QList<Verb> workVerbs()
{
    const Option quest = questOption();
    return {
        {"quest shell",
         Tr::tr("Show its shell in this terminal, and start one if need be"),
         {quest},
         shell},
        {"quest run", Tr::tr("Start the project's run command in its folder"), {quest}, run},
        {"quest setup",
         Tr::tr("Give its worktree the included files, and run the set-up command again"),
         {quest},
         setUp},
        {"quest changes",
         Tr::tr("List the files that it has changed, and say how far its work has come"),
         {quest},
         changes},
        {"quest commit",
         Tr::tr("Commit all its changes"),
         {quest,
          {"-m,--message", Tr::tr("The commit's message; - reads it from standard input"),
           Kind::Text, true}},
         commit},
        {"quest push",
         Tr::tr("Push its branch, never by force"),
         {quest, {"--base", Tr::tr("Push its base branch instead, as after a merge"), Kind::Flag}},
         [](Call &call) { return advance(call, call.has("base") ? Move::PushBase : Move::Push); }},
        {"quest update",
         Tr::tr("Merge its base into its branch; a conflict changes nothing"),
         {quest},
         [](Call &call) { return advance(call, Move::Update); }},
        {"quest merge",
         Tr::tr("Merge its branch into its base; a conflict changes nothing"),
         {quest},
         [](Call &call) { return advance(call, Move::Merge); }},
        {"quest resolve",
         Tr::tr("Ask its agent to resolve the conflict with its base"),
         {quest,
          {"--rejected",
           Tr::tr("Ask it to merge the commits for which a push was rejected instead"), Kind::Flag},
          waitOption()},
         resolve},
        {"quest pr",
         Tr::tr("Push its branch and open a pull request, drafted from its handoff"),
         {quest,
          {"--title", Tr::tr("The title; the quest's by default")},
          {"--body",
           Tr::tr("The text, in place of the drafted one; - reads it from standard input")},
          {"--base", Tr::tr("The branch to pull it into; the quest's base by default")},
          {"--draft", Tr::tr("Mark it as a draft"), Kind::Flag},
          {"--dry-run", Tr::tr("Only print the drafted text"), Kind::Flag},
          {"--status", Tr::tr("Only ask GitHub for the state and checks of the one that it has"),
           Kind::Flag}},
         pullRequest},
    };
}

} // namespace sq::cli
