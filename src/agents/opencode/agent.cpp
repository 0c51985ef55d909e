#include "agents/agent.h"

#include "agents/bridge.h"
#include "agents/opencode/opencode.h"
#include "agents/opencode/plugins.h"
#include "agents/opencode/snapshots.h"
#include "base/files.h"
#include "base/platform.h"
#include "transcript/sessionfile.h"

#include <QDir>
#include <QRegularExpression>

namespace sq::opencode {
namespace {

/// Its plugins ask for no primer: a session does not exist before its first prompt.
class OpenCodeHooks final : public Hooks
{
public:
    bool givesPrimer() const override { return false; }
};

class OpenCodeAgent final : public Agent
{
public:
    OpenCodeAgent()
        : Agent(makeFormat(),
                {.install = "npm install -g opencode-ai",
                 .testedVersion = "1.19.5",
                 .folderVariable = "XDG_DATA_HOME",
                 .providerVariables = {"OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "OPENCODE_DB"},
                 .keyVariables = {"OPENCODE_API_KEY", "OPENCODE_AUTH_CONTENT"},
                 .marks = "OPENCODE(_PID)?|SIDEQUEST_OPENCODE",
                 .contextWindow = 200'000})
    {
    }

    /// Its variable names the folder that all programs keep their data in.
    QString configFolder(const QString &chosen, const QString &userHome) const override
    {
        return resolvedPath(chosen.isEmpty() ? userHome + "/.local/share" : chosen) + "/opencode";
    }

    /// Each database by itself, so that one which cannot be read hides no other.
    QStringList stores(const QString &configFolder,
                       const QProcessEnvironment &environment) const override
    {
        QStringList found = storesIn(configFolder);
        const QFileInfo chosen(QDir(configFolder), environment.value("OPENCODE_DB"));
        return chosen.isFile() ? found << QDir::cleanPath(chosen.filePath()) : found;
    }

    QString newResumeId() const override { return {}; }
    const Hooks *hooks() const override { return &m_hooks; }

    bool isUsageLimit(const QString &error) const override
    {
        static const QRegularExpression own("(?i)usage exceeded|resource[ _]exhausted");
        return Agent::isUsageLimit(error) || own.match(error).hasMatch();
    }

    Result<Invocation> invocation(const Launch &launch) const override
    {
        QStringList arguments;
        if (!launch.model.isEmpty())
            arguments << "--model" << launch.model;
        // It drops a prompt that comes with --session.
        if (launch.resumes)
            arguments << "--session" << launch.resumeId;
        else if (const QString prompt = TRY(launch.opening.withQuotes(*this)); !prompt.isEmpty())
            arguments << "--prompt" << prompt;
        const QString script = TRY(pluginLines(launch)) + execLine(launch.command, arguments);
        return Invocation{.script = script, .carriesOpening = !launch.resumes};
    }

    /// It would go on in its former folder, if that is still there. Otherwise the plugin moves it.
    Result<bool> prepareResume(const QString &transcript, const QString &directory) const override
    {
        // It knows nothing of a session that was imported from an export.
        if (splitPath(transcript).second.isEmpty())
            return false;
        const QString former = TRY(peekSession(transcript, {&format()})).directory;
        return !QFileInfo::exists(former) || resolvedPath(former) == resolvedPath(directory);
    }

    Report report(const Probe &probe) const override
    {
        Report report = bridgeReport(probe);
        // The plugin names the database only if the user has chosen one.
        const QString chosen = std::exchange(report.transcript, {});
        if (report.resumeId.isEmpty())
            return report;
        const QStringList stores = chosen.isEmpty()
                                       ? storesIn(probe.configFolder)
                                       : QStringList{QDir(probe.configFolder).filePath(chosen)};
        for (const QString &store : stores) {
            const QString path = transcriptPath(store, report.resumeId);
            if (report.transcript.isEmpty() && (stores.size() == 1 || format().stamp(path).exists))
                report.transcript = path;
        }
        return report;
    }

    bool isInUse(const Probe &probe) const override
    {
        return !platform::processesWithArgument(probe.resumeId).isEmpty();
    }

private:
    OpenCodeHooks m_hooks;
};

} // namespace

const Agent &agent()
{
    static const OpenCodeAgent described;
    return described;
}

} // namespace sq::opencode
