#pragma once

#include <QString>

namespace sq {

/// Reads an agent's output to its end, and keeps in `file` the latest state that it announces
/// with OSC 7501.
void tapStates(int descriptor, const QString &file);

inline QString stateFile(const QString &runFolder)
{
    return runFolder + "/state";
}

} // namespace sq
