#pragma once

#include "support/sandbox.h"

namespace sq::test {

/// Where Claude Code would keep a session of this name.
QString claudeTranscript(const Sandbox &box, const QString &name);
/// The hits of `recall`, as "FILE:LINE" without the file's folder and ending.
QStringList recalled(const Sandbox &box, const QStringList &arguments);
/// Whether any file of the index has these bytes.
bool indexHolds(const Sandbox &box, const QString &text);

} // namespace sq::test
