#pragma once

#include "transcript/sessionfile.h"

namespace sq {

/// A place where a word stands in a transcript.
struct Sighting
{
    size_t word = 0;      ///< Its index.
    std::string passage;  ///< With a few lines' worth on either side, and JSON's escapes undone.
    bool isAlone = false; ///< It is all of an output or a message.
    std::string lead;     ///< The bytes before it; if it is alone, enough for the record before.
};

/// Finds words of six bytes or more in the file's bytes, in one pass on all cores that
/// parses nothing. Of passages that are the same it gives one, and each core at most `most` for a
/// word.
std::vector<Sighting> lookUp(const SessionFile &file, const std::vector<std::string> &words,
                             size_t most);

} // namespace sq
