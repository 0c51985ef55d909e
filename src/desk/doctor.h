#pragma once

#include "store/context.h"

namespace sq {

struct Finding
{
    enum class Verdict { Fine, Missing, Broken }; ///< Missing is what one can do without.

    QString subject;
    Verdict verdict = Verdict::Fine;
    QString detail; ///< What was found, or how to mend it.
};

template <>
inline QStringList namesOf<Finding::Verdict>()
{
    return {"ok", "missing", "broken"};
}

/// Checks tmux, git, the agents and the seats. It runs no agent and sends nothing.
QList<Finding> examineTools(const Installation &installation);
/// The same, and the agents' versions, the keychain, the shell, the settings and what is stored. It
/// mends what any other command would.
QList<Finding> examine(const Installation &installation);

} // namespace sq
