#include "watch/hook.h"

#include "base/logging.h"
#include "base/text.h"
#include "delivery/outbox.h"
#include "delivery/reconcile.h"
#include "handoff/cycle.h"
#include "memory/primer.h"
#include "store/projects.h"

#include <QRegularExpression>

namespace sq {
namespace {

constexpr int patienceMilliseconds = 700;

Result<HookReply> prime(const Context &context, const Session &session)
{
    const Redacted primer = TRY(primerFor(context, session));
    return HookReply{.primer = primer};
}

/// What `/handoff [--note | message]` asks for, if the prompt is that.
std::optional<Cycle> cycleAskedFor(const HookEvent &event, qint64 quest)
{
    if (quest == 0 || event.kind != HookEvent::Kind::Prompt)
        return std::nullopt;
    static const QRegularExpression command(
        R"(\A\s*/(?:sidequest:)?handoff(?:\s+(--note(?:\s|\z))?(.*))?\z)",
        QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = command.match(event.prompt);
    if (!match.hasMatch())
        return std::nullopt;
    return Cycle{
        .id = quest, .message = match.captured(2).trimmed(), .noteOnly = match.hasCaptured(1)};
}

Result<> recordTurn(const Context &context, Session session, const HookEvent &event)
{
    session.failure = event.failure
                          ? Redactor(context.home).redact("turn: " + *event.failure).line().text()
                          : QString();
    if (event.contextWindow > 0)
        session.contextWindow = event.contextWindow;
    if (event.kind == HookEvent::Kind::Prompt)
        TRY(confirmBy(context, session.quest, event.prompt));
    TRY(context.store.update(session, &Session::failure, &Session::contextWindow));
    return context.store.update(Quest{.id = session.quest, .updated = context.now()},
                                &Quest::updated);
}

Result<HookReply> answerInQuest(const Context &context, HookCaller caller, const HookEvent &event)
{
    using enum HookEvent::Kind;
    std::optional<Session> session;
    TRY(context.store.transaction([&]() -> Result<> {
        // A hook that is under way outlives a launch that is undone, and its session with that.
        if (caller.session != 0 && !TRY(context.store.find<Session>(caller.session)))
            return {};
        session = TRY(followSession(context, caller.quest, event.resumeId, event.transcript));
        const bool isOfTurn = event.kind != Start && event.kind != Resume;
        return isOfTurn ? recordTurn(context, *session, event) : Result<>();
    }));
    ensureWatcher(context);
    return session && event.kind == Start ? prime(context, *session) : HookReply();
}

Result<HookReply> answer(const Installation &installation, HookCaller caller,
                         const HookEvent &event)
{
    const Context context = TRY(Context::openExisting(installation, {}, patienceMilliseconds));
    if (const std::optional<Cycle> cycle = cycleAskedFor(event, caller.quest)) {
        TRY(requestCycle(context, *cycle));
        ensureWatcher(context);
        return HookReply{
            .refusal =
                cycle->noteOnly
                    ? Tr::tr("Sidequest is writing this session's note. Carry on.")
                    : Tr::tr(
                          "Sidequest is handing off. A fresh session takes over here in a moment.")};
    }
    if (caller.quest != 0)
        return answerInQuest(context, caller, event);
    const std::optional<Project> project = TRY(projectHolding(context, event.directory));
    if (!project || event.kind != HookEvent::Kind::Start)
        return {};
    return prime(context, {.project = project->id});
}

} // namespace

HookReply answerHook(const Installation &installation, HookCaller caller, const HookEvent &event)
{
    const Result<HookReply> reply = answer(installation, caller, event);
    if (reply)
        return *reply;
    qCWarning(lcWatch).noquote() << "a hook of quest" << caller.quest
                                 << "failed:" << reply.error().message;
    return {.refusal = cycleAskedFor(event, caller.quest) ? reply.error().message : QString()};
}

} // namespace sq
