#pragma once

#include "transcript/sessionfile.h"

namespace sq {

/// A place where a word stands in a transcript.
struct Sighting
{
    size_t word = 0;     ///< Its index.
    std::string passage; ///< With a few lines' worth on either side, and JSON's escapes undone.
};

/// Finds words of six ASCII characters or more in the file's bytes, in one pass on all cores that
/// parses nothing. Of passages that are the same it gives one, and at most 200 for a word.
std::vector<Sighting> lookUp(const SessionFile &file, const std::vector<std::string> &words);

} // namespace sq
