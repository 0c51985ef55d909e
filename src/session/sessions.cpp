#include "session/sessions.h"

#include "digest/title.h"

namespace sq {
namespace {

int contextPercent(const Agent &agent, const Session &session, const Meter &meter)
{
    qint64 window = meter.window > 0 ? meter.window : session.contextWindow;
    if (window <= 0) {
        const qint64 usual = agent.profile().contextWindow;
        window = meter.context > usual ? std::max<qint64>(usual, 1'000'000) : usual;
    }
    return meter.context > 0 ? int(std::clamp<qint64>(meter.context * 100 / window, 1, 100)) : 0;
}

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

Result<std::optional<Session>> lastSpokenSession(const Context &context, qint64 quest)
{
    const qint64 current = TRY(context.store.get<Quest>(quest)).session;
    QList<Session> sessions = TRY(context.store.sessionsOf(quest));
    std::ranges::reverse(sessions);
    std::ranges::stable_partition(sessions, [&](const Session &one) { return one.id == current; });
    for (const Session &session : std::as_const(sessions)) {
        if (session.importedSize > 0 || hasConversation(session))
            return session;
    }
    return std::nullopt;
}

Result<Measurement> measure(const Context &context, const Session &recorded,
                            const std::function<void(const QString &)> &onPrompt)
{
    Measurement measured{recorded};
    const Result<const Agent *> agent = findAgent(context.home, recorded.agent);
    const Stamp stamp = stampOf(recorded);
    if (!agent || !stamp.exists)
        return measured;
    const Format &format = (*agent)->format();
    const auto advance = [&](const QString &path, decltype(onPrompt) listener) -> Result<Meter> {
        StoredMeter stored = TRY(context.store.meterOf(path));
        const Meter before = stored.meter;
        stored.meter = advanceMeter(before, path, format, listener);
        if (stored.meter.apiError != before.apiError)
            stored.meter.apiError = Redactor(context.home).redact(stored.meter.apiError);
        if (stored.meter != before)
            measured.advanced << stored;
        return stored.meter;
    };
    Session &session = measured.session;
    measured.meter = TRY(advance(session.transcript, onPrompt));
    measured.contextPercent = contextPercent(**agent, session, measured.meter);
    session.turns = measured.meter.turns;
    session.spent = measured.meter.spent;
    for (const QString &path : format.subAgentTranscripts(session.transcript))
        session.spent += TRY(advance(path, {})).spent;

    const bool hasWorked = session.turns != recorded.turns || session.spent != recorded.spent;
    measured.isNew = hasWorked || !measured.advanced.isEmpty();
    if (!measured.isNew)
        return measured;
    if (session.turns != recorded.turns || session.title.isEmpty()) {
        Redactor redactor(context.home);
        session.title = sessionTitle(
            peekSession(session.transcript, {&format}).value_or(SessionFile{.format = &format}),
            redactor);
    }
    if (hasWorked && measured.meter.offset != session.importedSize)
        session.lastWork = stampOf(session).modified.toMSecsSinceEpoch();
    return measured;
}

Result<> record(const Context &context, const Measurement &measured)
{
    const Store &store = context.store;
    return store.transaction([&]() -> Result<> {
        for (StoredMeter meter : measured.advanced) {
            meter.id = TRY(store.meterOf(meter.path)).id;
            TRY(store.save(meter));
        }
        TRY(store.update(measured.session, &Session::title, &Session::lastWork, &Session::turns,
                         &Session::spent));
        return store.sumUp(measured.session, measured.contextPercent);
    });
}

} // namespace sq
