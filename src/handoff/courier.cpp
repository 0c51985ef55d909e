#include "handoff/courier.h"

#include "base/files.h"
#include "base/logging.h"
#include "base/text.h"
#include "delivery/outbox.h"
#include "delivery/typing.h"
#include "document/frontmatter.h"
#include "document/markdown.h"
#include "handoff/completion.h"
#include "memory/chain.h"
#include "memory/notes.h"
#include "quest/launch.h"
#include "quest/lifecycle.h"

#include <QFileInfo>

namespace sq {
namespace {

Result<> checkTarget(const Context &context, const HandoffRequest &request)
{
    if (request.newQuest) {
        TRY(checkDraft(context, *request.newQuest));
        return request.newQuest->quest.state == QuestState::Active
                   ? checkLaunchable(context, request.newQuest->quest)
                   : Result<>();
    }
    if (request.target == request.source)
        return fail(
            Tr::tr("A quest cannot hand off to itself. To start it afresh, cycle its session."));
    if (const Quest target = TRY(context.store.get<Quest>(request.target));
        target.state == QuestState::Completed)
        return fail(
            Tr::tr("“%1” is completed. Restore it, or choose another quest.").arg(target.title));
    return {};
}

Result<HandoffDraft> draftFromNote(const Context &context, const Quest &quest,
                                   const Session &session, const QString &focus)
{
    const std::optional<Handoff> note = TRY(context.store.noteOf(session.id));
    if (!note || !QFileInfo::exists(note->file))
        return fail(
            Tr::tr(
                "The transcript %1 has been deleted, and the session left no note to use in its place.")
                .arg(session.transcript),
            Error::Kind::NotFound);
    Redactor redactor = TRY(Redactor::of(context.home));
    QString text = TRY(readHandoff(*note));
    if (!focus.trimmed().isEmpty())
        text += "\n**Focus for the next agent:** " + redactor.redact(focus).line(600).text() + '\n';
    const Redacted markdown = redactor.redact(text);
    const Summary summary{
        .title = redactor.redact(note->title),
        .sourceQuest = redactor.redact(quest.title),
        .writer = note->writer,
        .carry = Carry::fromStored(note->carry.toUtf8()),
        .redactor = redactor,
        .warnings = {Tr::tr("The transcript has been deleted, so the session's note is used.")}};
    return HandoffDraft{{quest, session, summary}, markdown, true};
}

Result<Session> sessionToHandOff(const Context &context, const Quest &source,
                                 const HandoffRequest &request)
{
    const std::optional<Session> last = TRY(lastConversation(context, source.id));
    if (!last)
        return fail(
            Tr::tr(
                "“%1” has no conversation to hand off: nothing was said yet, so there is no transcript.")
                .arg(source.title));
    if (request.until.session == 0 || request.until.session == last->id)
        return *last;
    const Session session = TRY(context.store.get<Session>(request.until.session));
    if (session.quest != source.id)
        return fail(Tr::tr("“%1” has no session %2.").arg(source.title).arg(session.number),
                    Error::Kind::NotFound);
    if (request.completesSource)
        return fail(
            Tr::tr("“%1” has gone on in a later session, so this handoff cannot complete it.")
                .arg(source.title));
    return followTranscript(context, session);
}

/// Leaves `handoff` with its file, and with its id and target only if they were stored.
Result<> save(const Context &context, const HandoffRequest &request, Handoff &handoff,
              const HandoffDraft &draft)
{
    Handoff saving = handoff;
    std::optional<QuestDraft> newQuest = request.newQuest;
    // Its title is mostly the source's, in which only the session tells a bare secret.
    if (newQuest)
        newQuest->quest.title =
            Redactor(draft.composition.summary.redactor).redact(newQuest->quest.title);
    const auto saveFor = [&](const Quest &target) -> Result<> {
        saving.target = target.id;
        TRY(saveDocument(context, saving, draft.markdown));
        return withoutValue(advance(context, saving.message(), DeliveryEvent::Post));
    };
    const Result<> saved =
        newQuest ? withoutValue(storeDraft(context, *newQuest, saveFor))
                 : context.store.transaction([&] { return saveFor({.id = request.target}); });
    handoff.file = saving.file;
    if (saved)
        handoff = saving;
    return saved;
}

/// Only a failure that leaves the message untouched comes back as one, or else an Unsettled one.
Result<> deliver(const Context &context, const HandoffRequest &request, const Handoff &handoff)
{
    if (request.newQuest && request.newQuest->quest.state == QuestState::Active)
        return launchNew(context, handoff.target);
    const Result<> attempted = attemptDelivery(context, handoff.message());
    if (attempted)
        return {};
    const Result<Message> message = context.store.current(handoff.message());
    return message && message->delivery == Delivery::Held ? attempted : Result<>();
}

Result<> undo(const Context &context, const HandoffRequest &request, const Handoff &handoff)
{
    TRY(discardDocument(context, handoff));
    if (request.newQuest && handoff.target != 0)
        std::ignore = eraseQuest(context, handoff.target);
    return {};
}

} // namespace

Result<QuestDraft> successorDraft(const Context &context, qint64 sourceId, qint64 project)
{
    const Quest source = TRY(context.store.get<Quest>(sourceId));
    QuestDraft draft{{.project = project,
                      .title = Tr::tr("Continue: %1").arg(source.title),
                      .agent = source.agent,
                      .account = source.account}};
    if (project == source.project) {
        draft.brief.issues = TRY(context.store.get<Brief>(sourceId)).issues;
        if (source.ownsWorktree) {
            draft.quest.type = QuestType::Worktree;
            draft.quest.base = source.branch;
        }
    }
    return draft;
}

Result<HandoffDraft> draftHandoff(const Context &context, const HandoffRequest &request,
                                  const Progress &progress)
{
    progress.onStage(Stage::Reading);
    const Quest source = TRY(reconciled(context, request.source));
    TRY(checkTarget(context, request));
    const Session session = TRY(sessionToHandOff(context, source, request));
    const ComposeOptions options{
        .focus = request.focus, .offline = request.offline, .until = request.until.where};
    const bool isDeleted = !stampOf(session).exists;
    if (isDeleted && !options.until.isEmpty())
        return fail(Tr::tr("The transcript %1 has been deleted, so it cannot be cut at a line.")
                        .arg(session.transcript),
                    Error::Kind::NotFound);
    if (isDeleted)
        return draftFromNote(context, source, session, request.focus);
    const Composition composition = TRY(compose(context, session, options, progress));
    return HandoffDraft{composition, renderDocument(composition.summary, context.clock())};
}

Result<> reviseDraft(HandoffDraft &draft, const QString &markdown)
{
    if (markdown == draft.markdown.text())
        return {};
    if (markdown.toUtf8().size() > megabyte)
        return fail(Tr::tr("The handoff is larger than 1 MB."));
    Summary &summary = draft.composition.summary;
    const Redacted clean = summary.redactor.redact(withoutControls(markdown.toStdString()));
    const QString body = TRY(Frontmatter::parse(clean)).body;
    if (markdown::outlineOf(body).isEmpty())
        return fail(Tr::tr("The handoff is empty."));
    revise(summary, body);
    draft.markdown = clean;
    return {};
}

Result<Handoff> sendHandoff(const Context &context, const HandoffRequest &request,
                            const HandoffDraft &draft, const Progress &progress)
{
    TRY(checkTarget(context, request));
    TRY(context.cancel.check());
    progress.onStage(Stage::Writing);
    Handoff handoff = draft.composition.toHandoff(HandoffKind::Sent, context.now());

    handoff.completesSource = request.completesSource;
    Result<> sent = save(context, request, handoff, draft);
    if (sent)
        sent = deliver(context, request, handoff);
    if (!sent) {
        const bool isUndone =
            sent.error().kind != Error::Kind::Unsettled && undo(context, request, handoff);
        if (isUndone)
            return std::unexpected(sent.error());
        return fail(
            sent.error().message + ' '
                + Tr::tr("The handoff is saved, and will be delivered once that is mended."),
            Error::Kind::Unsettled);
    }
    qCInfo(lcHandoff).noquote() << "handoff" << handoff.id << "from quest" << handoff.source
                                << "to quest" << handoff.target << "by" << handoff.writer;

    progress.onStage(Stage::Delivering);
    const bool leavesNote = !draft.isFromNote && !isCut(handoff);
    const Result<> noted = leavesNote ? leaveNote(context, draft.composition) : Result<>();
    if (!noted)
        std::ignore = context.log(handoff.source, LogKind::Problem, noted.error().message);
    return context.store.get<Handoff>(handoff.id);
}

Result<Handoff> awaitHandoff(const Context &context, const Handoff &handoff, int milliseconds)
{
    TRY(awaitDelivery(context, handoff.message(), milliseconds));
    TRY(completeIfDelivered(context, handoff.source));
    return context.store.get<Handoff>(handoff.id);
}

Result<> saveDocument(const Context &context, Handoff &handoff, const Redacted &markdown)
{
    // A name that a record still has is not reused, even if its file has gone.
    const QString slug = context.home.handoffs() + '/' + slugify(handoff.title, "handoff");
    for (int clash = 1; handoff.file.isEmpty(); ++clash) {
        const QString stem = clash == 1 ? slug : slug + '-' + QString::number(clash);
        const bool isRecorded = TRY(context.store.hasHandoffAt(stem + ".md"));
        if (!isRecorded && !QFileInfo::exists(stem + ".md"))
            handoff.file = TRY(writeNewFile(stem, ".md", markdown.text().toUtf8()));
    }
    return recordHandoff(context, handoff, markdown);
}

Result<> discardDocument(const Context &context, const Handoff &handoff)
{
    // By file too: an id from a transaction that was rolled back may be another's by now.
    const std::optional<Handoff> stored = TRY(context.store.find<Handoff>(handoff.id));
    if (stored && stored->file == handoff.file) {
        TRY(context.store.transaction([&]() -> Result<> {
            TRY(context.store.unindex({.id = handoff.id}));
            return context.store.remove<Handoff>(handoff.id);
        }));
    }
    if (!handoff.file.isEmpty())
        QFile::remove(handoff.file);
    return {};
}

} // namespace sq
