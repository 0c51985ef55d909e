#include "memory/notes.h"

#include "base/files.h"
#include "base/platform.h"
#include "delivery/reconcile.h"
#include "memory/primer.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace sq {
namespace {

QString noteLockFile(const Context &context, const Session &session)
{
    return context.home.runFolder(session.quest) + QString("/note-%1.lock").arg(session.id);
}

bool isBeingNoted(const Context &context, const Session &session)
{
    return session.notingProcess != 0
           && platform::FileLock::isTaken(noteLockFile(context, session));
}

bool covers(const std::optional<Handoff> &note, const Session &session)
{
    return note && note->turns == session.turns && note->spent == session.spent
           && QFileInfo::exists(note->file);
}

Result<Handoff> saveNote(const Context &context, const Composition &composition)
{
    Handoff note = composition.toHandoff(HandoffKind::Note, context.now());
    note.file = QString("%1/notes/quest-%2-session-%3.md")
                    .arg(context.home.handoffs())
                    .arg(note.source)
                    .arg(composition.session.number);
    const Redacted markdown = renderNote(composition.summary, context.clock());
    TRY(context.store.transaction([&]() -> Result<> {
        note.id = TRY(context.store.noteOf(note.session)).value_or(Handoff()).id;
        TRY(recordHandoff(context, note, markdown));
        return writeFile(note.file, markdown.text().toUtf8());
    }));
    TRY(writeAwareness(context, note.project));
    return note;
}

Result<> checkMemoryIsOn(const Context &context)
{
    if (!TRY(context.settings.flag("privacy.memory")))
        return fail(
            Tr::tr("No note was written: memory is off. Switch it on in Settings › Privacy."));
    return {};
}

Result<> checkWorthNoting(const Context &context, Session &session)
{
    session = TRY(followTranscript(context, session));
    session = TRY(catchUp(context, session)).session;
    if (!stampOf(session).exists) {
        if (session.turns > 0 || session.importedSize > 0)
            return fail(
                Tr::tr(
                    "No note was written: the transcript %1 has been deleted, so it is as if the conversation was never saved.")
                    .arg(session.transcript));
        return fail(session.closed
                        ? Tr::tr("No note was written: the conversation was never saved.")
                        : Tr::tr("No note was written: nothing was said yet."));
    }
    if (session.turns == 0 && !findConversation(session.transcript))
        return fail(Tr::tr("No note was written: nothing was said yet."));
    if (covers(TRY(context.store.noteOf(session.id)), session))
        return fail(Tr::tr("Session %1 has its note, and nothing has been said since.")
                        .arg(session.number));
    return {};
}

/// Whether there was a prompt after the import.
bool talkedSinceImport(const Session &session)
{
    const Result<const Agent *> agent = findAgent(session.agent);
    if (!agent)
        return false;
    const Format &format = (*agent)->format();
    return advanceMeter({.offset = session.importedSize}, session.transcript, format).turns > 0;
}

/// Searches only for a transcript that the sweep has yet to deal with, and for that only once.
Result<Session> followIfUnswept(const Context &context, const Session &recorded)
{
    const qint64 read = TRY(context.store.meterOf(recorded.transcript)).meter.offset;
    if (read <= recorded.sweptSize)
        return recorded;
    const Session session = TRY(followTranscript(context, recorded));
    if (!stampOf(session).exists)
        TRY(context.store.claimSweep(session, read));
    return session;
}

Result<bool> sweepSession(const Context &context, Session session)
{
    Stamp file = stampOf(session);
    if (!file.exists) {
        session = TRY(followIfUnswept(context, session));
        file = stampOf(session);
    }
    if (!file.exists || isBeingNoted(context, session))
        return false;
    const bool wasKilled = session.notingProcess != 0;
    if (file.size == session.sweptSize && !wasKilled)
        return false;
    // An imported session may be running elsewhere, so only quiet tells that it has ended.
    const bool ended = session.closed && session.importedSize == 0;
    const qint64 quietSeconds = qint64(TRY(context.settings.number("memory.quiet-minutes"))) * 60;
    if (!ended && file.modified.secsTo(context.clock()) < quietSeconds)
        return false;
    // Marked first: a note that fails is reported once, and tried again only after more talk.
    if (!TRY(context.store.claimSweep(session, file.size)))
        return false;
    if (session.importedSize > 0 && !talkedSinceImport(session))
        return false;
    if (!checkWorthNoting(context, session))
        return false;
    const Result<Handoff> note = writeNote(context, session.id, {.automatic = true});
    if (note)
        TRY(context.log(
            session.quest, LogKind::Info,
            Tr::tr("The note of session %1 is saved for next time.").arg(session.number)));
    else if (context.cancel.requested() || note.error().kind == Error::Kind::Busy)
        TRY(context.store.update(session, &Session::sweptSize));
    else
        TRY(context.log(session.quest, LogKind::Problem, note.error().message));
    return note.has_value();
}

} // namespace

Result<SessionStatus> statusOf(const Context &context, const Session &session)
{
    SessionStatus status{.session = session};
    status.note = TRY(context.store.noteOf(session.id));
    if (status.note && status.note->pruned)
        status.note.reset();
    if (isBeingNoted(context, session))
        status.state = NoteState::Running;
    else if (status.note)
        status.state =
            session.turns > status.note->turns ? NoteState::Outdated : NoteState::Current;
    return status;
}

Result<Handoff> writeNote(const Context &context, qint64 sessionId, const ComposeOptions &options,
                          const Progress &progress)
{
    const Store &store = context.store;
    TRY(checkMemoryIsOn(context));
    Session session = TRY(store.get<Session>(sessionId));
    const auto claim = platform::FileLock::take(noteLockFile(context, session), 50);
    if (failedAs(claim, Error::Kind::Busy))
        return fail(Tr::tr("Session %1 is being handed off already.").arg(session.number),
                    Error::Kind::Busy);
    TRY(withoutValue(claim));
    TRY(checkWorthNoting(context, session));

    const auto mark = [&](qint64 process) {
        return store.update(Session{.id = sessionId, .notingProcess = process},
                            &Session::notingProcess);
    };
    TRY(mark(QCoreApplication::applicationPid()));
    const auto unmark = qScopeGuard([&] { std::ignore = mark(0); });

    ComposeOptions forNote = options;
    forNote.job = "note";
    return saveNote(context, TRY(compose(context, session, forNote, progress)));
}

Result<Handoff> writeLatestNote(const Context &context, qint64 quest, const ComposeOptions &options,
                                const Progress &progress)
{
    const qint64 current = TRY(context.store.get<Quest>(quest)).session;
    TRY(checkMemoryIsOn(context));
    if (current == 0)
        return fail(
            Tr::tr("No note was written: the quest has had no session, so nothing was said yet."));
    return writeNote(context,
                     TRY(lastSpokenSession(context, quest)).value_or(Session{.id = current}).id,
                     options, progress);
}

Result<> leaveNote(const Context &context, const Composition &composition)
{
    if (TRY(context.settings.flag("privacy.memory")))
        TRY(saveNote(context, composition));
    return {};
}

QString noteLanded(int sessionNumber)
{
    return Tr::tr("Session %1 handed off — this session is saved for next time.")
        .arg(sessionNumber);
}

Result<int> sweep(const Context &context)
{
    if (!TRY(context.settings.flag("privacy.memory")))
        return 0;
    int written = 0;
    for (const Session &session : TRY(context.store.all<Session>())) {
        TRY(context.cancel.check());
        written += TRY(sweepSession(context, session)) ? 1 : 0;
    }
    return written;
}

} // namespace sq
