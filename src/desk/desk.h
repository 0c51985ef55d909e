#pragma once

#include "desk/agentstatus.h"
#include "desk/views.h"

namespace sq {

class Dispatches;
class Fleet;
class Link;
class Wire;

/// The one door: all that the window, the verbs and MCP can do. A command changes something; a view
/// writes nothing of a quest. Both block. For one job on one thread.
///
/// A call that names a record of a host is answered by that host's desk, and fails as Unseen while
/// that cannot be reached.
class Desk
{
public:
    /// The database is opened, and a host connected to, by the first call that needs it.
    explicit Desk(Installation installation, Cancel cancel = {}, std::shared_ptr<Fleet> fleet = {});

    /// For a program that stays open, whose desks and terminals then share one connection to each
    /// host.
    static std::shared_ptr<Fleet> lastingFleet();
    /// The same job's desk, but that paths, names and an id of 0 are that host's.
    Desk on(qint64 host) const;

    /// From SIDEQUEST_HOME and the folder of the running program.
    static Installation here();
    /// If the database was used: logs a failure, and picks up what a crash or a reboot left undone.
    void finish(const QString &job, const Result<> &outcome) const;

    // hosts.cpp
    /// With what is known of the hosts that have been connected to. It waits for none.
    Result<Overview> overview() const;
    /// Changes whenever anything stored does, here or on those.
    Result<qint64> version() const;
    /// HostStatus::changes of the host that it is on(), or 0.
    qint64 changesThere() const;
    /// Lets go of those that have been removed or changed.
    Result<> dropRemovedHosts() const;
    /// The same, and begins to connect to all that there are.
    Result<> connectHosts() const;
    /// Once each has answered or failed to.
    Result<QList<HostStatus>> hosts() const;
    Result<Host> findHost(const QString &name) const;
    /// Makes it, or changes the program of the one with that name and destination.
    Result<Host> addHost(Host host) const;
    Result<HostReport> testHost(qint64 host) const;
    /// Withdraws the handoffs that wait for it. Nothing on it is touched.
    Result<> removeHost(qint64 host) const;

    // serving.cpp
    /// Answers another machine's desk on these descriptors, until the first ends.
    Result<> serve(int input, int output) const;

    // projects.cpp
    Result<QList<ProjectView>> projects() const;
    Result<ProjectView> viewOf(const Project &project) const;
    /// By name or folder; an empty text stands for the current directory.
    Result<Project> findProject(const QString &nameOrFolder) const;
    /// The one that is the same repository.
    Result<Project> projectLike(const RepositoryMark &mark) const;
    /// A folder that is a project already takes the name and workspace, if they are given.
    Result<Project> addProject(const QString &folder, const QString &name,
                               const QString &workspace) const;
    /// The same for a project whose folder may have gone.
    Result<> placeProject(const QString &folder, const QString &name,
                          const QString &workspace) const;
    /// Follows a folder that has moved.
    Result<Project> moveProject(qint64 id, const QString &folder) const;
    Result<ProjectSettings> settingsOf(qint64 project) const;
    Result<> saveProjectSettings(const ProjectSettings &settings) const;
    /// The text of its `.worktreeinclude`, which is empty if it has none.
    Result<QString> includedFiles(const Project &project) const;
    Result<> saveIncludedFiles(const Project &project, const QString &patterns) const;
    Result<> removeProject(qint64 id) const;
    Result<> addWorkspace(const QString &name) const;
    Result<> renameWorkspace(qint64 id, const QString &name) const;
    Result<> removeWorkspace(qint64 id) const;
    Result<QStringList> branchesIn(const QString &folder) const;
    Result<GitState> gitStateOf(const QString &folder) const;
    Result<QJsonArray> openIssuesOf(const QString &folder) const;
    Result<QList<Account>> accounts() const;
    Result<Account> addAccount(const Account &account) const;
    Result<Account> removeAccount(const QString &agent, const QString &name) const;
    Result<QList<Supervisor>> supervisors() const;
    Result<Supervisor> findSupervisor(const QString &name) const;
    /// Makes it, or changes the one of that name.
    Result<Supervisor> setSupervisor(Supervisor supervisor) const;
    Result<> removeSupervisor(qint64 id) const;

