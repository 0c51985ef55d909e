#pragma once

#include "transcript/event.h"

/// What an edit changes, in lines and in definitions.
namespace sq {

struct DiffLine
{
    char mark = ' '; ///< ' ', '+' or '-'.
    std::string_view text;
};

/// Every line of the hunk, as views into it.
std::vector<DiffLine> diffOf(const Hunk &hunk);

struct Definitions
{
    std::vector<std::string> added;
    std::vector<std::string> changed;
    std::vector<std::string> removed;
};

/// `original` is the whole file before the edit, and `place` where the hunk stood in it, if the
/// transcript tells. A definition changes only when its own line, or indented lines under it, do.
Definitions definitionsIn(const Hunk &hunk, std::string_view original, size_t place);

bool defines(std::string_view file, const std::string &name);

/// Whether definitions are looked for in a file of this name. Scripts and data have none.
bool isSourceCode(std::string_view path);

} // namespace sq
