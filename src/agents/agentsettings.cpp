#include "agents/agentsettings.h"

#include "agents/commandline.h"
#include "agents/registry.h"
#include "base/files.h"
#include "base/platform.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {
namespace {

QString fileIn(const Home &home)
{
    return home.path("agents.json");
}

bool isAssignment(const QString &word)
{
    static const QRegularExpression assignment(R"(\A[A-Za-z_][A-Za-z0-9_]*=)");
    return assignment.match(word).hasMatch();
}

Result<QStringList> wordsOf(const AgentSettings &settings)
{
    const QStringList command = settings.command.isEmpty() ? QStringList(settings.name)
                                                           : TRY(wordsOfCommand(settings.command));
    if (command.value(0).isEmpty() || takesPrompt(command.first(1)))
        return fail(Tr::tr("The command must start with a program."));
    if (isAssignment(command.first()))
        return fail(
            Tr::tr("The command must start with a program. Put %1 in the agent's environment.")
                .arg(command.first().section('=', 0, 0)));
    return command + TRY(wordsOfCommand(settings.arguments));
}

Result<> check(const AgentSettings &settings)
{
    static const QRegularExpression name(R"(\A[a-z0-9][a-z0-9._-]{0,39}\z)");
    if (!name.match(settings.name).hasMatch() || settings.name == "none")
        return fail(
            Tr::tr(
                "“%1” cannot name an agent. Use up to 40 letters from a to z, digits, dots and dashes, other than “none”.")
                .arg(settings.name));
    // Not quoted, as it may be a key that lacks its name.
    if (!std::ranges::all_of(settings.environment, isAssignment))
        return fail(Tr::tr("Each variable of the environment must be written NAME=value."));
    const bool isBuiltIn = findAgent(settings.name).has_value();
    if (!isBuiltIn && settings.command.isEmpty())
        return fail(Tr::tr("“%1” is none of the built-in agents (%2), so it needs a command.")
                        .arg(settings.name, agentIds().join(", ")));
    const QStringList words = TRY(wordsOf(settings));
    if (isBuiltIn && takesPrompt(words))
        return fail(
            Tr::tr(
                "%1 gets its prompt from Sidequest. {prompt} is for a custom agent, under another name.")
                .arg(agentName(settings.name)));
    return checkPlaceholders(words);
}

Result<QJsonObject> readObject(const Home &home)
{
    const QString path = fileIn(home);
    const QByteArray text = isPresent(path) ? TRY(readText(path, megabyte)).toUtf8() : QByteArray();
    QJsonParseError error;
    const QJsonDocument document =
        QJsonDocument::fromJson(text.trimmed().isEmpty() ? "{}" : text, &error);
    if (!document.isObject())
        return fail(
            Tr::tr("%1, line %2: %3")
                .arg(path, QString::number(text.left(error.offset).count('\n') + 1),
                     document.isArray() ? Tr::tr("expected an object.") : error.errorString()));
    const QJsonObject given = document.object();
    QJsonObject agents;
    for (const QString &name : given.keys())
        agents[name.toLower()] = given[name];
    return agents;
}

Result<AgentSettings> settingsFrom(const QString &name, const QJsonValue &entry)
{
    const auto refusal = fail(Tr::tr(
        "it takes the texts “command” and “arguments”, and the list of texts “environment”."));
    if (!entry.isObject())
        return refusal;
    AgentSettings settings{name};
    for (const QString &key : entry.toObject().keys()) {
        const QJsonValue value = entry[key];
        if (key.toLower() == "command" && value.isString())
            settings.command = value.toString().trimmed();
        else if (key.toLower() == "arguments" && value.isString())
            settings.arguments = value.toString().trimmed();
        else if (key.toLower() == "environment" && value.isArray())
            settings.environment = value.toVariant().toStringList();
        else
            return refusal;
    }
    TRY(check(settings));
    return settings;
}

Result<AgentSettings> settingsIn(const Home &home, const QJsonObject &agents, const QString &name)
{
    const Result<AgentSettings> settings = settingsFrom(name, agents[name]);
    return settings ? settings
                    : fail(Tr::tr("%1, agent “%2”: %3")
                               .arg(fileIn(home), name, settings.error().message));
}

/// An undefined value removes the agent.
Result<> change(const Home &home, const QString &name, const QJsonValue &value)
{
    TRY(home.create());
    const auto lock = TRY(platform::FileLock::take(home.path("run/agents.lock"), 2000));
    QJsonObject agents = TRY(readObject(home));
    agents.insert(name, value);
    return writeFile(fileIn(home), QJsonDocument(agents).toJson());
}

} // namespace

QProcessEnvironment AgentSettings::appliedTo(QProcessEnvironment base) const
{
    for (const QString &variable : environment) {
        QString value = variable.section('=', 1);
        if (value.startsWith("~/"))
            value.replace(0, 1, QDir::homePath());
        base.insert(variable.section('=', 0, 0), value);
    }
    return base;
}

Result<QStringList> AgentSettings::resolve(const QProcessEnvironment &base) const
{
    QStringList words = TRY(wordsOf(*this));
    if (words.first().contains('/') && QDir::isRelativePath(words.first()))
        return fail(Tr::tr("Give the full path of “%1”, as each quest has a folder of its own.")
                        .arg(words.first()),
                    Error::Kind::NotFound);
    words.first() = TRY(findProgram(words.first(), appliedTo(base)));
    return words;
}

Result<QList<AgentSettings>> readAgentSettings(const Home &home)
{
    const QJsonObject agents = TRY(readObject(home));
    QList<AgentSettings> all;
    for (const QString &name : agents.keys())
        all << TRY(settingsIn(home, agents, name));
    return all;
}

Result<AgentSettings> settingsOfAgent(const Home &home, const QString &name)
{
    const QJsonObject agents = TRY(readObject(home));
    return agents.contains(name) ? settingsIn(home, agents, name) : AgentSettings{name};
}

Result<Installation> asSetUpFor(Installation installation, const QString &name)
{
    installation.environment =
        TRY(settingsOfAgent(installation.home, name)).appliedTo(installation.environment);
    return installation;
}

Result<Command> bareCommand(const Installation &installation, const QString &name)
{
    AgentSettings settings = TRY(settingsOfAgent(installation.home, name));
    settings.arguments.clear();
    const QProcessEnvironment environment = installation.usersEnvironment();
    const QStringList words = TRY(settings.resolve(environment));
    return Command{.program = words.first(),
                   .arguments = words.mid(1),
                   .environment = withoutMarks(settings.appliedTo(environment))};
}

Result<> saveAgentSettings(const Home &home, const AgentSettings &settings)
{
    TRY(check(settings));
    return change(home, settings.name,
                  QJsonObject{{"command", settings.command},
                              {"arguments", settings.arguments},
                              {"environment", QJsonArray::fromStringList(settings.environment)}});
}

Result<> removeAgentSettings(const Home &home, const QString &name)
{
    return change(home, name, QJsonValue::Undefined);
}

} // namespace sq
