#include "agents/agent.h"

#include "base/process.h"

#include <QRegularExpression>
#include <QUuid>

namespace sq {

QString execLine(const QString &program, const QStringList &arguments)
{
    return "exec " + shellCommand(QStringList(program) + arguments) + '\n';
}

Agent::Agent(std::unique_ptr<Format> format, AgentProfile profile)
    : m_format(std::move(format)), m_profile(std::move(profile))
{
    m_profile.id = m_format->id();
    m_profile.name = m_format->name();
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