    // questviews.cpp
    Result<QuestView> quest(qint64 id) const;
    Result<QList<QuestView>> quests(const QuestFilter &filter) const;
    /// Without a look at its terminal.
    Result<QuestView> recordsOf(qint64 id) const;
    Result<QList<SessionStatus>> history(const Quest &quest, bool ofProject, int limit) const;
    /// Fails, with what to do, if the folder that it would start in has gone.
    Result<> checkFolderOf(const Quest &quest) const;
    /// The other accounts of its agent, and then the other agents that are installed.
    Result<QList<Fallback>> fallbacksFor(const Quest &quest) const;

    // consoles.cpp

    Result<QString> scrollback(qint64 quest, Console console = Console::Agent) const;
    /// A program that shows the quest's terminal. Quick enough for the GUI thread.
    Result<Command> attachCommand(qint64 quest, Console console = Console::Agent) const;
    /// Its shell and its run console, where it has them, each with whether its program still runs.
    Result<QMap<Console, bool>> consolesOf(qint64 quest) const;
    Result<> openShell(qint64 quest) const;
    /// Starts the project's run command afresh.
    Result<> runProject(qint64 quest) const;
    /// Gives a worktree that exists its included files, and runs the set-up command in the run
    /// console. Returns whether there is one.
    Result<bool> setUpWorktree(qint64 quest) const;
    Result<> closeConsole(qint64 quest, Console console) const;
    /// Its folder, and a file in its working tree if one is given.
    Result<> openInEditor(qint64 quest, const QString &file = {}) const;

    // work.cpp

    /// Also notes the counts for its row.
    Result<ChangeList> changesOf(const Quest &quest) const;
    /// `root` is that of the list which the file is from.
    Result<FileDiff> diffOf(const QString &root, const ChangedFile &file) const;
    Result<QSet<QString>> filesHolding(const ChangeList &changes, const QString &text) const;
    Result<WorkStatus> statusOfWork(const Quest &quest) const;
    /// Returns once a list's working tree or its branches may have changed. Only the root and the
    /// time are looked at.
    Result<> awaitChange(const ChangeList &changes) const;
    /// Where the comment's line is now, or -1.
    static qsizetype lineOf(const ReviewComment &comment, const FileDiff &diff);
    Result<QList<ReviewComment>> comments(qint64 quest) const;
    /// One that has no text is removed.
    Result<ReviewComment> saveComment(const ReviewComment &comment) const;
    Result<Message> sendComments(qint64 quest, int wait) const;
    /// These two fail for what the move would be refused for, whatever is typed for it.
    static Result<> checkCanCommit(const WorkStatus &status);
    Result<> checkCanPull(qint64 quest) const;
    /// These three return a sentence that says what was done.
    Result<QString> commit(qint64 quest, const QString &message) const;
    Result<QString> advanceWork(qint64 quest, Move move) const;
    Result<QString> createPullRequest(qint64 quest, const PullDraft &draft) const;
    Result<PullDraft> draftPullRequest(qint64 quest) const;
    Result<> refreshPullRequest(qint64 quest) const;
    /// Asks the agent to clear what a move failed on: a Conflict, or a push that was Rejected.
    Result<Message> askAgent(qint64 quest, Error::Kind about, int wait) const;
    /// The plan for its worktree, if the quest is merged and that could go.
    Result<std::optional<Removal>> removalIfMerged(qint64 quest) const;

    // conversations.cpp
    /// `where` is a line reference, or empty. Its row is there even if it was rewound.
    Result<ConversationMap> conversation(const ConversationSource &source,
                                         const QString &where) const;
    /// One for each row. This and the next fail as Busy if the rows have moved since.
    Result<QList<Passage>> passages(const PassageQuery &query) const;
    /// The places of the rows that hold the text, in any letter case.
    Result<QList<qsizetype>> rowsHolding(const ConversationRows &rows, const QString &text) const;

