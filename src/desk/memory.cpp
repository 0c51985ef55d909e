#include "desk/asking.h"

#include "document/frontmatter.h"
#include "memory/chain.h"
#include "memory/journal.h"
#include "memory/primer.h"
#include "session/sessions.h"

#include <QDir>
#include <QRegularExpression>

#include <ranges>

namespace sq {
namespace {

Result<std::pair<Handoff, QString>> landed(const Context &context, const Handoff &note)
{
    const Session session = TRY(context.store.get<Session>(note.session));
    return std::pair(note, noteLanded(session.number));
}

} // namespace

Result<std::pair<Handoff, QString>> Desk::writeNote(qint64 session, bool offline) const
{
    ON_HOST(session, writeNote, session, offline);
    return with(landed,
                TRY(with(sq::writeNote, session, ComposeOptions{.offline = offline}, Progress())));
}

Result<std::pair<Handoff, QString>> Desk::writeLatestNote(qint64 quest, bool offline,
                                                          const Progress &progress) const
{
    ON_HOST(quest, writeLatestNote, quest, offline, progress);
    TRY(reconcile(quest));
    return with(landed, TRY(with(sq::writeLatestNote, quest, ComposeOptions{.offline = offline},
                                 progress)));
}

Result<QString> Desk::primer(qint64 quest) const
{
    ON_HOST(quest, primer, quest);
    const Store &store = TRY(open())->store;
    const Quest found = TRY(store.get<Quest>(quest));
    return TRY(with(primerFor, Session{.quest = found.id, .project = found.project})).text();
}

Result<WrittenHandover> Desk::writeHandover(const Handover &handover) const
{
    return with(sq::writeHandover, handover);
}

Result<Project> Desk::projectToResume(const QString &nameOrFolder) const
{
    Result<Project> project = findProject(nameOrFolder);
    const QString folder = nameOrFolder.isEmpty() ? QDir::currentPath() : nameOrFolder;
    if (!project && QFileInfo(folder + "/.context/handovers").isDir())
        return addProject(folder, {}, {});
    return project;
}

Result<std::pair<Resumption, QString>> Desk::resume(ResumeQuery query, bool orProject) const
{
    ON_HOST(std::max(query.quest, query.project), resume, query, orProject);
    const Store &store = TRY(open())->store;
    if (query.quest != 0) {
        query.project = TRY(store.get<Quest>(query.quest)).project;
        const bool hasLineage = !TRY(with(lineageOf, query.quest)).isEmpty();
        query.quest = hasLineage || !orProject ? query.quest : 0;
    }
    const Resumption resumption = TRY(with(sq::resume, query));
    return std::pair(resumption, resumption.toText());
}

Result<Carry> Desk::carriedTo(const Quest &quest) const
{
    ON_HOST(quest.id, carriedTo, quest);
    return with(rollUp, quest, TRY(with(lineageOf, quest.id)));
}

Result<> Desk::retire(qint64 project, const QString &text) const
{
    ON_HOST(project, retire, project, text);
    TRY(with(sq::retire, project, text));
    return with(writeAwareness, project);
}

Result<QString> Desk::retireMatching(ResumeQuery within, const QString &text) const
{
    ON_HOST(std::max(within.quest, within.project), retireMatching, within, text);
    const Store &store = TRY(open())->store;
    if (within.quest != 0)
        within.project = TRY(store.get<Quest>(within.quest)).project;
    within.chain = std::numeric_limits<int>::max();
    const Carry carry = TRY(with(sq::resume, within)).carry;
    QStringList carried = carry.instructions + carry.decisions;
    for (const Blocker &blocker : carry.blockers)
        carried << blocker.text;
    const QRegularExpression words("(?i)(?<![a-z])" + QRegularExpression::escape(text)
                                   + "(?![a-z])");
    const QStringList matching = carried.contains(text) ? QStringList(text) : carried.filter(words);
    if (matching.isEmpty())
        return fail(Tr::tr("No instruction, decision or blocker holds that text."));
    if (matching.size() > 1)
        return fail(Tr::tr("Several hold that text:") + "\n- " + matching.join("\n- "));
    TRY(retire(within.project, matching.first()));
    return matching.first();
}

Result<QStringList> Desk::refreshJournal() const
{
    return with(refreshJournals);
}

Result<QList<JournalEntry>> Desk::journal(qint64 project) const
{
    ON_HOST(project, journal, project);
    const Store &store = TRY(open())->store;
    QList<JournalEntry> entries = TRY(store.all<JournalEntry>());
    entries.removeIf([&](const JournalEntry &entry) {
        return entry.modified == JournalEntry::away || (project != 0 && entry.project != project);
    });
    return entries;
}

Result<std::pair<JournalEntry, QString>> Desk::journalEntry(qint64 id) const
{
    ON_HOST(id, journalEntry, id);
    const Store &store = TRY(open())->store;
    const JournalEntry entry = TRY(store.get<JournalEntry>(id));
    const QString body = TRY(journalBody(entry));
    return std::pair(entry, body);
}

Result<JournalEntry> Desk::writeJournal(const JournalEntry &entry, const QString &body) const
{
    ON_HOST(std::max(entry.id, entry.project), writeJournal, entry, body);
    return with(sq::writeJournal, entry, body);
}

Result<JournalEntry> Desk::writeJournalFrom(qint64 quest, JournalEntry entry, bool offline,
                                            const Progress &progress) const
{
    ON_HOST(quest, writeJournalFrom, quest, entry, offline, progress);
    TRY(reconcile(quest));
    const std::optional<Session> session = TRY(with(lastSpokenSession, quest));
    if (!session)
        return fail(Tr::tr("That quest has no conversation yet."));
    const Composition composition = TRY(
        with(compose, *session, ComposeOptions{.job = "journal", .offline = offline}, progress));
    entry.project = composition.quest.project;
    if (entry.summary.isEmpty())
        entry.summary = composition.summary.carry.abstract;
    const QString document = renderDocument(composition.summary, m_installation.clock());
    return writeJournal(entry, TRY(Frontmatter::parse(document)).body);
}

Result<JournalEntry> Desk::keepAsJournal(qint64 handoff) const
{
    ON_HOST(handoff, keepAsJournal, handoff);
    return with(sq::keepAsJournal, handoff);
}

Result<> Desk::deleteJournal(qint64 id) const
{
    ON_HOST(id, deleteJournal, id);
    return with(sq::deleteJournal, id);
}

Result<QList<SearchHit>> Desk::search(const QString &words, int limit) const
{
    TRY(refreshJournal());
    return TRY(open())->store.search(words, limit);
}

Result<QList<SearchHit>> Desk::browseJournal(int limit) const
{
    const Store &store = TRY(open())->store;
    TRY(refreshJournal());
    const QList<JournalEntry> entries = TRY(journal());
    QList<SearchHit> hits;
    for (const JournalEntry &entry : entries | std::views::reverse | std::views::take(limit)) {
        const Project project = TRY(store.find<Project>(entry.project)).value_or(Project());
        hits << SearchHit{{true, entry.id}, entry.title, entry.summary, entry.file, project.name};
    }
    return hits;
}

Result<QString> Desk::textOf(const SearchHit &hit) const
{
    ON_HOST(hit.record.id, textOf, hit);
    return readText(hit.file);
}

} // namespace sq
