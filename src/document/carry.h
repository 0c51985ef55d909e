#pragma once

#include <QJsonObject>
#include <QStringList>
#include <functional>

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
    QStringList resolved;  ///< Statements that a blocker has gone.
    QStringList passed;    ///< Keys of the commands whose latest run succeeded.
    QStringList withdrawn; ///< Earlier instructions that the user has taken back.
    QString folder;        ///< In which the session worked.
    /// For a handoff that was rewritten under its id: the newest id at that time.
    qint64 rewrittenAfter = 0;
    QString cutAt;      ///< For a handoff that leaves out what came later: its last line.
    qint64 cutTime = 0; ///< When that line was written, if the transcript tells.

    /// The five lists under their public names, each an array of strings.
    QJsonObject lists() const;
    /// Those that come from a conversation.
    void forEachText(const std::function<void(QString &)> &visit);
    QByteArray toStored() const;
    static Carry fromStored(const QByteArray &stored);
};

/// Without case and punctuation, for telling whether two texts say the same.
QString folded(const QString &text);

/// Whether the later handoff states that the blocker has gone, or has seen its command pass.
bool resolves(const Carry &later, const Blocker &blocker);

/// The open blockers that the later handoff leaves open, now urgent, and then its own.
QList<Blocker> carryBlockers(const QList<Blocker> &open, const Carry &later);

/// At most `count` items: the first few, which began the work, and the latest.
QStringList firstAndLatest(const QStringList &items, qsizetype count);

} // namespace sq
