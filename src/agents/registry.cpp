#include "agents/registry.h"

#include "agents/custom.h"

#include <QRegularExpression>

namespace sq {

#define AGENT(id)                                                                                  \
    namespace id {                                                                                 \
    const Agent &agent();                                                                          \
    }
#include "agents/agents.def"
#undef AGENT

namespace {

QList<Seat> agentSeats()
{
    QList<Seat> seats;
    for (const Agent *agent : allAgents()) {
        if (const std::optional<Seat> seat = agent->seat())
            seats << *seat;
    }
    return seats;
}

} // namespace

const QList<const Agent *> &allAgents()
{
    static const QList<const Agent *> agents{
#define AGENT(id) &id::agent(),
#include "agents/agents.def"
#undef AGENT
    };
    return agents;
}

QStringList agentIds()
{
    QStringList ids;
    for (const Agent *agent : allAgents())
        ids << agent->profile().id;
    return ids;
}

const Agent &defaultAgent()
{
    return *allAgents().first();
}

Result<const Agent *> findAgent(const QString &id)
{
    for (const Agent *agent : allAgents()) {
        if (agent->profile().id == id)
            return agent;
    }
    return fail(Tr::tr("This version of Sidequest does not know the agent “%1”. It knows: %2.")
                    .arg(id, agentIds().join(", ")),
                Error::Kind::NotFound);
}

Result<const Agent *> findAgent(const Home &home, const QString &id)
{
    const Result<const Agent *> builtIn = findAgent(id);
    if (builtIn || TRY(settingsOfAgent(home, id)).command.isEmpty())
        return builtIn;
    return &customAgent();
}

QString agentName(const QString &id)
{
    const Result<const Agent *> agent = findAgent(id);
    return agent ? (*agent)->profile().name : id;
}

Formats allFormats()
{
    Formats formats;
    for (const Agent *agent : allAgents())
        formats << &agent->format();
    return formats << &customAgent().format();
}

Result<SessionFile> findConversation(const QString &path)
{
    return peekConversation(path, allFormats());
}

Installation installationAt(const Home &home, const QString &cli)
{
    QStringList seats;
    for (const Seat &seat : agentSeats())
        seats << seat.id;
    return {home, Settings(home.settings(), seats), cli};
}

Installation currentInstallation()
{
    return installationAt(Home::fromEnvironment(),
                          QCoreApplication::applicationDirPath() + "/sidequest-cli");
}

Seats seatsOf(const Installation &installation)
{
    return {installation, agentSeats(), agentIds()};
}

QProcessEnvironment withoutMarks(QProcessEnvironment environment)
{
    static const QRegularExpression mark([] {
        QString pattern =
            "SIDEQUEST_(QUEST|CONSOLE_OF|PROJECT_DIR|SESSION|BRIDGE|PROGRAM)|TMUX(_PANE)?";
        for (const Agent *agent : allAgents())
            pattern += '|' + agent->profile().marks;
        return QRegularExpression::anchoredPattern(pattern);
    }());
    for (const QString &name : environment.keys().filter(mark))
        environment.remove(name);
    return environment;
}

} // namespace sq
