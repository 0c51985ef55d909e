#include "desk/doctor.h"

#include "agents/registry.h"
#include "base/process.h"
#include "base/text.h"
#include "desk/agentstatus.h"
#include "git/repository.h"
#include "memory/journal.h"
#include "net/keychain.h"
#include "quest/worktree.h"
#include "watch/relocation.h"
#include <QDir>

namespace sq {
namespace {

using Verdict = Finding::Verdict;

Finding findingOf(const QString &subject, const Result<QString> &result,
                  Verdict otherwise = Verdict::Broken, const QString &advice = {})
{
    return result ? Finding{subject, Verdict::Fine, *result}
                  : Finding{subject, otherwise, (advice + ' ' + result.error().message).trimmed()};
}

Result<QString> versionOf(const Installation &installation, const QString &program,
                          const QString &flag)
{
    const Command command{
        .program = program, .arguments = {flag}, .environment = installation.usersEnvironment()};
    return QString::fromUtf8(TRY(run(command)).output).trimmed();
}

Result<QString> checkShell(const Installation &installation)
{
    TRY(installation.shell->path());
    return LoginShell::program();
}

Result<Context> soundContext(const Installation &installation)
{
    Context context = TRY(Context::open(installation));
    TRY(context.store.checkSound());
    return context;
}

Result<QString> checkHome(const Context &context)
{
    return (context.home.root() + ' ' + TRY(followMove(context)).join(' ')).trimmed();
}

Result<QString> verdictOn(const QStringList &problems, const QString &otherwise)
{
    return problems.isEmpty() ? Result<QString>(otherwise) : fail(problems.join('\n'));
}

Result<QString> checkProjects(const Context &context)
{
    QStringList problems;
    for (const Project &project : TRY(context.store.all<Project>())) {
        if (!QFileInfo(project.path).isDir())
            problems
                << Tr::tr(
                       "The folder of “%1” has gone. If it has moved: sidequest-cli project set %2 --path DIR")
                       .arg(project.name, shellQuote(project.path));
        else if (const Result<> known = Repository(project.path).check();
                 failedAs(known, Error::Kind::Failed))
            problems << known.error().message;
    }
    return verdictOn(problems, Tr::tr("Each has its folder."));
}

Result<QString> checkWorktrees(const Context &context)
{
    QStringList problems;
    QStringList folders =
        QDir(context.home.path("worktrees")).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    for (const Quest &quest : TRY(context.store.all<Quest>())) {
        folders.removeOne(QString::number(quest.id));
        if (isAdrift(context.home, quest))
            problems
                << Tr::tr(
                       "git does not know the worktree of quest %1, as after a copy of the home or a move of its project. Once its project has the right folder, starting the quest mends that.")
                       .arg(quest.id);
    }
    for (const QString &name : std::as_const(folders))
        problems
            << Tr::tr(
                   "%1 belongs to no quest: that was deleted, or the database is older than the folder. Take what you need from it, delete it, and run “git worktree prune” in its project.")
                   .arg(context.home.path("worktrees/" + name));
    return verdictOn(problems, Tr::tr("Each has its quest, and git knows it."));
}

Result<QString> checkJournal(const Context &context)
{
    const QStringList problems = TRY(refreshJournals(context));
    const QList<JournalEntry> entries = TRY(context.store.all<JournalEntry>());
    QStringList away;
    for (const JournalEntry &entry : entries) {
        if (entry.modified == JournalEntry::away)
            away << QFileInfo(entry.file).fileName();
    }
    QString found = Tr::tr("Entries: %1.").arg(entries.size() - away.size());
    if (!away.isEmpty())
        found += ' '
                 + Tr::tr("These have gone, and return if their files do: %1")
                       .arg(oneLine(away.join(", ")));
    return verdictOn(problems, found);
}

QList<Finding> examineRecords(const Installation &installation)
{
    const Result<Context> context = soundContext(installation);
    if (!context)
        return {findingOf(Tr::tr("Database"), std::unexpected(context.error()))};
    return {findingOf(Tr::tr("Database"), installation.home.database()),
            findingOf(Tr::tr("Home"), checkHome(*context)),
            findingOf(Tr::tr("Projects"), checkProjects(*context), Verdict::Missing),
            findingOf(Tr::tr("Worktrees"), checkWorktrees(*context), Verdict::Missing),
            findingOf(Tr::tr("Journal"), checkJournal(*context), Verdict::Missing)};
}

Result<QString> checkSettings(const Installation &installation)
{
    TRY(installation.settings.check());
    TRY(OwnSecrets::read(installation.home).check());
    TRY(seatsOf(installation).router());
    return installation.home.settings();
}

Result<QString> checkKeychain()
{
    return TRY(keychain::read(keychain::anthropic)).isEmpty()
               ? Tr::tr("Available, with no Anthropic key.")
               : Tr::tr("Available, with an Anthropic key.");
}

QList<Finding> examinePrograms(const Installation &installation)
{
    QList<Finding> findings;
    for (const auto &[program, flag] : {std::pair("tmux", "-V"), std::pair("git", "--version")}) {
        const Result<QString> version = versionOf(installation, program, flag);
        findings << Finding{program, version ? Verdict::Fine : Verdict::Broken,
                            version.value_or(Tr::tr("Not found. Install it with: %1")
                                                 .arg(QString("sudo apt install ") + program))};
    }
    return findings;
}

Finding findingOf(const AgentStatus &agent)
{
    return agent.program.isEmpty() ? Finding{agent.profile.name, Verdict::Missing, agent.problem}
                                   : Finding{agent.profile.name, Verdict::Fine, agent.program};
}

QList<Finding> examineAgents(const Installation &installation)
{
    Result<QList<AgentStatus>> agents = findAgents(installation);
    if (!agents)
        return {findingOf(Tr::tr("Agents"), std::unexpected(agents.error()))};
    askVersions(*agents, installation, {});
    QList<Finding> findings;
    for (const AgentStatus &agent : std::as_const(*agents)) {
        findings << findingOf(agent);
        if (const QString caution = agent.caution(); !caution.isEmpty())
            findings << Finding{Tr::tr("%1's version").arg(agent.profile.name),
                                agent.version.isEmpty() ? Verdict::Missing : Verdict::Fine,
                                caution};
    }
    return findings;
}

} // namespace

QList<Finding> examineTools(const Installation &installation)
{
    QList<Finding> findings = examinePrograms(installation);
    QStringList missing;
    for (const AgentStatus &agent : findAgents(installation).value_or(QList<AgentStatus>())) {
        // One line on how to get an agent is enough.
        if (!agent.program.isEmpty() || agent.profile.id == defaultAgent().profile().id)
            findings << findingOf(agent);
        else
            missing << agent.profile.name;
    }
    if (!missing.isEmpty())
        findings << Finding{
            Tr::tr("Other agents"), Verdict::Missing,
            Tr::tr("Not found: %1. See Settings › Agents, or “sidequest-cli agent list”.")
                .arg(missing.join(", "))};
    return findings << findingOf(Tr::tr("Writer"), seatsOf(installation).describe());
}

QList<Finding> examine(const Installation &installation)
{
    return examinePrograms(installation)
           << examineAgents(installation)
           << findingOf(Tr::tr("Writer"), seatsOf(installation).describe())
           << findingOf(Tr::tr("Keychain"), checkKeychain(), Verdict::Missing,
                        Tr::tr("Install gnome-keyring or KWallet, or set ANTHROPIC_API_KEY."))
           << findingOf(Tr::tr("Shell"), checkShell(installation), Verdict::Missing,
                        Tr::tr("Programs that only its start-up files put on PATH are not found."))
           << findingOf(Tr::tr("Settings"), checkSettings(installation))
           << examineRecords(installation);
}

} // namespace sq
