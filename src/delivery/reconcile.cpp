#include "delivery/reconcile.h"

#include "base/logging.h"
#include "base/text.h"
#include "delivery/outbox.h"
#include "redact/redactor.h"
#include "session/attention.h"
#include "session/lastwords.h"
#include "session/terminaltext.h"

namespace sq {
namespace {

Result<> recordCrash(const Context &context, const Quest &quest, const Pane &pane)
{
    // What a signal cuts off says nothing of the cause.
    const QString lastWords =
        pane.exitStatus > 128
            ? QString()
            : pane.screen.text().section("Pane is dead", 0, 0).trimmed().section('\n', -4);
    const QString failure =
        Tr::tr("%1 exited with status %2.").arg(agentName(quest.agent)).arg(pane.exitStatus);
    TRY(context.store.update(Session{.id = quest.session, .failure = "exit: " + failure},
                             &Session::failure));
    return context.log(quest.id, LogKind::Problem,
                       failure + ' ' + Redactor(context.home).redact(lastWords).line(400).text());
}

bool hasMovedOn(const Report &report, const Session &session)
{
    const bool hasOtherId = !report.resumeId.isEmpty() && report.resumeId != session.resumeId;
    const bool hasOtherFile =
        !report.transcript.isEmpty() && report.transcript != session.transcript;
    return hasOtherId || hasOtherFile;
}

Result<Observation> recordRunning(const Context &context, Quest quest, Observation seen)
{
    const Session session = TRY(context.store.get<Session>(quest.session));
    if (seen.report.isOpaque)
        TRY(recordTerminal(context, session));
    if (seen.measured.isNew)
        TRY(catchUp(context, session));
    if (hasMovedOn(seen.report, session)) {
        const Session followed =
            TRY(followSession(context, quest.id, seen.report.resumeId, seen.report.transcript));
        seen.measured = TRY(catchUp(context, followed));
    }
    TRY(recordAttention(context, quest.id, seen));
    if (seen.activity == quest.activity && quest.state == QuestState::Active)
        return seen;
    qCInfo(lcSession).noquote() << "quest" << quest.id << nameOf(quest.activity) << "->"
                                << nameOf(*seen.activity);
    quest.activity = *seen.activity;
    quest.state = QuestState::Active; // A launch that was killed may have left it in the backlog.
    TRY(context.store.update(quest, &Quest::activity, &Quest::state));
    return seen;
}

} // namespace

Result<Measurement> catchUp(const Context &context, const Session &session)
{
    // Asked for only once a prompt has been read, so that it includes a message typed meanwhile.
    std::optional<QList<Message>> outbox;
    QStringList receipts;
    const auto keepReceipt = [&](const QString &prompt) {
        if (!outbox)
            outbox = context.store.outbox(session.quest).value_or(QList<Message>());
        if (std::ranges::any_of(*outbox, [&](const Message &one) { return confirms(prompt, one); }))
            receipts << prompt;
    };
    const Measurement measured = TRY(measure(context, session, keepReceipt));
    if (!measured.isNew)
        return measured;
    const LastWords words = lastWordsOf(context, measured);
    TRY(context.store.transaction([&]() -> Result<> {
        for (const QString &prompt : std::as_const(receipts))
            TRY(confirmBy(context, session.quest, prompt));
        TRY(recordLastWords(context, measured.session, words));
        return record(context, measured);
    }));
    return measured;
}

Result<std::optional<Session>> lastConversation(const Context &context, qint64 quest)
{
    const std::optional<Session> session = TRY(lastSpokenSession(context, quest));
    if (!session)
        return std::nullopt;
    return TRY(catchUp(context, *session)).session;
}

Result<Observation> reconcile(const Context &context, const QuestLock &lock)
{
    const Quest quest = TRY(context.store.get<Quest>(lock.quest()));
    const Observation seen = TRY(observe(context, quest));
    if (seen.isRunning())
        return recordRunning(context, quest, seen);
    if (!seen.isStopped())
        return seen;
    if (seen.pane && seen.pane->exitStatus != 0)
        TRY(recordCrash(context, quest, *seen.pane));
    if (seen.pane || quest.activity != Activity::Stopped)
        TRY(stopAgent(context, lock));
    else
        TRY(advanceAll(context, quest.id, DeliveryEvent::Stop));
    TRY(recordAttention(context, quest.id, seen));
    return seen;
}

Result<Quest> reconciled(const Context &context, qint64 quest)
{
    TRY(context.store.get<Quest>(quest));
    if (const Result<QuestLock> lock = QuestLock::take(context, quest, 1000))
        TRY(reconcile(context, *lock));
    return context.store.get<Quest>(quest);
}

Result<> stopAgent(const Context &context, const QuestLock &lock)
{
    const Store &store = context.store;
    const Quest quest = TRY(store.get<Quest>(lock.quest()));
    // Recorded first: a command that runs in this very terminal does not outlive it.
    const std::optional<Session> session = TRY(store.find<Session>(quest.session));
    if (session && !session->closed) {
        TRY(recordTerminal(context, *session));
        TRY(catchUp(context, *session));
    }
    if (quest.activity != Activity::Stopped) {
        qCInfo(lcSession).noquote()
            << "quest" << quest.id << nameOf(quest.activity) << "-> stopped";
        TRY(store.transaction([&]() -> Result<> {
            TRY(store.leaveOpen(quest.id, 0));
            return store.update(Quest{.id = quest.id, .activity = Activity::Stopped},
                                &Quest::activity);
        }));
    }
    TRY(recordAttention(context, quest.id));
    TRY(Tmux(context).stop(quest.id));
    return advanceAll(context, quest.id, DeliveryEvent::Stop);
}

} // namespace sq
