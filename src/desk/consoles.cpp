#include "quest/consoles.h"

#include "desk/asking.h"
#include "quest/basis.h"
#include "quest/setup.h"
#include "remote/link.h"

namespace sq {

Result<QString> Desk::scrollback(qint64 quest, Console console) const
{
    ON_HOST(quest, scrollback, quest, console);
    return Tmux(m_installation, console).history(quest);
}

Result<Command> Desk::attachCommand(qint64 quest, Console console) const
{
    if (hostOf(quest) != 0)
        return TRY(linkTo(hostOf(quest)))
            ->terminal(
                {"console", QString::number(numberOf(quest)), QString::number(int(console))});
    return Tmux(m_installation, console).attachCommand(quest);
}

Result<QMap<Console, bool>> Desk::consolesOf(qint64 quest) const
{
    ON_HOST(quest, consolesOf, quest);
    QMap<Console, bool> found;
    for (const Console console : {Console::Shell, Console::Run}) {
        const QHash<qint64, Pane> panes = TRY(Tmux(m_installation, console).panes());
        if (panes.contains(quest))
            found.insert(console, !panes[quest].dead);
    }
    return found;
}

Result<> Desk::openShell(qint64 quest) const
{
    ON_HOST(quest, openShell, quest);
    return with(sq::openShell, TRY(TRY(open())->store.get<Quest>(quest)));
}

Result<> Desk::runProject(qint64 id) const
{
    ON_HOST(id, runProject, id);
    const Store &store = TRY(open())->store;
    const Quest quest = TRY(store.get<Quest>(id));
    const QString command = TRY(settingsOf(quest.project)).run;
    if (command.isEmpty())
        return fail(Tr::tr(
            "The project has no run command. Give it one in Project Settings, or with “sidequest-cli project set --run”."));
    return with(runInConsole, quest, Console::Run, command);
}

Result<bool> Desk::setUpWorktree(qint64 id) const
{
    ON_HOST(id, setUpWorktree, id);
    const Store &store = TRY(open())->store;
    const Quest quest = TRY(store.get<Quest>(id));
    TRY(checkHasFolder(quest));
    if (!quest.ownsWorktree)
        return fail(Tr::tr("A checkout quest has no worktree to set up."));
    if (TRY(store.findOrNew<SetUp>(id)).state == SetUpState::Running)
        return fail(Tr::tr("The set-up command is running already."));
    TRY(with(includeFiles, quest));
    const QString command = TRY(settingsOf(quest.project)).setUp;
    if (!command.isEmpty())
        TRY(with(runInConsole, quest, Console::Run, command));
    return !command.isEmpty();
}

Result<> Desk::closeConsole(qint64 quest, Console console) const
{
    ON_HOST(quest, closeConsole, quest, console);
    return Tmux(m_installation, console).stop(quest);
}

Result<> Desk::openInEditor(qint64 id, const QString &file) const
{
    if (hostOf(id) != 0)
        return fail(Tr::tr("The quest's folder is on %1, where the editor here cannot open it.")
                        .arg(TRY(wireTo(hostOf(id))).hostName()));
    const Quest quest = TRY(TRY(open())->store.get<Quest>(id));
    TRY(checkHasFolder(quest));
    QStringList paths{quest.directory};
    if (!file.isEmpty())
        paths << TRY(with(topOf, quest)).directory() + '/' + file;
    return sq::openInEditor(m_installation, paths);
}

} // namespace sq
