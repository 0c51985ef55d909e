#include "agents/agent.h"

#include "agents/bridge.h"
#include "agents/pi/pi.h"
#include "base/files.h"
#include "base/platform.h"
#include "transcript/sessionfile.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq::pi {
namespace {

/// What the user's own arguments give the option.
QString optionOf(const Launch &launch, const QString &name)
{
    const qsizetype at = launch.command.lastIndexOf(name);
    return at < 0 ? QString() : launch.command.value(at + 1);
}

/// The files of the session that is to be resumed, newest first.
QList<SessionFile> filesToResume(const Launch &launch, const Format &format)
{
    const QString ownFolder = optionOf(launch, "--agent-dir");
    const QStringList paths = storedTranscripts(
        ownFolder.isEmpty() ? launch.configFolder : ownFolder,
        {optionOf(launch, "--session-dir"), launch.environment.value(sessionFolderVariable),
         sessionFolderSetIn(launch.directory + "/.pi")},
        launch.directory);
    QList<SessionFile> files;
    for (const QString &path : paths.filter('_' + launch.resumeId + ".jsonl")) {
        if (const Result<SessionFile> file = peekSession(path, {&format});
            file && file->id == launch.resumeId)
            files << *file;
    }
    std::ranges::sort(files, [](const SessionFile &a, const SessionFile &b) {
        return std::tie(a.ended, a.started) > std::tie(b.ended, b.started);
    });
    return files;
}

/// Never --session-id alone, which starts afresh if it does not find the session.
QStringList resumeArguments(const Launch &launch, const Format &format)
{
    const QList<SessionFile> files = filesToResume(launch, format);
    const auto isHere = [&](const SessionFile &file) {
        return resolvedPath(file.directory) == resolvedPath(launch.directory);
    };
    if (files.isEmpty())
        return {"--session", launch.resumeId};
    if (isHere(files.first()))
        return {"--session", files.first().path};
    // pi would go back to the folder that the file names. A fork goes on in this one, and can keep
    // the id unless that has been here before.
    QStringList arguments{"--fork", files.first().path};
    if (std::ranges::none_of(files, isHere))
        arguments << "--session-id" << launch.resumeId;
    return arguments;
}

class PiAgent final : public Agent
{
public:
    PiAgent()
        : Agent(makeFormat(),
                {.install = "npm install -g @earendil-works/pi-coding-agent",
                 .testedVersion = "1.10.0",
                 .folderVariable = "PI_CODING_AGENT_DIR",
                 // The last is no provider's, but a resume needs it as much.
                 .providerVariables = {"AZURE_OPENAI_BASE_URL", "AZURE_OPENAI_RESOURCE_NAME",
                                       sessionFolderVariable},
                 .keyVariables = {"AZURE_OPENAI_API_KEY"},
                 .marks = "AI_AGENT|PI_(CODING_AGENT|SESSION_(ID|FILE)|PROVIDER|MODEL|"
                          "REASONING_LEVEL)",
                 .efforts = {"off", "minimal", "low", "medium", "high", "xhigh", "max"},
                 .contextWindow = 200'000})
    {
    }

    const Hooks *hooks() const override { return &m_hooks; }

    QString configFolder(const QString &chosen, const QString &userHome) const override
    {
        if (chosen.startsWith("~/"))
            return resolvedPath(userHome + chosen.mid(1));
        return chosen.isEmpty() ? userHome + "/.pi/agent" : resolvedPath(chosen);
    }

    QStringList stores(const QString &folder, const QProcessEnvironment &environment) const override
    {
        const QString chosen = environment.value(sessionFolderVariable);
        return chosen.isEmpty() ? QStringList(folder)
                                : QStringList{folder, configFolder(chosen, QDir::homePath())};
    }

    bool isUsageLimit(const QString &error) const override
    {
        static const QRegularExpression own(
            R"((?i)credit balance|insufficient (credits|balance)|out of (extra usage|budget))");
        return Agent::isUsageLimit(error) || own.match(error).hasMatch();
    }

    Result<Invocation> invocation(const Launch &launch) const override
    {
        const QString folder = launch.runFolder + "/pi";
        const QString extension = folder + "/sidequest.mjs";
        TRY(copyResource("pi/sidequest.mjs", extension));
        TRY(copyBridgeModule(folder));

        QStringList arguments{"--extension", extension};
        arguments += launch.resumes ? resumeArguments(launch, format())
                                    : QStringList{"--session-id", launch.resumeId};
        if (!launch.model.isEmpty())
            arguments << "--model" << launch.model;
        if (!launch.effort.isEmpty())
            arguments << "--thinking" << launch.effort;
        const QString prompt = TRY(launch.opening.withQuotes(*this));
        if (!prompt.isEmpty())
            arguments << "--" << prompt;

        const QJsonObject told{{"server", launch.mcpServer()}, {"hasPrompt", !prompt.isEmpty()}};
        const QByteArray json = QJsonDocument(told).toJson(QJsonDocument::Compact);
        return Invocation{bridgeLines(launch) + exportLine("SIDEQUEST_PI", QString::fromUtf8(json))
                          + execLine(launch.command, arguments)};
    }

    /// Its pickers look like its input box, so the screen is never asked.
    Report report(const Probe &probe) const override { return bridgeReport(probe); }

    /// pi locks nothing, holds no file open and blanks its own arguments. So this sees only one
    /// whose wrapper script still runs.
    bool isInUse(const Probe &probe) const override
    {
        return !platform::processesWithArgument(probe.resumeId).isEmpty()
               || !platform::processesWithArgument(probe.transcript).isEmpty();
    }

private:
    const Hooks m_hooks{};
};

} // namespace

const Agent &agent()
{
    static const PiAgent described;
    return described;
}

} // namespace sq::pi
