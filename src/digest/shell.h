#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sq {

/// One program's run within a command line.
struct SimpleCommand
{
    /// Unquoted, without redirections, leading assignments and wrappers such as `timeout 60`.
    std::vector<std::string> words;
    std::vector<std::string> redirectedTo;
    std::string directory; ///< From a `cd` earlier in the line.
    bool readsPipe = false;
    bool feedsPipe = false; ///< So the line's exit status is not its own.
    bool mayFail = false;   ///< Followed by `;` or `||`: the line can succeed without it.

    /// It only looks, prints or prepares: its failure says nothing of the state of the work.
    bool isIncidental() const;
    /// It builds, tests or lints.
    bool isCheck() const;
    /// The same for runs that differ only in how much they print.
    std::string key() const;
    std::vector<std::string> changedFiles() const;
};

/// Splits a command line as far as a summary needs. Here-documents are skipped.
std::vector<SimpleCommand> parseCommandLine(std::string_view line);

/// The key of the part of the line that it was run for, or an empty string.
std::string commandKey(std::string_view line);

} // namespace sq
