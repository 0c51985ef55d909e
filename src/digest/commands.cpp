#include "base/text.h"
#include "digest/pattern.h"
#include "digest/shell.h"
#include "digest/sources.h"

#include <ranges>

namespace sq {
namespace {

constexpr qsizetype mostFailures = 40;
constexpr qsizetype mostPasses = 5;
/// Outputs that may be read from disk to judge a run whose exit status is hidden.
constexpr int mostInspections = 300;

bool showsFailure(std::string_view output)
{
    static const Pattern failure(
        R"((?m)\b[1-9]\d* (?:failed|failing|failures?|errors?)\b|^(?:FAILED|FAIL|--- FAIL|error(?:\[[\w-]+\])?:|Traceback \(most|npm (?:ERR!|error)|make(?:\[\d+\])?: \*\*\*|panic:)|: (?:fatal )?error(?: TS\d+)?:|\bBUILD FAILED\b)");
    constexpr size_t end = 6000;
    return failure.matches(output.substr(output.size() - std::min(output.size(), end)));
}

size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        size_t diagonal = row[0]++;
        for (size_t at = 1; at <= b.size(); ++at)
            diagonal = std::exchange(row[at], std::min({row[at] + 1, row[at - 1] + 1,
                                                        diagonal + (c == b[at - 1] ? 0 : 1)}));
    }
    return row.back();
}

/// The lines that carry the error: the first few that look like one, and the last few.
QString errorLines(std::string_view output, Redactor &redactor)
{
    static const Pattern telling(
        R"((?i)error|fail|panic|exception|assert|fatal|denied|refused|not found|no such|cannot|can't|unable|undefined|expected|timed? ?out|✗|✕|^E  |File ".*", line|^\s*--> |\w\.\w+:\d+)");
    static const Pattern noise(
        R"((?i)^\s*(?:exit code:? \d+|(?:npm )?warn(?:ing)?\b.*|error: \(none\)|(?:command|directory|signal|background pids|process group pgid): .*|[\^~=_\s-]*)$|\b(?:PASSED|ok)\b(?: +\[ *\d+%\])?$|^\s*(?:✓|✔|PASS\b|ok\b))");
    constexpr size_t edge = 4;
    std::vector<std::string_view> all;
    std::vector<std::string_view> picked;
    for (const auto range : std::views::split(output, '\n')) {
        const std::string_view line = std::string_view(range.begin(), range.end()).substr(0, 240);
        if (noise.matches(line) || (!picked.empty() && picked.back() == line))
            continue;
        all.push_back(line);
        if (telling.matches(line))
            picked.push_back(line);
    }
    if (all.size() <= 2 * edge || picked.empty())
        picked.assign(all.end() - qsizetype(std::min(all.size(), 2 * edge)), all.end());
    if (picked.size() > 2 * edge)
        picked.erase(picked.begin() + edge, picked.end() - edge);
    QStringList lines;
    for (const std::string_view line : picked)
        lines << redactor.excerpt(output, line);
    return lines.join('\n');
}

bool sameDirectory(std::string_view a, std::string_view b)
{
    const auto name = [](std::string_view path) {
        path = path.substr(0, path.find_last_not_of('/') + 1);
        return path.substr(path.rfind('/') + 1);
    };
    return a.empty() || b.empty() || name(a) == name(b);
}

/// Walks the commands from the newest back, so that the first run it meets of each is the one
/// that counts.
class Verdicts
{
public:
    explicit Verdicts(const Gathering &from) : m_from(from) {}
    void judge(const Entry &call, const Entry &output);

private:
    bool isSettled(const std::string &key, const std::string &directory) const;
    bool isOvertaken(const std::string &key, const std::string &directory) const;
    void judgeFailure(const Entry &call, const Entry &output,
                      const std::vector<SimpleCommand> &commands);
    bool isCorrectedTypo(const std::string &key, std::string_view output) const;
    Fact factOf(const Entry &call, double weight) const;

    const Gathering &m_from;
    std::unordered_multimap<std::string, std::string> m_settled; ///< Key to directory.
    std::vector<std::pair<std::string, std::string>> m_passed; ///< The newest of those that passed.
    std::vector<bool> m_judged;                                ///< By subject.
    std::deque<const Entry *> m_following;                     ///< The next calls that succeeded.
    int m_inspections = 0;
};

bool Verdicts::isSettled(const std::string &key, const std::string &directory) const
{
    const auto [first, last] = m_settled.equal_range(key);
    return std::any_of(first, last,
                       [&](const auto &run) { return sameDirectory(run.second, directory); });
}

/// Whether a later run did the failed one's job: a wider test run, or the same step of git.
bool Verdicts::isOvertaken(const std::string &key, const std::string &directory) const
{
    static const Pattern runsTests(R"(^\S*(?:pytest|jest|vitest|rspec|ctest)\b|^\S+ test\b)");
    static const Pattern gitStep(R"(^git (?:push|pull|commit|fetch|rebase|merge)\b)");
    const std::string_view step =
        std::string_view(key).substr(0, key.size() - gitStep.after(key).size());
    return std::ranges::any_of(m_passed, [&](const auto &run) {
        const std::string_view later = run.first;
        const std::string_view rest =
            key.starts_with(later) ? std::string_view(key).substr(later.size()) : "";
        const bool isWider =
            !rest.empty() && runsTests.matches(later) && !rest.contains(" --")
            && (later.ends_with('/') || rest[0] == ' ' || rest[0] == '/' || rest.starts_with("::"));
        return sameDirectory(run.second, directory)
               && (isWider || (!step.empty() && later.starts_with(step)));
    });
}

