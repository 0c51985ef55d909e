#include "writer/router.h"

#include "base/files.h"
#include "base/text.h"

#include <toml++/toml.h>

namespace sq {
namespace {

const QStringList &writerJobs()
{
    static const QStringList jobs{"handoff", "note", "journal"};
    return jobs;
}

std::unexpected<Error> mistake(const toml::source_region &where, const QString &what)
{
    return fail(Tr::tr("router-rules.toml, line %1: %2").arg(where.begin.line).arg(what));
}

/// The default agent's seat goes by a writer's own rule.
bool mayHaveTable(const QString &rule, const QString &agent, const QStringList &agents)
{
    return !rule.contains('.') && agents.indexOf(agent) >= (writerJobs().contains(rule) ? 1 : 0);
}

/// The table of an agent other than the default one may name a level that only it has.
QStringList effortsFor(const QString &rule, const QStringList &agents)
{
    return agents.indexOf(rule.section('.', 1)) > 0 ? effortLevels() << "ultra" : effortLevels();
}

/// `job = "model"`, or a table of `model`, `effort` and tables for single agents.
Result<> readRule(const toml::node &node, const QString &name, const QStringList &agents,
                  QHash<QString, Route> &routes)
{
    if (node.is_string()) {
        routes[name].model = fromUtf8(node.value_or(std::string())).trimmed();
        return {};
    }
    if (!node.is_table())
        return mistake(node.source(), Tr::tr("“%1” needs a model's name in quotes.").arg(name));
    for (const auto &[key, value] : *node.as_table()) {
        const QString field = fromUtf8(key.str()).toLower();
        const QString text = fromUtf8(value.value_or(std::string())).trimmed();
        if (mayHaveTable(name, field, agents))
            TRY(readRule(value, name + '.' + field, agents, routes));
        else if (field != "model" && field != "effort")
            return mistake(
                key.source(),
                Tr::tr("“%1” is not known. A rule has “model” and “effort”.").arg(field));
        else if (!value.is_string())
            return mistake(value.source(), Tr::tr("“%1” needs a value in quotes.").arg(field));
        else if (field == "model")
            routes[name].model = text;
        else if (text.isEmpty() || effortsFor(name, agents).contains(text.toLower()))
            routes[name].effort = text.toLower();
        else
            return mistake(
                value.source(),
                Tr::tr("the effort must be one of: %1.").arg(effortsFor(name, agents).join(", ")));
    }
    return {};
}

} // namespace

QStringList effortLevels()
{
    return {"low", "medium", "high", "xhigh", "max"};
}

QString Router::builtInText()
{
    return R"(# Which model and effort each job gets.
# A model is a line ("sonnet", "opus", "haiku") or a full id.
# The effort is low, medium, high, xhigh or max.
# "" leaves the choice to the model or agent.
# Where another agent than the default one is the seat, it takes
# a table of its own, such as [handoff.AGENT], or else its own model.

[handoff]
model = "sonnet"
effort = ""

[note]
model = "sonnet"
effort = ""

[journal]
model = "sonnet"
effort = ""

# Quests whose model or effort is Auto, by type. These rules are
# for the default agent; the others take tables of their own, named
# as on the command line: [worktree.AGENT], [review.AGENT].

[worktree]
model = ""
effort = ""

[checkout]
model = ""
effort = ""

[review]
model = ""
effort = ""
)";
}

Result<Router> Router::parse(const QString &toml, const QStringList &agents)
{
    const QStringList jobs = writerJobs() + QStringList{"worktree", "checkout", "review"};
    Router router;
    router.m_agents = agents;
    try {
        const toml::table table = toml::parse(toml.toStdString());
        for (const auto &[key, node] : table) {
            const QString job = fromUtf8(key.str()).toLower();
            if (!jobs.contains(job))
                return mistake(
                    key.source(),
                    Tr::tr("“%1” is not a job. The jobs are: %2.").arg(job, jobs.join(", ")));
            TRY(readRule(node, job, agents, router.m_routes));
        }
    } catch (const toml::parse_error &error) {
        return mistake(error.source(), fromUtf8(error.description()));
    }
    return router;
}

Result<QString> Router::text(const Home &home)
{
    return isPresent(home.routerRules()) ? readText(home.routerRules()) : builtInText();
}

Result<Router> Router::load(const Home &home, const QStringList &agents)
{
    return parse(TRY(text(home)), agents);
}

Result<> Router::save(const Home &home, const QString &toml, const QStringList &agents)
{
    TRY(parse(toml, agents));
    return writeFile(home.routerRules(), toml.toUtf8());
}

Route Router::route(const QString &job, const QString &agent) const
{
    const bool isWriter = writerJobs().contains(job);
    const bool takesOwnRule =
        isWriter ? m_agents.indexOf(agent) <= 0 : agent.isEmpty() || agent == m_agents.value(0);
    Route route = m_routes.value(job + '.' + agent, takesOwnRule ? m_routes.value(job) : Route());
    if (route.model.isEmpty() && isWriter && takesOwnRule)
        route.model = "sonnet";
    return route;
}

} // namespace sq
