#include "digest/title.h"
#include "session/sessions.h"

namespace sq {
namespace {

using PromptListener = std::function<void(const QString &)>;

int contextPercent(const Agent &agent, const Session &session, const Meter &meter)
{
    qint64 window = meter.window > 0 ? meter.window : session.contextWindow;
    if (window <= 0) {
        const qint64 usual =
            meter.usualWindow > 0 ? meter.usualWindow : agent.profile().contextWindow;
        window = meter.context > usual ? std::max<qint64>(usual, 1'000'000) : usual;
    }
    return meter.context > 0 ? int(std::clamp<qint64>(meter.context * 100 / window, 1, 100)) : 0;
}

/// One look at all the files of a session. What it has spent is the sum of its recorded requests,
/// which no copy, move or cut of a file changes.
class Survey
{
public:
    Survey(const Context &context, const Format &format, Measurement &measured)
        : m_context(context), m_format(format), m_measured(measured), m_session(measured.session)
    {
    }

    Result<> run(const PromptListener &onPrompt);

private:
    struct Part
    {
        StoredMeter before;
        StoredMeter now;

        bool hasGrown() const { return now.meter != before.meter; }
    };

    Result<> loadMeters();
    Result<> advance(const QString &path, const PromptListener &onPrompt = {});
    bool needsCount() const;
    Result<> count();
    void retitle();
    SessionFile peek() const;

    const Context &m_context;
    const Format &m_format;
    Measurement &m_measured;
    Session &m_session;
    QHash<QString, StoredMeter> m_stored;
    QList<Part> m_parts; ///< Its own transcript first.
    QSet<QString> m_seen;
};

Result<> Survey::loadMeters()
{
    for (const StoredMeter &stored : TRY(m_context.store.metersOf(m_session.id)))
        m_stored.insert(stored.path, stored);
    return {};
}

Result<> Survey::advance(const QString &path, const PromptListener &onPrompt)
{
    if (m_seen.contains(path))
        return {};
    m_seen << path;
    StoredMeter before = m_stored.value(path);
    if (before.id == 0)
        before = TRY(m_context.store.meterOf(path));
    StoredMeter now = before;
    now.meter = advanceMeter(before.meter, path, m_format, onPrompt);
    m_parts.append({before, now});
    return {};
}

SessionFile Survey::peek() const
{
    return peekSession(m_session.transcript, {&m_format})
        .value_or(SessionFile{.format = &m_format});
}

bool Survey::needsCount() const
{
    const StoredMeter &own = m_parts.first().now;
    const bool wasReadForAnother =
        own.session != m_session.id && own.meter.turns != m_session.turns;
    return wasReadForAnother || std::ranges::any_of(m_parts, &Part::hasGrown);
}

Result<> Survey::count()
{
    for (const QString &path : m_format.alsoSpentIn(peek()))
        TRY(advance(path));
    for (Part &part : m_parts) {
        StoredMeter &now = part.now;
        // What was read by an earlier version, or for another session, is not on record for this.
        if (std::exchange(now.session, m_session.id) != m_session.id
            && part.before.meter.offset > 0)
            now.meter = advanceMeter({}, now.path, m_format);
        if (now.meter.apiError != part.before.meter.apiError)
            now.meter.apiError = Redactor(m_context.home).redact(now.meter.apiError);
        // A running total counts as one request, which grows.
        const QString owner =
            now.path == m_session.transcript ? QString::number(m_session.id) : now.path;
        for (const auto &[reply, spent] : now.meter.requests.asKeyValueRange()) {
            qint64 &most = m_measured.requests[reply != 0 ? reply : hashOf(owner.toStdString())];
            most = std::max(most, spent);
        }
    }
    m_session.spent = TRY(m_context.store.spentWith(m_session, m_measured.requests));
    return {};
}

void Survey::retitle()
{
    Part &own = m_parts.first();
    const Meter &meter = own.now.meter;
    const QString beside = m_format.nameBeside(m_session.transcript, m_session.resumeId);
    own.now.nameBeside = qint64(hashOf(beside.toStdString()));
    const bool isRenamed = own.now.nameBeside != own.before.nameBeside
                           || meter.renamedAt != own.before.meter.renamedAt;
    if (!isRenamed && meter.turns == m_session.turns
        && !(own.hasGrown() && m_session.title.isEmpty()))
        return;
    SessionFile file = peek();
    if (meter.renamedAt >= 0)
        findRename(file, meter.renamedAt, meter.renamedAt + 1);
    Redactor redactor(m_context.home);
    m_session.title = sessionTitle(file, redactor);
}

Result<> Survey::run(const PromptListener &onPrompt)
{
    TRY(loadMeters());
    // Another process may have recorded more since the session was read.
    const Session latest = TRY(m_context.store.find<Session>(m_session.id)).value_or(m_session);
    m_session.spent = latest.spent;
    m_session.title = latest.title;
    TRY(advance(m_session.transcript, onPrompt));
    for (const QString &path : m_format.subAgentTranscripts(m_session.transcript) + m_stored.keys())
        TRY(advance(path));
    if (needsCount())
        TRY(count());
    retitle();
    m_measured.meter = m_parts.first().now.meter;
    m_session.turns = m_measured.meter.turns;
    for (const Part &part : std::as_const(m_parts)) {
        if (part.hasGrown() || part.now.session != part.before.session
            || part.now.nameBeside != part.before.nameBeside)
            m_measured.advanced << part.now;
    }
    return {};
}

} // namespace

Result<Measurement> measure(const Context &context, const Session &recorded,
                            const PromptListener &onPrompt)
{
    Measurement measured{recorded};
    Session &session = measured.session;
    const Result<const Agent *> agent = findAgent(context.home, recorded.agent);
    if (!agent)
        return measured;
    const Format &format = (*agent)->format();
    if (const QString moved = format.movedTo(recorded.transcript); !moved.isEmpty())
        measured.movedFrom = std::exchange(session.transcript, moved);
    if (!stampOf(session).exists)
        return measured;
    TRY(Survey(context, format, measured).run(onPrompt));
    measured.contextPercent = contextPercent(**agent, session, measured.meter);
    const bool hasWorked = session.turns != recorded.turns || session.spent != recorded.spent;
    measured.isNew = hasWorked || !measured.advanced.isEmpty() || !measured.movedFrom.isEmpty();
    if (hasWorked && measured.meter.offset != session.importedSize)
        session.lastWork = stampOf(session).modified.toMSecsSinceEpoch();
    return measured;
}

Result<> record(const Context &context, const Measurement &measured)
{
    const Store &store = context.store;
    return store.transaction([&]() -> Result<> {
        Session session = measured.session;
        if (!measured.movedFrom.isEmpty())
            TRY(store.moveTranscript({.id = session.id, .transcript = measured.movedFrom},
                                     session.transcript));
        for (StoredMeter meter : measured.advanced) {
            meter.id = TRY(store.meterOf(meter.path)).id;
            TRY(store.save(meter));
        }
        if (!measured.requests.isEmpty()) {
            TRY(store.addRequests(session, measured.requests));
            session.spent = TRY(store.spentWith(session, {}));
            TRY(store.update(session, &Session::spent));
        }
        TRY(store.update(session, &Session::title, &Session::lastWork, &Session::turns));
        return store.sumUp(session, measured.contextPercent);
    });
}

} // namespace sq
