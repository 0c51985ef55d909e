#include "cli/verb.h"

#include "base/platform.h"
#include "desk/words.h"

#include <unistd.h>

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Result<Output> report(const Call &call, const Host &host)
{
    const HostReport found = TRY(call.desk().testHost(host.id));
    if (!found.status.problem.isEmpty())
        printError(found.status.problem);
    QJsonObject json = jsonOf(found.status);
    json["checks"] = jsonOf(found.tools);
    return Output{json, table({cellsOf(found.status)}) + table(rowsOf(found.tools))};
}

Result<Output> add(Call &call)
{
    return report(call, TRY(call.desk().addHost({0, call.text("name"), call.text("destination"),
                                                 call.text("program")})));
}

Result<Output> test(Call &call)
{
    Output output = TRY(report(call, TRY(call.desk().findHost(call.text("name")))));
    output.exitCode = output.json["reachable"].toBool() ? 0 : 1;
    return output;
}

Result<Output> list(Call &call)
{
    const QList<HostStatus> hosts = TRY(call.desk().hosts());
    QList<QStringList> rows;
    for (const HostStatus &status : hosts) {
        rows << cellsOf(status);
        if (!status.problem.isEmpty())
            printError(status.problem);
    }
    return Output{jsonOf(hosts), table(rows)};
}

Result<Output> remove(Call &call)
{
    const Host host = TRY(call.desk().findHost(call.text("name")));
    TRY(call.desk().removeHost(host.id));
    return Output{jsonOf(HostStatus{host}),
                  Tr::tr("Removed %1. Its quests stay on it.").arg(host.name)};
}

Result<Output> serve(Call &call)
{
    TRY(call.desk().serve(STDIN_FILENO, STDOUT_FILENO));
    return Output();
}

Result<Output> showConsole(Call &call)
{
    const auto console = Console(std::min<qint64>(call.number("console"), int(Console::Run)));
    const Command client = TRY(call.desk().attachCommand(call.number("quest"), console));
    return std::unexpected(platform::replaceProcess(client.program, client.arguments));
}

} // namespace

QList<Verb> hostVerbs()
{
    const Option name{"NAME", Tr::tr("Its name"), Kind::Text, true};
    return {
        {"host add",
         Tr::tr("Add another machine that has sidequest-cli, and test the connection"),
         {name,
          {"DESTINATION",
           Tr::tr("As ssh takes it: an alias, user@machine or ssh://user@machine:port"), Kind::Text,
           true},
          {"--program", Tr::tr("The path of sidequest-cli there, if it is not on PATH")}},
         add},
        {"host list", Tr::tr("List the hosts, and say which can be reached"), {}, list},
        {"host test", Tr::tr("Connect to a host, and say what it lacks"), {name}, test},
        {"host remove", Tr::tr("Forget a host; its quests stay on it"), {name}, remove},
        // What another machine runs here, through ssh.
        {"serve", {}, {}, serve},
        {"console",
         {},
         {{"QUEST", {}, Kind::Record, true}, {"CONSOLE", {}, Kind::Number, true}},
         showConsole},
    };
}

} // namespace sq::cli
