#include "handoff/courier.h"

#include "base/files.h"
#include "base/logging.h"
#include "base/text.h"
#include "delivery/typing.h"
#include "document/frontmatter.h"
#include "document/markdown.h"
#include "handoff/completion.h"
#include "handoff/posting.h"
#include "memory/chain.h"
#include "memory/notes.h"
#include "quest/lifecycle.h"

#include <QFileInfo>

namespace sq {
namespace {

Result<> checkTarget(const Context &context, const HandoffRequest &request)
{
    if (!request.newQuest && request.target == request.source)
        return fail(
            Tr::tr("A quest cannot hand off to itself. To start it afresh, cycle its session."));
    return checkRecipient(context, {request.target, request.newQuest});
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

Result<HandoffDraft> summarizeSource(const Context &context, const Quest &source,
                                     const HandoffRequest &request, const Progress &progress)
{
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

} // namespace

QString successorTitle(const Quest &source)
{
    return Tr::tr("Continue: %1").arg(source.title);
}

Result<QuestDraft> successorDraft(const Context &context, qint64 sourceId, qint64 project)
{
    const Quest source = TRY(context.store.get<Quest>(sourceId));
    QuestDraft draft{{.project = project,
                      .title = successorTitle(source),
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
    if (!request.isLeaving)
        TRY(checkTarget(context, request));
    HandoffDraft draft = TRY(summarizeSource(context, source, request, progress));
    if (request.newQuest)
        draft.questTitle =
            Redactor(draft.composition.summary.redactor).redact(request.newQuest->quest.title);
    return draft;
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
    Recipient to{request.target, request.newQuest};
    if (to.newQuest)
        to.newQuest->quest.title = draft.questTitle;
    Result<> sent = postHandoff(context, to, handoff, draft.markdown);
    if (sent)
        sent = to.startsNow() ? launchNew(context, handoff.target) : offerHandoff(context, handoff);
    if (!sent) {
        const bool isUndone =
            sent.error().kind != Error::Kind::Unsettled && unpostHandoff(context, to, handoff);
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
    leaveNoteOf(context, draft, handoff);
    return context.store.get<Handoff>(handoff.id);
}

void leaveNoteOf(const Context &context, const HandoffDraft &draft, const Handoff &sent)
{
    if (draft.isFromNote || isCut(sent))
        return;
    if (const Result<> noted = leaveNote(context, draft.composition); !noted)
        std::ignore = context.log(sent.source, LogKind::Problem, noted.error().message);
}

Result<Handoff> awaitHandoff(const Context &context, const Handoff &handoff, int milliseconds)
{
    TRY(awaitDelivery(context, handoff.message(), milliseconds));
    TRY(completeIfDelivered(context, handoff.source));
    return context.store.get<Handoff>(handoff.id);
}

} // namespace sq
