#include "digest/sources.h"

#include "base/files.h"
#include "digest/cues.h"

namespace sq {
namespace {

constexpr size_t mostMessages = 2500;
constexpr size_t mostBytes = 3 * megabyte;
constexpr size_t latestMessages = 12;
constexpr int mostOfOneShape = 12;
/// Enough of a message to learn the session's routine from.
constexpr size_t sampleBytes = 2000;

} // namespace

Shortlist::Shortlist(const Conversation &conversation, Kind kind)
{
    struct Shape
    {
        int count = 0;
        int taken = 0;
        bool sampled = false;
    };
    QHash<quint32, Shape> shapes;
    std::vector<Message> all;
    size_t index = 0;
    for (const Entry &entry : conversation.entries()) {
        if (entry.kind == kind && entry.isLive()) {
            all.push_back({index, &entry});
            ++shapes[entry.subject].count;
        }
        ++index;
    }
    total = int(all.size());

    struct Candidate
    {
        size_t position;
        double promise;
    };
    std::vector<Candidate> candidates;
    QSet<quint64> texts;
    for (size_t position = all.size(); position-- > 0;) {
        const Entry &entry = *all[position].entry;
        Shape &shape = shapes[entry.subject];
        const bool isNeeded = position < 3 || position + latestMessages >= all.size();
        const bool isAside = entry.has(Declined | MidTurn | Answer);
        if (!isNeeded && !isAside
            && (shape.taken >= (entry.marks ? mostOfOneShape : 2) && shape.count > 8))
            continue;
        if (!isNeeded && texts.contains(entry.key))
            continue;
        texts << entry.key;
        // A second of its shape is less promising than the first of any other.
        const double promise = isNeeded ? 100
                                        : (isAside ? 4.0 : 0) + (entry.marks + 1.0) / shape.count
                                              - (shape.taken > 0 ? 1 : 0);
        ++shape.taken;
        candidates.push_back({position, promise});
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::promise);

    size_t bytes = 0;
    for (const Candidate &candidate : candidates) {
        if (candidate.promise < 100 && (messages.size() >= mostMessages || bytes > mostBytes))
            break;
        Message &message = messages.emplace_back(all[candidate.position]);
        message.text = conversation.load(*message.entry).text;
        if (kind == Kind::Prompt
            && (message.text = cues::withoutDeliveryNotes(message.text)).empty()) {
            messages.pop_back();
            continue;
        }
        bytes += std::min<size_t>(message.text.size(), mostBytes / 16);
        Shape &shape = shapes[message.entry->subject];
        if (!std::exchange(shape.sampled, true))
            novelty.add(std::string_view(message.text).substr(0, sampleBytes), shape.count);
    }
    std::ranges::sort(messages, {}, &Message::index);
}

std::optional<Message> Gathering::promptAfter(size_t index) const
{
    const std::deque<Entry> &entries = conversation.entries();
    const auto next =
        std::find_if(entries.begin() + qsizetype(index) + 1, entries.end(), [](const Entry &entry) {
            return entry.kind == Kind::Prompt && entry.isLive();
        });
    if (next == entries.end())
        return std::nullopt;
    const size_t position = next - entries.begin();
    const auto listed = std::ranges::lower_bound(prompts.messages, position, {}, &Message::index);
    const bool isListed = listed != prompts.messages.end() && listed->index == position;
    return Message{position, &*next, isListed ? listed->text.substr(0, sampleBytes) : ""};
}

const Entry *Gathering::cancellationOf(size_t index) const
{
    constexpr size_t opening = 120;
    const std::optional<Message> next = promptAfter(index);
    return next && cues::isCancellation(next->text.substr(0, opening)) ? next->entry : nullptr;
}

} // namespace sq
