#pragma once

#include <string_view>
#include <vector>

namespace sq {

enum class Verdict {
    Passed,
    Failed,
    LineFailed, ///< Another part of the command line may be what failed.
    // The exit status was hidden, by a pipe for one, so only the output tells.
    ShowsFailure,
    ShowsPass,
    ShowsNothing,
    ShowsNoOutput,
    HooksPassed, ///< Tests that a commit ran.
    Running,     ///< In the background.
    NoResult,
};

inline bool isFailure(Verdict verdict)
{
    return verdict == Verdict::Failed || verdict == Verdict::ShowsFailure;
}

inline bool isClean(Verdict verdict)
{
    return verdict == Verdict::Passed || verdict == Verdict::HooksPassed
           || verdict == Verdict::ShowsPass || verdict == Verdict::ShowsNoOutput;
}

/// What the output of a test, linter or build says of itself. The lines are views into it.
struct CheckOutput
{
    explicit CheckOutput(std::string_view output);

    /// The runner says that it found no test to run, and names no other that it ran.
    static bool ranNoTests(std::string_view output);
    /// It ends with a count of failed tests, which outweighs a wrapper's exit status.
    static bool countsFailures(std::string_view output);

    bool showsFailure = false;
    bool namesFailure = false;              ///< Which test failed, or at which line.
    bool countsTests = false;               ///< `pass` says how many passed.
    bool neverRan = false;                  ///< The program, its task or its folder was not found.
    std::vector<std::string_view> failures; ///< Assertions and places first, log lines last.
    std::string_view pass;                  ///< The line that best says that all is well.
    std::vector<std::string_view> ending;   ///< The last three lines.
};

} // namespace sq
