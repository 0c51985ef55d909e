#include "quest/launch.h"

#include "base/files.h"
#include "base/logging.h"
#include "delivery/outbox.h"
#include "git/repository.h"
#include "memory/notes.h"
#include "memory/primer.h"
#include "quest/prompt.h"
#include "quest/setup.h"
#include "quest/worktree.h"
#include "session/accounts.h"
#include "session/environment.h"
#include "session/program.h"
#include "session/tap.h"
#include "session/terminaltext.h"

#include <QFileInfo>

#include <ranges>

namespace sq {
namespace {

Result<> recordRunning(const Context &context, Quest quest, qint64 session)
{
    const Store &store = context.store;
    quest.state = QuestState::Active;
    quest.activity = Activity::Working;
    quest.session = session;
    quest.updated = context.now();
    return store.transaction([&]() -> Result<> {
        TRY(store.leaveOpen(quest.id, session));
        TRY(store.update(Session{.id = session}, &Session::failure));
        TRY(store.update(Glance{.id = quest.id}, &Glance::attention, &Glance::notice));
        return store.update(quest, &Quest::state, &Quest::activity, &Quest::session,
                            &Quest::updated, &Quest::agent, &Quest::account, &Quest::model,
                            &Quest::effort);
    });
}

/// One start of an agent, with what it takes to undo it.
class Launcher
{
public:
    Launcher(const Context &context, const Agent &agent, const Quest &quest,
             const std::optional<Succession> &succession)
        : m_context(context), m_store(context.store), m_agent(agent), m_quest(quest),
          m_succession(succession)
    {
    }

    Result<> launch();

private:
    Result<> chooseMessages();
    bool staysInUse() const;
    Result<> chooseSession();
    Result<Opening> opening() const;
    QMap<QString, QString> cliVariables() const;
    Result<Launch> describe() const;
    Result<> writeScript(const Invocation &invocation) const;
    bool isPredecessorAtRest(const Pane &pane) const;
    Result<> keepWhatWasGiven(const Opening &opening, const Invocation &invocation) const;
    Result<> start();
    Result<> undo() const;

