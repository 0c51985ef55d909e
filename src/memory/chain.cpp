#include "memory/chain.h"

#include "base/text.h"
#include "digest/prose.h"

#include <QRegularExpression>

namespace sq {
namespace {

QString folded(const QString &text)
{
    static const QRegularExpression notWord(R"([^\p{L}\p{N}]+)");
    return text.toCaseFolded().replace(notWord, " ").trimmed();
}

bool isSame(const Blocker &a, const Blocker &b)
{
    return a.command.isEmpty() || b.command.isEmpty() ? folded(a.text) == folded(b.text)
                                                      : a.command == b.command;
}

/// Whether a statement that something is resolved speaks of this blocker.
bool speaksOf(const QString &statement, const QString &blocker)
{
    const QString said = ' ' + folded(statement) + ' ';
    const QString stated = ' ' + folded(blocker) + ' ';
    if (said.trimmed().isEmpty() || stated.trimmed().isEmpty())
        return false;
    if (said.contains(stated) || (said.size() > 5 && stated.contains(said)))
        return true;
    const std::string a = statement.toStdString();
    const std::string b = blocker.toStdString();
    const int shared = sharedWords(a, b);
    return shared >= 2 && 2 * shared > std::min(sharedWords(a, a), sharedWords(b, b));
}

bool resolves(const Carry &later, const Blocker &blocker)
{
    const auto passedIn = [&](const QString &command) {
        return command == blocker.command || blocker.text.contains('`' + command + '`');
    };
    return std::ranges::any_of(later.passed, passedIn)
           || std::ranges::any_of(later.resolved, [&](const QString &statement) {
                  return speaksOf(statement, blocker.text);
              });
}

QList<Blocker> carryBlockers(const QList<Blocker> &open, const Carry &later)
{
    QList<Blocker> blockers;
    QList<Blocker> fresh = later.blockers;
    for (Blocker blocker : open) {
        const auto restated = std::ranges::find_if(
            fresh, [&](const Blocker &other) { return isSame(blocker, other); });
        if (restated != fresh.end())
            blocker = fresh.takeAt(restated - fresh.begin());
        else if (resolves(later, blocker))
            continue;
        blocker.urgent = true;
        blockers << blocker;
    }
    return blockers + fresh;
}

Carry carryWithoutRetired(const Handoff &handoff, const QSet<QString> &retired)
{
    Carry carry = Carry::fromStored(handoff.carry.toUtf8());
    const auto isRetired = [&](const QString &text) { return retired.contains(folded(text)); };
    for (const QString &instruction : std::as_const(carry.instructions)) {
        if (isRetired(instruction))
            carry.goal = carry.goal.remove(instruction).trimmed();
    }
    carry.instructions.removeIf(isRetired);
    carry.decisions.removeIf(isRetired);
    carry.blockers.removeIf([&](const Blocker &blocker) { return isRetired(blocker.text); });
    return carry;
}

Result<> collectLineage(const Context &context, qint64 quest, qint64 until,
                        QHash<qint64, qint64> &visited, QList<Handoff> &found)
{
    if (quest == 0 || visited.value(quest) >= until)
        return {};
    visited[quest] = until;
    const char *const newestOfEachSession = R"(WHERE id IN (SELECT id FROM (
        SELECT id, session, row_number() OVER (PARTITION BY session ORDER BY created DESC, id DESC) AS age
        FROM handoffs WHERE (source = ? OR target = ?) AND created <= ?) WHERE session = 0 OR age = 1))";
    for (const Handoff &handoff :
         TRY(context.db().select<Handoff>(newestOfEachSession, {quest, quest, until}))) {
        found << handoff;
        if (handoff.source != quest)
            TRY(collectLineage(context, handoff.source, handoff.created, visited, found));
    }
    // A note that was rewritten since may still be all that tells of an earlier session.
    found += TRY(context.db().select<Handoff>(
        "WHERE source = ? AND kind = 'note' AND created > ? AND session < "
        "(SELECT max(session) FROM handoffs WHERE source = ? AND created <= ?)",
        {quest, until, quest, until}));
    return {};
}

} // namespace

