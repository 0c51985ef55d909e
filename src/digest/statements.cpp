#include "base/text.h"
#include "digest/cues.h"
#include "digest/pattern.h"
#include "digest/sources.h"

namespace sq {
namespace {

enum class Topic { None, Question, DeadEnd, Decision, Finding, Unusual, Resolution };

struct Statement
{
    const Message *message = nullptr;
    std::string_view text;
    double weight = 0;
    QString remark;
};

constexpr size_t longestStatement = 480;
/// More than this between two sentences is a block of code or a table.
constexpr qsizetype longestJoint = 12;

bool asks(std::string_view sentence)
{
    return sentence.ends_with('?') || sentence.ends_with("？") || sentence.ends_with("?**");
}

Topic topicOf(const Sentence &sentence, bool byUser)
{
    const std::string_view text = sentence.text;
    if (cues::isOpenQuestion(text) || (asks(text) && !byUser && !sentence.isHeading))
        return Topic::Question;
    if (asks(text) || sentence.isHeading)
        return Topic::None;
    const bool isDecision = cues::isDecision(text);
    if (cues::isDeadEnd(text) && !(isDecision && cues::givesReason(text)))
        return byUser ? Topic::None : Topic::DeadEnd;
    if (isDecision)
        return Topic::Decision;
    return !byUser && cues::isFinding(text) ? Topic::Finding : Topic::None;
}

/// Whether the user's reply throws out something that the decision chose.
bool overrules(std::string_view reply, std::string_view decision)
{
    static const Pattern rejection(
        R"((?i)\b(?:scrap|drop|ditch|forget|(?:don['’]?t|do not|never) use|instead of|rather than) (?:the |using )?([\w-]{4,}))");
    static const Pattern alternatives(R"((?i)\b(?:because|since|over|rather than|instead of)\b.*)");
    alternatives.forEach(
        decision, [&](const Groups &groups) { decision = {decision.begin(), groups[0].begin()}; });
    bool found = false;
    rejection.forEach(reply,
                      [&](const Groups &groups) { found = found || decision.contains(groups[1]); });
    return found;
}

/// Sorts what was said into decisions, dead ends, findings and open questions.
class Sorter
{
public:
    explicit Sorter(const Gathering &from) : m_from(from) {}

    void read(const Message &message, const Shortlist &list);
    FactList take(Topic topic, size_t most);

private:
    void add(Topic topic, Statement statement, double novelty);
    std::optional<double> opennessOf(const Statement &question) const;

