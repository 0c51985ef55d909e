#pragma once

#include <QString>

namespace sq::test {

/// A path in the source tree.
QString sourcePath(const QString &relative);
/// A transcript that a real agent wrote against a scripted model.
QString recorded(const QString &relative);
/// A program of this build.
QString builtProgram(const QString &name);

} // namespace sq::test
