#include "agents/agent.h"

#include "agents/bridge.h"
#include "base/files.h"
#include "base/process.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QRegularExpression>
#include <QUuid>

namespace sq {

QJsonObject Launch::mcpServer() const
{
    QJsonObject variables;
    for (const auto &[name, value] : cliVariables.asKeyValueRange())
        variables[name] = value;
    return {{"command", cli}, {"args", QJsonArray{"mcp"}}, {"env", variables}};
}

QStringList Launch::readingTools(const QString &prefix)
{
    return {prefix + "resume", prefix + "search", prefix + "recall", prefix + "read_transcript"};
}

bool Launch::hasFlag(const QString &flag) const
{
    return std::ranges::any_of(
        command, [&](const QString &word) { return word.section('=', 0, 0) == flag; });
}

QString execLine(const QStringList &command, const QStringList &arguments)
{
    return "exec " + shellCommand(command + arguments) + '\n';
}

QString exportLine(const QString &name, const QString &value)
{
    return value.isEmpty() ? "unset " + name + '\n'
                           : "export " + name + '=' + shellQuote(value) + '\n';
}

Result<> copyResource(const QString &resource, const QString &target)
{
    const QString source =
        ":/agents/" + resource.section('/', 0, 0) + "/resources/" + resource.section('/', 1);
    if (!QFileInfo(source).isDir())
        return writeFile(target, TRY(readFile(source)));
    for (QDirIterator files(source, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString file = files.next();
        TRY(writeFile(target + file.mid(source.size()), TRY(readFile(file))));
    }
    return {};
}

Agent::Agent(std::unique_ptr<Format> format, AgentProfile profile)
    : m_format(std::move(format)), m_profile(std::move(profile))
{
    m_profile.id = m_format->id();
    m_profile.name = m_format->name();
}

QString Agent::mention(const QString &path) const
{
    return path.contains(' ') ? '"' + path + '"' : path;
}

Result<> Agent::submit(const QString &inbox, const QString &text) const
{
    return postToBridge(inbox, text);
}

Result<QString> Agent::readablePath(const QString &file, const QString &) const
{
    return file;
}

QString Agent::configFolder(const QString &chosen, const QString &userHome) const
{
    return chosen.isEmpty() ? userHome + "/." + m_profile.id : resolvedPath(chosen);
}

QString Agent::newResumeId() const
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

bool Agent::isUsageLimit(const QString &error) const
{
    static const QRegularExpression common(
        R"((?i)(usage|rate|spend\w*)[ _-]?limit|limit reached|\b429\b|quota)");
    return common.match(error).hasMatch();
}

} // namespace sq
