#include "base/text.h"
#include "digest/pattern.h"
#include "digest/sources.h"

#include <ranges>

namespace sq {
namespace {

/// What the agent did between one of its messages and the next message of either side.
struct Work
{
    std::vector<std::string_view> edited;
    int calls = 0;
    bool closesTurn = true;
};

Work workAfter(const Conversation &conversation, size_t index)
{
    Work work;
    const std::deque<Entry> &entries = conversation.entries();
    for (auto entry = entries.begin() + qsizetype(index) + 1; entry != entries.end(); ++entry) {
        if (!entry->isLive())
            continue;
        if (entry->kind == Kind::Prompt || entry->kind == Kind::Reply) {
            work.closesTurn = work.closesTurn && entry->kind == Kind::Prompt;
            break;
        }
        if (entry->kind != Kind::Call)
            continue;
        ++work.calls;
        work.closesTurn = false;
        const Entry *output = conversation.outputOf(*entry);
        const std::string_view path = conversation.subject(*entry);
        if (entry->tool == Tool::Edit && output && !output->has(Failed | Declined)
            && std::ranges::count(work.edited, path) == 0)
            work.edited.push_back(path);
    }
    return work;
}

/// The sentence that says most of what was done: a report opens with it, a running commentary
/// ends with it.
std::string_view gistOf(std::string_view text, bool isReport)
{
    static const Pattern applause(
        R"(^(?i:(?:understood|noted|hello|hi|will do|perfect|great|excellent|good|done|ok(?:ay)?|sure|right|alright|absolutely|got it|i see|you['’]re (?:absolutely )?right|(?:good|great) (?:point|catch|idea|question))[!.,:]*(?: +|$))+$)");
    static const Pattern leadIn(
        R"((?i:(?:now|next|first|finally|then|also|ok(?:ay)?),? )*(?i:let me |let['’]s |i['’]ll |i will |i need to |i['’]m going to )(?i:also |now |first )?)");
    std::vector<Sentence> sentences = sentencesOf(text.substr(0, 4000));
    std::erase_if(sentences,
                  [](const Sentence &sentence) { return applause.matches(sentence.text); });
    if (sentences.size() > 1 && sentences.front().isHeading)
        sentences.erase(sentences.begin());
    if (sentences.empty())
        return {};
    if (!isReport)
        return leadIn.after(sentences.back().text);
    constexpr size_t tooShortAlone = 60;
    const bool needsMore = sentences.size() > 1 && sentences[0].text.size() < tooShortAlone
                           && sentences[1].text.begin() - sentences[0].text.end() < 8;
    return {sentences[0].text.begin(), sentences[needsMore ? 1 : 0].text.end()};
}

QString fileNames(const std::vector<std::string_view> &paths, const QString &directory,
                  Redactor &redactor)
{
    constexpr size_t most = 4;
    QStringList names;
    for (const std::string_view path : paths | std::views::take(most)) {
        const QString name = oneLine(redactor.redact(path));
        names << '`' + (name.startsWith(directory + '/') ? name.mid(directory.size() + 1) : name)
                     + '`';
    }
    return names.join(", ")
           + (paths.size() > most ? QString(" and %1 more").arg(paths.size() - most) : "");
}

} // namespace

void gatherSteps(const Gathering &from)
{
    struct Candidate
    {
        const Message *message;
        std::string_view gist;
        Work work;
        double weight;
    };
    std::vector<Candidate> candidates;
    const std::vector<Message> &replies = from.replies.messages;
    for (const Message &reply : replies) {
        const bool isRecent = &reply + 4 >= &replies.back();
        if (!isRecent
            && from.replies.novelty.of(std::string_view(reply.text).substr(0, 400)) < routine)
            continue;
        Work work = workAfter(from.conversation, reply.index);
        const std::string_view gist = gistOf(reply.text, work.closesTurn).substr(0, 300);
        // The last report is quoted whole elsewhere.
        if (gist.empty() || (&reply == &replies.back() && work.closesTurn && !candidates.empty()))
            continue;
        const double recency = double(reply.index) / double(from.conversation.entries().size());
        const double base = work.closesTurn ? 50 : !work.edited.empty() ? 46 : 30;
        candidates.push_back({&reply, gist, std::move(work),
                              base + 6 * from.replies.novelty.of(gist) + 3 * recency});
    }

    // Mere looking around is a step only where little else happened.
    const auto substantial =
        std::ranges::count_if(candidates, [](const Candidate &step) { return step.weight >= 46; });
    keepHeaviest(candidates, std::clamp<size_t>(substantial, 5, 18), &Candidate::weight);
    for (const Candidate &step : candidates) {
        QString text =
            from.redactor.excerpt(step.message->text, step.gist).remove("**").simplified();
        if (text.endsWith(':'))
            text.back() = '.';
        if (text.section(' ', 0, 0).isLower()
            && !text.section(' ', 0, 0).contains(QRegularExpression("\\W|_")))
            text.replace(0, 1, text.left(1).toUpper());
        if (!step.work.edited.empty())
            text += " Changed "
                    + fileNames(step.work.edited, from.conversation.file().directory, from.redactor)
                    + '.';
        const Entry *cancellation = from.cancellationOf(step.message->index);
        from.facts.steps << Fact{.text = text,
                                 .where = lineReference(*step.message->entry),
                                 .remark = cancellation ? "then called off by the user" : "",
                                 .weight = step.weight};
    }
}

} // namespace sq