    // quests.cpp
    /// An empty one with the default agent, or for an id the quest as it is.
    Result<QuestDraft> draftOf(qint64 id = 0) const;
    static Quest withDefaults(const Quest &quest, const ProjectSettings &settings);
    /// A draft that has no project yet takes the defaults of the one that it gets.
    Result<QuestDraft> withFields(QuestDraft draft, const QuestFields &fields) const;
    static Quest withAgent(const Quest &quest, const AgentChoice &choice);
    Result<> checkDraft(const QuestDraft &draft) const;
    /// Edits the quest if the draft has an id, and else creates it.
    Result<Quest> saveDraft(const QuestDraft &draft) const;
    /// The same with attachments that have come as cargo.
    Result<Quest> saveDraftWith(QuestDraft draft, const Stowed &files) const;
    Result<Quest> start(qint64 quest) const;
    Result<Quest> startWithoutSetUp(qint64 quest) const;
    /// Returns its set-up unless that has succeeded within so many milliseconds.
    Result<std::optional<SetUp>> awaitSetUp(qint64 quest, int wait) const;
    /// The user has it in front of them.
    Result<> markRead(qint64 quest) const;
    /// It no longer needs the user, until something new happens.
    Result<Quest> dismiss(qint64 quest) const;
    Result<Quest> stop(qint64 quest) const;
    Result<Quest> moveToBacklog(qint64 quest) const;
    Result<Quest> complete(qint64 quest) const;
    Result<Quest> restore(qint64 quest) const;
    /// Restores it if it is completed, and starts it unless that has made it active.
    Result<Quest> activate(qint64 quest) const;
    /// Puts a completed quest back as it was before.
    Result<Quest> undoComplete(const Quest &before) const;
    /// Records what its agent is doing, without waiting for the watcher.
    Result<Quest> reconcile(qint64 quest) const;
    Result<Removal> planRemoval(qint64 quest) const;
    static QString describe(const Removal &removal);
    Result<> deleteQuest(qint64 quest, const std::optional<Removal> &approved) const;
    Result<QList<Removal>> finishedWorktrees() const;
    /// Those of the plans that are possible.
    Result<> removeWorktrees(const QList<Removal> &approved) const;
    Result<FoundSessions> findSessions() const;
    Result<SessionFile> findSession(const QString &transcript) const;
    Result<SessionPreview> previewSession(const QString &transcript) const;
    Result<QList<Quest>> importChosen(const ImportChoice &choice) const;
    Result<Quest> addSample() const;

    // handoffs.cpp
    /// On another machine than the source's, project 0 stands for the same repository.
    Result<Successor> successorOf(qint64 source, qint64 project) const;
    Result<HandoffDraft> draftHandoff(const HandoffRequest &request,
                                      const Progress &progress) const;
    Result<> reviseDraft(HandoffDraft &draft, const QString &markdown) const;
    /// Each `wait` is the most milliseconds to wait for the agent to confirm.
    Result<Handoff> sendHandoff(const HandoffRequest &request, const HandoffDraft &draft, int wait,
                                const Progress &progress) const;
    Result<Handoff> cycle(const Cycle &request, int wait, const Progress &progress = {}) const;
    /// Delivers the user's own words.
    Result<Message> say(qint64 quest, const QString &text, int wait) const;
    /// Send Again, or with `now` Send It Now. Only the id and `isText` are looked at.
    Result<Message> resend(const Message &which, bool now, int wait) const;
    /// Gives up the user's own words, unless they are confirmed. What was typed stays typed.
    Result<Message> withdraw(qint64 text) const;
    /// Gives up one that has yet to reach its target's machine.
    Result<Handoff> withdrawHandoff(qint64 id) const;
    Result<Handoff> handoff(qint64 id) const;
    /// Oldest first. Quest 0 is all of them.
    Result<QList<Handoff>> handoffs(qint64 quest, bool withNotes) const;
    Result<HandoffChain> chainOf(qint64 quest, int limit) const;
    Result<QString> documentOf(const Handoff &handoff) const;
    /// A document's body, for a Markdown renderer.
    static QString forDisplay(const QString &document);
    /// The work is its source's, as that is now. If it has likely secrets, nothing is written
    /// unless they are to go along.
    Result<ExportReport> exportHandoff(qint64 id, const QString &path, Packing packing) const;
    /// A file with work goes to the project of its repository, unless `isChosen`.
    Result<Handoff> importHandoff(const QString &path, const Result<qint64> &project,
                                  bool isChosen) const;
    /// These two store nothing. `until` is a line reference, after which all is left out.
    Result<SummaryView> summarize(const QString &transcript, const QString &focus, bool offline,
                                  const QString &until = {}) const;
    Result<TranscriptView> transcript(const QString &path) const;

    // crossing.cpp: each machine's part in a handoff between two. See Dispatches.
    Result<SourceWork> sourceWorkOf(qint64 quest) const;
    Result<StowedWork> stowWorkOf(qint64 quest, const std::optional<QStringList> &known,
                                  bool findsSecrets) const;
    Result<QString> exportedText(qint64 handoff) const;
    Result<Handoff> recordDeparture(const Departure &departure) const;
    Result<std::optional<QStringList>> prospectOf(const Parcel &parcel) const;
    Result<Handoff> receive(const Parcel &parcel) const;
    Result<std::optional<Handoff>> arrivalOf(const QString &token, int wait) const;
    Result<QByteArray> readCargo(const QString &token, int offset) const;
    Result<qint64> writeCargo(const QString &token, int offset, const QByteArray &part) const;
    Result<> dropCargo(const QString &token) const;
    /// These two copy cargo to the machine that it is on(), and move it here from there.
    Result<> sendCargo(const Stowed &stowed) const;
    Result<> fetchCargo(const Stowed &stowed) const;

