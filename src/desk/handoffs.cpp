#include "desk/asking.h"

#include "delivery/outbox.h"
#include "delivery/typing.h"
#include "desk/dispatches.h"
#include "document/display.h"
#include "document/frontmatter.h"
#include "handoff/cycle.h"
#include "handoff/exchange.h"
#include "memory/chain.h"
#include "quest/lifecycle.h"

namespace sq {
namespace {

Result<QList<Handoff>> withCrossings(const Store &store, QList<Handoff> handoffs)
{
    for (Handoff &handoff : handoffs)
        handoff = TRY(store.withCrossing(handoff));
    return handoffs;
}

std::unexpected<Error> notOnItsWay()
{
    return fail(Tr::tr("This machine is not taking that handoff to another."));
}

} // namespace

Result<Successor> Desk::successorOf(qint64 source, qint64 project) const
{
    if (hostFor(project) != hostOf(source))
        return on(hostFor(project)).successorAbroad(source, project);
    ON_HOST(source, successorOf, source, project);
    const Store &store = TRY(open())->store;
    const QuestDraft draft = TRY(with(successorDraft, source, project));
    const QString folder = TRY(store.get<Quest>(source)).directory;
    const bool isApart = draft.quest.type == QuestType::Worktree;
    const bool isInstalled = TRY(hasAgent(draft.quest.agent));
    return Successor{draft,
                     isApart && !gitStateOf(folder).value_or(GitState()).uncommitted.isEmpty(),
                     isInstalled};
}

/// Its account and its branch mean nothing there. If the host is down, it matches on arrival.
Result<Successor> Desk::successorAbroad(qint64 source, qint64 project) const
{
    const QuestDraft from = TRY(draftOf(source));
    const SourceWork work = TRY(sourceWorkOf(source));
    const Result<Project> same = projectLike(work.repository);
    Successor successor{
        .draft = {{.project = project != 0 ? project : same.value_or(Project()).id,
                   .title = successorTitle(from.quest),
                   .type = work.canTravel && from.quest.ownsWorktree ? QuestType::Worktree
                                                                     : QuestType::Checkout,
                   .agent = from.quest.agent}},
        .leavesChanges = work.hasUnpushed || work.hasUncommitted,
        .hasAgent = hasAgent(from.quest.agent).value_or(true),
        .canCarry = work.canTravel,
        .repository = work.repository.name};
    if (failedAs(same, Error::Kind::NotFound))
        successor.unmatched = same.error().message;
    if (project == 0 || !same || same->id == project) {
        successor.draft.brief.issues = from.brief.issues;
        successor.draft.carryFrom = work.canTravel ? source : 0;
    }
    return successor;
}

Result<HandoffDraft> Desk::draftHandoff(const HandoffRequest &request,
                                        const Progress &progress) const
{
    if (request.crossesMachines() && !request.isLeaving) {
        TRY(TRY(dispatches()).check(request));
        HandoffRequest leaving = request;
        leaving.isLeaving = true;
        leaving.target = 0;
        if (request.newQuest)
            leaving.newQuest = {
                {.title = request.fields.title.value_or(request.newQuest->quest.title)}};
        return draftHandoff(leaving, progress);
    }
    ON_HOST(request.source, draftHandoff, request, progress);
    return with(sq::draftHandoff, request, progress);
}

Result<> Desk::reviseDraft(HandoffDraft &draft, const QString &markdown) const
{
    return sq::reviseDraft(draft, markdown);
}

Result<Handoff> Desk::sendHandoff(const HandoffRequest &request, const HandoffDraft &draft,
                                  int wait, const Progress &progress) const
{
    if (request.crossesMachines())
        return TRY(dispatches()).send(request, draft, wait, progress);
    if (hostOf(request.source) != 0 && request.newQuest
        && !attachedHere(*request.newQuest).isEmpty())
        return fail(Tr::tr(
            "A handoff within a host cannot bring attachments from here. Attach them to the quest afterwards."));
    ON_HOST(request.source, sendHandoff, request, draft, wait, progress);
    return with(awaitHandoff, TRY(with(sq::sendHandoff, request, draft, progress)), wait);
}

Result<Handoff> Desk::cycle(const Cycle &request, int wait, const Progress &progress) const
{
    ON_HOST(request.id, cycle, request, wait, progress);
    const Handoff handoff = TRY(with(cycleSession, request, progress));
    return handoff.delivery == Delivery::Held ? handoff : with(awaitHandoff, handoff, wait);
}

Result<Message> Desk::say(qint64 quest, const QString &text, int wait) const
{
    ON_HOST(quest, say, quest, text, wait);
    const Context &context = *TRY(open());
    TRY(checkIsOpen(TRY(context.store.get<Quest>(quest))));
    return deliverText(context, TRY(postText(context, quest, text)), wait);
}

Result<Message> Desk::resend(const Message &which, bool now, int wait) const
{
    const Dispatches crossing = TRY(dispatches());
    if (const std::optional<Dispatch> dispatch = TRY(crossing.find(which.isText ? 0 : which.id)))
        return TRY(crossing.resend(*dispatch, now, wait)).message();
    ON_HOST(which.id, resend, which, now, wait);
    const Context &context = *TRY(open());
    if (const std::optional<Crossing> away =
            which.isText ? std::nullopt : TRY(handoff(which.id)).crossing;
        away && away->isOutgoing)
        return notOnItsWay();
    const Message message =
        which.isText ? TRY(context.store.current(which)) : TRY(handoff(which.id)).message();
    TRY(now ? sendNow(context, message) : sendAgain(context, message));
    if (message.isText)
        return awaitDelivery(context, message, wait);
    return TRY(awaitHandoff(context, TRY(handoff(message.id)), wait)).message();
}

Result<Message> Desk::withdraw(qint64 text) const
{
    ON_HOST(text, withdraw, text);
    const Context &context = *TRY(open());
    const Message message = TRY(context.store.current({.id = text, .isText = true}));
    const QuestLock lock = TRY(QuestLock::take(context, message.target));
    const bool isWithdrawn = TRY(advance(context, message, DeliveryEvent::Withdraw));
    if (!isWithdrawn)
        TRY(checkIsWaiting(TRY(context.store.current(message))));
    return context.store.current(message);
}

Result<Handoff> Desk::withdrawHandoff(qint64 id) const
{
    const Dispatches crossing = TRY(dispatches());
    if (const std::optional<Dispatch> dispatch = TRY(crossing.find(id)))
        return crossing.withdraw(*dispatch);
    TRY(handoff(id));
    return notOnItsWay();
}

Result<Handoff> Desk::handoff(qint64 id) const
{
    ON_HOST(id, handoff, id);
    const Store &store = TRY(open())->store;
    return store.withCrossing(TRY(store.get<Handoff>(id)));
}

Result<QList<Handoff>> Desk::handoffs(qint64 quest, bool withNotes) const
{
    ON_HOST(quest, handoffs, quest, withNotes);
    const Store &store = TRY(open())->store;
    return withCrossings(store, TRY(store.handoffsOf(quest, withNotes)));
}

Result<HandoffChain> Desk::chainOf(qint64 quest, int limit) const
{
    ON_HOST(quest, chainOf, quest, limit);
    const Store &store = TRY(open())->store;
    const QList<Handoff> newest =
        TRY(withCrossings(store, TRY(store.newestHandoffsOf(quest, limit))));
    const QList<Ancestry> ancestry = TRY(with(ancestryOf, quest));
    return HandoffChain{newest, ancestry};
}

Result<QString> Desk::documentOf(const Handoff &handoff) const
{
    ON_HOST(handoff.id, documentOf, handoff);
    return readHandoff(handoff);
}

QString Desk::forDisplay(const QString &document)
{
    return markdown::forDisplay(Frontmatter::bodyOf(document));
}

Result<ExportReport> Desk::exportHandoff(qint64 id, const QString &path, Packing packing) const
{
    const QString text = TRY(exportedText(id));
    StowedWork packed;
    if (packing != Packing::Document) {
        const qint64 source = TRY(handoff(id)).source;
        if (source == 0)
            return fail(Tr::tr(
                "The handoff is not from a quest of its machine, so it has no work to take along."));
        packed = TRY(stowWorkOf(source, std::nullopt, true));
        TRY(on(hostOf(source)).fetchCargo(packed.stowed));
    }
    const Cargo cargo = TRY(unstow(m_installation.home, packed.stowed));
    sq::dropCargo(m_installation.home, packed.stowed.token);
    const bool writes = packed.secrets.isEmpty() || packing == Packing::WorkWithSecrets;
    if (writes)
        TRY(writeExport(path, text, cargo.work));
    return ExportReport{writes, packed.secrets,
                        describeLeftBehind(cargo.work ? cargo.work->leftBehind : QStringList())};
}

Result<Handoff> Desk::importHandoff(const QString &path, const Result<qint64> &project,
                                    bool isChosen) const
{
    return with(sq::importHandoff, path, project, isChosen);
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
