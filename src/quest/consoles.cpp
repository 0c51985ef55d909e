#include "quest/consoles.h"

#include "base/files.h"
#include "base/platform.h"

namespace sq {
namespace {

Result<> startScript(const Context &callers, const Quest &quest, Console console,
                     const QString &lines)
{
    TRY(checkHasFolder(quest));
    Context context = callers;
    context.environment = callers.usersEnvironment();
    // Not SIDEQUEST_QUEST, by which an agent that the user starts here would pass for the quest's.
    const QString script =
        exportLine("SIDEQUEST_HOME", context.home.root())
        + exportLine("SIDEQUEST_CONSOLE_OF", QString::number(quest.id))
        + exportLine("SIDEQUEST_PROJECT_DIR", TRY(context.store.get<Project>(quest.project)).path)
        + exportLine("PATH",
                     context.environment.value("PATH") + ':' + QFileInfo(context.cli).path())
        + exportLine("SHELL", context.environment.value("SHELL"))
        + exportLine("COLORTERM", "truecolor") + "unset TMUX TMUX_PANE\ncd "
        + shellQuote(quest.directory) + " || exit\n" + lines;
    const QString file = QString("%1/console-%2.sh")
                             .arg(context.home.runFolder(quest.id), QString::number(int(console)));
    TRY(writeFile(file, script.toUtf8()));
    return Tmux(context, console).start(quest.id, {.script = file});
}

} // namespace

Result<> checkHasFolder(const Quest &quest)
{
    if (!quest.hasFolder())
        return fail(
            quest.branch.isEmpty()
                ? Tr::tr("The quest gets its worktree when it starts.")
                : Tr::tr(
                      "The quest's worktree has been removed. It gets a new one if it is started again."),
            Error::Kind::NotFound);
    if (!QFileInfo(quest.directory).isDir())
        return fail(Tr::tr("The folder %1 has gone.").arg(quest.directory), Error::Kind::NotFound);
    return {};
}

Result<> openShell(const Context &context, const Quest &quest)
{
    const auto lock =
        TRY(platform::FileLock::take(context.home.runFolder(quest.id) + "/shell.lock", 5000));
    const std::optional<Pane> pane = TRY(Tmux(context, Console::Shell).look(quest.id));
    if (pane && !pane->dead)
        return {};
    return startScript(context, quest, Console::Shell, "exec \"$SHELL\"\n");
}

Result<> runInConsole(const Context &context, const Quest &quest, Console console,
                      const QString &command)
{
    TRY(Tmux(context, console).stop(quest.id));
    const QString shell = findProgram("bash", context.usersEnvironment()).value_or("/bin/sh");
    // Ctrl+C is for the command. The pause lets tmux read the last output before the pane dies.
    const QString lines = "trap : INT\nprintf '\\033[2m$ %s\\033[0m\\n' " + shellQuote(command)
                          + '\n' + shellCommand({shell, "-ec", command})
                          + "\nstatus=$?\nprintf '\\033[2m%s\\033[0m\\n' "
                          + shellQuote(Tr::tr("[ended with status %1]")).replace("%1", "'$status'")
                          + "\nsleep 0.1\nexit $status\n";
    return startScript(context, quest, console, lines);
}

Result<> closeConsoles(const Context &context, qint64 quest, Spare spare)
{
    for (const Console console : {Console::SetUp, Console::Run, Console::Shell}) {
        const Tmux tmux(context, console);
        const Pane pane = TRY(tmux.panes()).value(quest);
        const bool isSpared = console == Console::Shell && spare == Spare::BusyShell
                              && platform::processTree(pane.pid).size() > 1;
        if (!pane.id.isEmpty() && !isSpared)
            TRY(tmux.stop(quest));
    }
    return {};
}

Result<> openInEditor(const Installation &installation, const QStringList &paths)
{
    const QProcessEnvironment environment = withoutMarks(installation.usersEnvironment());
    QStringList command = QProcess::splitCommand(TRY(installation.settings.text("window.editor")));
    for (const char *usual :
         {"code", "cursor", "codium", "zed", "zeditor", "subl", "idea", "kate"}) {
        if (command.isEmpty() && findProgram(usual, environment))
            command << usual;
    }
    if (command.isEmpty())
        return fail(Tr::tr("No editor was found. Name yours in Settings › General."),
                    Error::Kind::NotFound);
    QProcess editor;
    editor.setProgram(TRY(findProgram(command.takeFirst(), environment)));
    editor.setArguments(command + paths);
    editor.setWorkingDirectory(paths.first());
    editor.setProcessEnvironment(environment);
    editor.setStandardInputFile(QProcess::nullDevice());
    if (!editor.startDetached())
        return fail(Tr::tr("Could not run %1: %2.").arg(editor.program(), editor.errorString()));
    return {};
}

} // namespace sq
