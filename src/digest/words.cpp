#include "base/text.h"
#include "digest/cues.h"
#include "digest/gathering.h"
#include "digest/replies.h"
#include "digest/title.h"

#include <ranges>

namespace sq {
namespace {

using How = Words::How;

/// A message of the user's, before it is redacted.
struct Candidate
{
    quint32 index = 0;
    std::string text;
    QSet<size_t> words;
    QStringList rules;
    bool isFiller = false;
    double promise = 0;
};

How howOf(const Entry &prompt)
{
    return prompt.has(Planned)    ? How::Plan
           : prompt.has(Goal)     ? How::Goal
           : prompt.has(Answer)   ? How::Answer
           : prompt.has(Declined) ? How::Declining
           : prompt.has(MidTurn)  ? How::MidTurn
                                  : How::Prompt;
}

QStringList rulesIn(const QStringList &lines)
{
    constexpr qsizetype longest = 400;
    QStringList rules;
    for (const QString &line : lines) {
        QStringView previous;
        for (const QStringView sentence : sentencesOf(line)) {
            const QStringView before = std::exchange(previous, sentence);
            if (sentence.size() > longest || !cues::has(Cue::Rule, sentence.toString()))
                continue;
            // "Never touch it" is a rule only together with what it points at.
            const bool dangles =
                sentence.size() < 70 && cues::has(Cue::Dangling, sentence.toString());
            if (!dangles)
                rules << sentence.toString().simplified();
            else if (before.size() > 12 && before.size() < longest)
                rules << QStringView(before.begin(), sentence.end()).toString().simplified();
        }
    }
    return rules;
}

/// What is typed around a paste stands at its ends.
QStringList sampleOf(std::string_view text)
{
    constexpr size_t reach = 700;
    if (text.size() <= 2 * reach)
        return typedLines(fromUtf8(text));
    return typedLines(fromUtf8(text.substr(0, reach)))
           + typedLines(fromUtf8(text.substr(text.size() - reach)));
}

/// Each different message once, where it was last said. The first stays where it was.
std::vector<Candidate> candidatesOf(const Gathering &from, Facts &facts)
{
    std::vector<Candidate> candidates;
    QHash<quint64, size_t> places;
    Novelty novelty;
    facts.wordCount = int(from.timeline.prompts().size());
    for (const Utterance &message : from.prompts) {
        const Entry &entry = from.entry(message.index);
        Candidate candidate{message.index, cues::withoutDeliveryNotes(message.text)};
        if (candidate.text.empty()) {
            facts.beganFromHandoff = facts.beganFromHandoff || candidates.empty();
            --facts.wordCount;
            continue;
        }
        const QStringList typed = entry.has(Planned) ? QStringList() : sampleOf(candidate.text);
        candidate.words = wordsOf(typed.join(' '));
        novelty.add(candidate.words, message.ofItsShape);
        candidate.isFiller = !entry.has(Answer) && candidate.text.size() < 100
                             && cues::has(Cue::Filler, std::string_view(candidate.text));
        candidate.promise = entry.has(Declined | MidTurn | Answer | Goal | Planned) ? 2 : 1;
        if (!rulesIn(typed).isEmpty())
            candidate.promise *= 4;
        else if (cues::has(Cue::Insistence, typed.join('\n')))
            candidate.promise *= 2;
        // A short reply means what it answers, so two are no repeat.
        if (const size_t earlier = places.value(entry.key);
            earlier > 0 && candidate.text.size() > 12)
            candidates[earlier].text.clear();
        places.insert(entry.key, candidates.size());
        candidates.push_back(std::move(candidate));
    }
    std::erase_if(candidates, [](const Candidate &candidate) { return candidate.text.empty(); });
    for (Candidate &candidate : candidates) {
        const double focus = from.isInFocus(candidate.text) ? 3 : 1;
        candidate.promise *= focus * (candidate.isFiller ? 0.01 : 1)
                             * (novelty.of(candidate.words) + (candidate.index * 1e-9));
    }
    return candidates;
}

QString declinedCall(const Gathering &from, quint32 index)
{
    const std::span<const quint32> calls = Timeline::between(from.timeline.calls(), 0, index);
    for (const quint32 call : calls | std::views::reverse | std::views::take(8)) {
        if (const Entry *output = from.outputOf(call); output && output->has(Declined)) {
            const Entry &entry = from.entry(call);
            const QString subject = from.clean(from.conversation.subject(entry), 400);
            return entry.tool == Tool::Plan   ? "the plan"
                   : entry.tool == Tool::Edit ? "edit " + fileNameOf(subject)
                                              : subject;
        }
    }
    return {};
}

void findQuestion(const Gathering &from, Words &words)
{
    const std::string asked = from.load(words.index).subject;
    // Without a space it is an id, which only the dialog's call explains.
    words.about = asked.contains(' ') || asked.size() > 12 ? from.clean(asked, 1200) : QString();
    const std::span<const quint32> calls = Timeline::between(from.timeline.calls(), 0, words.index);
    for (const quint32 call : calls | std::views::reverse | std::views::take(20)) {
        if (from.entry(call).tool != Tool::Question)
            continue;
        for (const DialogQuestion &question : from.load(call).questions) {
            if (question.id != asked && question.text != asked)
                continue;
            words.about = from.clean(withoutControls(question.text), 1200);
            for (const auto &[label, meaning] : question.options) {
                if (fromUtf8(label) == words.text)
                    words.meaning = from.clean(withoutControls(meaning), 1200);
            }
            return;
        }
    }
}

/// Pairs a short reply with an option only by its label, and with a question only on yes or no.
void findWhatItAnswers(const Gathering &from, Words &words)
{
    constexpr qsizetype longestReply = 300;
    const size_t turn = from.timeline.turnAt(words.index);
    if (words.text.size() > longestReply || turn == 0)
        return;
    const Timeline::Span &before = from.timeline.turns()[turn - 1];
    if (before.lastReply == Entry::none || before.lastAct != before.lastReply)
        return;
    const bool isYesOrNo = cues::has(Cue::YesOrNo, words.text);
    const bool mayPick = words.text.size() < 40
                         || std::ranges::any_of(
                             words.text, [](QChar c) { return c.isDigit(); })
                         || words.text.contains("option", Qt::CaseInsensitive);
    if (!isYesOrNo && !mayPick)
        return;
    const QList<Block> message = from.quoteAt(before.lastReply, Role::OlderTurn).text.blocks();
    words.about = optionPicked(words.text, message);
    words.settles = !words.about.isEmpty();
    if (!words.settles
        && (isYesOrNo
            || (words.text.size() < 25 && !words.text.contains('?')
                && !words.text.contains('/')))) {
        words.about = questionIn(message);
        words.settles = isYesOrNo && takesYesOrNo(words.about) && !words.text.contains('?');
    }
    // Who stops the agent before it has done anything has thought again.
    const Timeline::Span &own = from.timeline.turns()[turn];
    if (own.calls == 0 && own.lastAct != Entry::none
        && from.entry(own.lastAct).kind == Kind::Interrupt)
        words.settles = false;
}

Words wordsFrom(const Gathering &from, const Candidate &candidate, Role role)
{
    const size_t mostBytes = role == Role::OtherWords ? 6000 : 24'000;
    Words words{from.factAt(candidate.index, role), howOf(from.entry(candidate.index))};
    // Paths stay as the user typed them.
    const QString whole =
        from.redactor.headAndTail(candidate.text, mostBytes * 2 / 3, mostBytes / 3);
    words.isFiller = candidate.isFiller;
    words.inFocus = from.isInFocus(whole);
    if (words.how == How::Plan) {
        words.text = planTitle(whole.section('\n', 1));
        return words;
    }
    words.text = withoutPastes(whole);
    words.isShrunk = words.text.contains("[…]");
    words.rules = rulesIn(typedLines(whole));
    if (words.how == How::Answer) {
        findQuestion(from, words);
        words.settles = !words.about.isEmpty() && !words.text.endsWith('?');
    } else if (words.how == How::Declining) {
        words.about = declinedCall(from, words.index);
    } else if (words.how == How::Prompt) {
        findWhatItAnswers(from, words);
    }
    return words;
}

} // namespace

void gatherWords(const Gathering &from, Facts &facts)
{
    std::vector<Candidate> candidates = candidatesOf(from, facts);
    if (candidates.empty())
        return;
    const auto isRequest = [&](const Candidate &one) {
        return !one.isFiller && !from.entry(one.index).has(Declined | Answer);
    };
    const auto request = std::ranges::find_if(candidates, isRequest);
    const quint32 first = (request == candidates.end() ? candidates.front() : *request).index;
    constexpr double always = 1e6;
    constexpr size_t latest = 4;
    for (size_t at = 0; at < candidates.size(); ++at) {
        Candidate &candidate = candidates[at];
        if (candidate.index == first || at + 1 == candidates.size()
            || (at + latest >= candidates.size() && !candidate.isFiller))
            candidate.promise = candidate.index == first ? always + 1 : always;
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::promise);

    // No more are read than a document of nothing else could hold.
    qsizetype room = 16'000;
    for (const Candidate &candidate : candidates) {
        const bool isLatest = candidate.index >= from.timeline.turns().back().begin;
        facts.words << wordsFrom(from, candidate,
                                 candidate.index == first ? Role::FirstRequest
                                 : isLatest               ? Role::LatestRequest
                                                          : Role::OtherWords);
        facts.words.last().rank = int(facts.words.size() - 1);
        room -= 60 + std::min<qsizetype>(facts.words.last().text.size(), 240);
        if (room < 0)
            break;
    }
    std::ranges::sort(facts.words, {}, &Fact::index);
}

} // namespace sq
