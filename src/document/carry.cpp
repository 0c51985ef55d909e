#include "document/carry.h"

#include "digest/prose.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {
namespace {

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
    const QSet<size_t> a = wordsOf(statement, 4);
    const QSet<size_t> b = wordsOf(blocker, 4);
    const qsizetype shared = (a & b).size();
    return shared >= 2 && 2 * shared > std::min(a.size(), b.size());
}

} // namespace

QJsonObject Carry::lists() const
{
    QJsonArray blockerTexts;
    for (const Blocker &blocker : blockers)
        blockerTexts << blocker.text;
    return {{"files_touched", QJsonArray::fromStringList(filesTouched)},
            {"decisions", QJsonArray::fromStringList(decisions)},
            {"blockers", blockerTexts},
            {"next_steps", QJsonArray::fromStringList(nextSteps)},
            {"open_threads", QJsonArray::fromStringList(openThreads)}};
}

void Carry::forEachText(const std::function<void(QString &)> &visit)
{
    visit(goal);
    visit(abstract);
    for (QStringList *list : {&instructions, &filesTouched, &decisions, &nextSteps, &openThreads,
                              &resolved, &passed, &withdrawn})
        std::ranges::for_each(*list, visit);
    for (Blocker &blocker : blockers) {
        visit(blocker.text);
        visit(blocker.command);
    }
}

QByteArray Carry::toStored() const
{
    QJsonObject object = lists();
    QJsonArray commands;
    for (const Blocker &blocker : blockers)
        commands << blocker.command;
    object["blocker_commands"] = commands;
    object["goal"] = goal;
    object["abstract"] = abstract;
    object["instructions"] = QJsonArray::fromStringList(instructions);
    object["resolved"] = QJsonArray::fromStringList(resolved);
    object["passed"] = QJsonArray::fromStringList(passed);
    object["withdrawn"] = QJsonArray::fromStringList(withdrawn);
    object["folder"] = folder;
    object["rewritten_after"] = rewrittenAfter;
    if (!cutAt.isEmpty()) {
        object["cut_at"] = cutAt;
        object["cut_time"] = cutTime;
    }
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

Carry Carry::fromStored(const QByteArray &stored)
{
    const QJsonObject object = QJsonDocument::fromJson(stored).object();
    const auto list = [&](const char *name) { return object[name].toVariant().toStringList(); };
    Carry carry{.goal = object["goal"].toString(),
                .abstract = object["abstract"].toString(),
                .instructions = list("instructions"),
                .filesTouched = list("files_touched"),
                .decisions = list("decisions"),
                .nextSteps = list("next_steps"),
                .openThreads = list("open_threads"),
                .resolved = list("resolved"),
                .passed = list("passed"),
                .withdrawn = list("withdrawn"),
                .folder = object["folder"].toString(),
                .rewrittenAfter = object["rewritten_after"].toInteger(),
                .cutAt = object["cut_at"].toString(),
                .cutTime = object["cut_time"].toInteger()};
    const QStringList commands = list("blocker_commands");
    for (const QString &text : list("blockers"))
        carry.blockers << Blocker{text, commands.value(carry.blockers.size())};
    return carry;
}

QString folded(const QString &text)
{
    static const QRegularExpression notWord(R"([^\p{L}\p{N}]+)");
    return text.toCaseFolded().replace(notWord, " ").trimmed();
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

QStringList firstAndLatest(const QStringList &items, qsizetype count)
{
    const qsizetype first = (count + 2) / 3;
    return items.size() <= count ? items : items.first(first) + items.last(count - first);
}

} // namespace sq