    // explain.cpp
    /// What is seen of its agent, and why each of its messages waits.
    Result<Explanation> why(qint64 id) const;

    // memory.cpp
    /// Each returns the note, and a sentence that says it has landed.
    Result<std::pair<Handoff, QString>> writeNote(qint64 session, bool offline) const;
    Result<std::pair<Handoff, QString>> writeLatestNote(qint64 quest, bool offline,
                                                        const Progress &progress) const;
    Result<QString> primer(qint64 quest) const;
    Result<WrittenHandover> writeHandover(const Handover &handover) const;
    /// A repository that holds ctx's handovers can be resumed before it is a project.
    Result<Project> projectToResume(const QString &nameOrFolder) const;
    /// A quest stands for its project too. With `orProject`, that is used if it has no lineage.
    /// Returns it with its text.
    Result<std::pair<Resumption, QString>> resume(ResumeQuery query, bool orProject) const;
    /// What the quest's next session would be given.
    Result<Carry> carriedTo(const Quest &quest) const;
    Result<> retire(qint64 project, const QString &text) const;
    /// Retires the one carried item that holds the text, and returns it.
    Result<QString> retireMatching(ResumeQuery within, const QString &text) const;
    /// Takes in what was added, edited or removed by hand, and returns what could not be read.
    Result<QStringList> refreshJournal() const;
    /// Oldest first. Project 0 is all of them.
    Result<QList<JournalEntry>> journal(qint64 project = 0) const;
    /// With its text.
    Result<std::pair<JournalEntry, QString>> journalEntry(qint64 id) const;
    Result<JournalEntry> writeJournal(const JournalEntry &entry, const QString &body) const;
    /// With a summary of the quest's conversation as its text.
    Result<JournalEntry> writeJournalFrom(qint64 quest, JournalEntry entry, bool offline,
                                          const Progress &progress) const;
    Result<JournalEntry> keepAsJournal(qint64 handoff) const;
    Result<> deleteJournal(qint64 id) const;
    /// Journals and handoffs of all projects.
    Result<QList<SearchHit>> search(const QString &words, int limit) const;
    /// The newest entries, as search() would give them.
    Result<QList<SearchHit>> browseJournal(int limit) const;
    Result<QString> textOf(const SearchHit &hit) const;

    // recall.cpp
    /// Reads no transcript.
    Result<IndexStatus> indexStatus() const;
    /// Takes in what has changed. With the index off it removes its files, and unasked does
    /// nothing.
    Result<IndexStatus> updateIndex(const IndexProgress &progress = {}) const;
    /// Best first, from the index as it stands. Without one there are none.
    Result<QList<RecallHit>> recall(const RecallQuery &query) const;
    /// For a host, whose index no window keeps: recallAfresh(), or nothing if it is turned off.
    Result<QList<RecallHit>> recallUnlessOff(const RecallQuery &query) const;
    /// Brings the index up to date first. The user consents to the index by this, and an asker
    /// finds only what it may see.
    Result<Recollection> recallAfresh(const RecallQuery &query, const std::optional<Asker> &asker,
                                      const IndexProgress &progress) const;
    /// `lines` is "12" or "12-40". An asker gets only what it may see, and only so much at once.
    Result<TranscriptView> transcriptLines(const QString &path, const QString &lines,
                                           const std::optional<Asker> &asker) const;
    /// Removes it from the index's files, and keeps it out. Only the path need be given.
    Result<Forgotten> forget(const Forgotten &what) const;
    /// Lets it in again, from the next update on.
    Result<> unforget(const Forgotten &what) const;
    Result<QList<Forgotten>> forgotten() const;
    /// Of a project, or of any repository that has had a conversation.
    Result<QString> folderOfPlace(const QString &nameOrFolder) const;

    // hits.cpp
    /// Newest first. With no words they are the journal's entries, and with a speaker none.
    Result<QList<DocumentHit>> findDocuments(const RecallQuery &query, DocumentKinds kinds) const;
    /// Makes a quest of it first, if it is no quest's.
    Result<Session> adoptSession(const RecallHit &hit) const;
    /// Restores and starts its quest. Refuses a session that is not that quest's latest.
    Result<Quest> resumeSession(const Session &session) const;

