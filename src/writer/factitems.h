#pragma once

#include "digest/facts.h"
#include "document/summary.h"

namespace sq {

/// What goes into every document, whatever a model says.
QList<Item> factItems(const Facts &facts);

/// The decisions, dead ends and questions that were stated in the session.
QList<Item> statedItems(const Facts &facts);

Carry carryOf(const Facts &facts);

/// "- text (L12, remark)".
Item bulletOf(Part part, const Fact &fact, const QString &lead = {});

/// "1 file", "2 files". Documents are in English, for agents.
QString counted(qsizetype count, const QString &noun);

} // namespace sq