QList<Handoff> oneForEachSession(QList<Handoff> handoffs)
{
    std::ranges::sort(handoffs, std::greater(), [](const Handoff &handoff) {
        return std::pair(handoff.created, handoff.id);
    });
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
    TRY(collectLineage(context, quest, std::numeric_limits<qint64>::max(), visited, found));
    return oneForEachSession(found);
}

Result<Carry> rollUp(const Context &context, const Quest &asking, const QList<Handoff> &chain)
{
    QHash<qint64, QSet<QString>> retired;
    for (QSqlQuery rows = TRY(context.db().query("SELECT project, text FROM retired"));
         rows.next();)
        retired[rows.value(0).toLongLong()] << rows.value(1).toString();
    Carry all;
    const auto firstOwn = std::ranges::find_if(
        chain, [&](const Handoff &link) { return link.source == asking.id && link.session != 0; });
    for (const Handoff &handoff : chain) {
        const Carry carry = carryWithoutRetired(handoff, retired.value(handoff.project)
                                                             + retired.value(asking.project));
        if (all.goal.isEmpty()
            || (!carry.goal.isEmpty() && firstOwn != chain.end() && &handoff == &*firstOwn))
            all.goal = carry.goal;
        all.abstract = carry.abstract;
        all.instructions += carry.instructions;
        all.decisions += carry.decisions;
        all.filesTouched += carry.filesTouched;
        all.blockers = carryBlockers(all.blockers, carry);
        all.openThreads += carry.openThreads;
        all.openThreads.removeIf([&](const QString &thread) {
            return !carry.openThreads.contains(thread) && resolves(carry, {thread});
        });
        if (!carry.nextSteps.isEmpty())
            all.nextSteps = carry.nextSteps;
    }
    for (QStringList *list :
         {&all.instructions, &all.decisions, &all.filesTouched, &all.openThreads})
        list->removeDuplicates();
    return all;
}

Result<> retire(const Context &context, qint64 project, const QString &text)
{
    TRY(context.db().run("INSERT INTO retired (project, text) VALUES (?, ?)",
                         {project, folded(text)}));
    return {};
}

QString describeCarry(const Carry &carry, const QString &alreadySaid, qsizetype room)
{
    const QString said = alreadySaid.simplified();
    const QString more =
        "\nMore is carried than fits here; `sidequest-cli resume --chain 20` has it all.\n";
    QString text;
    bool leftOut = false;
    const auto addList = [&](const QString &heading, const QStringList &items) {
        QString opening = '\n' + heading + "\n\n";
        for (const QString &item : items) {
            if (said.contains(item.simplified()))
                continue;
            const QString line = opening + "- " + oneLine(item, 700) + '\n';
            if (text.size() + line.size() + more.size() > room) {
                leftOut = true;
                continue;
            }
            text += line;
            opening.clear();
        }
    };
    QStringList blockers;
    for (const Blocker &blocker : carry.blockers)
        blockers << (blocker.urgent ? "URGENT: " : "") + blocker.text;
    if (!carry.goal.isEmpty())
        addList("The request that began this work:", {elide(carry.goal, 400)});
    addList("The user's standing instructions, word for word:", carry.instructions);
    addList("Blockers still open:", blockers);
    addList("Decisions made earlier, newest first:",
            {carry.decisions.rbegin(), carry.decisions.rend()});
    return leftOut && more.size() <= room ? text + more : text;
}

Result<QList<Ancestry>> ancestryOf(const Context &context, qint64 quest)
{
    QList<Ancestry> edges;
    QHash<qint64, int> depths{{quest, 0}};
    for (QList<qint64> waiting{quest}; !waiting.isEmpty();) {
        const qint64 target = waiting.takeFirst();
        QSqlQuery rows = TRY(context.db().query(
            "SELECT DISTINCT h.source, coalesce(q.title, h.source_title), q.id FROM handoffs h LEFT JOIN quests q "
            "ON q.id = h.source WHERE h.target = ? AND h.source != h.target",
            {target}));
        while (rows.next()) {
            const qint64 source = rows.value(0).toLongLong();
            const int depth = depths.value(source, depths[target] + 1);
            edges << Ancestry{source, !rows.isNull(2), rows.value(1).toString(), target, depth};
            if (source != 0 && !depths.contains(source)) {
                depths[source] = depth;
                waiting << source;
            }
        }
    }
    return edges;
}

} // namespace sq
