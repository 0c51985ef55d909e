#include "session/environment.h"

#include "redact/redactor.h"
#include "session/tmux.h"

#include <QRegularExpression>

namespace sq {
namespace {

/// An address can have a key in its user, its query or its path.
bool mayHoldKey(const Home &home, const QString &value)
{
    static const QRegularExpression keyed(R"(://(?:.*[@?]|[^/]*/.*[\w-]{20}))");
    return keyed.match(value).hasMatch() || Redactor(home).redact(value).text() != value;
}

void copy(const QString &name, const QProcessEnvironment &from, QProcessEnvironment &to)
{
    from.contains(name) ? to.insert(name, from.value(name)) : to.remove(name);
}

/// The keys that would go to the provider which the variable chooses. Agents share variables.
QStringList keysFor(const QString &variable)
{
    QStringList keys;
    for (const Agent *agent : allAgents()) {
        if (agent->profile().providerVariables.contains(variable))
            keys += agent->profile().keyVariables;
    }
    return keys;
}

/// A key is never joined with a server that it did not come with.
void restoreProvider(const QString &name, const QProcessEnvironment &kept, bool unattended,
                     QProcessEnvironment &environment)
{
    const auto isSet = [&](const QString &variable) { return environment.contains(variable); };
    if (!unattended) {
        // The user may be bringing another login on purpose.
        if (!isSet(name) && std::ranges::none_of(keysFor(name), isSet))
            copy(name, kept, environment);
        return;
    }
    const bool isOtherServer = name.endsWith("_URL") && environment.value(name) != kept.value(name);
    for (const QString &key : isOtherServer ? keysFor(name) : QStringList())
        environment.remove(key);
    copy(name, kept, environment);
}

QProcessEnvironment restored(const Context &context, const Quest &quest,
                             const KeptEnvironment &record)
{
    QProcessEnvironment kept;
    for (const QString &variable : record.variables) {
        // A name alone had a value that could not be stored, for which the present one stands in.
        if (variable.contains('='))
            kept.insert(variable.section('=', 0, 0), variable.section('=', 1));
        else
            copy(variable, context.environment, kept);
    }
    QProcessEnvironment environment = context.environment;
    copy("PATH", kept, environment);
    for (const Agent *agent : allAgents()) {
        // Other programs read XDG's variables too, and earlier versions did not keep them.
        const QString &folder = agent->profile().folderVariable;
        if (!folder.startsWith("XDG_") || kept.contains(folder)
            || agent->profile().id == quest.agent)
            copy(folder, kept, environment);
        for (const QString &name : agent->profile().providerVariables)
            restoreProvider(name, kept, context.unattended, environment);
    }
    return environment;
}

} // namespace

Result<Context> inEnvironmentOf(const Context &context, const Quest &quest)
{
    Context within = context;
    // Unseen, it is left to what looks at the terminal next to refuse.
    auto live = Tmux(context).environmentOf(quest.id).value_or(std::nullopt);
    if (!live && TRY(context.store.find<SetUp>(quest.id)))
        live = Tmux(context, Console::SetUp).environmentOf(quest.id).value_or(std::nullopt);
    const std::optional<KeptEnvironment> kept = TRY(context.store.find<KeptEnvironment>(quest.id));
    if (live)
        within.environment = *live;
    else if (kept)
        within.environment = restored(context, quest, *kept);

    // A program may have moved since, or the quest may have another agent now.
    QProcessEnvironment &environment = within.environment;
    const AgentSettings agent = TRY(settingsOfAgent(context.home, quest.agent));
    if (!agent.resolve(environment) || !findProgram("tmux", environment))
        environment.insert("PATH",
                           environment.value("PATH") + ':' + context.environment.value("PATH"));
    return within;
}

Result<> keepEnvironment(const Context &context, qint64 quest)
{
    QStringList paths{"PATH"};
    QStringList providers;
    for (const Agent *agent : allAgents()) {
        paths << agent->profile().folderVariable;
        providers += agent->profile().providerVariables;
    }
    providers.removeDuplicates();
    KeptEnvironment kept{.id = quest};
    for (const QString &name : paths + providers) {
        const QString value = context.environment.value(name);
        if (value.isEmpty())
            continue;
        const bool isSafe = paths.contains(name) || !mayHoldKey(context.home, value);
        kept.variables << (isSafe ? name + '=' + value : name);
    }
    return context.store.save(kept);
}

} // namespace sq
