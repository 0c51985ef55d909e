#include "quest/import.h"

#include "base/files.h"
#include "base/platform.h"
#include "digest/title.h"
#include "quest/draft.h"
#include "quest/placement.h"
#include "session/accounts.h"
#include "session/sessions.h"
#include "store/projects.h"

#include <QDir>

namespace sq {
namespace {

bool isSuccessor(const SessionFile &file, const Session &session)
{
    return file.format->movedTo(session.transcript) == resolvedPath(file.path);
}

/// With the user's name for it, however far from the end that lies.
SessionFile named(SessionFile file)
{
    if (!file.format->renameMark().empty())
        findRename(file, 0, file.size);
    return file;
}

/// The sessions that quests have, by transcript and by the agent's id.
class KnownSessions
{
public:
    explicit KnownSessions(const QList<Session> &sessions)
    {
        for (const Session &session : sessions)
            add(session);
    }

    void add(const Session &session)
    {
        m_byPath.insert(resolvedPath(session.transcript), session);
        m_byId.insert(session.resumeId, session);
    }

    std::optional<Session> find(const SessionFile &file) const
    {
        if (const auto found = m_byPath.find(resolvedPath(file.path)); found != m_byPath.end())
            return *found;
        for (const Session &session :
             file.id.isEmpty() ? QList<Session>() : m_byId.values(file.id)) {
            // The same id in another file: it has moved, is a copy, or is a thread's next part.
            const Stamp known = stampOf(session);
            if (!known.exists || known.size == file.size || !file.baseId.isEmpty()
                || isSuccessor(file, session))
                return session;
        }
        return std::nullopt;
    }

private:
    QHash<QString, Session> m_byPath;
    QMultiHash<QString, Session> m_byId;
};

/// Whether the session's transcript has moved to this file, or has a later part there.
bool isContinuedIn(const Session &session, const SessionFile &file)
{
    const bool isLaterPart =
        !file.baseId.isEmpty() && file.ended.toMSecsSinceEpoch() > session.lastWork;
    return isLaterPart || !stampOf(session).exists || isSuccessor(file, session);
}

/// A database lists its sessions without reading them.
SessionFile withSize(SessionFile file)
{
    if (file.size == 0)
        file.size = file.format->stamp(file.path).size;
    return file;
}

/// The project, which is made if the placement only plans it.
Result<Project> madeProject(const Context &context, const Project &placed)
{
    if (placed.id != 0)
        return placed;
    if (const std::optional<Project> made = TRY(context.store.projectAt(placed.path)))
        return *made;
    return ensureProject(context, placed.path, placed.name);
}

/// The folder that it ran in. If that has gone, a project that the user names takes its place.
QString questFolder(const SessionFile &file, const Project &project, bool isNamed)
{
    const bool hasMoved =
        isNamed && !QFileInfo(file.directory).isDir() && !isInside(file.directory, project.path);
    return hasMoved || !QDir::isAbsolutePath(file.directory) ? project.path
                                                             : resolvedPath(file.directory);
}

/// `quest` has its project, title, state, branch and folder.
Result<Session> importSession(const Context &context, const SessionFile &file, Quest quest,
                              const QList<AccountFolder> &accounts)
{
    const qint64 ended = (file.ended.isValid() ? file.ended : QFileInfo(file.path).lastModified())
                             .toMSecsSinceEpoch();
    const auto account = std::ranges::find_if(accounts, [&](const AccountFolder &one) {
        return one.folder.format == file.format
               && (isInside(file.path, one.folder.path)
                   || file.path.startsWith(one.folder.path + '#'));
    });

    // Sessions that began with the same words are told apart by when.
    if (TRY(context.store.hasQuestTitled(quest.project, quest.title)))
        quest.title += QDateTime::fromMSecsSinceEpoch(ended).toString(" (yyyy-MM-dd HH:mm)");
    quest.agent = file.format->id();
    quest.account = account == accounts.end() ? QString() : account->account;
    quest.created = context.now();
    quest.updated = ended;
    TRY(context.store.save(quest));
    Brief brief{.id = quest.id};
    TRY(context.store.save(brief));
    Session session{.quest = quest.id,
                    .project = quest.project,
                    .agent = file.format->id(),
                    .account = quest.account,
                    .resumeId = file.id,
                    .transcript = resolvedPath(file.path),
                    .title = quest.title,
                    .started = file.started.isValid() ? file.started.toMSecsSinceEpoch() : ended,
                    .lastWork = ended,
                    .closed = true,
                    .importedSize = file.size,
                    .sweptSize = file.size};
    TRY(context.store.beginSession(session));
    return session;
}

} // namespace

Result<QList<SessionFile>> findNewSessions(const Context &context, const OnUnreadable &onUnreadable,
                                           const OnUnreadable &onSkipped)
{
    QList<AgentFolder> folders;
    for (const AccountFolder &account : TRY(allConfigFolders(context)))
        folders << account.folder;
    const KnownSessions known(TRY(context.store.all<Session>()));
    QList<SessionFile> sessions = findSessions(folders, onUnreadable, onSkipped);
    sessions.removeIf([&](const SessionFile &file) { return known.find(file).has_value(); });
    return sessions;
}

Result<QList<Quest>> importSessions(const Context &context, const ImportChoice &choice)
{
    const QList<SessionFile> &sessions = choice.sessions;
    const QList<AccountFolder> accounts = TRY(allConfigFolders(context));
    // Oldest first, so that their numbers follow time.
    std::vector<qsizetype> order(sessions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::less(),
                             [&](qsizetype index) { return sessions[index].ended; });

    QList<Quest> quests(sessions.size());
    // One short transaction for each, so the lock is what keeps two imports apart.
    const auto lock = TRY(platform::FileLock::take(context.home.path("run/import.lock"), 60'000));
    KnownSessions known(TRY(context.store.all<Session>()));
    const bool isNamed = choice.project != 0;
    QHash<QString, Project> placed;
    if (!isNamed)
        placed = TRY(placeSessions(context, sessions + choice.passedOver));
    const Redactor own = TRY(Redactor::of(context.home));
    for (const qsizetype index : order) {
        TRY(context.cancel.check());
        const SessionFile file = withSize(sessions[index]);
        std::optional<Session> session = known.find(file);
        if (!session) {
            Redactor redactor = own;
            const bool isOver = choice.completesOld && !isRecent(file, context.clock());
            Quest quest{.title = sessionTitle(named(file), redactor),
                        .state = isOver ? QuestState::Completed : QuestState::Active,
                        .branch = redactor.redact(branchOf(file))};
            TRY(context.store.transaction([&]() -> Result<> {
                const Project project =
                    TRY(isNamed ? context.store.get<Project>(choice.project)
                                : madeProject(context, placed.value(folderOf(file))));
                quest.project = project.id;
                quest.directory = questFolder(file, project, isNamed);
                session = TRY(importSession(context, file, quest, accounts));
                return {};
            }));
            known.add(*session);
        } else if (isContinuedIn(*session, file)) {
            session->transcript = resolvedPath(file.path);
            TRY(context.store.update(*session, &Session::transcript));
        }
        quests[index] = TRY(context.store.get<Quest>(session->quest));
    }
    return quests;
}

Result<Quest> addSample(const Context &context)
{
    const QString folder = context.home.path("sample");
    const QString transcript = folder + "/session.jsonl";
    TRY(writeFile(transcript, TRY(readFile(":/sample/session.jsonl"))));
    const Project project = TRY(ensureProject(context, folder, Tr::tr("Sample shop")));
    SessionFile session = TRY(findConversation(transcript));
    session.id.clear(); // No agent could resume it.
    session.ended = context.clock();
    session.started = session.ended.addSecs(-1800);
    const Quest quest =
        TRY(importSessions(context, {.sessions = {session}, .project = project.id})).first();
    if (TRY(context.store.quests({.project = project.id})).size() == 1)
        TRY(storeDraft(context, {{.project = project.id,
                                  .title = Tr::tr("Finish the webhook retries"),
                                  .agent = quest.agent},
                                 {.description = Tr::tr("Get the remaining test to pass.")}}));
    return quest;
}

} // namespace sq
