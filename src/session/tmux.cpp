#include "session/tmux.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"

#include "redact/redactor.h"
#include <QFileInfo>
#include <QRegularExpression>
#include <QUuid>

namespace sq {
namespace {

const char *const paneFormat =
    "#{session_name} #{pane_pid} #{pane_dead} #{pane_dead_status} #{pane_dead_signal} #{window_activity} #{cursor_x} #{cursor_y} #{pane_width} #{pane_id} #{pane_title}";

QString prefixOf(Console console)
{
    return QStringList{"quest-", "setup-", "shell-", "run-"}.at(int(console));
}

Pane paneOf(const QString &line)
{
    const QStringList fields = line.split(' ');
    const int signal = fields.value(4).toInt();
    return {.id = fields.value(9),
            .pid = fields.value(1).toLongLong(),
            .dead = fields.value(2) == "1",
            .exitStatus = signal > 0 ? 128 + signal : fields.value(3).toInt(),
            .lastOutput = fields.value(5).toLongLong(),
            .title = fields.mid(10).join(' '),
            .screen = {.cursor = {fields.value(6).toInt(), fields.value(7).toInt()},
                       .columns = fields.value(8).toInt()}};
}

/// tmux 3.3 can miss a pane's exit, and has its status only once another child has ended.
QStringList collectExit(const QString &target)
{
    return {"if-shell", "-F", "-t", target, "#{pane_dead}", "run-shell 'sleep 0.05'"};
}

bool saysNoSuchSession(const QString &errors)
{
    static const QRegularExpression pattern("can't find|no current|no sessions");
    return pattern.match(errors).hasMatch();
}

QList<QStringList> tapping(const QString &target, const QStringList &tap)
{
    if (tap.isEmpty())
        return {};
    const QString command = shellCommand(tap).replace('#', "##").replace('%', "%%");
    return {{"pipe-pane", "-t", target + "{end}", "exec " + command + "#{pane_pid}"}};
}

/// A failed start, by whether what it opened could be closed again.
Result<> takenBack(const Result<> &failure, const Result<> &closing)
{
    return closing ? failure : fail(failure.error().message, Error::Kind::Unsettled);
}

/// Pasting into an exited pane crashes tmux 3.3, so the check is part of the same request.
/// In copy mode a paste loses its brackets and Enter is swallowed.
/// `commands` name the pane as %1.
QStringList ifAlive(const QString &target, const QString &condition, const QString &commands)
{
    return {"if-shell",
            "-F",
            "-t",
            target,
            "#{?pane_dead,0," + condition + '}',
            ("copy-mode -q -t %1 ; " + commands).arg(target)};
}

} // namespace

bool Pane::isQuiet() const
{
    return QDateTime::currentSecsSinceEpoch() - lastOutput > 2;
}

// Asking the user's shell is too slow for every look.
Tmux::Tmux(const Installation &installation, Console console)
    : m_home(installation.home), m_console(console),
      m_environment(withoutMarks(findProgram("tmux", installation.environment)
                                     ? installation.environment
                                     : installation.usersEnvironment()))
{
}

QString Tmux::sessionName(qint64 quest) const
{
    return prefixOf(m_console) + QString::number(quest);
}

/// Without the "=", quest-1 also matches quest-12.
QString Tmux::targetOf(qint64 quest) const
{
    return '=' + sessionName(quest) + ':';
}

Result<Finished> Tmux::send(const QList<QStringList> &commands, const QByteArray &input) const
{
    QStringList arguments{"-u", "-S", m_home.tmuxSocket(), "-f", m_home.path("run/tmux.conf")};
    for (const QStringList &command : commands) {
        for (const QString &word : command)
            arguments << (word.endsWith(';') ? word.chopped(1) + "\\;" : word);
        arguments << ";";
    }
    arguments.removeLast();
    return run({.program = "tmux",
                .arguments = arguments,
                .directory = "/",
                .input = input,
                .environment = m_environment,
                .timeoutSeconds = 15});
}

Result<QString> Tmux::output(const QList<QStringList> &commands, const QByteArray &input) const
{
    const Finished finished = TRY(send(commands, input));
    if (finished.exitCode != 0)
        return fail(Tr::tr("tmux failed: %1").arg(finished.errors),
                    saysNoSuchSession(finished.errors) ? Error::Kind::NotFound
                                                       : Error::Kind::Unseen);
    return QString::fromUtf8(finished.output);
}

Result<std::optional<QString>> Tmux::outputIfRunning(const QList<QStringList> &commands) const
{
    if (!QFileInfo::exists(m_home.tmuxSocket()))
        return std::nullopt;
    const Result<> found = withoutValue(findProgram("tmux", m_environment));
    // A server that is on its way out refuses in the same words as one of another version.
    for (int triesLeft = found ? 3 : 0;; --triesLeft) {
        const Result<QString> text = found ? output(commands) : std::unexpected(found.error());
        if (text)
            return *text;
        if (found && text.error().kind == Error::Kind::NotFound)
            return std::nullopt;
        if (!platform::mayBeListening(m_home.tmuxSocket()))
            return std::nullopt;
        if (triesLeft == 0 || text.error().kind != Error::Kind::Unseen)
            return fail(text.error().message, Error::Kind::Unseen);
        QThread::msleep(60);
    }
}

bool Tmux::isOutOfReach() const
{
    return !findProgram("tmux", m_environment) && platform::mayBeListening(m_home.tmuxSocket());
}

bool Tmux::hasLostSocket() const
{
    const QString socket = m_home.tmuxSocket();
    return !QFileInfo::exists(socket) && !platform::processesWithArgument(socket).isEmpty();
}

Result<QHash<qint64, Pane>> Tmux::panes() const
{
    QHash<qint64, Pane> panes;
    for (const QString &line :
         TRY(outputIfRunning({{"list-sessions", "-F", paneFormat}})).value_or("").split('\n')) {
        if (line.startsWith(prefixOf(m_console)))
            panes.insert(line.section(' ', 0, 0).section('-', 1).toLongLong(), paneOf(line));
    }
    return panes;
}

Result<std::optional<Pane>> Tmux::look(qint64 quest) const
{
    return lookAt(targetOf(quest));
}

Result<std::optional<Pane>> Tmux::lookAt(const QString &target) const
{
    const auto text = TRY(outputIfRunning({{"has-session", "-t", target},
                                           collectExit(target),
                                           {"display-message", "-p", "-t", target, paneFormat},
                                           {"capture-pane", "-p", "-e", "-t", target}}));
    if (!text)
        return std::nullopt;
    Pane pane = paneOf(text->section('\n', 0, 0));
    pane.screen = Screen::parse(text->section('\n', 1), pane.screen.cursor, pane.screen.columns);
    return pane;
}

Result<QString> Tmux::history(qint64 quest, int rows) const
{
    const QString start = rows > 0 ? QString::number(-rows) : "-";
    return output({{"capture-pane", "-p", "-J", "-S", start, "-t", targetOf(quest)}});
}

Result<std::optional<QProcessEnvironment>> Tmux::environmentOf(qint64 quest) const
{
    const auto text = TRY(outputIfRunning({{"show-environment", "-s", "-t", targetOf(quest)}}));
    if (!text)
        return std::nullopt;
    static const QRegularExpression assignment(R"re((?ms)^(\w+)="((?:[^"\\]++|\\.)*+)"; export)re");
    static const QRegularExpression escaped(R"(\\(.))");
    QProcessEnvironment environment;
    for (const QRegularExpressionMatch &match : assignment.globalMatch(*text))
        environment.insert(match.captured(1), match.captured(2).replace(escaped, "\\1"));
    return environment;
}

Result<> Tmux::prepareServer() const
{
    TRY(prepareFor(m_home.tmuxSocket()));
    return writeFile(m_home.path("run/tmux.conf"), TRY(readFile(":/tmux.conf")));
}

Result<> Tmux::awaitStart(const QString &target, int milliseconds) const
{
    for (const QDeadlineTimer end(milliseconds); !end.hasExpired(); QThread::msleep(50)) {
        const Pane pane = paneOf(TRY(
            output({collectExit(target), {"display-message", "-p", "-t", target, paneFormat}})));
        if (pane.dead && pane.exitStatus != 0) {
            const QString said =
                TRY(output({{"capture-pane", "-p", "-J", "-S", "-20", "-t", target}}));
            return fail(Tr::tr("The agent exited at once, with status %1. %2")
                            .arg(pane.exitStatus)
                            .arg(Redactor(m_home)
                                     .redact(said.section("Pane is dead", 0, 0))
                                     .line(400)
                                     .text()));
        }
    }
    return {};
}

Result<> Tmux::start(qint64 quest, const Start &start) const
{
    TRY(findProgram("tmux", m_environment));
    TRY(prepareServer());
    const std::optional<Pane> old = TRY(look(quest));
    if (old && !old->dead) {
        const Result<> replaced = replace(quest, start, *old);
        return replaced ? replaced : takenBack(replaced, keepOnly(quest, old->id));
    }
    if (old)
        TRY(stop(quest));
    const Result<> opened = open(quest, start);
    return opened ? opened : takenBack(opened, stop(quest));
}

Result<> Tmux::open(qint64 quest, const Start &start) const
{
    // A session takes these from the client and drops those that the client lacks, so nothing
    // comes from whoever started the server, and no value is on a command line.
    QStringList names = m_environment.keys();
    for (const QString &line :
         TRY(outputIfRunning({{"show-environment", "-g"}})).value_or("").split('\n'))
        names << line.section('=', 0, 0);
    names = names.filter(QRegularExpression(R"(\A[A-Za-z_]\w*\z)"));
    names.removeDuplicates();
    // As input, since tmux limits the length of a command.
    const QByteArray setting =
        "set-option -g update-environment '" + names.join(' ').toUtf8() + "'\n";
    QList<QStringList> commands{{"start-server"},
                                {"source-file", "-"},
                                {"new-session", "-d", "-P", "-F", "#{pane_id}", "-s",
                                 sessionName(quest), "-n", QString::number(start.session), "-x",
                                 "120", "-y", "40", "/bin/sh", start.script}};
    commands += tapping(targetOf(quest), start.tap);
    if (m_console == Console::Shell)
        commands.append({"set-option", "-t", targetOf(quest), "remain-on-exit", "off"});
    else if (m_console != Console::Agent)
        commands.append({"set-option", "-q", "-t", targetOf(quest), "remain-on-exit-format", ""});
    Result<QString> pane = output(commands, setting);
    if (failedAs(pane, Error::Kind::Unseen)) {
        QThread::msleep(200); // The server may have been on its way out.
        pane = output(commands, setting);
    }
    return awaitStart(TRY(std::move(pane)).trimmed(), m_console == Console::Agent ? 300 : 0);
}

Result<> Tmux::replace(qint64 quest, const Start &start, const Pane &old) const
{
    QList<QStringList> commands{{"new-window", "-d", "-P", "-F", "#{pane_id}", "-t",
                                 targetOf(quest), "-n", QString::number(start.session), "/bin/sh",
                                 start.script}};
    const QString fresh = TRY(output(commands + tapping(targetOf(quest), start.tap))).trimmed();
    const auto checkOld = [&]() -> Result<> {
        const std::optional<Pane> now = TRY(lookAt(old.id));
        if (!now || now->dead || (start.mayReplace && start.mayReplace(*now)))
            return {};
        return fail(Tr::tr("The session is in use."), Error::Kind::Busy);
    };
    // Until the switch the user's keys go to the old one, and take a moment to show there.
    for (const QDeadlineTimer end(1500); !end.hasExpired();) {
        TRY(awaitStart(fresh, 100));
        TRY(checkOld());
    }
    TRY(output({{"select-window", "-t", fresh}}));
    QThread::msleep(150);
    TRY(checkOld());
    return keepOnly(quest, fresh);
}

Result<qint64> Tmux::finishStart(qint64 quest) const
{
    const QStringList alive =
        TRY(outputIfRunning({{"list-windows", "-t", targetOf(quest), "-f", "#{==:#{pane_dead},0}",
                              "-F", "#{pane_id} #{window_name}"}}))
            .value_or("")
            .split('\n', Qt::SkipEmptyParts);
    if (alive.isEmpty())
        return 0;
    TRY(keepOnly(quest, alive.last().section(' ', 0, 0)));
    return alive.last().section(' ', 1).toLongLong();
}

Result<> Tmux::keepOnly(qint64 quest, const QString &pane) const
{
    TRY(output({{"kill-window", "-a", "-t", pane}, {"move-window", "-r", "-t", targetOf(quest)}}));
    return {};
}

Result<> Tmux::stop(qint64 quest) const
{
    // Listed first, as they lose their parent. What the program has set apart may run on.
    const Pane pane = TRY(panes()).value(quest, {.dead = true});
    const QList<qint64> job = pane.dead ? QList<qint64>() : platform::jobOf(pane.pid);
    TRY(outputIfRunning({{"kill-session", "-t", targetOf(quest)}}));
    const QDeadlineTimer end(5000);
    while (std::ranges::any_of(job, platform::isRunning) && !end.hasExpired())
        QThread::msleep(20);
    return {};
}

Result<> Tmux::paste(qint64 quest, const QString &text) const
{
    const QString buffer = "message-" + QUuid::createUuid().toString(QUuid::Id128);
    TRY(output({{"load-buffer", "-b", buffer, "-"},
                ifAlive(targetOf(quest), "1",
                        "set-option -t %1 @pasted 1 ; paste-buffer -t %1 -p -r -d -b " + buffer)},
               QByteArray::fromStdString(withoutControls(text.toStdString()))));
    return {};
}

Result<> Tmux::submitPaste(qint64 quest) const
{
    TRY(output({ifAlive(targetOf(quest), "#{@pasted}",
                        "set-option -t %1 @pasted 0 ; send-keys -t %1 Enter")}));
    return {};
}

Result<Command> Tmux::attachCommand(qint64 quest) const
{
    const QString program = TRY(findProgram("tmux", m_environment));
    return Command{.program = program,
                   .arguments = {"-u", "-S", m_home.tmuxSocket(), "attach-session", "-E", "-t",
                                 targetOf(quest)},
                   .environment = m_environment};
}

} // namespace sq
