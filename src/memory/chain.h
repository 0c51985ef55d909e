#pragma once

#include "document/carry.h"
#include "store/context.h"

namespace sq {

/// The handoffs that led to a quest, oldest first: one for each of its sessions, those written in
/// it, and the same for the quests that handed off to it, up to when they did.
Result<QList<Handoff>> lineageOf(const Context &context, qint64 quest);
/// Its source's lineage as it was where a handoff "from here" ends.
Result<QList<Handoff>> lineageBehind(const Context &context, const Handoff &cut);
/// Whether it leaves out the later part of its session, and so is not that session's state.
bool isCut(const Handoff &handoff);

/// Keeps the newest handoff of each session, and sorts by when the sessions worked.
QList<Handoff> oneForEachSession(QList<Handoff> handoffs);

/// What still holds after the last of the handoffs. Instructions and decisions add up; a blocker
/// stays until it is resolved, and is urgent from its second handoff on; the rest is the newest's.
/// The goal is that of the quest that asks, unless it has none of its own.
Result<Carry> rollUp(const Context &context, const Quest &asking, const QList<Handoff> &chain);

/// Drops an instruction, decision or blocker from every chain that passes through the project.
Result<> retire(const Context &context, qint64 project, const QString &text);

/// Instructions, blockers and decisions as Markdown lists within `room` characters, without those
/// that `alreadySaid` has. Empty if there are none.
QString describeCarry(const Carry &carry, const QString &alreadySaid, qsizetype room);

/// The quests that led to one, as the edges of a graph.
Result<QList<Ancestry>> ancestryOf(const Context &context, qint64 quest);

} // namespace sq
