#include "desk/desk.h"

#include "base/logging.h"
#include "delivery/outbox.h"
#include "delivery/typing.h"
#include "document/display.h"
#include "document/frontmatter.h"
#include "handoff/cycle.h"
#include "handoff/exchange.h"
#include "memory/chain.h"
#include "quest/lifecycle.h"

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

} // namespace

Result<Successor> Desk::successorOf(qint64 source, qint64 project) const
{
    const Store &store = TRY(open())->store;
    const QuestDraft draft = TRY(with(successorDraft, source, project));
    const QString folder = TRY(store.get<Quest>(source)).directory;
    const bool isApart = draft.quest.type == QuestType::Worktree;
    const AgentSettings agent = TRY(settingsOfAgent(m_installation.home, draft.quest.agent));
    return Successor{draft,
                     isApart && !gitStateOf(folder).value_or(GitState()).uncommitted.isEmpty(),
                     agent.resolve(m_installation.usersEnvironment()).has_value()};
}

Result<HandoffDraft> Desk::draftHandoff(const HandoffRequest &request,
                                        const Progress &progress) const
{
    return with(sq::draftHandoff, request, redacting(progress, m_installation.home));
}

Result<> Desk::reviseDraft(HandoffDraft &draft, const QString &markdown) const
{
    return sq::reviseDraft(draft, markdown);
}

Result<Handoff> Desk::sendHandoff(const HandoffRequest &request, const HandoffDraft &draft,
                                  int wait, const Progress &progress) const
{
    return with(awaitHandoff, TRY(with(sq::sendHandoff, request, draft, progress)), wait);
}

Result<Handoff> Desk::cycle(const Cycle &request, int wait, const Progress &progress) const
{
    const Handoff handoff =
        TRY(with(cycleSession, request, redacting(progress, m_installation.home)));
    return handoff.delivery == Delivery::Held ? handoff : with(awaitHandoff, handoff, wait);
}

Result<Message> Desk::say(qint64 quest, const QString &text, int wait) const
{
    const Context &context = *TRY(open());
    TRY(checkIsOpen(TRY(context.store.get<Quest>(quest))));
    return deliverText(context, TRY(postText(context, quest, text)), wait);
}

Result<Message> Desk::resend(const Message &which, bool now, int wait) const
{
    const Context &context = *TRY(open());
    const Message message =
        which.isText ? TRY(context.store.current(which)) : TRY(handoff(which.id)).message();
    TRY(now ? sendNow(context, message) : sendAgain(context, message));
    if (message.isText)
        return awaitDelivery(context, message, wait);
    return TRY(awaitHandoff(context, TRY(handoff(message.id)), wait)).message();
}

Result<Message> Desk::withdraw(qint64 text) const
{
    const Context &context = *TRY(open());
    const Message message = TRY(context.store.current({.id = text, .isText = true}));
    const QuestLock lock = TRY(QuestLock::take(context, message.target));
    const bool isWithdrawn = TRY(advance(context, message, DeliveryEvent::Withdraw));
    if (!isWithdrawn)
        TRY(checkIsWaiting(TRY(context.store.current(message))));
    return context.store.current(message);
}

Result<Handoff> Desk::handoff(qint64 id) const
{
    return TRY(open())->store.get<Handoff>(id);
}

Result<QList<Handoff>> Desk::handoffs(qint64 quest, bool withNotes) const
{
    return TRY(open())->store.handoffsOf(quest, withNotes);
}

Result<QList<Handoff>> Desk::newestHandoffs(qint64 quest, int limit) const
{
    return TRY(open())->store.newestHandoffsOf(quest, limit);
}

Result<QList<Ancestry>> Desk::ancestryOf(qint64 quest) const
{
    return with(sq::ancestryOf, quest);
}

Result<QString> Desk::documentOf(const Handoff &handoff) const
{
    return readHandoff(handoff);
}

QString Desk::forDisplay(const QString &document)
{
    return markdown::forDisplay(
        Frontmatter::parse(document).value_or(Frontmatter{.body = document}).body);
}

Result<> Desk::exportHandoff(qint64 id, const QString &path) const
{
    return with(sq::exportHandoff, id, path);
}

Result<Handoff> Desk::importHandoff(const QString &path, qint64 project) const
{
    return with(sq::importHandoff, path, project);
}

Result<SummaryView> Desk::summarize(const QString &transcript, const QString &focus, bool offline,
                                    const QString &until) const
{
    const SessionFile file = TRY(findConversation(resolvedPath(transcript)));
    const SummaryRequest request{
        .transcript = file, .focus = focus, .offline = offline, .withNote = false, .until = until};
    const Redactor redactor = TRY(Redactor::of(m_installation.home));
    const Summary summary =
        TRY(sq::summarize(request, seatsOf(m_installation), redactor, {}, m_cancel));
    return SummaryView{summary, renderDocument(summary, m_installation.clock())};
}

Result<TranscriptView> Desk::transcript(const QString &path) const
{
    const Conversation read = TRY(Conversation::read(TRY(findConversation(path)), {}, m_cancel));
    Redactor redactor = TRY(Redactor::of(m_installation.home));
    return TranscriptView{renderWindow(read, redactor), read.file().format->id(), read.lostLines()};
}

} // namespace sq
