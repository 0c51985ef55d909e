#include "handoff/courier.h"

#include "base/files.h"
#include "base/text.h"
#include "document/frontmatter.h"
#include "document/markdown.h"
#include "handoff/outbox.h"
#include "memory/notes.h"
#include "quest/launch.h"
#include "quest/lifecycle.h"
#include "session/sessions.h"
#include "store/searchindex.h"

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
    if (const Quest target = TRY(context.db().get<Quest>(request.target));
        target.state == QuestState::Completed)
        return fail(
            Tr::tr("“%1” is completed. Restore it, or choose another quest.").arg(target.title));
    return {};
}

Result<HandoffDraft> draftFromNote(const Context &context, const Quest &quest,
                                   const Session &session, const QString &focus)
{
    const std::optional<Handoff> note = TRY(noteOf(context, session.id));
    if (!note || !QFileInfo::exists(note->file))
        return fail(
            Tr::tr(
                "The transcript %1 has been deleted, and the session left no note to use in its place.")
                .arg(session.transcript),
            Error::Kind::NotFound);
    Summary summary{
        .title = note->title,
        .sourceQuest = Redactor().redact(quest.title),
        .writer = note->writer,
        .carry = Carry::fromStored(note->carry.toUtf8()),
        .warnings = {Tr::tr("The transcript has been deleted, so the session's note is used.")}};
    QString markdown = TRY(readHandoff(*note));
    if (!focus.trimmed().isEmpty())
        markdown +=
            "\n**Focus for the next agent:** " + oneLine(Redactor().redact(focus), 600) + '\n';
    return HandoffDraft{{quest, session, summary}, markdown, true};
}

/// Only a failure that leaves the note untouched comes back as one.
Result<> deliver(const Context &context, const HandoffRequest &request, const Handoff &handoff,
                 const QuestLock &lock)
{
    if (request.newQuest && request.newQuest->quest.state == QuestState::Active)
        return launchAgent(context, lock, TRY(context.db().get<Quest>(handoff.target)));
    const Result<Observation> seen = flushOutbox(context, lock);
    if (!seen && TRY(context.db().get<Handoff>(handoff.id)).delivery == Delivery::Held)
        return std::unexpected(seen.error());
    if (!seen || seen->isRunning())
        ensureWatcher(context);
    return {};
}

Result<> saveAndDeliver(const Context &context, const HandoffRequest &request, Handoff &handoff,
                        const QString &markdown)
{
    const Result<> saved = context.db().transaction([&]() -> Result<> {
        if (request.newQuest)
            handoff.target = TRY(storeDraft(context, *request.newQuest)).id;
        return saveDocument(context, handoff, markdown);
    });
    if (!saved) {
        handoff.target = 0; // Its id is free again.
        return saved;
    }
    const Result<QuestLock> lock = QuestLock::take(context, handoff.target, 5000);
    if (!lock && !request.newQuest) {
        ensureWatcher(context); // Others are delivering; this one keeps its place in the queue.
        return {};
    }
    return lock ? deliver(context, request, handoff, *lock) : std::unexpected(lock.error());
}

} // namespace

Result<QuestDraft> successorDraft(const Context &context, qint64 sourceId, qint64 project)
{
    const Quest source = TRY(context.db().get<Quest>(sourceId));
    QuestDraft draft{{.project = project,
                      .title = Tr::tr("Continue: %1").arg(source.title),
                      .agent = source.agent,
                      .account = source.account}};
    if (project == source.project) {
        draft.brief.issues = TRY(context.db().get<Brief>(sourceId)).issues;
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
    const Quest source = TRY(liveQuest(context, request.source));
    TRY(checkTarget(context, request));
    const std::optional<Session> session = TRY(lastSpokenSession(context, source.id));
    if (!session)
        return fail(
            Tr::tr(
                "“%1” has no conversation to hand off: nothing was said yet, so there is no transcript.")
                .arg(source.title));
    if (!stampOf(*session).exists)
        return draftFromNote(context, source, *session, request.focus);
    const Composition composition = TRY(
        compose(context, *session, {.focus = request.focus, .offline = request.offline}, progress));
    return HandoffDraft{composition, renderDocument(composition.summary, context.clock())};
}

Result<> reviseDraft(HandoffDraft &draft, const QString &markdown)
{
    if (markdown == draft.markdown)
        return {};
    if (markdown.toUtf8().size() > megabyte)
        return fail(Tr::tr("The handoff is larger than 1 MB."));
    Redactor redactor;
    const QString clean = redactor.redact(withoutControls(markdown.toStdString()));
    const QString body = TRY(Frontmatter::parse(clean)).body;
    if (markdown::outlineOf(body).isEmpty())
        return fail(Tr::tr("The handoff is empty."));
    Summary &summary = draft.composition.summary;
    revise(summary, body);
    summary.secretsRemoved += redactor.removed();
    draft.markdown = clean;
    return {};
}

Result<Handoff> sendHandoff(const Context &context, const HandoffRequest &request,
                            const HandoffDraft &draft, const Progress &progress)
{
    TRY(checkTarget(context, request));
    TRY(progress.cancel.check());
    progress.onStage(Stage::Writing);
    Handoff handoff = draft.composition.toHandoff(HandoffKind::Sent, context.now());
    handoff.target = request.newQuest ? 0 : request.target;
    handoff.delivery = Delivery::Held;
    handoff.completesSource = request.completesSource;
    if (const Result<> sent = saveAndDeliver(context, request, handoff, draft.markdown); !sent) {
        if (!discardDocument(context, handoff)) {
            return fail(
                sent.error().message + ' '
                + Tr::tr("The handoff is saved, and will be delivered once that is mended."));
        }
        if (request.newQuest && handoff.target != 0)
            std::ignore = eraseQuest(context, handoff.target);
        return std::unexpected(sent.error());
    }
    progress.onStage(Stage::Delivering);
    if (const Result<> noted =
            draft.isFromNote ? Result<>() : leaveNote(context, draft.composition);
        !noted)
        std::ignore = context.log(handoff.source, LogKind::Problem, noted.error().message);
    return context.db().get<Handoff>(handoff.id);
}

Result<> saveDocument(const Context &context, Handoff &handoff, const QString &markdown)
{
    // A name that a record still has is not reused, even if its file has gone.
    const QString slug = context.home.handoffs() + '/' + slugify(handoff.title, "handoff");
    for (int clash = 1; handoff.file.isEmpty(); ++clash) {
        const QString stem = clash == 1 ? slug : slug + '-' + QString::number(clash);
        if (!QFileInfo::exists(stem + ".md")
            && !TRY(context.db().first<Handoff>("WHERE file = ? AND NOT pruned", {stem + ".md"})))
            handoff.file = TRY(writeNewFile(stem, ".md", markdown.toUtf8()));
    }
    return recordHandoff(context, handoff, markdown);
}

Result<> discardDocument(const Context &context, const Handoff &handoff)
{
    // By file too: an id from a transaction that was rolled back may be another's by now.
    if (TRY(context.db().first<Handoff>("WHERE id = ? AND file = ?", {handoff.id, handoff.file}))) {
        TRY(context.db().transaction([&]() -> Result<> {
            TRY(unindexText(context, {.id = handoff.id}));
            return context.db().remove<Handoff>(handoff.id);
        }));
    }
    if (!handoff.file.isEmpty())
        QFile::remove(handoff.file);
    return {};
}

} // namespace sq
