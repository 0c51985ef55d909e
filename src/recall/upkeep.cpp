#include "recall/upkeep.h"

#include "agents/registry.h"
#include "base/files.h"
#include "base/logging.h"
#include "base/platform.h"
#include "git/mainfolder.h"
#include "recall/forgotten.h"
#include "recall/indexer.h"
#include "recall/rules.h"
#include "recall/salvage.h"

#include <QDir>

namespace sq {
namespace {

using State = IndexedSession::State;

/// Every writer holds it. One that has it lets go soon after the rules or the setting change.
Result<platform::FileLock> takeLock(const Context &context)
{
    for (;;) {
        TRY(context.cancel.check());
        auto lock = platform::FileLock::take(context.home.path("run/index.lock"), 100);
        if (!failedAs(lock, Error::Kind::Busy))
            return lock;
    }
}

Result<> doNothing(const RecallIndex &)
{
    return {};
}

bool isOn(const Context &context)
{
    return indexingOf(context.settings).value_or(Indexing::Off) == Indexing::On;
}

Result<> removeIndex(const Context &context)
{
    QDir folder(RecallIndex::folderIn(context.home));
    if (!folder.exists())
        return {};
    const platform::FileLock lock = TRY(takeLock(context));
    if (!folder.removeRecursively())
        return fail(Tr::tr("Could not remove %1.").arg(folder.path()));
    return {};
}

/// Gives it its tables and applies the rules. Mostly there is nothing to do, and no lock to wait
/// for.
Result<> prepare(const Context &context, const RecallIndex &index)
{
    if (TRY(index.isSetUp()) && TRY(followsRules(context, index)))
        return {};
    const platform::FileLock lock = TRY(takeLock(context));
    if (!isOn(context))
        return fail(Tr::tr("The search index has just been turned off."));
    if (!TRY(index.isSetUp()))
        TRY(index.setUp());
    return applyRules(context, index);
}

IndexStatus statusOf(const QList<IndexedSession> &sessions)
{
    IndexStatus status{.indexing = Indexing::On};
    for (const IndexedSession &session : sessions) {
        status.sessions += session.state != State::Skipped ? 1 : 0;
        status.deleted += session.state == State::Deleted ? 1 : 0;
        if (!session.problem.isEmpty())
            status.unreadable << session.problem;
    }
    return status;
}

/// `work` is done while the files are listed, and again if any has changed.
Result<IndexStatus> catchUp(const Context &context, const RecallIndex &index,
                            const IndexProgress &progress, const IndexWork &work)
{
    const Belongings belongings = TRY(Belongings::read(context));
    std::future<Listing> listed = TRY(startListing(context, belongings));
    const QList<IndexedSession> stamps = TRY(index.stamps());
    Result<> worked = work(index);
    const Listing listing = listed.get();
    const bool wasDone = Indexer(index, stamps, listing).isDone();
    for (bool isDone = wasDone; !isDone && isOn(context);) {
        const platform::FileLock lock = TRY(takeLock(context));
        TRY(applyRules(context, index));
        const QList<Forgotten> forgotten = TRY(readForgotten(context.home));
        const auto admits = [&](const IndexedSession &session) {
            return !isForgotten(forgotten, session, belongings);
        };
        const auto mayGoOn = [&] {
            isDone = isOn(context) && followsRules(context, index).value_or(false);
            return isDone;
        };
        isDone = true;
        TRY(Indexer(index, TRY(index.sessions()), listing).run(context, admits, progress, mayGoOn));
        TRY(applyRules(context, index));
    }
    TRY(wasDone ? std::move(worked) : work(index));
    IndexStatus status = statusOf(wasDone ? stamps : TRY(index.stamps()));
    status.unreadable += listing.problems;
    return status;
}

/// Returns whether it failed for damage.
Result<bool> attempt(const Context &context, const IndexWork &work)
{
    const RecallIndex index =
        TRY(RecallIndex::open(context.home, RecallIndex::fileIn(context.home)));
    Result<> done = prepare(context, index);
    if (done)
        done = work(index);
    if (!done && index.isDamaged()) {
        qCWarning(lcStore).noquote() << "the index is damaged:" << done.error().message;
        return true;
    }
    TRY(done);
    return false;
}

/// Those that git lists, and those outside it in which the project's sessions are known to have
/// run.
Result<QStringList> otherFoldersOf(const Context &context, const QString &folder)
{
    QStringList others = worktreesListedBy(folder);
    const Belongings belongings = TRY(Belongings::read(context));
    TRY(withIndex(context, [&](const RecallIndex &index) -> Result<> {
        for (const IndexedSession &session : TRY(index.sessions())) {
            if (!session.directory.isEmpty() && !isInside(session.directory, folder)
                && isForgotten({{.folder = folder}}, session, belongings))
                others << session.directory;
        }
        return {};
    }));
    return others;
}

/// With the session's id, by which it stays forgotten if it moves.
Result<Forgotten> identified(const Context &context, const Forgotten &what)
{
    if (what.transcript.isEmpty()) {
        const QStringList others = TRY(otherFoldersOf(context, resolvedPath(what.folder)));
        return Forgotten{.folder = resolvedPath(what.folder), .worktrees = others};
    }
    const QString path = resolvedPath(what.transcript);
    const Result<SessionFile> file = findConversation(path);
    if (file)
        return Forgotten{.transcript = path, .agent = file->format->id(), .resumeId = file->id};
    std::optional<Forgotten> known;
    TRY(withIndex(context, [&](const RecallIndex &index) -> Result<> {
        for (const IndexedSession &session : TRY(index.sessions())) {
            if (session.transcript == path || session.earlierParts.contains(path))
                known = {.transcript = path, .agent = session.agent, .resumeId = session.resumeId};
        }
        return {};
    }));
    if (!known)
        return std::unexpected(file.error());
    return *known;
}

} // namespace

Result<Indexing> indexingOf(const Settings &settings)
{
    const QString value = TRY(settings.text(indexSetting));
    if (value == "ask")
        return Indexing::Unasked;
    return value == "true" ? Indexing::On : Indexing::Off;
}

Result<> withIndex(const Context &context, const IndexWork &work)
{
    if (TRY(indexingOf(context.settings)) != Indexing::On)
        return {};
    const QString file = RecallIndex::fileIn(context.home);
    const QDateTime began = QDateTime::currentDateTimeUtc();
    if (!TRY(attempt(context, work)))
        return {};
    {
        const platform::FileLock lock = TRY(takeLock(context));
        if (!wasSetAsideSince(context.home, began)) // By another process that met the damage.
            TRY(replaceDamagedIndex(context));
    }
    const IndexWork afterRebuilding = [&](const RecallIndex &index) -> Result<> {
        TRY(catchUp(context, index, {}, doNothing));
        return work(index);
    };
    if (TRY(attempt(context, afterRebuilding)))
        return fail(
            Tr::tr("The search index %1 cannot be used, even after it was rebuilt.").arg(file));
    return {};
}

Result<IndexStatus> updateIndex(const Context &context, const IndexProgress &progress,
                                const IndexWork &work)
{
    IndexStatus status;
    TRY(withIndex(context, [&](const RecallIndex &index) -> Result<> {
        status = TRY(catchUp(context, index, progress, work ? work : doNothing));
        status.news = TRY(index.mark(newsMark)).split('\n', Qt::SkipEmptyParts);
        if (status.news.isEmpty())
            return {};
        const platform::FileLock lock = TRY(takeLock(context));
        return index.setMark(newsMark, {});
    }));
    // It may have been turned off meanwhile.
    if (const Indexing now = TRY(indexingOf(context.settings)); now != Indexing::On) {
        TRY(removeIndex(context));
        return IndexStatus{.indexing = now};
    }
    status.bytes = folderSize(RecallIndex::folderIn(context.home));
    return status;
}

Result<RecallIndex> passingIndex(const Context &context, const Admits &admits)
{
    const RecallIndex index = TRY(RecallIndex::open(context.home, {}));
    TRY(index.setUp());
    const Listing listing = TRY(startListing(context, TRY(Belongings::read(context)))).get();
    TRY(Indexer(index, {}, listing).run(context, admits, {}, [] { return true; }));
    return index;
}

Result<IndexStatus> statusOfIndex(const Context &context)
{
    const Indexing indexing = TRY(indexingOf(context.settings));
    IndexStatus status{.indexing = indexing};
    TRY(withIndex(context, [&](const RecallIndex &index) -> Result<> {
        status = statusOf(TRY(index.stamps()));
        return {};
    }));
    status.bytes = folderSize(RecallIndex::folderIn(context.home));
    return status;
}

Result<Forgotten> forget(const Context &context, const Forgotten &what)
{
    const Forgotten whole = TRY(identified(context, what));
    TRY(addForgotten(context.home, whole));
    TRY(isOn(context) ? withIndex(context, doNothing) : removeIndex(context));
    return whole;
}

Result<> unforget(const Context &context, const Forgotten &what)
{
    const Forgotten listed = what.folder.isEmpty()
                                 ? Forgotten{.transcript = resolvedPath(what.transcript)}
                                 : Forgotten{.folder = resolvedPath(what.folder)};
    return removeForgotten(context.home, identified(context, what).value_or(listed));
}

} // namespace sq
