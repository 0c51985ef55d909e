#pragma once

#include <QString>

namespace sq {

/// Reads an agent's output to its end, and keeps in `file` the latest state that it announces
/// with OSC 7501.
void tapStates(int descriptor, const QString &file);

/// The file of the pane with this process id, or tmux's format for one.
QString stateFile(const QString &runFolder, const QString &pid);
QString announcedState(const QString &runFolder, qint64 pid);

} // namespace sq
