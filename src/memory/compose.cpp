#include "memory/compose.h"

#include "base/files.h"
#include "delivery/reconcile.h"
#include "document/frontmatter.h"
#include "memory/chain.h"
#include "session/environment.h"
#include "transcript/conversation.h"

#include <QFileInfo>

namespace sq {
namespace {

/// Passes on a model's answer so far only redacted, and no more often than it can be read.
Progress redacting(Progress progress, const Home &home)
{
    if (!progress.onText)
        return progress;
    progress.onText = [show = progress.onText, own = OwnSecrets::read(home),
                       pause = std::make_shared<QDeadlineTimer>(0)](const QString &text) {
        if (!pause->hasExpired())
            return;
        *pause = QDeadlineTimer(60);
        // The last word may be the start of a secret.
        show(Redactor(own).redact(
            text.left(std::max(text.lastIndexOf(' '), text.lastIndexOf('\n')) + 1)));
    };
    return progress;
}

/// Takes one of today's turns at a seat, if any is left. A failed try counts too.
Result<bool> claimSeatTurn(const Context &context)
{
    const int cap = TRY(context.settings.number("memory.daily-seat-cap"));
    const QString today = context.clock().toLocalTime().date().toString(Qt::ISODate);
    return context.store.takeSeatTurn(today, cap);
}

/// What came before the session, or with `until` before that line of it.
Result<QList<Handoff>> chainBefore(const Context &context, const Session &session,
                                   const SessionFile &transcript, const QString &until)
{
    if (until.isEmpty()) {
        QList<Handoff> chain = TRY(lineageOf(context, session.quest));
        chain.removeIf([&](const Handoff &link) {
            return link.source == session.quest && link.session >= session.id;
        });
        return chain;
    }
    const FileLine last = TRY(FileLine::parse(until));
    const Conversation cut = TRY(Conversation::readUntil(transcript, last, {}, context.cancel));
    const QDateTime time = cut.file().ended;
    const Carry carry{.cutAt = until,
                      .cutTime = time.isValid() ? time.toMSecsSinceEpoch() : session.started};
    return lineageBehind(context, {.source = session.quest,
                                   .session = session.id,
                                   .carry = QString::fromUtf8(carry.toStored())});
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
    const Quest quest = TRY(context.store.get<Quest>(session.quest));
    progress.onStage(Stage::Reading);
    session = TRY(catchUp(context, session)).session;
    const SessionFile transcript = TRY(findConversation(session.transcript));
    const QList<Handoff> chain = TRY(chainBefore(context, session, transcript, options.until));

    bool offline = options.offline;
    if (options.automatic && !offline)
        offline = !TRY(claimSeatTurn(context));
    const Carry inherited = TRY(rollUp(context, quest, chain));
    // The quest's title may have been given for what came later.
    SummaryRequest request{.transcript = transcript,
                           .directory = quest.directory,
                           .title = options.until.isEmpty() ? quest.title : QString(),
                           .focus = options.focus,
                           .job = options.job,
                           .offline = offline,
                           .inherited = inherited,
                           .continuesGoal =
                               std::ranges::count(chain, quest.id, &Handoff::source) > 0,
                           .until = options.until};
    const bool usesQuestsLogin = context.unattended && !offline;
    const Seats seats = seatsOf(usesQuestsLogin ? TRY(inEnvironmentOf(context, quest)) : context);
    const Redactor redactor = TRY(Redactor::of(context.home));
    Result<Summary> summary =
        summarize(request, seats, redactor, redacting(progress, context.home), context.cancel);
    if (failedAs(summary, Error::Kind::Writer) && (options.automatic || context.unattended)) {
        TRY(context.log(quest.id, LogKind::Problem,
                        Tr::tr("The model failed, so the built-in writer stands in.") + ' '
                            + summary.error().message));
        request.offline = true;
        summary = summarize(request, seats, redactor, progress, context.cancel);
    }
    Summary written = TRY(std::move(summary));
    if (!options.until.isEmpty() && written.carry.cutTime == 0)
        written.carry.cutTime = session.started;
    return Composition{quest, session, written};
}

Result<> recordHandoff(const Context &context, Handoff &handoff, const Redacted &markdown)
{
    const Redacted title = Redactor(context.home).redact(handoff.title);
    const Redacted body = markdown.last(Frontmatter::bodyOf(markdown).size());
    return context.store.transaction([&]() -> Result<> {
        if (handoff.id != 0) {
            Carry carry = Carry::fromStored(handoff.carry.toUtf8());
            carry.rewrittenAfter = TRY(context.store.newestHandoffId());
            handoff.carry = QString::fromUtf8(carry.toStored());
        }
        TRY(context.store.save(handoff));
        return context.store.index({.id = handoff.id}, title, body);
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
