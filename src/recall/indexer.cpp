#include "recall/indexer.h"

#include "agents/registry.h"
#include "base/files.h"
#include "recall/extraction.h"
#include "transcript/discovery.h"

#include <QFileInfo>
#include <QThreadPool>

#include <future>
#include <mutex>

namespace sq {
namespace {

using State = IndexedSession::State;

/// How long a transaction gathers sessions. FTS5 does the least work for few large ones.
constexpr int batchMilliseconds = 400;

/// Whether `older` is an earlier file or an earlier form of the same session.
bool goesOnIn(const IndexedSession &older, const IndexedSession &newer)
{
    if (older.id == newer.id || older.agent != newer.agent || newer.state != State::Present)
        return false;
    const Result<const Agent *> agent = findAgent(older.agent);
    return older.state == State::Deleted || newer.earlierParts.contains(older.transcript)
           || (agent && (*agent)->format().movedTo(older.transcript) == newer.transcript);
}

} // namespace

struct Indexer::Outcome
{
    IndexedSession session;
    Extraction extraction;
};

Indexer::Indexer(RecallIndex index, const QList<IndexedSession> &known, const Listing &listing)
    : m_index(std::move(index))
{
    QHash<QString, const IndexedSession *> unlisted;
    for (const IndexedSession &session : known) {
        unlisted.insert(session.transcript, &session);
        if (!session.resumeId.isEmpty())
            m_byResumeId.insert(session.resumeId, session.id);
    }
    const auto consider = [&](const Listed &listed, const IndexedSession *before) {
        if (!before || before->stamp != listed.stamp)
            m_changed.emplace_back(listed, before ? *before : IndexedSession());
    };
    for (const Listed &listed : listing.transcripts)
        consider(listed, unlisted.take(listed.transcript));
    // Another process may see other stores, by its environment.
    for (const IndexedSession *session : std::as_const(unlisted)) {
        if (const Listed listed = listTranscript(session->transcript); !listed.stamp.isEmpty())
            consider(listed, session);
        else if (session->state != State::Deleted)
            m_restated << *session;
    }
}

Result<Indexer::Outcome> Indexer::read(const Listed &listed, const IndexedSession &before,
                                       const QList<StoredText> &stored, const Redactor &redactor,
                                       const Places &places, const Cancel &cancel)
{
    TRY(cancel.check());
    // What cannot be read now keeps the texts that it had.
    Outcome asBefore{before};
    asBefore.session.transcript = listed.transcript;
    asBefore.session.stamp = listed.stamp;
    asBefore.session.problem.clear();
    const Result<SessionFile> file = peekSession(listed.transcript, allFormats());
    if (!file) {
        if (listed.size == 0 && before.state == State::Present)
            asBefore.session.state = State::Deleted;
        if (listed.keeper ? !isSideFile(listed.transcript, *listed.keeper) : listed.size > 0)
            asBefore.session.problem = file.error().message;
        return asBefore;
    }

    IndexedSession session = outlineOf(*file);
    session.id = before.id;
    session.transcript = listed.transcript;
    session.stamp = listed.stamp;
    // A worktree that has been removed no longer tells its repository.
    if (session.directory == before.directory && !QFileInfo::exists(session.directory))
        session.repository = before.repository;
    if (file->bySubAgent || !places(session))
        return Outcome{{.id = before.id,
                        .transcript = listed.transcript,
                        .stamp = listed.stamp,
                        .directory = session.directory,
                        .repository = session.repository},
                       {.removed = stored}};

    const Result<Extraction> extraction =
        withinMemory([&] { return extract(*file, stored, redactor, cancel); });
    TRY(cancel.check());
    if (!extraction)
        asBefore.session.problem = listed.transcript + ": " + extraction.error().message;
    if (!extraction || !file->format->stamp(file->path).exists)
        return asBefore;
    const bool hasTexts = stored.size() + extraction->added.size() > extraction->removed.size();
    session.state = hasTexts ? State::Present : State::Skipped;
    session.title = extraction->title;
    session.earlierParts = extraction->earlierParts;
    return Outcome{session, *extraction};
}

/// Leaves one row with texts for a session that has moved or has gone on in another file.
Result<> Indexer::supersede(IndexedSession &session)
{
    const QList<qint64> others = m_byResumeId.values(session.resumeId);
    if (!session.resumeId.isEmpty() && !others.contains(session.id))
        m_byResumeId.insert(session.resumeId, session.id);
    if (others.isEmpty())
        return {};
    for (IndexedSession &other : TRY(m_index.sessions(others))) {
        IndexedSession *older = goesOnIn(other, session)   ? &other
                                : goesOnIn(session, other) ? &session
                                                           : nullptr;
        if (!older || older->state == State::Skipped)
            continue;
        TRY(m_index.remove(TRY(m_index.textsOf(older->id))));
        older->state = State::Skipped;
        older->title.clear();
        m_superseded << older->id;
        TRY(m_index.save(*older));
    }
    return {};
}

Result<> Indexer::write(Outcome outcome)
{
    auto &[session, extraction] = outcome;
    if (m_superseded.contains(session.id)) // Since it was read, so its texts are no longer there.
        return {};
    TRY(m_index.save(session));
    TRY(m_index.remove(extraction.removed));
    TRY(m_index.add(session.id, extraction.added));
    if (extraction.removesSecret)
        TRY(m_index.setMark(scrubMark, "due"));
    return supersede(session);
}

Result<> Indexer::run(const Context &context, const Admits &admits, const IndexProgress &progress,
                      const std::function<bool()> &mayGoOn)
{
    TRY(m_index.transaction([&]() -> Result<> {
        for (IndexedSession &session : m_restated) {
            session.stamp.clear();
            session.problem.clear();
            const bool hasTexts = std::exchange(session.state, State::Deleted) == State::Present;
            TRY(hasTexts ? m_index.save(session) : m_index.remove(session));
        }
        return {};
    }));

    const Redactor redactor = TRY(Redactor::of(context.home));
    std::mutex asking;
    const Belongings folders;
    const Places places = [&](IndexedSession &session) {
        const std::scoped_lock lock(asking);
        if (session.repository.isEmpty())
            session.repository = folders.repositoryOf(session.directory);
        return admits(session);
    };
    qint64 total = 0;
    for (const auto &[listed, before] : std::as_const(m_changed))
        total += listed.size + 1;

    // Read on all cores, and written in order on this one.
    constexpr qint64 bytesAhead = 128 * megabyte;
    constexpr qsizetype sessionsAhead = 256;
    QThreadPool readers;
    readers.setMaxThreadCount(std::clamp(QThread::idealThreadCount(), 1, 4));
    const Cancel reading = context.cancel.child();
    const auto stopReading = qScopeGuard([&] { reading.request(); });
    std::deque<std::future<Result<Outcome>>> pending;
    qsizetype written = 0;
    qint64 begun = 0;
    qint64 done = 0;
    const auto writeNext = [&]() -> Result<> {
        for (qsizetype next = written + std::ssize(pending);
             next < m_changed.size() && next - written < sessionsAhead && begun - done < bytesAhead;
             ++next) {
            const auto &[listed, before] = m_changed.at(next);
            const QList<StoredText> stored =
                before.id != 0 ? TRY(m_index.textsOf(before.id)) : QList<StoredText>();
            const auto task = std::make_shared<std::packaged_task<Result<Outcome>()>>(
                std::bind_front(read, listed, before, stored, redactor, places, reading));
            pending.push_back(task->get_future());
            readers.start([task] { (*task)(); });
            begun += listed.size + 1;
        }
        Result<Outcome> outcome = pending.front().get();
        pending.pop_front();
        done += m_changed.at(written++).first.size + 1;
        return write(TRY(std::move(outcome)));
    };
    while (written < m_changed.size() && mayGoOn()) {
        if (progress)
            progress(done, total);
        TRY(m_index.transaction([&]() -> Result<> {
            for (const QDeadlineTimer end(batchMilliseconds);
                 written < m_changed.size() && !end.hasExpired();)
                TRY(writeNext());
            return {};
        }));
    }
    return {};
}

} // namespace sq