Fact Verdicts::factOf(const Entry &call, double weight) const
{
    const QString command =
        m_from.redactor.headAndTail(m_from.conversation.load(call).subject, 300, 80);
    return {.text = command, .where = lineReference(call), .weight = weight};
}

bool Verdicts::isCorrectedTypo(const std::string &key, std::string_view output) const
{
    static const Pattern misnamed(
        R"((?i)not found|no such (?:file|command|option)|not a \w+ command|unknown (?:command|option|flag|argument|subcommand)|unrecognized|missing script|no rule to make|can't open|no module named|did you mean|usage:|invalid (?:option|choice)|unexpected argument|does not exist)");
    constexpr size_t longest = 300;
    if (output.size() > 2000 || !misnamed.matches(output))
        return false;
    return std::ranges::any_of(m_following, [&](const Entry *next) {
        const std::string_view line = m_from.conversation.subject(*next);
        return std::ranges::any_of(parseCommandLine(line), [&](const SimpleCommand &command) {
            const std::string other = command.key().substr(0, longest);
            // Only the word that the error names may differ, and only a little.
            const size_t differs = std::ranges::mismatch(key, other).in1 - key.begin();
            const size_t start = key.find_last_of(" /", differs == 0 ? 0 : differs - 1) + 1;
            const std::string word = key.substr(start, key.find(' ', start) - start);
            const bool isRespelled =
                editDistance(key.substr(0, longest), other) <= 3 && output.contains(word);
            return isRespelled || (!command.isIncidental() && other.ends_with(key));
        });
    });
}

void Verdicts::judgeFailure(const Entry &call, const Entry &output,
                            const std::vector<SimpleCommand> &commands)
{
    const std::string key = commandKey(m_from.conversation.subject(call));
    const std::string directory = commands.empty() ? "" : commands.back().directory;
    if (key.empty() || isSettled(key, directory))
        return;
    m_settled.emplace(key, directory);
    FactList &failures = m_from.facts.failures;
    if (failures.size() >= mostFailures || isOvertaken(key, directory))
        return;
    const std::string text = m_from.conversation.load(output).text;
    static const Pattern silent(R"(^(?:Exit code 1|Error)?\s*$)");
    const SimpleCommand &last = commands.back();
    const bool foundNothing = last.isIncidental() && !last.words.empty() && last.words[0] != "exit"
                              && silent.matches(text);
    if (foundNothing || isCorrectedTypo(key, text))
        return;
    Fact fact = factOf(call, std::max(96 - 3 * double(failures.size()), 45.0));
    fact.detail = errorLines(text, m_from.redactor);
    failures.prepend(fact);
}

void Verdicts::judge(const Entry &call, const Entry &output)
{
    constexpr size_t triesAtATypo = 3;
    if (!output.has(Failed)) {
        m_following.push_front(&call);
        m_following.resize(std::min(m_following.size(), triesAtATypo));
    }
    m_judged.resize(std::max<size_t>(m_judged.size(), call.subject + 1));
    if (m_judged[call.subject])
        return;
    m_judged[call.subject] = true;
    const std::vector<SimpleCommand> commands = parseCommandLine(m_from.conversation.subject(call));
    if (commands.empty())
        return;
    if (output.has(Failed))
        return judgeFailure(call, output, commands);

    for (const SimpleCommand &command : commands) {
        if (command.isIncidental())
            continue;
        std::string key = command.key();
        if (isSettled(key, command.directory))
            continue;
        const bool isHidden = command.feedsPipe || command.mayFail || output.has(NoExitCode);
        if (isHidden && command.isCheck() && ++m_inspections <= mostInspections
            && showsFailure(m_from.conversation.load(output).text))
            return judgeFailure(call, output, commands);
        Facts &facts = m_from.facts;
        if (facts.passes.size() < mostPasses && !isHidden && command.isCheck()
            && (facts.passes.isEmpty() || facts.passes.first().where != lineReference(call)))
            facts.passes.prepend(factOf(call, 52));
        if (facts.passedCommands.size() < 500) {
            facts.passedCommands << fromUtf8(key);
            m_passed.emplace_back(key, command.directory);
        }
        m_settled.emplace(std::move(key), command.directory);
    }
}

} // namespace

void gatherCommands(const Gathering &from)
{
    Verdicts verdicts(from);
    for (const Entry &call : from.conversation.entries() | std::views::reverse) {
        if (call.tool != Tool::Shell || !call.isLive())
            continue;
        if (const Entry *output = from.conversation.outputOf(call);
            output && !output->has(Declined))
            verdicts.judge(call, *output);
    }
}

} // namespace sq
