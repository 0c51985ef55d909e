#include "digest/verdict.h"

#include "base/pattern.h"
#include "base/text.h"

#include <ranges>
#include <set>

namespace sq {
namespace {

/// How much a line tells of a failure.
enum class Sign { None, Logged, Tally, Named, Assertion };

/// Task runners put the task's name before each line.
std::string_view withoutLabel(std::string_view line)
{
    static const Pattern label(
        R"((?:\[[\w:@/.-]+\] +|[\w@/.-]+:(?:test|lint|build|typecheck)\S*: +))");
    return line.starts_with("[ERROR]") || line.starts_with("[FAIL") ? line : label.after(line);
}

/// The name of a test that passes or is starting can hold any word.
bool reportsNoFailure(std::string_view line)
{
    static const Pattern passing(
        R"(^(?:--- (?:PASS|SKIP)|=== |PASS\b|ok\b|\(pass\)|\(skip\)|[✓✔√○]|\$ |> |\[ +(?:OK|RUN) +\])|\b(?:PASSED|SKIPPED|XFAIL)\b(?: +\[ *\d+%\])?$|\.\.\. ok$)");
    return passing.matches(line);
}

Sign signOf(std::string_view line)
{
    static const Pattern log(
        R"(\b(?:INFO|DEBUG|TRACE|WARN(?:ING)?)\b|(?i)\b(?:warning|note)(?:\[\w+\])?:|^\d{4}[-/]\d\d[-/]\d\d|\d+:\d+ +warning\b)");
    static const Pattern assertion(
        R"(^\S+\.\w+(?::\d+:\d+|\(\d+,\d+\)):? \S|\berror(?: TS\d+|\[\w+\]):|^\S+:\d+: error\b|^E {2,}\S|\bAssertion(?:Error| failed)|^panic:|^\d+:\d+ +error\b)");
    static const Pattern named(
        R"(^(?:--- FAIL|FAIL(?:ED)?\b|\(fail\)|not ok\b|[✗✖✘×] \D|● .*›|\[ +FAILED +\])|\bFAILED(?: +\[ *\d+%\])?$)");
    static const Pattern tally(
        R"((?:^|[\s(,])[1-9]\d* (?:(?:tests?|examples?|specs?) )?(?:failed|failing|failures?|fail$|errors?\b|issues?:)|\bERROR task failed|^make(?:\[\d+\])?: \*\*\*|^npm (?:ERR!|error)|\bELIFECYCLE\b|^BUILD FAILED|exited with code [1-9]|could not compile|\b(?:Failures|Errors): [1-9])");
    static const Pattern logged(R"(\bERROR\b|(?:^|\s)\w*(?:Error|Exception|error):|^Traceback)");
    if (reportsNoFailure(line) || log.matches(line))
        return Sign::None;
    if (assertion.matches(line))
        return Sign::Assertion;
    if (named.matches(line))
        return Sign::Named;
    if (tally.matches(line))
        return Sign::Tally;
    return logged.matches(line) ? Sign::Logged : Sign::None;
}

/// How much a line tells of a pass: 0 for nothing, 3 for a count of the tests.
int weightAsPass(std::string_view line)
{
    static const Pattern tally(R"((?i)\b[1-9]\d* (?:tests? )?(?:passed|passing|pass$))");
    static const Pattern pass(
        R"(^(?:ok\s|PASS$|OK(?: \(.*\))?$|BUILD SUCCESS|Finished\b.* target)|(?i)\b0 (?:issues|errors|failures|fail$)|\b(?:compiled|built) (?:successfully|in \d)|\bbuild (?:success|succeeded|complete)|\ball (?:checks|tests) passed|\bno (?:issues|errors|problems)\b|\bno fixes applied)");
    if (tally.matches(line))
        return 3;
    return !pass.matches(line) ? 0 : line.contains("[no test") || line.contains("(cached)") ? 1 : 2;
}

/// The line in which a test says what it wanted. It tells nothing unless a test has failed.
bool explains(std::string_view line)
{
    static const Pattern explanation(
        R"((?i)^\S+\.\w+:\d+: .{0,160}\b(?:expect\w*|want|should|got|fail\w*|mismatch|missing)\b|^(?:expected|received|actual)\b.*\S)");
    return explanation.matches(line) && !line.contains(" INFO ") && !line.contains(" DEBUG ");
}

} // namespace

bool CheckOutput::ranNoTests(std::string_view output)
{
    static const Pattern none(
        R"((?im)\bno tests (?:to run|ran|(?:were )?found)|^(?:running|ran) 0 tests)");
    static const Pattern some(
        R"((?im)\b[1-9]\d* (?:tests?|pass|fail)|^ok .*(?:\ds|\(cached\)|statements)\s*$|^\W*(?:PASS:|FAIL|error))");
    return none.matches(output) && !some.matches(output);
}

bool CheckOutput::countsFailures(std::string_view output)
{
    constexpr size_t ending = 1000;
    static const Pattern tally(R"((?m)^[ =]*(?:Tests:? +)?[1-9]\d* (?:fail$|failed\b.*|failing$))");
    output.remove_prefix(output.size() - std::min(output.size(), ending));
    const std::string_view line = tally.first(output);
    // Tests of a test runner print such counts before their own.
    return !line.empty() && !std::string_view(line.end(), output.end()).contains("passed");
}

CheckOutput::CheckOutput(std::string_view output)
{
    static const Pattern absent(
        R"((?i)command not found|^\S*sh: .*: not found|\bcd:.*no such file|no task \S+ found|missing script|script not found|no rule to make target|build constraints exclude all|un(?:known|recognized) (?:flag|subcommand|command|option)|no module named (?:pytest|mypy|ruff))");
    std::vector<std::pair<Sign, std::string_view>> found;
    std::set<std::string_view> seen;
    Sign strongest = Sign::None;
    int number = 0;
    int bestPass = 0;
    for (const auto range : std::views::split(output, '\n')) {
        const std::string_view line =
            trimmed(withoutLabel(trimmed({range.begin(), range.end()}))).substr(0, 600);
        if (line.empty() || line.starts_with("Exit code "))
            continue;
        neverRan = neverRan || (++number <= 3 && absent.matches(line));
        if (ending.size() == 3)
            ending.erase(ending.begin());
        ending.push_back(line);
        const Sign sign = signOf(line);
        strongest = std::max(strongest, sign);
        if (const int weight = sign == Sign::None ? weightAsPass(line) : 0;
            weight > 0 && weight >= bestPass) {
            pass = line;
            bestPass = weight;
        }
        if (const bool isReason = sign <= Sign::Logged && explains(line);
            (sign != Sign::None || isReason) && line != "FAIL" && seen.insert(line).second)
            found.emplace_back(isReason ? Sign::Assertion : sign, line);
    }
    // Tests that pass often log errors on purpose.
    showsFailure = strongest > (pass.empty() ? Sign::None : Sign::Logged);
    namesFailure = strongest >= Sign::Named;
    countsTests = bestPass == 3;
    const auto rank = [&](const std::pair<Sign, std::string_view> &one) {
        const bool isAllThereIs = one.first == Sign::Logged && found.size() < 6;
        return one.first >= Sign::Named || isAllThereIs ? 0 : one.first == Sign::Tally ? 1 : 2;
    };
    std::ranges::stable_sort(found, {}, rank);
    for (const auto &one : found) {
        if (rank(one) < 2 || strongest < Sign::Named)
            failures.push_back(one.second);
    }
    // A bare verdict is quoted only where there is nothing better.
    if (namesFailure && failures.empty())
        failures.push_back(output.substr(output.rfind("FAIL"), 4));
}

} // namespace sq
