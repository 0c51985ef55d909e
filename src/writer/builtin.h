#pragma once

#include "writer/page.h"

namespace sq {

/// The whole record, as the built-in writer's document or note.
Sections recordOn(const Page &page);

/// A model's sections, whole, with those parts of the record that are proved.
Sections besideModel(const Page &page, Sections told);

/// The lists that a session hands on. They hold only what is known, so they may be short.
Carry carryOf(const Facts &facts);

} // namespace sq
