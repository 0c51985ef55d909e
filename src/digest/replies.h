#pragma once

#include "digest/prose.h"

/// What an agent's message asks, and what a short reply to it picks.
namespace sq {

/// The question that the message ends with, and the options after it. Empty if there is none.
QString questionIn(const QList<Block> &message);

/// The options that a reply names by number or letter, each only if the message leaves no doubt
/// which it is.
QString optionPicked(const QString &reply, const QList<Block> &message);

/// Whether "yes" or "no" says all: there is one question, and it offers no alternatives.
bool takesYesOrNo(const QString &question);

} // namespace sq
