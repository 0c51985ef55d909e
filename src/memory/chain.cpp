#include "memory/chain.h"

#include "base/text.h"
#include "digest/cues.h"

namespace sq {
namespace {

Carry carryWithoutRetired(const Handoff &handoff, const QSet<QString> &retired)
{
    Carry carry = Carry::fromStored(handoff.carry.toUtf8());
    const auto isRetired = [&](const QString &text) { return retired.contains(folded(text)); };
    for (const QString &instruction : std::as_const(carry.instructions)) {
        if (isRetired(instruction)) {
            carry.goal = carry.goal.remove(instruction).trimmed();
            carry.abstract.replace(instruction, "[…]");
        }
    }
    carry.instructions.removeIf(isRetired);
    carry.decisions.removeIf(isRetired);
    carry.blockers.removeIf([&](const Blocker &blocker) { return isRetired(blocker.text); });
    return carry;
}

/// The newest handoff that the quest can have known of where `sent` ends.
Result<qint64> lastKnownTo(const Context &context, qint64 quest, const Handoff &sent)
{
    const qint64 until = sent.id != 0 ? sent.id : std::numeric_limits<qint64>::max();
    if (!isCut(sent))
        return until;
    const qint64 later =
        TRY(context.store.firstHandoffAfter(quest, Carry::fromStored(sent.carry.toUtf8()).cutTime));
    return later != 0 ? std::min(until, later - 1) : until;
}

/// `sent` is the handoff through which the quest belongs to the lineage, or none for its own.
Result<> collectLineage(const Context &context, qint64 quest, const Handoff &sent,
                        QHash<qint64, qint64> &visited, QList<Handoff> &found)
{
    const qint64 until = TRY(lastKnownTo(context, quest, sent));
    if (quest == 0 || visited.value(quest) >= until)
        return {};
    visited[quest] = until;
    // The note of the session that was sent may have been rewritten with what came later.
    QList<Handoff> handoffs = TRY(context.store.furthestOfEachSession(quest, until, sent.session));
    if (isCut(sent))
        handoffs.removeIf([&](const Handoff &handoff) {
            return handoff.source == quest && handoff.session >= sent.session;
        });
    for (const Handoff &handoff : std::as_const(handoffs)) {
        found << handoff;
        if (handoff.source != quest)
            TRY(collectLineage(context, handoff.source, handoff, visited, found));
    }
    // A note that was written since may still be all that tells of an earlier session.
    found += TRY(context.store.lateNotes(quest, until, sent.session));
    return {};
}

/// Sorts by ids and not by the clock, which can be set back. The newest comes first.
void sortByRecording(QList<Handoff> &handoffs)
{
    using Place = std::tuple<qint64, bool, qint64>;
    QHash<QString, Place> places;
    const auto keyOf = [](const Handoff &handoff) {
        return QString::number(handoff.id) + handoff.file;
    };
    for (const Handoff &handoff : std::as_const(handoffs)) {
        qint64 after =
            handoff.id != 0 ? Carry::fromStored(handoff.carry.toUtf8()).rewrittenAfter : 0;
        // A handover that was never recorded has only its date to go by.
        for (const Handoff &other : handoff.id == 0 ? handoffs : QList<Handoff>())
            after = other.created <= handoff.created ? std::max(after, other.id) : after;
        places[keyOf(handoff)] = {std::max(handoff.id, after), after >= handoff.id,
                                  handoff.created};
    }
    std::ranges::stable_sort(handoffs, std::greater(),
                             [&](const Handoff &handoff) { return places.value(keyOf(handoff)); });
}

Result<bool> hasOwnGoal(const Context &context, qint64 quest)
{
    const std::optional<Brief> brief = TRY(context.store.find<Brief>(quest));
    if (brief && !trimmed(cues::withoutDeliveryNotes(brief->description.toStdString())).empty())
        return true;
    return std::ranges::any_of(TRY(context.store.sessionsOf(quest)),
                               [](const Session &one) { return one.importedSize > 0; });
}

/// As many of the first and the latest items as fit.
QString listOf(const QString &heading, const QStringList &items, qsizetype room, bool &leftOut)
{
    for (qsizetype count = std::min(items.size(), room / 10); count > 0;
         count -= 1 + (count / 20)) {
        QString text = '\n' + heading + "\n\n";
        for (const QString &item : firstAndLatest(items, count))
            text += "- " + oneLine(item, 700) + '\n';
        if (text.size() <= room) {
            leftOut = leftOut || count < items.size();
            return text;
        }
    }
    leftOut = leftOut || !items.isEmpty();
    return {};
}

} // namespace

bool isCut(const Handoff &handoff)
{
    return handoff.carry.contains(R"("cut_at":)"); // Within a text, its quotes would be escaped.
}

QList<Handoff> oneForEachSession(QList<Handoff> handoffs)
{
    QSet<qint64> toldWhole;
    for (const Handoff &handoff : std::as_const(handoffs)) {
        if (!isCut(handoff))
            toldWhole << handoff.session;
    }
    handoffs.removeIf([&](const Handoff &handoff) {
        return toldWhole.contains(handoff.session) && isCut(handoff);
    });
    sortByRecording(handoffs);
    QSet<QString> seen;
    QList<Handoff> chain;
    for (const Handoff &handoff : std::as_const(handoffs)) {
        const QString key = handoff.session != 0 ? QString::number(handoff.session) : handoff.file;
        if (!seen.contains(key))
            chain.prepend(handoff);
        seen << key;
    }
    // The late note of an early session must not pass for the newest state of its quest.
    QHash<qint64, QList<qsizetype>> places;
    for (qsizetype index = 0; index < chain.size(); ++index) {
        if (chain[index].session != 0)
            places[chain[index].source] << index;
    }
    for (const QList<qsizetype> &ofOneQuest : std::as_const(places)) {
        QList<Handoff> own;
        for (const qsizetype index : ofOneQuest)
            own << chain[index];
        std::ranges::sort(own, {}, &Handoff::session);
        for (const qsizetype index : ofOneQuest)
            chain[index] = own.takeFirst();
    }
    return chain;
}

Result<QList<Handoff>> lineageOf(const Context &context, qint64 quest)
{
    QHash<qint64, qint64> visited;
    QList<Handoff> found;
    TRY(collectLineage(context, quest, {}, visited, found));
    return oneForEachSession(found);
}

Result<QList<Handoff>> lineageBehind(const Context &context, const Handoff &cut)
{
    QHash<qint64, qint64> visited;
    QList<Handoff> found;
    TRY(collectLineage(context, cut.source, cut, visited, found));
    return oneForEachSession(found);
}

Result<Carry> rollUp(const Context &context, const Quest &asking, const QList<Handoff> &chain)
{
    QHash<qint64, QSet<QString>> retired;
    for (const Retired &one : TRY(context.store.all<Retired>()))
        retired[one.project] << one.text;
    Carry all;
    const auto firstOwn = std::ranges::find_if(
        chain, [&](const Handoff &link) { return link.source == asking.id && link.session != 0; });
    const bool inheritsGoal = !TRY(hasOwnGoal(context, asking.id));
    QStringList sessionsThreads;
    for (const Handoff &handoff : chain) {
        const Carry carry = carryWithoutRetired(handoff, retired.value(handoff.project)
                                                             + retired.value(asking.project));
        const bool isFirstOwn = firstOwn != chain.end() && &handoff == &*firstOwn;
        if (isFirstOwn ? !carry.goal.isEmpty() : inheritsGoal && all.goal.isEmpty())
            all.goal = carry.goal;
        all.abstract = carry.abstract;
        all.instructions.removeIf(
            [&](const QString &rule) { return carry.withdrawn.contains(rule); });
        all.instructions += carry.instructions;
        all.decisions += carry.decisions;
        all.filesTouched += carry.filesTouched;
        all.blockers = carryBlockers(all.blockers, carry);
        // What a session left open is for the next to answer; what was written down stays.
        all.openThreads.removeIf([&](const QString &thread) {
            return (handoff.session != 0 && sessionsThreads.contains(thread))
                   || resolves(carry, {thread});
        });
        all.openThreads += carry.openThreads;
        if (handoff.kind != HandoffKind::Written)
            sessionsThreads += carry.openThreads;
        all.nextSteps = carry.nextSteps;
    }
    for (QStringList *list :
         {&all.instructions, &all.decisions, &all.filesTouched, &all.openThreads})
        list->removeDuplicates();
    return all;
}

Result<> retire(const Context &context, qint64 project, const QString &text)
{
    Retired retired{.project = project, .text = folded(text)};
    return context.store.save(retired);
}

QString describeCarry(const Carry &carry, const QString &alreadySaid, qsizetype room)
{
    const QString said = alreadySaid.simplified();
    const QString more =
        "\nMore is carried than fits here; `sidequest-cli resume --chain 20` has it all.\n";
    const auto unsaid = [&](QStringList items) {
        items.removeIf([&](const QString &item) {
            return item.isEmpty() || said.contains(item.simplified());
        });
        return items;
    };
    QStringList blockers;
    for (const Blocker &blocker : carry.blockers) {
        if (!said.contains(oneLine(blocker.text, 100).remove(u'…')))
            blockers << (blocker.urgent ? "URGENT: " : "") + blocker.text;
    }
    bool leftOut = false;
    room -= more.size();
    const QString goal = listOf(
        "The request that began this work:", unsaid({elide(carry.goal, 400)}), room, leftOut);
    // No list may push the others out.
    const QString open =
        listOf("Blockers not seen resolved:", blockers,
               std::min((room - goal.size()) / 6 + 300, room - goal.size()), leftOut);
    QString text =
        goal
        + listOf("The user's standing instructions, word for word:", unsaid(carry.instructions),
                 room - goal.size() - open.size(), leftOut)
        + open;
    text += listOf("Decisions made earlier:", unsaid(carry.decisions), room - text.size(), leftOut);
    return text.size() > room ? QString() : leftOut ? text + more : text;
}

Result<QList<Ancestry>> ancestryOf(const Context &context, qint64 quest)
{
    QList<Ancestry> edges;
    QHash<qint64, int> depths{{quest, 0}};
    for (QList<qint64> waiting{quest}; !waiting.isEmpty();) {
        const qint64 target = waiting.takeFirst();
        for (Ancestry edge : TRY(context.store.sendersTo(target))) {
            edge.depth = depths.value(edge.source, depths[target] + 1);
            edges << edge;
            if (edge.source != 0 && !depths.contains(edge.source)) {
                depths[edge.source] = edge.depth;
                waiting << edge.source;
            }
        }
    }
    return edges;
}

} // namespace sq
