#include "quest/launch.h"

#include "base/files.h"
#include "git/repository.h"
#include "memory/notes.h"
#include "memory/primer.h"
#include "quest/prompt.h"
#include "quest/worktree.h"
#include "session/accounts.h"
#include "session/sessions.h"
#include "session/tap.h"
#include "session/tmux.h"

#include <QFileInfo>

namespace sq {
namespace {

Result<> recordRunning(Database &db, const Quest &quest, qint64 session, qint64 now)
{
    TRY(db.run("UPDATE sessions SET closed = id != ? WHERE quest = ?", {session, quest.id}));
    TRY(db.update<Session>(session, {{"failure", ""}}));
    return db.update<Quest>(quest.id, {{"state", QuestState::Active},
                                       {"activity", Activity::Working},
                                       {"session", session},
                                       {"updated", now},
                                       {"agent", quest.agent},
                                       {"account", quest.account},
                                       {"model", quest.model},
                                       {"effort", quest.effort}});
}

/// One start of an agent, with what it takes to undo it.
class Launcher
{
public:
    Launcher(const Context &context, const Agent &agent, const Quest &quest,
             const std::optional<Succession> &succession)
        : m_context(context), m_db(context.db()), m_quest(quest), m_succession(succession),
          m_agent(agent), m_runFolder(context.home.runFolder(quest.id))
    {
    }

    Result<> launch();

private:
    Result<> chooseSession(const QString &folder);
    Result<QList<Handoff>> waitingHandoffs(const Brief &brief) const;
    Result<Opening> opening(const Brief &brief, const QList<Handoff> &handoffs) const;
    Result<Launch> describe(const Brief &brief, const QList<Handoff> &handoffs) const;
    Result<QString> writeScript(const Invocation &invocation) const;
    Result<> markLaunched(const QList<Handoff> &handoffs, bool asPrompts) const;

