#pragma once

#include "transcript/records.h"

namespace sq {

/// Adds the call that edits one file. A skim passes no hunks.
void addEdit(std::string path, Flags flags, quint64 call, std::vector<Hunk> hunks,
             const Reading &reading);

/// Adds an edit, with these flags, for each file of a "*** Begin Patch" text. Returns false if it
/// names none.
bool readPatch(std::string_view patch, Flags flags, quint64 call, const Reading &reading);

} // namespace sq
