#include "cli/mcp.h"
#include "cli/selfdescription.h"

#include <csignal>
#include <unistd.h>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Result<Output> configGet(Call &call)
{

    if (call.has("key")) {
        const QString value = TRY(call.desk().setting(call.text("key")));
        return Output{QJsonObject{{"key", call.text("key").toLower()}, {"value", value}}, value};
    }
    QJsonObject all;
    QList<QStringList> rows;
    for (const Settings::Key &key : call.desk().settingKeys()) {
        const QString value = TRY(call.desk().setting(key.name));
        rows.append({key.name, value});
        all[key.name] = value;
    }
    return Output{all, table(rows)};
}

Result<Output> configSet(Call &call)
{
    TRY(call.desk().setSetting(call.text("key"), call.text("value")));
    return configGet(call);
}

Result<Output> configKey(Call &call)
{
    const QString key = QString::fromUtf8(readInput()).trimmed();
    TRY(call.desk().saveKey(call.text("service").toLower(), key));
    return Output{QJsonObject{{"saved", !key.isEmpty()}},
                  key.isEmpty() ? Tr::tr("The key was removed from the keychain.")
                                : Tr::tr("The key is in the keychain.")};
}

Result<Output> pruneFiles(Call &call)
{
    const Pruned pruned = TRY(call.desk().prune());
    return Output{jsonOf(pruned), (QStringList(pruned.files)
                                   << Tr::tr("Handoffs removed: %1.").arg(pruned.files.size()))
                                      .join('\n')};
}

Result<Output> doctor(Call &call)
{
    const QList<Finding> findings = call.desk().examine();
    const bool broken =
        std::ranges::count(findings, Finding::Verdict::Broken, &Finding::verdict) > 0;
    return Output{QJsonObject{{"ok", !broken}, {"checks", jsonOf(findings)}},
                  table(rowsOf(findings)), broken ? 1 : 0};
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
    const QJsonObject event = QJsonDocument::fromJson(readInput()).object();
    const HookCaller caller{surroundingQuest(),
                            qEnvironmentVariable("SIDEQUEST_SESSION").toLongLong()};
    const QJsonObject reply = call.desk().answerHook(call.agent(), caller, event);
    return Output{{},
                  reply.isEmpty()
                      ? QString()
                      : QString::fromUtf8(QJsonDocument(reply).toJson(QJsonDocument::Compact))};
}

Result<Output> runWatcher(Call &call)
{
    TRY(call.desk().watch());
    return Output{QJsonObject()};
}

Result<Output> tap(Call &call)
{
    Desk::tap(STDIN_FILENO, call.text("file"));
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
        {"config get", Tr::tr("Print a setting, or all of them"), {{"KEY", keyHelp}}, configGet},
        {"config set",
         Tr::tr("Change a setting"),
         {{"KEY", keyHelp, Kind::Text, true}, {"VALUE", Tr::tr("Its new value"), Kind::Text, true}},
         configSet},
        {"config key",
         Tr::tr("Put a key from standard input into the keychain; an empty one removes it"),
         {{"SERVICE", Tr::tr("What it is for"), Kind::Text, true, Desk::services()}},
         configKey},
        {"prune", Tr::tr("Remove handoffs that are older than the retention"), {}, pruneFiles},
        {"doctor",
         Tr::tr("Check tmux, git, agents, keychain, seats, settings and what is stored"),
         {},
         doctor},
        {"mcp", Tr::tr("Serve Sidequest's MCP tools over standard input and output"), {}, serveMcp},
        {"watch",
         Tr::tr(
             "Deliver held messages and run supervisors until no session is left; starts by itself"),
         {},
         runWatcher},
        {"completion", Tr::tr("Print a completion script for bash"), {}, completion},
        {"manual", {}, {}, [](Call &) { return Output{{}, manualPage()}; }},
        {"hook", {}, {{"--outside", {}, Kind::Flag}, agentOption("--agent", {})}, hook},
        {"tap", {}, {{"FILE", {}, Kind::Text, true}}, tap},
    };
}

} // namespace sq::cli
