#pragma once

#include <QJsonObject>
#include <QStringList>

namespace sq {

struct Blocker
{
    QString text;
    QString command; ///< The key of the command that fails, if one does.
    bool urgent = false;
};

/// The part of a handoff that is kept as data, for chains and scripts.
struct Carry
{
    QString goal;
    QString abstract;
    QStringList instructions; ///< The user's standing instructions, word for word.
    QStringList filesTouched;
    QStringList decisions;
    QList<Blocker> blockers;
    QStringList nextSteps;
    QStringList openThreads;
    QStringList resolved; ///< Statements that a blocker has gone.
    QStringList passed;   ///< Keys of the commands whose latest run succeeded.

    /// The five lists under their public names, each an array of strings.
    QJsonObject lists() const;
    QByteArray toStored() const;
    static Carry fromStored(const QByteArray &stored);
};

} // namespace sq
