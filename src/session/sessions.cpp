#include "session/sessions.h"

#include "base/files.h"
#include "session/accounts.h"

namespace sq {
namespace {

bool hasConversation(const Session &session)
{
    return session.turns > 0 || findConversation(session.transcript).has_value();
}

Session successorOf(const Session &session, qint64 now)
{
    return {.quest = session.quest,
            .project = session.project,
            .agent = session.agent,
            .account = session.account,
            .configFolder = session.configFolder,
            .started = now,
            .lastWork = now,
            .contextWindow = session.contextWindow};
}

/// The session that has this id: an earlier one, a new one, or `current` if that is still unused.
Result<Session> switchSession(const Context &context, Session current, const QString &resumeId)
{
    const Store &store = context.store;
    for (const Session &known : TRY(store.sessionsOf(current.quest))) {
        if (known.resumeId != resumeId)
            continue;
        TRY(store.leaveOpen(known.quest, known.id));
        TRY(store.update(Quest{.id = known.quest, .session = known.id}, &Quest::session));
        return known;
    }
    if (hasConversation(current)) {
        current = successorOf(current, context.now());
        TRY(store.beginSession(current));
    }
    current.resumeId = resumeId;
    current.transcript.clear();
    return current;
}

} // namespace

Stamp stampOf(const Session &session)
{
    const Result<const Agent *> agent = findAgent(session.agent);
    return agent ? (*agent)->format().stamp(session.transcript) : stampOfFile(session.transcript);
}

Result<Session> followSession(const Context &context, qint64 quest, const QString &resumeId,
                              const QString &transcript)
{
    const Store &store = context.store;
    Session session;
    TRY(store.transaction([&]() -> Result<> {
        session = TRY(store.get<Session>(TRY(store.get<Quest>(quest)).session));
        if (!resumeId.isEmpty() && resumeId != session.resumeId)
            session = TRY(switchSession(context, session, resumeId));
        if (!transcript.isEmpty())
            session.transcript = transcript;
        return store.update(session, &Session::resumeId, &Session::transcript);
    }));
    return session;
}

Result<Session> followTranscript(const Context &context, Session session)
{
    const Result<const Agent *> agent = findAgent(session.agent);
    if (!agent || session.transcript.isEmpty())
        return session;
    const Format &format = (*agent)->format();
    // An imported session has no folder of its own, and its account may have been removed.
    const QString folder =
        session.configFolder.isEmpty()
            ? configFolder(context, session.agent, session.account).value_or(QString())
            : session.configFolder;
    QString found =
        folder.isEmpty() ? QString() : format.locate(session.transcript, session.resumeId, folder);
    if (found.isEmpty())
        found = format.movedTo(session.transcript);
    if (found.isEmpty())
        return session;
    found = resolvedPath(found);
    TRY(context.store.moveTranscript(session, found));
    session.transcript = found;
    return session;
}

Result<std::optional<Session>> lastSpokenSession(const Context &context, qint64 quest)
{
    const qint64 current = TRY(context.store.get<Quest>(quest)).session;
    QList<Session> sessions = TRY(context.store.sessionsOf(quest));
    std::ranges::reverse(sessions);
    std::ranges::stable_partition(sessions, [&](const Session &one) { return one.id == current; });
    for (const Session &recorded : std::as_const(sessions)) {
        const Session session = TRY(followTranscript(context, recorded));
        if (session.importedSize > 0 || hasConversation(session))
            return session;
    }
    return std::nullopt;
}

} // namespace sq