    const Context &m_context;
    Database &m_db;
    const Quest &m_quest;
    const std::optional<Succession> &m_succession;
    const Agent &m_agent;
    const QString m_runFolder;
    Session m_session;
    bool m_resumes = false;
    bool m_hasSpoken = false;
};

Result<> Launcher::chooseSession(const QString &folder)
{
    const std::optional<Session> last = TRY(lastSpokenSession(m_context, m_quest.id));
    m_hasSpoken = last.has_value();
    m_resumes = !m_succession && last && last->id == m_quest.session && last->agent == m_quest.agent
                && last->account == m_quest.account && !last->resumeId.isEmpty()
                && stampOf(*last).exists;
    if (m_resumes) {
        m_session = *last;
        if (m_agent.isInUse({.configFolder = folder,
                             .resumeId = last->resumeId,
                             .transcript = last->transcript}))
            return fail(Tr::tr(
                "This session is still running elsewhere. Quit it there first, or hand the quest off."));
        return {};
    }
    // The new session's primer needs the note, which the sweep may not have reached yet.
    if (last && !m_succession)
        std::ignore = writeNote(m_context, last->id, {.offline = true});
    m_session = {.quest = m_quest.id,
                 .project = m_quest.project,
                 .agent = m_quest.agent,
                 .account = m_quest.account,
                 .resumeId = m_agent.newResumeId(),
                 .started = m_context.now(),
                 .lastWork = m_context.now()};
    return beginSession(m_context, m_session);
}

/// A reference that the user has taken out of the description stays out.
Result<QList<Handoff>> Launcher::waitingHandoffs(const Brief &brief) const
{
    QList<Handoff> handoffs = TRY(m_db.select<Handoff>(
        "WHERE target = ? AND delivery IN ('stored', 'held') ORDER BY id", {m_quest.id}));
    handoffs.removeIf([&](const Handoff &handoff) {
        return !QFileInfo::exists(handoff.file)
               || (handoff.delivery == Delivery::Stored
                   && !brief.description.contains(handoff.file));
    });
    if (m_succession)
        handoffs.prepend(m_succession->handoff);
    return handoffs;
}

Result<Opening> Launcher::opening(const Brief &brief, const QList<Handoff> &handoffs) const
{
    Opening opening{.folder = m_context.home.attachments(m_quest.id)};
    for (const Handoff &handoff : handoffs)
        opening.handoffs << handoff.file;
    if (m_resumes)
        return opening;
    opening.context = describeBrief(brief);
    if (!m_hasSpoken)
        opening.instruction = withoutReferences(brief.description);
    // An agent would spend a turn on a primer that has nothing to say.
    const bool hasTask = !opening.instruction.trimmed().isEmpty() || !handoffs.isEmpty();
    if (!m_agent.hooks() && (hasTask || m_session.number > 1)) {
        opening.context.prepend(defused(TRY(primerFor(m_context, m_session)).trimmed()));
        opening.context.removeAll(QString());
    }
    if (m_succession) {
        opening.guidance = m_succession->guidance;
        opening.instruction = m_succession->message;
    }
    return opening;
}

Result<Launch> Launcher::describe(const Brief &brief, const QList<Handoff> &handoffs) const
{
    const Route route = TRY(seatsOf(m_context).router()).route(nameOf(m_quest.type), m_quest.agent);
    Launch launch{.runFolder = m_runFolder,
                  .cli = m_context.cli,
                  .resumeId = m_session.resumeId,
                  .resumes = m_resumes,
                  .model = m_quest.model.isEmpty() ? route.model : m_quest.model,
                  .effort = m_quest.effort.isEmpty() ? route.effort : m_quest.effort,
                  .handoffFolder = m_context.home.handoffs()};
    launch.program = TRY(findProgram(m_quest.agent, m_context.environment));
    launch.opening = TRY(opening(brief, handoffs));
    TRY(makePrivateFolder(m_context.home.handoffs()));
    launch.readable = QStringList{m_context.home.attachments(m_quest.id)} + brief.contextProjects;
    for (const QString &entry : brief.journals)
        launch.readable << QFileInfo(entry).path();
    launch.readable.removeIf([](const QString &folder) { return !QFileInfo(folder).isDir(); });
    launch.readable.removeDuplicates();
    return launch;
}

/// A script, because tmux limits the length of a command. With `exec`, the pane's process is the
/// agent.
Result<QString> Launcher::writeScript(const Invocation &invocation) const
{
    QString script = "export SIDEQUEST_HOME=" + shellQuote(m_context.home.root())
                     + " SIDEQUEST_QUEST=" + QString::number(m_quest.id) + '\n'
                     + "export PATH=\"$PATH\":" + shellQuote(QFileInfo(m_context.cli).path())
                     + "\nexport COLORTERM=truecolor\nunset TMUX TMUX_PANE\n";
    const QString variable = m_agent.profile().folderVariable;
    const QString folder = TRY(chosenFolder(m_context, m_agent, m_quest.account));
    script += folder.isEmpty() ? "unset " + variable + '\n'
                               : "export " + variable + '=' + shellQuote(folder) + '\n';
    script += "cd " + shellQuote(m_quest.directory) + " || exit\n";
    TRY(writeFile(m_runFolder + "/launch.sh", (script + invocation.script).toUtf8()));
    return m_runFolder + "/launch.sh";
}

Result<> Launcher::markLaunched(const QList<Handoff> &handoffs, bool asPrompts) const
{
    for (const Handoff &handoff : handoffs) {
        const Delivery asPrompt =
            handoff.delivery == Delivery::Stored ? Delivery::Stored : Delivery::Typed;
        TRY(m_db.update<Handoff>(handoff.id,
                                 {{"delivery", !asPrompts ? Delivery::Held : asPrompt},
                                  {"hold", !asPrompts ? Hold::Starting : Hold::Launched}}));
    }
    return {};
}

Result<> Launcher::launch()
{
    const QString folder = TRY(configFolder(m_context, m_quest.agent, m_quest.account));
    const Brief brief = TRY(m_db.get<Brief>(m_quest.id));
    const QList<Handoff> handoffs = TRY(waitingHandoffs(brief));
    TRY(chooseSession(folder));
    const Result<> started = [&]() -> Result<> {
        const Invocation invocation = TRY(m_agent.invocation(TRY(describe(brief, handoffs))));
        const QString script = TRY(writeScript(invocation));
        // Before the start, as the agent's hook may confirm at once.
        TRY(markLaunched(handoffs, invocation.carriesOpening));
        TRY(m_db.update<Session>(m_session.id, {{"config_folder", folder}}));
        const bool taps = invocation.announces;
        if (taps)
            QFile::remove(stateFile(m_runFolder));
        return Tmux(m_context).start(
            m_quest.id, m_session.id, script,
            taps ? QStringList{m_context.cli, "tap", stateFile(m_runFolder)} : QStringList());
    }();
    TRY(m_db.transaction([&]() -> Result<> {
        if (started)
            return recordRunning(m_db, m_quest, m_session.id, m_context.now());
        for (const Handoff &handoff : handoffs)
            TRY(m_db.update<Handoff>(handoff.id,
                                     {{"delivery", handoff.delivery}, {"hold", handoff.hold}}));
        if (!m_resumes) {
            TRY(m_db.remove<Session>(m_session.id));
            TRY(m_db.run(
                "UPDATE projects SET last_session = last_session - 1 WHERE id = ? AND last_session = ?",
                {m_quest.project, m_session.number}));
        }
        TRY(m_db.update<Session>(m_quest.session,
                                 {{"closed", m_quest.activity == Activity::Stopped}}));
        return m_db.update<Quest>(m_quest.id, {{"session", m_quest.session},
                                               {"context_percent", m_quest.contextPercent}});
    }));
    return started;
}

/// A checkout quest's changes are counted from where its folder stood at its first start.
Result<> recordCheckout(const Context &context, const Quest &quest)
{
    const Result<GitState> git = Repository(quest.directory).state();
    if (!git || quest.type != QuestType::Checkout)
        return {};
    return context.db().update<Quest>(
        quest.id, {{"branch", git->branch},
                   {"base_commit", quest.baseCommit.isEmpty() ? git->commit : quest.baseCommit}});
}

} // namespace

Result<> checkLaunchable(const Context &context, const Quest &quest)
{
    TRY(findAgent(quest.agent));
    TRY(findProgram(quest.agent, context.environment));
    TRY(findProgram("tmux", context.environment));
    const bool hasFolder = quest.type == QuestType::Checkout && !quest.directory.isEmpty();
    const QString folder =
        hasFolder ? quest.directory : TRY(context.db().get<Project>(quest.project)).path;
    if (!QFileInfo(folder).isDir())
        return fail(
            Tr::tr(
                "The folder %1 has gone. Bring it back, or hand the quest off to one in another project.")
                .arg(folder));
    return {};
}

Result<> launchAgent(const Context &context, const QuestLock &, Quest quest,
                     const std::optional<Succession> &succession)
{
    TRY(checkLaunchable(context, quest));
    const Agent &agent = *TRY(findAgent(quest.agent));
    const Quest before = quest;
    const bool madeWorktree = TRY(ensureWorktree(context, quest));
    if (const Result<> launched = Launcher(context, agent, quest, succession).launch(); !launched) {
        if (madeWorktree)
            discardFreshWorktree(context, before, quest);
        return launched;
    }
    ensureWatcher(context);
    return recordCheckout(context, quest);
}

Result<bool> settleSuccession(const Context &context, const QuestLock &, const Quest &successor,
                              const Handoff &handoff)
{
    Database &db = context.db();
    const qint64 running = TRY(Tmux(context).finishStart(successor.id));
    if (running == 0)
        return false;
    const char *const newest = "SELECT max(id) FROM sessions WHERE quest = ?";
    const bool tookOver = handoff.delivery == Delivery::Confirmed
                          || (handoff.delivery != Delivery::None
                              && running == TRY(db.number(newest, {successor.id})));
    TRY(db.transaction([&]() -> Result<> {
        if (tookOver)
            return recordRunning(db, successor, TRY(db.number(newest, {successor.id})),
                                 context.now());
        if (TRY(db.run("DELETE FROM sessions WHERE quest = ? AND id > ? AND transcript = ''",
                       {successor.id, running}))
            == 0)
            return {};
        return recordRunning(db, TRY(db.get<Quest>(successor.id)),
                             TRY(db.number(newest, {successor.id})), context.now());
    }));
    return tookOver;
}

} // namespace sq
