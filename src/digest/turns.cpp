#include "digest/turns.h"

#include "base/pattern.h"
#include "base/text.h"
#include "digest/cues.h"

#include <ranges>

namespace sq {
namespace {

/// An end record, a question or a long message ends a turn. "Need to add an import." does not.
Ending endingWith(const Gathering &from, quint32 reply, bool isLastTurn)
{
    if (from.entry(reply).has(Closing))
        return Ending::Replied;
    const std::string text = from.load(reply).text;
    const QString lastLine =
        fromUtf8(std::string_view(text).substr(text.rfind('\n') + 1)).right(1000).trimmed();
    if (lastLine.endsWith('?') || lastLine.endsWith(u'？'))
        return Ending::Replied;
    if (!lastLine.isEmpty()
        && (isLastTurn ? cues::has(Cue::Intention, sentencesOf(lastLine).last().toString())
                       : lastLine.endsWith(':')))
        return Ending::Announced;
    return !isLastTurn || (text.size() > 400 && !from.entry(reply).has(Commentary))
               ? Ending::Replied
               : Ending::Unrecorded;
}

Ending endingOf(const Gathering &from, const Timeline::Span &span, bool isLastTurn)
{
    if (span.lastAct == Entry::none)
        return Ending::Unanswered;
    switch (from.entry(span.lastAct).kind) {
    case Kind::Interrupt:
        return Ending::Interrupted;
    case Kind::ApiError:
        return Ending::ServerError;
    case Kind::Reply:
        return endingWith(from, span.lastAct, isLastTurn);
    default:
        const Entry *output = from.outputOf(span.lastAct);
        return output && output->has(Declined) && !isLastTurn ? Ending::Interrupted
                                                              : Ending::AmidCalls;
    }
}

void addReplies(const Gathering &from, const Timeline::Span &span, Turn &turn)
{
    if (span.lastReply == Entry::none)
        return;
    const bool isClosed = turn.ending == Ending::Replied;
    const int longest = from.entry(span.longestReply).textSize;
    const int leastOfOpenTurn = turn.role == Role::PreviousTurn ? 60 : turn.age <= 1 ? 200 : 450;
    // Words that the user cut short may be what the next prompt corrects.
    const bool wasCutShort = turn.ending == Ending::Interrupted && span.calls == 0;
    if (wasCutShort
        || longest > (isClosed ? std::max(600, 2 * from.entry(span.lastReply).textSize)
                               : leastOfOpenTurn))
        turn.replies << from.quoteAt(span.longestReply, turn.role);
    if (isClosed)
        turn.replies << from.quoteAt(span.lastReply, turn.role);
}

void addMishaps(const Gathering &from, const Timeline::Span &span, Turn &turn)
{
    if (turn.ending == Ending::ServerError)
        turn.serverError = from.remarkAt(span.lastAct, from.load(span.lastAct).text, 160).text;
    const auto calls = Timeline::between(from.timeline.calls(), span.begin, span.end);
    const auto last = std::find_if(calls.rbegin(), calls.rend(), [&](quint32 call) {
        return from.entry(call).tool < Tool::TodoList && !from.entry(call).has(ByUser);
    });
    if (last == calls.rend() || from.entry(*last).tool != Tool::Shell)
        return;
    const Entry *output = from.outputOf(*last);
    if (output && output->has(Failed) && !from.checks.contains(*last) && turn.age == 0)
        turn.failedLast = deedAt(from, *last, true);
}

void findLaterEdits(const Gathering &from, const Timeline::Span &span, Turn &turn)
{
    QString said;
    for (const Quote &reply : turn.replies)
        said += joined(reply.text.blocks());
    for (const QString &name : from.editedFrom(span.end)) {
        if (turn.edited.contains(name) || said.contains(name))
            turn.editedAgain << name;
    }
}

/// The first, the latest, and older ones that the focus concerns.
std::set<size_t> turnsWorthReading(const Gathering &from)
{
    constexpr size_t latest = 50;
    constexpr int oldest = 24;
    constexpr size_t mostInFocus = 20;
    const std::vector<Timeline::Span> &turns = from.timeline.turns();
    std::set<size_t> chosen;
    for (const std::vector<Utterance> *messages : {&from.prompts, &from.replies}) {
        for (const Utterance &message : *messages | std::views::reverse) {
            if (chosen.size() < mostInFocus && from.isInFocus(message.text))
                chosen.insert(from.timeline.turnAt(message.index));
        }
    }
    for (size_t number = turns.size() - std::min(turns.size(), latest); number < turns.size();
         ++number) {
        if (turns[number].age <= oldest)
            chosen.insert(number);
    }
    chosen.insert(0);
    chosen.erase(turns.size() - 1);
    return chosen;
}

/// Data is no sentence, and its start says nothing.
bool isData(std::string_view output)
{
    return output.starts_with("{") || output.starts_with("[{") || output.starts_with("[\n")
           || output.starts_with("<");
}

QStringList gitActsIn(std::string_view line)
{
    QStringList acts;
    for (const SimpleCommand &command : parseCommandLine(line)) {
        if (const std::vector<std::string> git = command.gitArguments();
            !git.empty() && git[0] != "status")
            acts << "git " + fromUtf8(git[0]);
    }
    acts.removeDuplicates();
    return acts;
}

std::string_view fromFirstError(std::string_view output)
{
    static const Pattern error(
        R"((?im)^.*\b(?:error|fatal|denied|rejected|failed|not found|no such)\b)");
    const std::string_view line = error.first(output);
    return trimmed(line.empty() ? output : std::string_view(line.begin(), output.end()));
}

Deed::Outcome outcomeOfDeclined(const Entry &call, const Entry &output)
{
    if (output.has(HadBegun))
        return Deed::Outcome::Interrupted;
    const bool takesTime =
        call.tool == Tool::Shell || call.tool == Tool::Agent || call.tool == Tool::Other;
    return takesTime && !output.has(NotRun) ? Deed::Outcome::Declined : Deed::Outcome::NotRun;
}

} // namespace

Turn outlineOfTurn(const Gathering &from, const Facts &facts, size_t number, Role role)
{
    const Timeline::Span &span = from.timeline.turns()[number];
    Turn turn{from.factAt(span.begin, role)};
    const auto plan = std::ranges::find(facts.plans, span.begin, &Fact::index);
    turn.implementsPlan = plan != facts.plans.end();
    if (turn.implementsPlan)
        turn.request = plan->title;
    else if (from.entry(span.begin).kind == Kind::Prompt)
        turn.request = from.redactor.headAndTail(
            cues::withoutDeliveryNotes(from.promptAt(span.begin)), 600, 0);
    turn.ending = endingOf(from, span, number + 1 == from.timeline.turns().size());
    turn.calls = span.calls;
    turn.edited = from.editedFrom(span.begin, span.end);
    quint32 lastCommit = Entry::none;
    for (const Commit &commit : facts.history.commits) {
        if (commit.index >= span.begin && commit.index < span.end) {
            turn.commits << commit.hash;
            lastCommit = commit.index;
        }
    }
    const auto firstEdit = std::ranges::lower_bound(from.edits, span.begin, {}, &EditCall::index);
    for (const quint32 call : Timeline::between(from.timeline.calls(), span.begin, span.end)) {
        const bool followsEdit = firstEdit != from.edits.end() && firstEdit->index < call;
        for (const QString &act : from.gitActs.value(call)) {
            const bool followsCommit =
                from.resultOf(call) == lastCommit ? act == "push" : call > lastCommit;
            if (QStringList &acts = turn.gitActs[followsCommit ? 2 : int(followsEdit)];
                !acts.contains(act))
                acts << act;
        }
    }
    return turn;
}

Deed deedAt(const Gathering &from, quint32 call, bool showsOutput)
{
    constexpr qsizetype longestCommand = 150;
    const Entry &entry = from.entry(call);
    const Content content = from.load(call);
    Deed deed{from.factAt(call, Role::Step), entry.tool};
    deed.byUser = entry.has(ByUser);
    deed.subject =
        from.clean(entry.tool < Tool::Shell ? content.text : content.subject, 1500).remove(" 2>&1");
    if (const auto check = from.checks.constFind(call); check != from.checks.cend())
        deed.check = *check;
    if (entry.tool < Tool::Shell) {
        deed.name = from.clean(content.subject, 200).section("__", -1);
    } else if (entry.tool == Tool::Edit || entry.tool == Tool::Read) {
        deed.name = entry.has(Removes) ? "remove" : entry.tool == Tool::Edit ? "edit" : "read";
        deed.subject = from.nameOf(from.folders.absolute(deed.subject));
    } else if (entry.tool == Tool::Plan) {
        deed.name = "propose a plan";
    } else if (deed.subject.size() > longestCommand && !content.description.empty()) {
        deed.name = "a command described as";
        deed.subject = from.clean(withoutControls(content.description), 400);
    }

    if (entry.tool == Tool::Shell)
        deed.includes = gitActsIn(content.subject);

    const Entry *output = from.outputOf(call);
    using Outcome = Deed::Outcome;
    deed.outcome = !output                   ? Outcome::NoResult
                   : output->has(Declined)   ? outcomeOfDeclined(entry, *output)
                   : output->has(Background) ? Outcome::Background
                   : output->has(Failed)     ? Outcome::Failed
                                             : Outcome::Done;
    const bool wasBlocked = output && output->has(NotRun) && entry.tool == Tool::Shell;
    const bool tellsSomething =
        entry.tool == Tool::Shell || entry.tool == Tool::Other || entry.tool == Tool::Search;
    if (!deed.check
        && (deed.outcome == Outcome::Failed || deed.outcome == Outcome::Interrupted
            || (deed.outcome == Outcome::Done && showsOutput && tellsSomething))) {
        const std::string text = from.load(entry.output).text;
        static const Pattern link(R"re("(?:html_)?url": ?"https://[^"\s]+)re");
        if (const std::string_view found = link.first(std::string_view(text).substr(0, 20'000));
            deed.outcome == Outcome::Done && isData(trimmed(text)))
            deed.output = found.empty()
                              ? QString()
                              : "… " + from.clean(found.substr(found.find("https")), 400) + " …";
        else
            deed.output =
                from.clean(deed.outcome == Outcome::Failed ? fromFirstError(text) : trimmed(text),
                           1500)
                    .remove("<tool_use_error>")
                    .remove("</tool_use_error>");
    }
    if (wasBlocked)
        deed.outcome = Outcome::NotRun;
    return deed;
}

void gatherTurns(const Gathering &from, Facts &facts)
{
    const std::vector<Timeline::Span> &spans = from.timeline.turns();
    const quint32 compaction = from.timeline.latestCompaction();
    for (const size_t number : turnsWorthReading(from)) {
        const Timeline::Span &span = spans[number];
        // "Push it" does not push the work before it back.
        const bool isPrevious = number + 2 == spans.size()
                                || (span.age == 0 && spans[number - (number > 0 ? 1 : 0)].age == 1);
        Turn turn =
            outlineOfTurn(from, facts, number, isPrevious ? Role::PreviousTurn : Role::OlderTurn);
        addReplies(from, span, turn);
        addMishaps(from, span, turn);
        findLaterEdits(from, span, turn);
        turn.isSummarized = compaction != Entry::none && span.end < compaction;
        turn.inFocus = from.isInFocus(turn.request + ' ' + turn.edited.join(' '))
                       || std::ranges::any_of(turn.replies, &Fact::inFocus);
        facts.turns << turn;
    }
}

} // namespace sq
