#pragma once

#include "redact/redacted.h"
#include "store/handoffrecords.h"
#include "store/projectrecords.h"
#include "store/questrecords.h"
#include "store/workrecords.h"

#include <functional>
#include <memory>

namespace sq {

class Database;

/// 0 or nothing is any.
struct QuestFilter
{
    qint64 project = 0;
    std::optional<QuestState> state;
    qint64 supervisor = 0;
};

/// Which record a text of the search index belongs to.
struct Indexed
{
    bool isJournal = false;
    qint64 id = 0;
};

struct SearchHit
{
    Indexed record;
    QString title;
    QString excerpt;
    QString file;
    QString project;
};

/// The database, as named queries. Copies share one connection, for the thread that opened it.
class Store
{
public:
    /// A query that waits longer than `busyMilliseconds` for another process fails as Busy.
    static Result<Store> open(const QString &path, int busyMilliseconds);
    /// The number of this program's last migration.
    static qint64 newestFormat();

    /// All of `work` or none of it. One inside another joins the outer one. Every other writer
    /// waits for it, so `work` runs no program and copies no large file.
    Result<> transaction(const std::function<Result<>()> &work) const;
    /// Changes whenever another connection commits.
    Result<qint64> dataVersion() const;
    /// Whether a later version has migrated it since, such that this one must not go on.
    Result<bool> isOutgrown() const;
    /// Reads all of it, and fails with the way out if it is damaged.
    Result<> checkSound() const;

    template <typename Record>
    Result<std::optional<Record>> find(qint64 id) const;
    template <typename Record>
    Result<Record> get(qint64 id) const
    {
        if (std::optional<Record> record = TRY(find<Record>(id)))
            return *record;
        return fail(Record::missing().arg(id), Error::Kind::NotFound);
    }
    /// For a record that has another's id, and is made by the first change to it.
    template <typename Record>
    Result<Record> findOrNew(qint64 id) const
    {
        return TRY(find<Record>(id)).value_or(Record{.id = id});
    }
    /// By id.
    template <typename Record>
    Result<QList<Record>> all() const;
    /// Writes every field, as a new record if none has the id. Fills in an id of 0.
    template <typename Record>
    Result<> save(Record &record) const;
    /// Writes only these fields, and so leaves what other processes changed meanwhile.
    template <typename Record, typename... Fields>
    Result<> update(Record record, Fields Record::*...fields) const
    {
        return updateFields(record, {&(record.*fields)...});
    }
    template <typename Record>
    Result<> remove(qint64 id) const;

    // projectqueries.cpp
    Result<std::optional<Workspace>> workspaceNamed(const QString &name) const;
    Result<std::optional<Project>> projectAt(const QString &path) const;
    /// Gives the project another folder, and with it all that names something in the old one.
    Result<> moveProject(const Project &project, const QString &folder) const;
    /// In any letter case.
    Result<QList<Project>> projectsNamed(const QString &name) const;
    Result<std::optional<Account>> accountNamed(const QString &agent, const QString &name) const;
    Result<std::optional<Supervisor>> supervisorNamed(const QString &name) const;
    /// Its quests go on without one.
    Result<> removeSupervisor(qint64 id) const;
    /// Returns whether it has a rule for one.
    Result<bool> openVacancy(qint64 supervisor) const;
    /// Counts one use of a seat on that day, unless `cap` is reached.
    Result<bool> takeSeatTurn(const QString &day, int cap) const;

    // questqueries.cpp
    Result<QList<Quest>> quests(const QuestFilter &filter) const;
    /// As last recorded.
    Result<QList<Quest>> runningQuests() const;
    Result<bool> hasQuestTitled(qint64 project, const QString &title) const;
    Result<bool> hasQuestBasedOn(qint64 project, const QString &branch) const;
    /// An open quest is one that is not completed.
    Result<std::optional<Quest>> openQuestUsing(const Account &account) const;
    Result<std::optional<Quest>> openQuestWithin(const QString &folder, qint64 except) const;
    /// Also drops the completions that waited on it.
    Result<> removeQuest(qint64 id) const;
    /// Newest first. Quest 0 is all of them, and a limit of -1 is none.
    Result<QList<LogEntry>> logOf(qint64 quest, int limit = -1) const;
    Result<QList<LogEntry>> logSince(qint64 quest, qint64 time) const;

    // workqueries.cpp

    /// Reads and writes it in one step. Does nothing if the quest has gone.
    Result<> changeGlance(qint64 quest, const std::function<void(Glance &)> &change) const;
    Result<QList<Glance>> glancesWithNotice() const;
    Result<QList<SetUp>> runningSetUps() const;
    /// By file and line.
    Result<QList<ReviewComment>> commentsOf(qint64 quest) const;
    /// The latest that has had this branch to itself.
    Result<std::optional<Quest>> questOnBranch(qint64 project, const QString &branch) const;