    // agents.cpp
    /// The built-in ones. The default agent comes first.
    static QList<AgentProfile> agents();
    static QStringList agentIds();
    /// Any other is described as a custom one.
    static AgentProfile agent(const QString &id);
    /// The ids of the built-in and the custom agents. Here, quick enough for the GUI thread.
    Result<QStringList> agentChoices() const;
    Result<bool> hasAgent(const QString &name) const;
    Result<QList<AgentStatus>> agentStatuses(bool withVersions) const;
    Result<AgentSettings> agentSettings(const QString &name) const;
    /// A name that no built-in agent has makes a custom one.
    Result<AgentStatus> setAgent(AgentSettings settings) const;
    /// A built-in agent loses only its settings.
    Result<AgentStatus> removeAgent(const QString &given) const;

    // system.cpp
    QList<Settings::Key> settingKeys() const;
    Result<QString> setting(const QString &key) const;
    Result<bool> isSettingSet(const QString &key) const;
    /// For a service's address it asks the keychain, and so may wait.
    Result<> setSetting(const QString &key, const QString &value) const;
    /// What keys can be saved for.
    static QStringList services();
    Result<bool> hasKey(const QString &service) const;
    /// The address and the key in force, and where each comes from.
    Result<QString> describeService(const QString &service) const;
    /// For the server that is in force. An empty key removes the saved one.
    Result<> saveKey(const QString &service, const QString &key) const;
    Result<QString> routerRules() const;
    static QString builtInRouterRules();
    Result<> saveRouterRules(const QString &toml) const;
    /// The values and patterns that the user has named.
    Result<QString> ownSecrets() const;
    Result<> saveOwnSecrets(const QString &text) const;
    Result<Redacted> redacted(const QString &text) const;
    /// In the order of the settings' choices.
    QList<Seat> seats() const;
    Result<QList<Seat>> seatsInUse() const;
    /// With the address and the key of each.
    Result<QString> describeSeats() const;
    Result<QList<Seat>> unapprovedSeats() const;
    Result<> approveSeats(const QList<Seat> &seats) const;
    /// A sentence for each seat in use.
    Result<QStringList> testSeats() const;
    /// The agents whose own settings can have a start-up hook.
    static QList<AgentProfile> agentsWithHooks();
    Result<bool> hasOutsideHook(const QString &agent) const;
    Result<> setOutsideHook(const QString &agent, bool wanted) const;
    /// Empty if there is nothing to say. Never fails.
    QJsonObject answerHook(const QString &agent, HookCaller caller, const QJsonObject &event) const;
    static void tap(int descriptor, const QString &file);
    /// On the desktop, if the user wants that.
    Result<> notify(const QString &title, const QString &text) const;
    Result<> watch() const;
    Result<> keepHouse() const;
    Result<Pruned> prune() const;
    Result<SpaceUsed> spaceUsed() const;
    Result<QList<Finding>> examineTools() const;
    QList<Finding> examine() const;

private:
    Result<const Context *> open() const;
    /// Calls a function of the libraries that takes a Context first.
    template <typename Function, typename... Arguments>
    auto with(Function function, Arguments &&...arguments) const
        -> std::invoke_result_t<Function, const Context &, Arguments...>
    {
        return function(*TRY(open()), std::forward<Arguments>(arguments)...);
    }

    qint64 hostFor(qint64 id) const { return id != 0 ? hostOf(id) : m_host; }
    Result<std::shared_ptr<Link>> linkTo(qint64 host) const;
    Result<Wire> wireTo(qint64 host) const;
    /// In asking.h.
    template <typename T, typename... Parameters>
    Result<T> ask(qint64 host, const char *name, Result<T> (Desk::*method)(Parameters...) const,
                  const std::remove_cvref_t<Parameters> &...arguments) const;
    Result<QJsonValue> call(const Wire &wire, const char *name, const QJsonArray &arguments,
                            const Progress &progress) const;
    /// In place of a host's answer that has `failed`, if that is because it cannot be reached.
    Result<QList<QuestView>> lastKnown(qint64 host, const Error &failed) const;
    Result<Successor> successorAbroad(qint64 source, qint64 project) const;
    Result<Dispatches> dispatches() const;

    Installation m_installation;
    Cancel m_cancel;
    std::shared_ptr<Fleet> m_fleet;
    std::shared_ptr<std::optional<Context>> m_context;
    qint64 m_host = 0;
};

} // namespace sq
