#include "agents/bridge.h"

#include "base/files.h"
#include "base/process.h"

#include <QDateTime>
#include <QJsonDocument>

namespace sq {

QString bridgeFolder(const QString &runFolder, const QString &pid)
{
    return runFolder + "/bridge-" + pid;
}

QString bridgeLines(const Launch &launch)
{
    // By the process, as a successor starts while the session that it replaces still runs.
    return exportLine("SIDEQUEST_PROGRAM", launch.cli)
           + "export SIDEQUEST_BRIDGE=" + shellQuote(bridgeFolder(launch.runFolder, {})) + "$$\n"
           + R"(for old in "${SIDEQUEST_BRIDGE%-*}"-*; do kill -0 "${old##*-}" 2>/dev/null || rm -rf "$old"; done
rm -rf "$SIDEQUEST_BRIDGE" && mkdir -m 700 "$SIDEQUEST_BRIDGE" || exit
)";
}

Result<> copyBridgeModule(const QString &pluginFolder)
{
    return writeFile(pluginFolder + "/bridge.mjs", TRY(readFile(":/bridge.mjs")));
}

Report bridgeReport(const Probe &probe)
{
    static const QHash<QString, Activity> activities{
        {"idle", Activity::Idle}, {"working", Activity::Working}, {"waiting", Activity::Waiting}};
    const QJsonDocument state =
        QJsonDocument::fromJson(readFile(probe.bridge + "/state.json").value_or(QByteArray()));
    const QString said = state["activity"].toString();
    if (!activities.contains(said) || !probe.processes.contains(state["pid"].toInteger()))
        return {.signal = Tr::tr("Sidequest's plugin in it has told no state.")};
    Report report{.activity = activities[said],
                  .signal = Tr::tr("Sidequest's plugin in it says “%1”.").arg(said),
                  .resumeId = state["session"].toString(),
                  .transcript = state["transcript"].toString()};
    if (const QJsonValue draft = state["draft"]; draft.isString())
        report.input = InputBox{draft.toString(), draft.toString(), draft.toString().isEmpty()};
    if (state["takesMessages"].toBool())
        report.inbox = probe.bridge;
    return report;
}

Result<> postToBridge(const QString &inbox, const QString &text)
{
    return writeFile(QString("%1/%2.message").arg(inbox).arg(QDateTime::currentMSecsSinceEpoch()),
                     text.toUtf8());
}

} // namespace sq
