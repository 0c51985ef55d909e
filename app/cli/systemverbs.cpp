#include "cli/mcp.h"
#include "cli/selfdescription.h"

#include "handoff/retention.h"
#include "net/keychain.h"
#include "session/tap.h"
#include "watch/doctor.h"
#include "watch/hook.h"
#include "watch/watcher.h"

#include <csignal>
#include <unistd.h>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Result<Output> configGet(Call &call)
{
    const Settings settings = currentInstallation().settings;
    if (call.has("key")) {
        const QString value = TRY(settings.text(call.text("key")));
        return Output{QJsonObject{{"key", call.text("key").toLower()}, {"value", value}}, value};
    }
    QJsonObject all;
    QList<QStringList> rows;
    for (const Settings::Key &key : settings.keys()) {
        rows.append({key.name, TRY(settings.text(key.name))});
        all[key.name] = rows.last().last();
    }
    return Output{all, table(rows)};
}

Result<Output> configSet(Call &call)
{
    const Home home = Home::fromEnvironment();
    TRY(home.create());
    TRY(currentInstallation().settings.set(call.text("key"), call.text("value")));
    return configGet(call);
}

Result<Output> configKey(Call &call)
{
    const QString key = QString::fromUtf8(readInput()).trimmed();
    TRY(keychain::write(call.text("service").toLower(), key, call.cancel()));
    return Output{QJsonObject{{"saved", !key.isEmpty()}},
                  key.isEmpty() ? Tr::tr("The key was removed from the keychain.")
                                : Tr::tr("The key is in the keychain.")};
}

Result<Output> pruneFiles(Call &call)
{
    const Pruned pruned = TRY(prune(call.context()));
    return Output{
        QJsonObject{{"removed", QJsonArray::fromStringList(pruned.files)}, {"bytes", pruned.bytes}},
        (QStringList(pruned.files) << Tr::tr("Handoffs removed: %1.").arg(pruned.files.size()))
            .join('\n')};
}

Result<Output> doctor(Call &)
{
    QJsonArray checks;
    QList<QStringList> rows;
    bool broken = false;
    const QStringList verdicts{Tr::tr("ok"), Tr::tr("missing"), Tr::tr("broken")};
    for (const Finding &finding : examine(currentInstallation())) {
        checks << QJsonObject{{"name", finding.subject},
                              {"status", nameOf(finding.verdict)},
                              {"detail", finding.detail}};
        rows.append({verdicts.value(int(finding.verdict)), finding.subject, finding.detail});
        broken = broken || finding.verdict == Finding::Verdict::Broken;
    }
    return Output{QJsonObject{{"ok", !broken}, {"checks", checks}}, table(rows), broken ? 1 : 0};
}

Result<Output> hook(Call &call)
{
    // The user's own hook also fires inside a quest, which has ours already.
    if (call.has("outside") && surroundingQuest() != 0)
        return Output();
    // However things go wrong, the agent gets its turn back.
    constexpr int longestSeconds = 5;
    std::signal(SIGALRM, [](int) { ::_exit(0); });
    ::alarm(longestSeconds);
    const Hooks *hooks = TRY(findAgent(call.agent()))->hooks();
    if (!hooks)
        return Output();
    const HookEvent event = hooks->read(QJsonDocument::fromJson(readInput()).object());
    const QJsonObject reply =
        hooks->write(answerHook(currentInstallation(), surroundingQuest(), event));
    return Output{{},
                  reply.isEmpty()
                      ? QString()
                      : QString::fromUtf8(QJsonDocument(reply).toJson(QJsonDocument::Compact))};
}

Result<Output> runWatcher(Call &call)
{
    TRY(watch(currentInstallation(), call.cancel()));
    return Output{QJsonObject()};
}

Result<Output> tap(Call &call)
{
    tapStates(STDIN_FILENO, call.text("file"));
    return Output();
}

Result<Output> completion(Call &)
{
    return Output{QJsonObject{{"script", completionScript()}}, completionScript()};
}

} // namespace

QList<Verb> systemVerbs()
{
    const QString keyHelp = Tr::tr("A setting, such as storage.retention");
    return {
        {"config get",
         Tr::tr("Print a setting, or all of them"),
         {{"KEY", keyHelp}},
         configGet,
         false},
        {"config set",
         Tr::tr("Change a setting"),
         {{"KEY", keyHelp, Kind::Text, true}, {"VALUE", Tr::tr("Its new value"), Kind::Text, true}},
         configSet,
         false},
        {"config key",
         Tr::tr("Put a key from standard input into the keychain; an empty one removes it"),
         {{"SERVICE",
           Tr::tr("What it is for"),
           Kind::Text,
           true,
           {keychain::anthropic, keychain::openai, keychain::github}}},
         configKey,
         false},
        {"prune", Tr::tr("Remove handoffs that are older than the retention"), {}, pruneFiles},
        {"doctor",
         Tr::tr("Check tmux, git, agents, keychain, seats and the database"),
         {},
         doctor,
         false},
        {"mcp",
         Tr::tr("Serve write, resume, search and send as MCP tools over standard input and output"),
         {},
         serveMcp,
         false},
        {"watch",
         Tr::tr(
             "Deliver held notes and run supervisors until no session is left; starts by itself"),
         {},
         runWatcher,
         false},
        {"completion", Tr::tr("Print a completion script for bash"), {}, completion, false},
        {"manual", {}, {}, [](Call &) { return Output{{}, manualPage()}; }, false},
        {"hook", {}, {{"--outside", {}, Kind::Flag}, agentOption("--agent", {})}, hook, false},
        {"tap", {}, {{"FILE", {}, Kind::Text, true}}, tap, false},
    };
}

} // namespace sq::cli
