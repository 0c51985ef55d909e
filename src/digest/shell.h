#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sq {

enum CheckKind : unsigned { TestCheck = 1, LintCheck = 2, BuildCheck = 4 };

struct FileEffect
{
    enum class Type { Writes, Removes, Moves, Restores };

    Type type = Type::Writes;
    std::string path; ///< It can be a folder or a pattern.
    std::string target;
};

/// One program's run within a command line.
struct SimpleCommand
{
    /// Unquoted, without redirections, leading assignments and wrappers such as `timeout 60`.
    std::vector<std::string> words;
    std::vector<std::string> assignments;
    std::vector<std::string> redirectedTo;
    std::string directory; ///< From a `cd` earlier in the line, or from `git -C`.
    bool readsPipe = false;
    /// A pipe, `;`, `||` or a newline follows: the line can succeed though this fails.
    bool hidesStatus = false;

    /// It only looks, prints or sets the scene for the next.
    bool prepares() const;
    /// Which CheckKinds it runs.
    unsigned checkKinds() const;
    /// The same for runs that differ only in how much they print.
    std::string key() const;
    /// From the verb on, if it is git and the verb says or changes where the work stands.
    std::vector<std::string> gitArguments() const;
    /// It is git, and can change files or move the branch.
    bool changesTree() const;
    /// It opens a pull request or an issue.
    bool createsLink() const;
    std::vector<FileEffect> fileEffects() const;
    /// It edits in place, and a variable, a pattern or another program says which files.
    bool editsUnnamedFiles() const;
    std::vector<std::string> filesRead() const;
    std::vector<std::string> filesStaged() const;
};

/// Splits a command line as far as a summary needs. Here-documents are skipped.
std::vector<SimpleCommand> parseCommandLine(std::string_view line);

} // namespace sq