    const Gathering &m_from;
    std::map<Topic, std::vector<Statement>> m_found;
    QSet<quint64> m_seen;
};

void Sorter::read(const Message &message, const Shortlist &list)
{
    static const Pattern refersBack(
        R"(^(?i:it|that|this|those|they|but|so|unfortunately|no luck|dead end|revert\w*|(?:i|we)(?:['’]\w+)? (?:have )?(?:revert|back|roll|undid|gave|abandon)\w*)\b)");
    const bool byUser = message.entry->kind == Kind::Prompt;
    const std::vector<Sentence> sentences = sentencesOf(message.text);
    std::vector<double> novelties;
    std::vector<Topic> topics;
    for (const Sentence &sentence : sentences) {
        novelties.push_back(list.novelty.of(sentence.text));
        if (novelties.back() >= routine && !asks(sentence.text)
            && cues::isResolution(sentence.text))
            m_found[Topic::Resolution].push_back(
                {&message, sentence.text.substr(0, longestStatement)});
        topics.push_back(novelties.back() < routine ? Topic::None : topicOf(sentence, byUser));
    }

    // Whatever stands out from a long routine is worth keeping, cue or no cue.
    const bool standsOut = !byUser && list.total > 100;
    size_t free = 0;
    for (size_t index = 0; index < sentences.size(); ++index) {
        Topic topic = topics[index];
        if (topic == Topic::None && standsOut && novelties[index] > 0.7
            && sentences[index].text.size() > 30
            && (index + 1 == sentences.size() || topics[index + 1] == Topic::None
                || !refersBack.matches(sentences[index + 1].text)))
            topic = Topic::Unusual;
        if (topic == Topic::None)
            continue;
        const auto belongs = [&](size_t other) {
            const bool follows =
                other > index
                && (sentences[index].isHeading || sentences[index].text.ends_with(':'))
                && sentences[other].text.begin() - sentences[index].text.end() < longestJoint;
            return (sentences[other].line == sentences[index].line
                    || (follows && other == index + 1))
                   && novelties[other] >= routine
                   && (topics[other] == Topic::None || topics[other] == topic
                       || topics[other] == Topic::Finding);
        };
        const size_t first =
            index > free && belongs(index - 1)
                    && (refersBack.matches(sentences[index].text) || topic == Topic::Question)
                ? index - 1
                : index;
        size_t last = index;
        while (last + 1 < sentences.size() && last < index + 2 && belongs(last + 1)
               && size_t(sentences[last + 1].text.end() - sentences[first].text.begin())
                      <= longestStatement)
            ++last;
        const std::string_view text(sentences[first].text.begin(), sentences[last].text.end());
        add(topic, {&message, text.substr(0, longestStatement), 0, byUser ? "the user" : ""},
            novelties[index]);
        index = last;
        free = last + 1;
    }
}

/// How likely the question is still open, or nothing if it is not.
std::optional<double> Sorter::opennessOf(const Statement &question) const
{
    static const Pattern offer(
        R"((?i)\b(?:would you like|do you want me|want me to|shall i|should i (?:proceed|continue|go)|anything else|how can i help|what would you like|sound good|let me know|ready to)\b)");
    static const Pattern courtesy(
        R"((?i)\b(?:anything (?:else|specific)|any (?:other|specific) (?:area|question|topic|part)s?|how can i help|what would you like to (?:do|work on|know|explore))\b)");
    static const Pattern verdict(
        R"(^(?i:yes|yeah|yep|no|nope|option|the (?:first|second|former|latter)|both|neither|\d+|[ab])\b)");
    const std::optional<Message> next = m_from.promptAfter(question.message->index);
    const bool isFlagged = cues::isOpenQuestion(question.text);
    if (!isFlagged && courtesy.matches(question.text))
        return std::nullopt;
    if (!next)
        return offer.matches(question.text) ? 0.6 : 1;
    const bool isAddressed = !cues::isFiller(next->text)
                             && m_from.prompts.novelty.of(next->text) >= routine
                             && (sharedWords(question.text, next->text) >= (isFlagged ? 2 : 1)
                                 || verdict.matches(next->text));
    if (isAddressed || (!isFlagged && offer.matches(question.text)))
        return std::nullopt;
    return isFlagged ? 1 : 0.8;
}

void Sorter::add(Topic topic, Statement statement, double novelty)
{
    constexpr size_t shortest = 20;
    const qsizetype known = m_seen.size();
    if (statement.text.size() < shortest || (m_seen << hashOf(statement.text)).size() == known)
        return;
    const double recency =
        double(statement.message->index) / double(m_from.conversation.entries().size());
    double strength = 1;
    if (topic == Topic::Question) {
        const std::optional<double> openness = opennessOf(statement);
        if (!openness)
            return;
        strength = *openness;
    } else if (topic == Topic::Decision) {
        strength = cues::givesReason(statement.text) ? 1 : 0.8;
        if (const Entry *cancellation = m_from.cancellationOf(statement.message->index)) {
            topic = Topic::DeadEnd;
            statement.remark = "called off by the user at " + lineReference(*cancellation);
        } else if (const auto next = m_from.promptAfter(statement.message->index);
                   next && overrules(next->text, statement.text)) {
            topic = Topic::DeadEnd;
            statement.remark = "overruled by the user at " + lineReference(*next->entry);
        }
    }
    const bool isMinor = topic == Topic::Finding || topic == Topic::Unusual;
    statement.weight = (isMinor ? 42 : 54) + (isMinor ? 18 : 28) * novelty * strength + 3 * recency;
    m_found[topic == Topic::Unusual ? Topic::Finding : topic].push_back(statement);
}

FactList Sorter::take(Topic topic, size_t most)
{
    std::vector<Statement> &statements = m_found[topic];
    std::ranges::stable_sort(statements, {},
                             [](const Statement &statement) { return statement.message->index; });
    keepHeaviest(statements, most, &Statement::weight);
    FactList facts;
    for (const Statement &statement : statements) {
        facts << Fact{.text = m_from.redactor.excerpt(statement.message->text, statement.text)
                                  .remove("**")
                                  .simplified(),
                      .where = lineReference(*statement.message->entry),
                      .remark = statement.remark,
                      .weight = statement.weight};
    }
    return facts;
}

/// What the agent's last message says is next, or in the way.
void readOutlook(const Gathering &from, const Message &message)
{
    constexpr qsizetype most = 8;
    bool inList = false;
    for (const Sentence &sentence : sentencesOf(message.text)) {
        const auto fact = [&] {
            return Fact{
                .text =
                    from.redactor.excerpt(message.text, sentence.text.substr(0, longestStatement))
                        .remove("**"),
                .where = lineReference(*message.entry),
                .remark = "the agent",
                .weight = 76};
        };
        const bool isCue =
            cues::isNextStep(sentence.text.substr(sentence.text.starts_with("**") ? 2 : 0))
            && !asks(sentence.text);
        const bool opensList = isCue && (sentence.isHeading || sentence.text.ends_with(':'));
        if (cues::isBlocked(sentence.text) && from.facts.obstacles.size() < most)
            from.facts.obstacles << fact();
        else if (((isCue && !opensList) || (inList && sentence.isListItem))
                 && from.facts.plannedSteps.size() < most)
            from.facts.plannedSteps << fact();
        inList = opensList || (inList && sentence.isListItem);
    }
}

} // namespace

void gatherStatements(const Gathering &from)
{
    Sorter sorter(from);
    for (const Shortlist *list : {&from.prompts, &from.replies}) {
        for (const Message &message : list->messages)
            sorter.read(message, *list);
    }
    Facts &facts = from.facts;
    facts.decisions = sorter.take(Topic::Decision, 24);
    facts.deadEnds = sorter.take(Topic::DeadEnd, 16);
    facts.findings = sorter.take(Topic::Finding, 16);
    facts.resolutions = sorter.take(Topic::Resolution, 20);
    facts.questions = sorter.take(Topic::Question, 10);

    if (from.replies.messages.empty())
        return;
    const Message &last = from.replies.messages.back();
    const auto matters = [](std::string_view sentence) {
        return asks(sentence) || cues::isNextStep(sentence);
    };
    facts.lastReply = Fact{.text = condense(last.text, 1800, matters, from.redactor),
                           .where = lineReference(*last.entry),
                           .weight = 94};
    if (from.promptAfter(last.index))
        facts.lastReply->remark = "before the user's last words, which it has not answered";
    if (!from.cancellationOf(last.index))
        readOutlook(from, last);
}

} // namespace sq
