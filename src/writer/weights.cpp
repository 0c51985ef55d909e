#include "writer/weights.h"

namespace sq {
namespace {

/// A fact's share is `base + recent × recency ^ power`, times the generosity.
struct Weight
{
    double base = 0;
    double recent = 0;
    int power = 1;
    int least = 0; ///< Its room, however small its share.
};

Weight weightOf(Role role)
{
    switch (role) {
    case Role::FirstRequest:
        return {0.5, 3, 1, 700};
    case Role::LatestRequest:
        return {2.5, 0, 1, 1400};
    case Role::OtherWords:
        return {0, 1, 2, 300};
    case Role::Plan:
        return {0.6, 6, 2, 700};
    case Role::FinalMessage:
        return {7, 0, 1, 1500};
    case Role::PreviousTurn:
        return {2.5, 0, 1, 380};
    case Role::OlderTurn:
        return {0, 1.5, 1, 380};
    case Role::Compaction:
        return {1, 2, 1, 1300};
    case Role::Report:
        return {0, 1.5, 3, 0};
    case Role::Step:
        return {1.5, 0, 1, 330};
    case Role::Edit:
    case Role::File:
        return {0, 1, role == Role::Edit ? 2 : 1, 0};
    case Role::Aside:
        break;
    }
    return {0, 0.33, 1, 120};
}

/// Below this generosity even the least rooms shrink. The user's words do so last.
constexpr double lean = 90;
constexpr double leanForWords = 25;
constexpr double focusFactor = 2.5;
/// For text about code that has been edited again since.
constexpr double overtakenFactor = 0.6;

} // namespace

double Budget::share(const Fact &fact) const
{
    const Weight weight = weightOf(fact.role);
    const double recency = 1 / (1 + ((fact.inFocus ? std::min(fact.age, 1) : fact.age) / 3.0));
    return m_generosity * (weight.base + (weight.recent * std::pow(recency, weight.power)))
           * (fact.inFocus ? focusFactor : 1);
}

bool Budget::hasSpareRoom() const
{
    return m_generosity >= lean;
}

int Budget::fixed(int size) const
{
    return int(std::max<double>(size * std::min(1.0, m_generosity / lean),
                                std::min(size, 60 + (size / 5))));
}

int Budget::room(const Fact &fact) const
{
    constexpr int leastOfReport = 600;
    if (fact.role == Role::Report) {
        const double room = share(fact) * (fact.editsSince > 0 ? overtakenFactor : 1);
        return room < leastOfReport ? 0 : int(room);
    }
    constexpr int mostOfOvertakenSummary = 2600;
    const int room = std::max(int(share(fact)), fixed(weightOf(fact.role).least));
    return fact.role == Role::Compaction && fact.editsSince > 0
               ? std::min(room, mostOfOvertakenSummary)
               : room;
}

int Budget::room(const Words &words) const
{
    const double least = words.isShrunk && words.role == Role::OtherWords
                             ? weightOf(words.role).least
                         : words.role == Role::OtherWords ? std::min(700.0, 240 + m_generosity)
                                                          : weightOf(words.role).least;
    return int(std::max({share(words), least * std::min(1.0, m_generosity / leanForWords), 220.0}));
}

int Budget::room(const Quote &plan, const Turn &last) const
{
    // Once the agent has reported on it, the report says more.
    const int mostWhenDone = plan.age == 0 ? 4500 : plan.age == 1 ? 2500 : 1400;
    const bool isDone = plan.editsSince > 0
                        && (plan.turnsSince > 1 || plan.age > 0 || last.ending == Ending::Replied);
    return isDone && !plan.inFocus ? std::min(room(plan), mostWhenDone) : room(plan);
}

int Budget::room(const Turn &turn, const Turn &last) const
{
    constexpr int tooLittle = 170;
    double room = share(turn);
    if (turn.role == Role::PreviousTurn) {
        // A short request that is not done leans on the turn before it.
        room *= last.replies.isEmpty() && last.request.size() < 60 && turn.turnsSince == 1 ? 2 : 1;
    } else {
        qsizetype size = 0;
        for (const Quote &reply : turn.replies)
            size += reply.text.size();
        room *= std::clamp(std::pow(double(size) / 1500, 0.7), 0.6, 1.3);
        room *= turn.isSummarized ? 0.5 : 1;
        room *= turn.editedAgain.isEmpty() ? 1 : overtakenFactor;
    }
    // Less than the least gives "Good question. […]".
    return room < tooLittle && turn.role != Role::PreviousTurn
               ? 0
               : std::max(int(room), fixed(weightOf(turn.role).least));
}

int Budget::room(const TurnStep &step, qsizetype back, const Turn &last) const
{
    const double room = share(step) / (last.replies.isEmpty() ? 1 : 3)
                        / std::pow(1 + (double(back) / 4), step.inFocus ? 1 : 1.25);
    const double substance = (double(step.text.size()) / 150) + (step.deeds.isEmpty() ? 0 : 1);
    const bool isNeeded = step.byUser || back < (m_generosity < lean / 2 ? 1 : 3);
    return isNeeded || room * substance > 170
               ? std::max(int(room * 1.5), fixed(weightOf(Role::Step).least))
               : 0;
}

int Budget::room(const Edit &edit, qsizetype back, const History &history) const
{
    const bool isCommitted =
        !history.commits.isEmpty() && edit.index < history.commits.last().index;
    return int(std::min(1600.0, share(edit) / (1 + (double(back) / 2)) * (isCommitted ? 0.4 : 1)));
}

int Budget::names(const FileChange &file) const
{
    return int(share(file) / (30 + (3 * file.rank)));
}

int Budget::names(const Edit &edit) const
{
    return edit.age > 5 && !edit.inFocus ? 0 : count(List::Names) * 3 / (3 + edit.age);
}

int Budget::count(List list) const
{
    struct Quota
    {
        int least;
        int step; ///< Of generosity, for each item.
        int most;
    };
    static const QMap<List, Quota> quotas{
        {List::Words, {45, 4, 1000}},    {List::Files, {40, 4, 1000}},
        {List::FilesRead, {14, 30, 30}}, {List::Commits, {4, 100, 20}},
        {List::Choices, {12, 20, 60}},   {List::Todos, {12, 20, 40}},
        {List::ErrorLines, {3, 120, 8}}, {List::Inherited, {18, 10, 200}},
        {List::Names, {9, 25, 16}}};
    const Quota quota = quotas[list];
    const double least =
        quota.least * std::min(1.0, m_generosity / (list == List::Words ? leanForWords : lean / 2));
    return int(std::clamp(std::max(least, m_generosity / quota.step), std::ceil(quota.least / 5.0),
                          double(quota.most)));
}

} // namespace sq
