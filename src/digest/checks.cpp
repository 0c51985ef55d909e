#include "base/pattern.h"
#include "digest/gathering.h"

#include <ranges>

namespace sq {
namespace {

/// What one check of a command line ran, however its arguments were ordered.
struct Target
{
    QString folder;
    QSet<QString> words;

    /// A run with fewer arguments runs all that one with more does.
    bool covers(const Target &other) const
    {
        return folder == other.folder && other.words.contains(words);
    }
};

struct Judged
{
    Check check;
    quint32 call = 0;
    std::vector<Target> targets;
    bool mayBeMistyped = false; ///< It failed without naming or counting what failed.
    bool isOfOtherCode = false; ///< Its line stashes the work or checks something else out.

    bool hasResult() const { return check.verdict < Verdict::Running && !isOfOtherCode; }
    bool covers(const Judged &other) const
    {
        return std::ranges::all_of(other.targets, [&](const Target &wanted) {
            return std::ranges::any_of(targets,
                                       [&](const Target &own) { return own.covers(wanted); });
        });
    }
};

/// Of each kind the latest runs, so that many of one do not hide an old failure of another.
std::vector<const Run *> latestRuns(const Gathering &from)
{
    constexpr int mostOfOneKind = 30;
    QHash<unsigned, int> taken;
    std::vector<const Run *> runs;
    for (const Run &run : from.runs | std::views::reverse) {
        unsigned kinds = 0;
        for (const SimpleCommand &command : run.commands)
            kinds |= command.checkKinds();
        if (kinds != 0 && ++taken[kinds] <= mostOfOneKind)
            runs.insert(runs.begin(), &run);
    }
    return runs;
}

/// `isBelied` if the output contradicts an exit status of 0.
Verdict verdictOf(const Run &run, const Entry &result, const CheckOutput &output, bool isBelied)
{
    bool isHidden = result.has(NoExitCode) || isBelied;
    bool hasOtherCause = false;
    for (const SimpleCommand &command : run.commands) {
        if (command.checkKinds() != 0)
            isHidden = isHidden || command.hidesStatus;
        else
            hasOtherCause = hasOtherCause || !command.prepares();
    }
    if (!isHidden && !result.has(Failed))
        return Verdict::Passed;
    if (!isHidden)
        return hasOtherCause && !output.showsFailure ? Verdict::LineFailed : Verdict::Failed;
    if (output.showsFailure)
        return result.has(Failed) ? Verdict::Failed : Verdict::ShowsFailure;
    if (!output.pass.empty())
        return Verdict::ShowsPass;
    return output.ending.empty() && !result.has(Failed) ? Verdict::ShowsNoOutput
                                                        : Verdict::ShowsNothing;
}

/// Returns false for a run that tells nothing of the work.
bool readResult(const Gathering &from, const Run &run, Judged &judged)
{
    Check &check = judged.check;
    constexpr size_t mostBytes = 60'000;
    constexpr size_t mostLines = 8;
    quint32 index = from.resultOf(run.index);
    if (from.entry(index).has(Background)
        && from.timeline.endOfJob(from.entry(index)) != Entry::none)
        index = from.timeline.endOfJob(from.entry(index));
    static_cast<Fact &>(check) = from.factAt(index);
    // Edits may have gone on while it ran.
    check.editsSince = from.factAt(run.index).editsSince;
    const Entry &result = from.entry(index);
    if (result.kind == Kind::Call || result.has(Background)) {
        check.verdict = result.has(Background) ? Verdict::Running : Verdict::NoResult;
        return true;
    }
    if (result.has(Declined | NotRun))
        return false;
    std::string text = from.load(index).text;
    const auto onlyTests = [](const SimpleCommand &command) {
        return command.checkKinds() <= TestCheck;
    };
    if (std::ranges::all_of(run.commands, onlyTests) && CheckOutput::ranNoTests(text))
        return false;
    const bool isBelied = !result.has(Failed) && run.commands.back().checkKinds() != 0
                          && CheckOutput::countsFailures(text);
    const bool isPlainPass = verdictOf(run, result, CheckOutput({}), isBelied) == Verdict::Passed;
    if (text.size() > mostBytes)
        text.erase(text.rfind('\n', mostBytes / 2) + 1,
                   text.find('\n', text.size() - (mostBytes / 2))
                       - text.rfind('\n', mostBytes / 2));
    const CheckOutput output(isPlainPass ? std::string_view() : text);
    check.verdict = verdictOf(run, result, output, isBelied);
    std::vector<std::string_view> lines = output.ending;
    if (isFailure(check.verdict) && !output.failures.empty())
        lines = output.failures;
    else if (check.verdict == Verdict::ShowsPass)
        lines = {output.pass};
    else if (check.verdict == Verdict::ShowsNothing && !lines.empty())
        lines = {lines.back()};
    for (const std::string_view line : lines | std::views::take(mostLines))
        check.lines << from.folders.relative(from.redactor.excerpt(text, line)).simplified();
    static const Pattern count(R"(\b[1-9]\d* (?:\w+ )?(?:fail|error|issue))");
    judged.mayBeMistyped = isFailure(check.verdict) && !output.namesFailure && !count.matches(text);
    return !output.neverRan;
}

std::optional<Judged> judge(const Gathering &from, const Run &run)
{
    constexpr size_t longestShown = 170;
    Judged judged{.call = run.index};
    Check &check = judged.check;
    if (!readResult(from, run, judged))
        return std::nullopt;
    for (const SimpleCommand &command : run.commands) {
        const std::vector<std::string> git = command.gitArguments();
        if (judged.targets.empty() && !git.empty()
            && (git[0] == "checkout" || git == std::vector<std::string>{"stash"}))
            judged.isOfOtherCode =
                std::ranges::count_if(run.commands, &SimpleCommand::changesTree) > 1
                || git[0] == "stash";
        if (command.checkKinds() == 0)
            continue;
        const QString key = from.redactor.redact(std::string_view(command.key()));
        const QStringList words = key.split(' ');
        check.kinds |= command.checkKinds();
        check.keys << key;
        judged.targets.push_back(
            {from.folderOf(run, command),
             QSet<QString>(words.begin(), words.end()) - QSet<QString>{"...", "."}});
    }
    check.command = from.clean(run.line, 4000).remove(" 2>&1");
    const bool isShownWhole =
        size_t(check.command.size()) <= longestShown && !check.command.contains('\n');
    if (!isShownWhole)
        check.command = "… " + from.folders.relative(check.keys.join(" … "));
    if (const QString &folder = isShownWhole ? run.folder : judged.targets.front().folder;
        folder != from.folders.absolute(".") && !check.command.startsWith("cd /")
        && !(isShownWhole && run.line.starts_with("cd /")))
        check.folder = from.redactor.redact(from.folders.relative(folder));
    return judged;
}

/// The tests that the last commit's hooks ran, if they say how many passed.
std::optional<Judged> judgeCommitHooks(const Gathering &from)
{
    const auto commits = [](const SimpleCommand &command) {
        const std::vector<std::string> git = command.gitArguments();
        return !git.empty() && git[0] == "commit";
    };
    const auto run = std::find_if(from.runs.rbegin(), from.runs.rend(), [&](const Run &one) {
        return from.succeeded(one.index) && std::ranges::any_of(one.commands, commits);
    });
    if (run == from.runs.rend() || std::ranges::any_of(run->commands, &SimpleCommand::checkKinds))
        return std::nullopt;
    const std::string text = from.load(from.resultOf(run->index)).text;
    const CheckOutput output(text);
    if (!output.countsTests || output.pass.size() > 60 || run->line.contains(output.pass))
        return std::nullopt;
    // The commit was made, so what stands before the count is only what the tests logged.
    if (CheckOutput(std::string_view(text).substr(output.pass.data() - text.data())).showsFailure)
        return std::nullopt;
    Check check{from.factAt(from.resultOf(run->index)), "git commit"};
    check.keys << check.command;
    check.kinds = TestCheck;
    check.verdict = Verdict::HooksPassed;
    check.lines << from.redactor.excerpt(text, output.pass).text().simplified();
    return Judged{check, run->index, {{.words = {check.command}}}};
}

/// The place of the last call that may have changed a file without being an edit call.
quint32 lastUnseenChange(const Gathering &from)
{
    quint32 last = 0;
    for (const quint32 index : from.timeline.calls())
        last = from.entry(index).tool == Tool::Agent ? index : last;
    static const Pattern reformats(R"([:-]fix\b|\b(?:fmt|format)\b)");
    for (const Run &run : from.runs) {
        for (const SimpleCommand &command : run.commands) {
            if ((command.checkKinds() != 0 && reformats.matches(run.line))
                || !command.fileEffects().empty() || command.editsUnnamedFiles()
                || command.changesTree())
                last = std::max(last, run.index);
        }
    }
    return last;
}

std::optional<Remark> commentOn(const Gathering &from, const Check &check, quint32 before)
{
    const quint32 end = from.timeline.turns()[from.timeline.turnAt(check.index)].end;
    const std::span<const quint32> next =
        Timeline::between(from.timeline.replies(), check.index, std::min(before, end));
    if (next.empty() || next.front() == from.timeline.replies().back())
        return std::nullopt;
    // Its last sentence can take back the first.
    const QString text = from.clean(from.load(next.front()).text, 3000).remove("**");
    return Remark{from.factAt(next.front()), cutMiddle(text, 260)};
}

/// Whether a run is worth listing though others of its kind came after it.
bool stillTells(const Judged &run, std::span<const Judged> later, qsizetype ofItsKind)
{
    const Check &check = run.check;
    const auto isFollowedBy = [&](qsizetype fewerWords, bool mustBeClean) {
        return std::ranges::any_of(later, [&](const Judged &next) {
            return (next.check.kinds & check.kinds) != 0
                   && (!mustBeClean || isClean(next.check.verdict))
                   && next.targets.back().words.size() + fewerWords
                          <= run.targets.back().words.size();
        });
    };
    // One passing test does not clear a suite, but a wider run speaks for a narrow one.
    if (isFailure(check.verdict))
        return check.age == 0 && ofItsKind < 8 && !run.mayBeMistyped && !isFollowedBy(1, true);
    const bool isWidest = !isFollowedBy(0, false);
    return isClean(check.verdict) && (isWidest ? check.age <= 2 : check.age == 0 && ofItsKind < 2);
}

/// Decides from the later runs whether one still stands, and where.
void place(const Gathering &from, Judged &run, std::span<const Judged> later, Facts &facts)
{
    if (run.isOfOtherCode)
        return;
    Check &check = run.check;
    const auto rerun = std::ranges::find_if(
        later, [&](const Judged &next) { return next.hasResult() && next.covers(run); });
    const auto ofItsKind = std::ranges::count_if(later, [&](const Judged &next) {
        const bool ran = next.hasResult() && next.check.verdict != Verdict::LineFailed;
        return (ran && (next.check.kinds & check.kinds) != 0)
               || (check.kinds == BuildCheck && isClean(next.check.verdict));
    });
    if (isFailure(check.verdict))
        check.comment = commentOn(from, check, later.empty() ? Entry::none : later.front().call);
    if (rerun != later.end()) {
        const auto failsAgain = [&](const Judged &next) {
            return isFailure(next.check.verdict) && next.covers(run);
        };
        if (isFailure(check.verdict) && std::ranges::none_of(later, failsAgain)
            && isClean(rerun->check.verdict) && check.comment && check.age <= 3) {
            check.goneAt = rerun->check.where;
            facts.mended.removeIf(
                [&](const Check &other) { return other.lines.value(0) == check.lines.value(0); });
            facts.mended << check;
        }
        return;
    }
    if (isClean(check.verdict))
        facts.passedKeys += check.keys;
    if (isFailure(check.verdict) && ofItsKind == 0)
        facts.blockers << check;
    else if (ofItsKind == 0 || stillTells(run, later, ofItsKind))
        facts.latestChecks << check;
}

} // namespace

void gatherChecks(Gathering &from, Facts &facts)
{
    std::vector<Judged> runs;
    const quint32 lastChange = lastUnseenChange(from);
    for (const Run *run : latestRuns(from)) {
        if (std::optional<Judged> judged = judge(from, *run)) {
            judged->check.isCurrent = judged->check.editsSince == 0 && lastChange <= run->index;
            runs.push_back(std::move(*judged));
        }
    }
    if (const std::optional<Judged> hooks = judgeCommitHooks(from))
        runs.insert(std::ranges::upper_bound(runs, hooks->call, {}, &Judged::call), *hooks);
    for (size_t at = 0; at < runs.size(); ++at) {
        Judged &run = runs[at];
        place(from, run, std::span(runs).subspan(at + 1), facts);
        if (run.check.verdict != Verdict::HooksPassed)
            from.checks.insert(run.call, run.check);
        if ((run.check.kinds & TestCheck) != 0 && run.hasResult()) {
            facts.lastTest = run.check;
            facts.lastTest->index = run.call;
        }
    }
    facts.mended = facts.mended.last(std::min<qsizetype>(facts.mended.size(), 3));
    if (facts.lastTest)
        facts.editedSinceTest = from.editedFrom(facts.lastTest->index);
    facts.editedSinceTest.removeIf([](const QString &name) {
        return name.endsWith(".md") || name.endsWith(".mdx") || name.endsWith(".txt");
    });
}

} // namespace sq
