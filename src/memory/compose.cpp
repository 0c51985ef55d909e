#include "memory/compose.h"

#include "base/files.h"
#include "document/frontmatter.h"
#include "memory/chain.h"
#include "session/sessions.h"
#include "store/searchindex.h"

#include <QFileInfo>

namespace sq {
namespace {

/// Takes one of today's turns at a seat, if any is left. A failed try counts too.
Result<bool> claimSeatTurn(const Context &context)
{
    const int cap = TRY(context.settings.number("memory.daily-seat-cap"));
    const QString today = context.clock().toLocalTime().date().toString(Qt::ISODate);
    return cap > 0
           && TRY(context.db().run(
                  "INSERT INTO seat_turns VALUES (?, 1) ON CONFLICT DO UPDATE SET taken = taken + 1 WHERE taken < ?",
                  {today, cap}))
                  > 0;
}

} // namespace

Handoff Composition::toHandoff(HandoffKind kind, qint64 now) const
{
    return {.kind = kind,
            .project = quest.project,
            .source = quest.id,
            .sourceTitle = summary.sourceQuest,
            .session = session.id,
            .turns = session.turns,
            .spent = session.spent,
            .title = summary.title,
            .writer = summary.writer,
            .created = now,
            .carry = QString::fromUtf8(summary.carry.toStored())};
}

Result<Composition> compose(const Context &context, Session session, const ComposeOptions &options,
                            const Progress &progress)
{
    const Quest quest = TRY(context.db().get<Quest>(session.quest));
    progress.onStage(Stage::Reading);
    TRY(measureSession(context, session));
    QList<Handoff> chain = TRY(lineageOf(context, quest.id));
    chain.removeIf(
        [&](const Handoff &link) { return link.source == quest.id && link.session >= session.id; });

    const bool offline = options.offline || (options.automatic && !TRY(claimSeatTurn(context)));
    const Carry inherited = TRY(rollUp(context, quest, chain));
    const SessionFile transcript = TRY(findConversation(session.transcript));
    SummaryRequest request{.transcript = transcript,
                           .directory = quest.directory,
                           .title = quest.title,
                           .focus = options.focus,
                           .job = options.job,
                           .offline = offline,
                           .inherited = inherited,
                           .continuesGoal =
                               std::ranges::count(chain, quest.id, &Handoff::source) > 0};
    Result<Summary> summary = summarize(request, seatsOf(context), progress);
    if (!summary && summary.error().kind == Error::Kind::Writer && options.automatic) {
        request.offline = true;
        summary = summarize(request, seatsOf(context), progress);
    }
    const Summary written = TRY(std::move(summary));
    return Composition{quest, session, written};
}

Result<> recordHandoff(const Context &context, Handoff &handoff, const QString &markdown)
{
    return context.db().transaction([&]() -> Result<> {
        if (handoff.id != 0) {
            Carry carry = Carry::fromStored(handoff.carry.toUtf8());
            carry.rewrittenAfter =
                TRY(context.db().first<Handoff>("ORDER BY id DESC")).value_or(Handoff()).id;
            handoff.carry = QString::fromUtf8(carry.toStored());
        }
        TRY(context.db().save(handoff));
        return indexText(context, {.id = handoff.id}, handoff.title,
                         Frontmatter::parse(markdown).value_or(Frontmatter{.body = markdown}).body);
    });
}

Result<QString> readHandoff(const Handoff &handoff)
{
    if (!QFileInfo::exists(handoff.file))
        return fail((handoff.pruned ? Tr::tr("%1 was removed when its retention ran out.")
                                    : Tr::tr("%1 has been moved or deleted."))
                        .arg(handoff.file),
                    Error::Kind::NotFound);
    return readText(handoff.file);
}

} // namespace sq
