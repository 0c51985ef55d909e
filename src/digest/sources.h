#pragma once

#include "digest/facts.h"
#include "digest/prose.h"

/// The parts of gatherFacts().
namespace sq {

struct Message
{
    size_t index = 0; ///< Into the conversation's entries.
    const Entry *entry = nullptr;
    std::string text;
};

/// The messages of one kind that are worth reading closely, in order: all of a usual session's,
/// and of a huge one the first, the latest, those with a cue and those of a rare shape.
struct Shortlist
{
    Shortlist(const Conversation &conversation, Kind kind);

    std::vector<Message> messages;
    Novelty novelty;
    int total = 0;
};

/// What each part works from and adds to.
struct Gathering
{
    const Conversation &conversation;
    const Shortlist &prompts;
    const Shortlist &replies;
    Redactor &redactor;
    Facts &facts;

    /// The first prompt after the entry. Its text is empty unless it is on the shortlist.
    std::optional<Message> promptAfter(size_t index) const;
    /// The prompt that called off the turn in which the entry lies, if one did.
    const Entry *cancellationOf(size_t index) const;
};

/// Below this novelty a text is the session's routine.
constexpr double routine = 0.3;

/// Keeps the `count` heaviest, in their order.
template <typename List, typename Weight>
void keepHeaviest(List &list, size_t count, Weight weight)
{
    if (size_t(list.size()) <= count)
        return;
    std::vector<size_t> order(list.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](size_t index) { return std::invoke(weight, list[index]); });
    order.resize(count);
    std::ranges::sort(order);
    List kept;
    for (const size_t index : order)
        kept.push_back(std::move(list[index]));
    list = std::move(kept);
}

void gatherWords(const Gathering &from);
void gatherStatements(const Gathering &from);
void gatherSteps(const Gathering &from);
void gatherTodos(const Gathering &from);
void gatherCommands(const Gathering &from);
void gatherFiles(const Gathering &from);

} // namespace sq
