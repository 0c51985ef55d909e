#include "digest/workreport.h"

#include "digest/baresecrets.h"
#include "digest/facts.h"

namespace sq {
namespace {

QStringList reportsIn(const Facts &facts)
{
    constexpr qsizetype most = 3;
    constexpr qsizetype room = 1500;
    QList<Turn> closed = facts.turns + QList{facts.last};
    closed.removeIf(
        [](const Turn &turn) { return turn.ending != Ending::Replied || turn.replies.isEmpty(); });
    QStringList reports;
    for (const Turn &turn : std::as_const(closed)) {
        if (!turn.edited.isEmpty())
            reports << turn.replies.last().text.within(room);
    }
    if (reports.isEmpty() && !facts.last.replies.isEmpty())
        reports << facts.last.replies.last().text.within(room);
    return reports.last(std::min(reports.size(), most));
}

} // namespace

Result<QStringList> reportsOfWork(const SessionFile &file, Redactor redactor, const Cancel &cancel)
{
    const Conversation conversation = TRY(readForFacts(file, cancel));
    QStringList reports = reportsIn(gatherFacts(conversation, {}, {}, redactor));
    if (learnBareSecrets(reports.join('\n'), file, redactor))
        reports = reportsIn(gatherFacts(conversation, {}, {}, redactor));
    return reports;
}

} // namespace sq
