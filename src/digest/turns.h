#pragma once

#include "digest/gathering.h"

namespace sq {

/// A turn's request, deeds and ending, without its replies.
Turn outlineOfTurn(const Gathering &from, const Facts &facts, size_t number, Role role);

/// A call by its name and outcome. With `showsOutput`, and what it printed.
Deed deedAt(const Gathering &from, quint32 call, bool showsOutput);

} // namespace sq