    const Context &m_context;
    const Store &m_store;
    const Agent &m_agent;
    const Quest &m_quest;
    const std::optional<Succession> &m_succession;
    AgentSettings m_settings;
    Brief m_brief;
    QList<Message> m_messages;
    std::optional<Session> m_last; ///< The last in which something was said.
    Session m_session;
    bool m_resumes = false;
};

Result<> Launcher::chooseMessages()
{
    m_brief = TRY(m_store.get<Brief>(m_quest.id));
    if (m_succession)
        m_messages << m_succession->handoff.message();
    for (const Message &message : TRY(m_store.outbox(m_quest.id))) {
        if (!next(message.delivery, DeliveryEvent::Launch))
            continue;
        if (message.isText) {
            m_messages << message;
            continue;
        }
        // A reference that the user has taken out of the description stays out.
        const bool isTakenOut =
            message.delivery == Delivery::Stored && !m_brief.description.contains(message.file);
        const bool isListed = m_succession && message.id == m_succession->handoff.id;
        if (QFileInfo::exists(message.file) && !isTakenOut && !isListed)
            m_messages << message;
    }
    return {};
}

/// One that the user has just quit elsewhere takes some seconds to go.
bool Launcher::staysInUse() const
{
    const Probe probe{.configFolder = m_session.configFolder,
                      .resumeId = m_session.resumeId,
                      .transcript = m_session.transcript};
    for (const QDeadlineTimer end(6000); m_agent.isInUse(probe);) {
        if (end.hasExpired() || !m_context.cancel.sleep(200))
            return true;
    }
    return false;
}

Result<> Launcher::chooseSession()
{
    const QString folder = TRY(configFolder(m_context, m_quest.agent, m_quest.account));
    m_last = TRY(lastConversation(m_context, m_quest.id));
    const auto isResumable = [this](const Session &last) {
        const bool isOwn = last.id == m_quest.session && last.agent == m_quest.agent
                           && last.account == m_quest.account;
        return isOwn && !last.resumeId.isEmpty() && stampOf(last).exists;
    };
    m_resumes = !m_succession && m_last && isResumable(*m_last);
    if (m_resumes)
        m_resumes = TRY(m_agent.prepareResume(m_last->transcript, m_quest.directory));
    if (m_resumes) {
        m_session = *m_last;
        m_session.configFolder = folder;
        if (staysInUse())
            return fail(Tr::tr(
                "This session is still running elsewhere. Quit it there first, or hand the quest off."));
        return m_store.update(m_session, &Session::configFolder);
    }

    // The new session's primer needs the note, which the sweep may not have reached yet.
    if (m_last && !m_succession)
        std::ignore = writeNote(m_context, m_last->id, {.offline = true});
    m_session = {.quest = m_quest.id,
                 .project = m_quest.project,
                 .agent = m_quest.agent,
                 .account = m_quest.account,
                 .configFolder = folder,
                 .resumeId = m_agent.newResumeId(),
                 .started = m_context.now(),
                 .lastWork = m_context.now()};
    return m_store.beginSession(m_session);
}

Result<Opening> Launcher::opening() const
{
    Opening opening{.folder = m_context.home.attachments(m_quest.id),
                    .attachments = m_brief.attachments,
                    .ownSecrets = OwnSecrets::read(m_context.home)};
    for (const Message &message : m_messages) {
        if (!message.isText)
            opening.handoffs << message.file;
    }
    if (m_resumes)
        return opening;

    opening.context = describeBrief(m_brief, Redactor(opening.ownSecrets));
    if (!m_last)
        opening.instruction = withoutReferences(m_brief.description);
    // An agent would spend a turn on a primer that has nothing to say.
    const bool hasTask = !opening.instruction.trimmed().isEmpty() || !opening.handoffs.isEmpty();
    const bool isPrimedByHook = m_agent.hooks() && m_agent.hooks()->givesPrimer();
    if (!isPrimedByHook && (hasTask || m_session.number > 1)) {
        opening.context.prepend(defused(TRY(primerFor(m_context, m_session)).text().trimmed()));
        opening.context.removeAll(QString());
    }
    if (m_succession) {
        opening.guidance = m_succession->guidance;
        opening.instruction = m_succession->message;
    }
    return opening;
}

QMap<QString, QString> Launcher::cliVariables() const
{
    return {{"SIDEQUEST_HOME", m_context.home.root()},
            {"SIDEQUEST_QUEST", QString::number(m_quest.id)},
            {"SIDEQUEST_SESSION", QString::number(m_session.id)}};
}

Result<Launch> Launcher::describe() const
{
    const Route route = TRY(seatsOf(m_context).router()).route(nameOf(m_quest.type), m_quest.agent);
    Launch launch{.environment = m_settings.appliedTo(m_context.environment),
                  .configFolder = m_session.configFolder,
                  .directory = m_quest.directory,
                  .runFolder = m_context.home.runFolder(m_quest.id),
                  .cliCommand = programCommand(m_context.home),
                  .cliVariables = cliVariables(),
                  .resumeId = m_session.resumeId,
                  .resumes = m_resumes,
                  .model = m_quest.model.isEmpty() ? route.model : m_quest.model,
                  .effort = m_quest.effort.isEmpty() ? route.effort : m_quest.effort,
                  .handoffFolder = m_context.home.handoffs()};
    launch.command = TRY(m_settings.resolve(m_context.environment));
    // What a review checks out is a stranger's, and gets none of the trust that the project has.
    if (m_quest.type != QuestType::Review)
        launch.project = TRY(m_store.get<Project>(m_quest.project)).path;
    launch.cli = TRY(linkProgram(m_context));
    launch.opening = TRY(opening());
    TRY(makePrivateFolder(m_context.home.handoffs()));
    launch.readable = QStringList{m_context.home.attachments(m_quest.id)} + m_brief.contextProjects;
    for (const QString &entry : m_brief.journals)
        launch.readable << QFileInfo(entry).path();
    launch.readable.removeIf([](const QString &folder) { return !QFileInfo(folder).isDir(); });
    launch.readable.removeDuplicates();
    return launch;
}

/// A script, because tmux limits the length of a command.
Result<> Launcher::writeScript(const Invocation &invocation) const
{
    QString script;
    const QMap<QString, QString> variables = cliVariables();
    for (const auto &[name, value] : variables.asKeyValueRange())
        script += exportLine(name, value);
    script += exportLine("PATH", m_context.environment.value("PATH") + ':'
                                     + QFileInfo(m_context.cli).path());
    // tmux sets its own.
    script += exportLine("SHELL", m_context.environment.value("SHELL"));
    script += exportLine("COLORTERM", "truecolor") + "unset TMUX TMUX_PANE\n";
    const QProcessEnvironment own = m_settings.appliedTo(QProcessEnvironment());
    for (const QString &name : own.keys())
        script += exportLine(name, own.value(name));
    if (const QString &name = m_agent.profile().folderVariable; !name.isEmpty())
        script += exportLine(name, TRY(chosenFolder(m_context, m_agent, m_quest.account)));
    script += "cd " + shellQuote(m_quest.directory) + " || exit\n" + invocation.script;
    return writeFile(launchScript(m_context.home, m_quest.id), script.toUtf8());
}

/// Whether the agent that is being replaced has had no key and no prompt since its handoff.
bool Launcher::isPredecessorAtRest(const Pane &pane) const
{
    if (!m_succession || !m_last)
        return false;
    const Result<Session> running = m_store.get<Session>(m_quest.session);
    const Result<Measurement> measured = measure(m_context, *m_last);
    if (!running || !measured)
        return false;
    const Report report = reportOn(m_context, *running, pane);
    const bool hasDraft = report.input && !report.input->isEmpty;
    return !hasDraft && report.activity != Activity::Working
           && measured->session.turns == m_succession->handoff.turns;
}

/// A task that the launch could not carry waits as a message.
Result<> Launcher::keepWhatWasGiven(const Opening &opening, const Invocation &invocation) const
{
    if (!invocation.carriesOpening && !opening.instruction.trimmed().isEmpty())
        TRY(postText(m_context, m_quest.id, opening.instruction));
    return beginTerminalRecord(m_context, m_session, m_quest.directory, invocation.prompt);
}

Result<> Launcher::start()
{
    const Launch launch = TRY(describe());
    const Invocation invocation = TRY(m_agent.invocation(launch));
    TRY(writeScript(invocation));
    // Before the start, as the agent's hook may confirm at once.
    TRY(m_store.transaction([&]() -> Result<> {
        for (const Message &message : std::as_const(m_messages)) {
            if (invocation.carriesOpening && !message.isText)
                TRY(advance(m_context, message, DeliveryEvent::Launch));
            else
                TRY(advance(m_context, message, DeliveryEvent::Defer, Hold::Starting));
        }
        return keepEnvironment(m_context, m_quest.id);
    }));
    Start start{.session = m_session.id,
                .script = launchScript(m_context.home, m_quest.id),
                .mayReplace = [this](const Pane &pane) { return isPredecessorAtRest(pane); }};
    if (invocation.announces)
        start.tap = {m_context.cli, "tap", stateFile(m_context.home.runFolder(m_quest.id), {})};
    TRY(Tmux(m_context).start(m_quest.id, start));
    const Result<> kept = keepWhatWasGiven(launch.opening, invocation);
    return kept ? kept : fail(kept.error().message, Error::Kind::Unsettled);
}

Result<> Launcher::undo() const
{
    const bool isStopped = m_quest.activity == Activity::Stopped;
    for (const Message &message : m_messages)
        TRY(advance(m_context, message, DeliveryEvent::TakeBack));
    if (m_succession)
        TRY(advance(m_context, m_succession->handoff.message(), DeliveryEvent::Withdraw));
    if (isStopped)
        TRY(advanceAll(m_context, m_quest.id, DeliveryEvent::Stop));
    // Its hooks may have begun more than its own.
    const QList<Session> sessions = TRY(m_store.sessionsOf(m_quest.id));
    for (const Session &session : std::views::reverse(sessions)) {
        if (!m_resumes && session.id >= m_session.id)
            TRY(m_store.dropSession(session));
    }
    TRY(m_store.leaveOpen(m_quest.id, isStopped ? 0 : m_quest.session));
    return m_store.update(m_quest, &Quest::session, &Quest::contextPercent);
}

Result<> Launcher::launch()
{
    m_settings = TRY(settingsOfAgent(m_context.home, m_quest.agent));
    TRY(chooseMessages());
    TRY(chooseSession());
    const Result<> started = start();
    qCInfo(lcQuest).noquote() << "quest" << m_quest.id << (m_resumes ? "resumes" : "starts")
                              << m_quest.agent << "in" << m_session.configFolder
                              << (started ? "" : started.error().message);
    if (!started && started.error().kind != Error::Kind::Unsettled) {
        TRY(m_store.transaction([this] { return undo(); }));
        return started;
    }
    const Result<> recorded = started ? recordRunning(m_context, m_quest, m_session.id) : started;
    if (recorded)
        return {};
    return fail(Tr::tr("The agent of quest %1 may have started, so the quest is kept. %2")
                    .arg(QString::number(m_quest.id), recorded.error().message),
                Error::Kind::Unsettled);
}

/// A checkout quest's changes are counted from where its folder stood at its first start.
Result<> recordCheckout(const Context &context, Quest quest)
{
    if (quest.type != QuestType::Checkout)
        return {};
    const Result<GitState> git = Repository(quest.directory).state();
    if (!git)
        return {};
    quest.branch = Redactor(context.home).redact(git->branch);
    if (quest.baseCommit.isEmpty())
        quest.baseCommit = git->commit;
    return context.store.update(quest, &Quest::branch, &Quest::baseCommit);
}

} // namespace

Result<> checkLaunchable(const Context &context, const Quest &quest)
{
    TRY(findAgent(context.home, quest.agent));
    const AgentSettings settings = TRY(settingsOfAgent(context.home, quest.agent));
    if (const Result<QStringList> found = settings.resolve(context.usersEnvironment()); !found) {
        const Result<QStringList> asked = context.shell->path();
        return fail(found.error().message + (asked ? "" : ' ' + asked.error().message),
                    found.error().kind);
    }
    TRY(findProgram("tmux", context.usersEnvironment()));
    return checkHasStartingFolder(context, quest);
}

Result<> checkHasStartingFolder(const Context &context, const Quest &quest)
{
    const bool hasFolder = quest.type == QuestType::Checkout && !quest.directory.isEmpty();
    const QString projectFolder = TRY(context.store.get<Project>(quest.project)).path;
    const QString folder = hasFolder ? quest.directory : projectFolder;
    if (!QFileInfo(folder).isDir() && QFileInfo(projectFolder).isDir())
        return fail(
            Tr::tr(
                "The folder %1 has gone, and this quest ran in it. Bring it back, or hand the quest off to a new one.")
                .arg(folder));
    if (!QFileInfo(folder).isDir())
        return fail(
            Tr::tr(
                "The folder %1 has gone. If it has moved, choose Locate Folder in the project's menu, or run “sidequest-cli project set --path”. Otherwise hand the quest off to one in another project.")
                .arg(folder));
    return {};
}

Result<> launchAgent(const Context &callers, const QuestLock &lock, Quest quest,
                     const std::optional<Succession> &succession)
{
    Context context = callers;
    context.environment = callers.usersEnvironment();
    TRY(checkLaunchable(context, quest));
    const Agent &agent = *TRY(findAgent(context.home, quest.agent));
    const Quest before = quest;
    const bool madeWorktree = TRY(ensureWorktree(context, quest));
    const Result<> launched = [&]() -> Result<> {
        if (madeWorktree)
            TRY(readyWorktree(context, quest));
        // A successor cannot wait, as its predecessor is still there.
        if (succession)
            TRY(dropSetUp(context, lock));
        else if (TRY(beginSetUp(context, lock)))
            return {};
        return Launcher(context, agent, quest, succession).launch();
    }();
    if (!launched && launched.error().kind != Error::Kind::Unsettled) {
        if (madeWorktree) {
            std::ignore = dropSetUp(context, lock);
            discardFreshWorktree(context, before, quest);
        }
        return launched;
    }
    ensureWatcher(context);
    if (const Result<> recorded = recordCheckout(context, quest); !recorded)
        qCWarning(lcQuest).noquote() << "quest" << quest.id << recorded.error().message;
    return launched;
}

Result<bool> settleSuccession(const Context &context, const QuestLock &, const Quest &successor,
                              const Handoff &handoff)
{
    const Store &store = context.store;
    const qint64 running = TRY(Tmux(context).finishStart(successor.id));
    if (running == 0)
        return false;
    const QList<Session> sessions = TRY(store.sessionsOf(successor.id));
    const Session &newest = sessions.last();
    const bool wasLaunched = handoff.delivery != Delivery::None && running == newest.id;
    if (wasLaunched || handoff.delivery == Delivery::Confirmed) {
        TRY(recordRunning(context, successor, newest.id));
        return true;
    }
    const bool neverRan = newest.id > running && newest.transcript.isEmpty();
    if (!neverRan)
        return false;
    TRY(store.transaction([&]() -> Result<> {
        TRY(advanceAll(context, successor.id, DeliveryEvent::TakeBack));
        TRY(advance(context, handoff.message(), DeliveryEvent::Withdraw));
        TRY(store.dropSession(newest));
        return recordRunning(context, TRY(store.get<Quest>(successor.id)),
                             sessions.value(sessions.size() - 2).id);
    }));
    return false;
}

} // namespace sq