    // sessionqueries.cpp
    /// Oldest first.
    Result<QList<Session>> sessionsOf(qint64 quest) const;
    /// What History lists, newest first: of the quest, or of its whole project.
    Result<QList<Session>> history(const Quest &quest, bool ofProject, int limit) const;
    /// The others of its project in which something was said, by their last work, latest first.
    Result<QList<Session>> sessionsBeside(const Session &session, int limit) const;
    /// Imported ones that were never read through, those of active quests first.
    Result<QList<Session>> unmeasuredSessions(int limit) const;
    Result<QList<SessionOwner>> sessionOwners() const;
    Result<bool> hasSessionWith(const QString &transcript) const;
    /// Numbers a new session within its project, saves it, and makes it its quest's current one.
    Result<> beginSession(Session &session) const;
    /// Takes that back, with its number if no later one has been given.
    Result<> dropSession(const Session &session) const;
    /// Closes all sessions of the quest but this one, which may be 0.
    Result<> leaveOpen(qint64 quest, qint64 session) const;
    /// Gives the session's quest its new sums.
    Result<> sumUp(const Session &session, int contextPercent) const;
    /// Sets its swept size, unless another process has changed that since it was read.
    Result<bool> claimSweep(const Session &session, qint64 size) const;
    /// A new one if the transcript has none.
    Result<StoredMeter> meterOf(const QString &transcript) const;
    Result<QList<StoredMeter>> metersOf(qint64 session) const;
    /// Records what requests cost, by their ids. One that its quest has already counts no further.
    Result<> addRequests(const Session &session, const QHash<quint64, qint64> &requests) const;
    /// What the session's recorded requests come to, were these added.
    Result<qint64> spentWith(const Session &session, const QHash<quint64, qint64> &requests) const;
    /// Gives the session that transcript, unless another process has changed it since it was read.
    Result<> moveTranscript(const Session &session, const QString &transcript) const;

    // handoffqueries.cpp
    /// Those not pruned that the quest sent or received, oldest first. Quest 0 is all of them.
    Result<QList<Handoff>> handoffsOf(qint64 quest, bool withNotes) const;
    /// The same newest first, with the notes last.
    Result<QList<Handoff>> newestHandoffsOf(qint64 quest, int limit) const;
    Result<QList<Handoff>> handoffsOfProject(qint64 project) const;
    Result<qint64> newestHandoffId() const;
    Result<std::optional<Handoff>> newestHandover(qint64 project) const;
    /// Whether one that is not pruned has this file.
    Result<bool> hasHandoffAt(const QString &file) const;
    /// Those that tell of the same moment as the note, newest first.
    Result<QList<Handoff>> handoffsBeside(const Handoff &note) const;
    /// Those that are delivered, and whose source is yet to be completed.
    Result<QList<Handoff>> dueCompletions() const;
    /// Those that no open quest still needs. If `id` is not 0, that one at most.
    Result<QList<Handoff>> prunable(qint64 id = 0) const;
    Result<std::optional<Handoff>> noteOf(qint64 session) const;
    /// The latest ten of the other sessions of its quest, and of its project.
    Result<QList<Handoff>> notesInQuestOf(const Session &session) const;
    Result<QList<Handoff>> notesInProjectOf(const Session &session) const;
    /// Of what the quest sent or received up to that id, the furthest of each session. The note of
    /// `sentSession` is left out.
    Result<QList<Handoff>> furthestOfEachSession(qint64 quest, qint64 until,
                                                 qint64 sentSession) const;
    /// The notes that were written after that id, of sessions before that one.
    Result<QList<Handoff>> lateNotes(qint64 quest, qint64 after, qint64 beforeSession) const;
    /// The id of the first handoff but a note that the quest sent or got after that time, or 0.
    Result<qint64> firstHandoffAfter(qint64 quest, qint64 time) const;
    /// Who handed off to the quest, without depths.
    Result<QList<Ancestry>> sendersTo(qint64 quest) const;

    // hostqueries.cpp
    /// In any letter case.
    Result<std::optional<Host>> hostNamed(const QString &name) const;
    Result<std::optional<Crossing>> crossingOf(const QString &token, bool isOutgoing) const;
    /// With its crossing; and if that is outgoing, with the delivery that was last heard of.
    Result<Handoff> withCrossing(Handoff handoff) const;
    Result<bool> hasDueDispatch() const;

    // messagequeries.cpp
    /// As it is now. Only its id and `isText` are looked at.
    Result<Message> current(const Message &message) const;
    /// Those that the quest's agent has yet to confirm, in their order.
    Result<QList<Message>> outbox(qint64 quest) const;
    /// One for each quest and state, of those not confirmed.
    Result<QList<Message>> outboxStates(bool withStored) const;
    /// It has no state yet.
    Result<Message> addText(qint64 quest, const QString &text, qint64 now) const;
    /// Those that were confirmed or withdrawn.
    Result<> removeFinishedTexts(qint64 createdBefore) const;

    // searchindex.cpp
    Result<> index(Indexed record, const Redacted &title, const Redacted &body) const;
    Result<> unindex(Indexed record) const;
    /// The texts that hold every one of the words, in any letter case and any script: journal
    /// entries first, then the newest. No word has a special meaning.
    Result<QList<SearchHit>> search(const QString &words, int limit) const;

private:
    friend class DeliveryWriter; // In delivery/outbox.cpp: the one writer of a message's state.
    Result<> writeDelivery(const Message &message) const;
    template <typename Record>
    Result<> updateFields(Record &record, const QList<const void *> &fields) const;

    std::shared_ptr<Database> m_db;
};

} // namespace sq
