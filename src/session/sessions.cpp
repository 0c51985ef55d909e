#include "session/sessions.h"

#include "digest/title.h"

#include <QFileInfo>

namespace sq {
namespace {

struct StoredMeter
{
    qint64 id = 0;
    QString path;
    Meter meter;

    static constexpr const char *table = "meters";
    void columns(auto &&column)
    {
        column("path", path);
        column("position", meter.offset);
        column("context", meter.context);
        column("context_window", meter.window);
        column("spent", meter.spent);
        column("last_reply", meter.lastReply);
        column("last_reply_spent", meter.lastReplySpent);
        column("turns", meter.turns);
        column("last_prompt", meter.lastPrompt);
        column("interrupted", meter.interrupted);
        column("api_error", meter.apiError);
    }
};

Result<StoredMeter> storedMeter(const Context &context, const QString &path)
{
    return TRY(context.db().first<StoredMeter>("WHERE path = ?", {path}))
        .value_or(StoredMeter{.path = path});
}

Result<> storeMeter(const Context &context, const QString &path, const Meter &meter)
{
    return context.db().transaction([&]() -> Result<> {
        StoredMeter stored = TRY(storedMeter(context, path));
        stored.meter = meter;
        return context.db().save(stored);
    });
}

Result<qint64> spentBySubAgents(const Context &context, const Session &session,
                                const Format &format)
{
    qint64 spent = 0;
    for (const QString &path : format.subAgentTranscripts(session.transcript)) {
        const Meter before = TRY(storedMeter(context, path)).meter;
        const Meter after = advanceMeter(before, path, format);
        if (after != before)
            TRY(storeMeter(context, path, after));
        spent += after.spent;
    }
    return spent;
}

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

Result<QList<Handoff>> unconfirmed(const Context &context, qint64 quest)
{
    return context.db().select<Handoff>(
        "WHERE target = ? AND (delivery = 'typed' OR delivery = 'stored' AND hold = 'launched')",
        {quest});
}

/// By the file's name, as each agent quotes a path in its own way.
bool mentions(const QString &prompt, const Handoff &handoff)
{
    return prompt.contains('/' + QFileInfo(handoff.file).fileName());
}

Result<> confirm(const Context &context, qint64 handoff)
{
    return context.db().update<Handoff>(handoff,
                                        {{"delivery", Delivery::Confirmed}, {"hold", Hold::None}});
}

} // namespace

Stamp stampOf(const Session &session)
{
    const Result<const Agent *> agent = findAgent(session.agent);
    return agent ? (*agent)->format().stamp(session.transcript) : stampOfFile(session.transcript);
}

Result<> beginSession(const Context &context, Session &session)
{
    Database &db = context.db();
    return db.transaction([&]() -> Result<> {
        session.number = TRY(db.get<Project>(session.project)).lastSession + 1;
        TRY(db.update<Project>(session.project, {{"last_session", session.number}}));
        TRY(db.run("UPDATE sessions SET closed = 1 WHERE quest = ?", {session.quest}));
        TRY(db.save(session));
        return db.update<Quest>(session.quest, {{"session", session.id}, {"context_percent", 0}});
    });
}

Result<Session> followSession(const Context &context, qint64 quest, const QString &resumeId,
                              const QString &transcript)
{
    Database &db = context.db();
    Session session;
    TRY(db.transaction([&]() -> Result<> {
        const Session current = TRY(db.get<Session>(TRY(db.get<Quest>(quest)).session));
        session = current;
        if (!resumeId.isEmpty() && resumeId != current.resumeId) {
            if (const auto known =
                    TRY(db.first<Session>("WHERE quest = ? AND agent_id = ?", {quest, resumeId}))) {
                session = *known;
                TRY(db.run("UPDATE sessions SET closed = id != ? WHERE quest = ?",
                           {session.id, quest}));
                TRY(db.update<Quest>(quest, {{"session", session.id}}));
            } else if (hasConversation(current)) {
                session = {.quest = quest,
                           .project = current.project,
                           .agent = current.agent,
                           .account = current.account,
                           .configFolder = current.configFolder,
                           .started = context.now(),
                           .lastWork = context.now(),
                           .contextWindow = current.contextWindow};
                TRY(beginSession(context, session));
            } else {
                session.transcript.clear();
            }
            session.resumeId = resumeId;
        }
        if (!transcript.isEmpty())
            session.transcript = transcript;
        return db.update<Session>(
            session.id, {{"agent_id", session.resumeId}, {"transcript", session.transcript}});
    }));
    return session;
}

Result<Meter> measureSession(const Context &context, Session &session)
{
    const Result<const Agent *> agent = findAgent(session.agent);
    if (!agent || !stampOf(session).exists)
        return Meter();
    const Format &format = (*agent)->format();
    Database &db = context.db();
    const Meter before = TRY(storedMeter(context, session.transcript)).meter;
    // Asked for only once a prompt has been read, so that it includes a note typed meanwhile.
    std::optional<QList<Handoff>> awaited;
    QSet<qint64> seen;
    const Meter meter =
        advanceMeter(before, session.transcript, format, [&](const QString &prompt) {
            if (!awaited)
                awaited = unconfirmed(context, session.quest).value_or(QList<Handoff>());
            for (const Handoff &handoff : *awaited) {
                if (mentions(prompt, handoff))
                    seen << handoff.id;
            }
        });
    const qint64 spent = meter.spent + TRY(spentBySubAgents(context, session, format));
    if (meter == before && spent == session.spent && meter.turns == session.turns)
        return meter;

    if (meter.turns != session.turns || session.title.isEmpty())
        session.title = sessionTitle(
            peekSession(session.transcript, {&format}).value_or(SessionFile{.format = &format}));
    const bool worked = meter.turns != session.turns || spent != session.spent;
    if (worked && meter.offset != session.importedSize)
        session.lastWork = stampOf(session).modified.toMSecsSinceEpoch();
    session.turns = meter.turns;
    session.spent = spent;
    TRY(db.transaction([&]() -> Result<> {
        for (const qint64 handoff : std::as_const(seen))
            TRY(confirm(context, handoff));
        TRY(storeMeter(context, session.transcript, meter));
        TRY(db.update<Session>(session.id, {{"title", session.title},
                                            {"last_work", session.lastWork},
                                            {"turns", session.turns},
                                            {"spent", spent}}));
        TRY(db.run(
            "UPDATE quests SET spent = (SELECT sum(spent) FROM sessions WHERE quest = quests.id), updated = max(updated, ?), "
            "context_percent = iif(session = ?, ?, context_percent) WHERE id = ?",
            {session.lastWork, session.id, contextPercent(**agent, session, meter),
             session.quest}));
        return {};
    }));
    return meter;
}

Result<> confirmMentioned(const Context &context, qint64 quest, const QString &prompt)
{
    for (const Handoff &handoff : TRY(unconfirmed(context, quest))) {
        if (mentions(prompt, handoff))
            TRY(confirm(context, handoff.id));
    }
    return {};
}

Result<std::optional<Session>> lastSpokenSession(const Context &context, qint64 quest)
{
    for (
        Session session : TRY(context.db().select<Session>(
            "WHERE quest = ? ORDER BY id = (SELECT session FROM quests WHERE id = quest) DESC, id DESC",
            {quest}))) {
        TRY(measureSession(context, session));
        if (session.importedSize > 0 || hasConversation(session))
            return session;
    }
    return std::nullopt;
}

} // namespace sq
