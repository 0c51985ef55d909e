#pragma once

#include "agents/agent.h"

/// A private folder for each launch, through which a plugin inside an agent tells its state and
/// takes messages. resources/bridge.mjs is the plugin's side.
namespace sq {

QString bridgeFolder(const QString &runFolder, const QString &pid);

/// Shell lines for a launch. They make the folder, empty, and name it in SIDEQUEST_BRIDGE.
QString bridgeLines(const Launch &launch);
/// Puts bridge.mjs into the folder of a plugin that imports it.
Result<> copyBridgeModule(const QString &pluginFolder);

/// What the plugin last told, if it still runs. The input is set only if it knows the draft.
Report bridgeReport(const Probe &probe);
Result<> postToBridge(const QString &inbox, const QString &text);

} // namespace sq
