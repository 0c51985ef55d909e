#include "support/sandbox.h"

#include "base/process.h"
#include "desk/desk.h"
#include "session/locks.h"

#include <QStandardPaths>

namespace sq::test {
namespace {

void replaceEnvironment(const QProcessEnvironment &environment)
{
    for (const QString &name : QProcessEnvironment::systemEnvironment().keys())
        qunsetenv(qPrintable(name));
    for (const QString &name : environment.keys())
        qputenv(qPrintable(name), environment.value(name).toUtf8());
}

Ran ranOf(const Command &command)
{
    const Finished finished = must(run(command));
    return {finished.exitCode, QString::fromUtf8(finished.output), finished.errors};
}

QString pane(const QString &quest)
{
    return "=quest-" + quest + ':';
}

} // namespace

QJsonValue Ran::json() const
{
    return QJsonDocument::fromJson('[' + out.toUtf8() + ']')[0];
}

Sandbox::Sandbox(const QString &homeName)
    : m_root(resolvedPath(m_folder.path())), m_homeName(homeName)
{
    QDir().mkpath(path("bin"));
    QDir().mkpath(path("home"));
    for (const char *tool : {"tmux",        "git",
                             "sh",          "bash",
                             "env",         "cat",
                             "ls",          "touch",
                             "sleep",       "wc",
                             "ps",          "uname",
                             "which",       "node",
                             "sed",         "basename",
                             "dirname",     "tr",
                             "mkdir",       "rm",
                             "rmdir",       "cp",
                             "mv",          "git-lfs",
                             "grep",        "find",
                             "cut",         "kate-syntax-highlighter",
                             "dbus-daemon", "gnome-keyring-daemon",
                             "rg",          "ln"})
        link(tool, QStandardPaths::findExecutable(tool));
    QProcessEnvironment clean;
    for (
        const QString &name : m_before.keys().filter(QRegularExpression(
            "^(QT|ASAN|UBSAN|DISPLAY$|XAUTHORITY$|SIDEQUEST_AGENTS$|CUTS$|DELIVERIES$|PREVIOUS$|RECORD_SCREENS$)")))
        clean.insert(name, m_before.value(name));
    clean.insert("PATH", path("bin"));
    clean.insert("HOME", path("home"));
    // A real one would read this machine's profile, and find its agents.
    clean.insert("SHELL", "/bin/true");
    clean.insert("LC_ALL", "C.UTF-8");
    clean.insert("SIDEQUEST_HOME", path(homeName));
    // Without an address, the keychain would look for the user's own bus.
    clean.insert("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + path("no-bus"));
    replaceEnvironment(clean);
    must(
        writeFile(path("home/.gitconfig"),
                  "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"));
}

Sandbox::~Sandbox()
{
    const Home home = installation().home;
    m_context.reset();
    m_database.reset();
    // The watcher ends when its database has gone, and must not start an agent meanwhile.
    QFile::remove(home.database());
    const auto watcherGone = platform::FileLock::take(watcherLockFile(home), 20'000);
    if (QFile::exists(home.tmuxSocket()) && findProgram("tmux"))
        tmux({"kill-server"});
    QFile::remove(home.tmuxSocket());
    // Agents write their last files as they go.
    // Not by Qt, which cannot name a file that is not in UTF-8.
    const auto isRemoved = [this] {
        std::error_code error;
        std::filesystem::remove_all(m_root.toStdString(), error);
        return !error;
    };
    eventually(isRemoved, 5);
    replaceEnvironment(m_before);
}

Installation Sandbox::installation() const
{
    return installationAt(Home(path(m_homeName)), builtProgram("sidequest-cli"));
}

const Context &Sandbox::context() const
{
    if (!m_context)
        m_context = std::make_unique<Context>(must(Context::open(installation())));
    m_context->environment = QProcessEnvironment::systemEnvironment();
    return *m_context;
}

Database &Sandbox::db() const
{
    if (!m_database)
        m_database = must(Database::open(context().home.database(), 15'000));
    return *m_database;
}

void Sandbox::moveHome(const QString &name, bool asCopy)
{
    m_context.reset();
    m_database.reset();
    sh(m_root, shellCommand(asCopy ? QStringList{"cp", "-a", m_homeName, name}
                                   : QStringList{"mv", m_homeName, name}));
    m_homeName = name;
    qputenv("SIDEQUEST_HOME", path(name).toUtf8());
}

void Sandbox::link(const QString &name, const QString &program) const
{
    QFile::remove(path("bin/" + name));
    if (!program.isEmpty())
        QFile::link(program, path("bin/" + name));
}

void Sandbox::useScriptedAgents() const
{
    for (const QString &name : agentIds())
        link(name, builtProgram("scripted-agent"));
    must(installation().settings.set("seats.primary", "built-in"));
}

void Sandbox::wrap(const QString &name, const QString &script) const
{
    const QString file = path("bin/" + name);
    const QString real = QFileInfo(file).canonicalFilePath();
    must(writeFile(file + ".new",
                   ("#!/bin/sh\nreal=" + shellQuote(real) + '\n' + script + '\n').toUtf8()));
    QFile::setPermissions(file + ".new", QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    std::filesystem::rename((file + ".new").toStdString(), file.toStdString());
}

QString Sandbox::running(const QString &title, const QStringList &flags) const
{
    if (!QFile::exists(path("bin/" + agentIds().first())))
        useScriptedAgents();
    QString id = quest(title, flags + QStringList("--active"));
    becomes(id, "idle");
    return id;
}

Ran Sandbox::cli(const QStringList &arguments, const QString &directory,
                 const QByteArray &input) const
{
    return ranOf({.program = builtProgram("sidequest-cli"),
                  .arguments = arguments,
                  .directory = directory.isEmpty() ? m_root : directory,
                  .input = input,
                  .timeoutSeconds = 180});
}

Ran Sandbox::ok(const QStringList &arguments, const QString &directory) const
{
    Ran ran = cli(arguments + QStringList("--json"), directory);
    if (ran.exitCode != 0)
        qFatal("sidequest-cli %s: %s", qPrintable(arguments.join(' ').left(300)),
               qPrintable(ran.err));
    return ran;
}

Ran Sandbox::capped(const QStringList &arguments, const QString &inputFile, int megabytes) const
{
#ifdef __SANITIZE_ADDRESS__
    const QString cap = "ulimit -t 300"; // Its shadow memory alone would pass any cap.
    std::ignore = megabytes;
#else
    const QString cap = QString("ulimit -d %1 && ulimit -t 60").arg(megabytes * 1000);
#endif
    const QStringList command{"-c", cap + R"( && exec "$@" <"$0")", inputFile,
                              builtProgram("sidequest-cli")};
    return ranOf({.program = "sh",
                  .arguments = command + arguments,
                  .directory = project(),
                  .timeoutSeconds = 400});
}

QString Sandbox::git(const QString &directory, const QStringList &arguments) const
{
    const Ran ran = ranOf({.program = "git", .arguments = arguments, .directory = directory});
    if (ran.exitCode != 0)
        qFatal("git %s: %s", qPrintable(arguments.join(' ')), qPrintable(ran.err));
    return ran.out.trimmed();
}

QString Sandbox::sh(const QString &directory, const QString &script) const
{
    const Ran ran = ranOf({.program = "sh", .arguments = {"-ec", script}, .directory = directory});
    if (ran.exitCode != 0)
        qFatal("%s: %s", qPrintable(script), qPrintable(ran.out + ran.err));
    return ran.out.trimmed();
}

Ran Sandbox::tmux(const QStringList &arguments) const
{
    return ranOf(
        {.program = "tmux",
         .arguments = QStringList{"-u", "-S", installation().home.tmuxSocket()} + arguments});
}

QString Sandbox::project(const QString &name, const QString &workspace) const
{
    const QString folder = path(name);
    if (!QFile::exists(folder)) {
        must(writeFile(folder + "/README.md", "# App\n"));
        must(writeFile(folder + "/.gitignore", ".env\n"));
        git(folder, {"init", "-q", "--template="});
        git(folder, {"add", "."});
        git(folder, {"commit", "-qm", "Begin"});
        must(Desk(installation()).addProject(folder, {}, workspace));
    }
    return folder;
}

QString Sandbox::quest(const QString &title, const QStringList &flags) const
{
    return ok(QStringList{"quest", "create", "--title", title} + flags, project())["id"];
}

QString Sandbox::source(const QString &name) const
{
    SessionWriter session(path(name + ".jsonl"), project());
    session.user("Raise the upload limit to 50 MB. Never edit the nginx config.")
        .edit("upload.py")
        .shell("pytest", "FAILED test_upload.py::test_large - assert 413 == 200", true)
        .agent("The limit is raised, but test_large still fails.");
    const Desk desk(installation());
    return QString::number(
        must(desk.importChosen({.sessions = {must(desk.findSession(session.path()))}})).first().id);
}

QStringList Sandbox::handoffFiles() const
{
    return QDir(installation().home.handoffs()).entryList(QDir::Files | QDir::Hidden);
}

bool Sandbox::becomes(const QString &quest, const QString &wanted) const
{
    const bool became = eventually([&] { return activity(quest) == wanted; });
    if (!became)
        qWarning("Quest %s is %s:\n%s", qPrintable(quest), qPrintable(activity(quest)),
                 qPrintable(screen(quest)));
    return became;
}

QString Sandbox::screen(const QString &quest) const
{
    return tmux({"capture-pane", "-p", "-J", "-t", pane(quest)}).out.trimmed();
}

void Sandbox::type(const QString &quest, const QString &text) const
{
    tmux({"send-keys", "-t", pane(quest), "-l", "--", text});
    eventually([&] { return screen(quest).contains(text.right(20).trimmed()); }, 10);
}

void Sandbox::press(const QString &quest, const QString &key) const
{
    tmux({"send-keys", "-t", pane(quest), key});
}

void Sandbox::say(const QString &quest, const QString &text) const
{
    type(quest, text);
    QTest::qWait(400);
    press(quest, "Enter");
}

QList<QJsonValue> Sandbox::agentLog(const QString &quest, const QString &name) const
{
    QList<QJsonValue> values;
    for (const QString &line : textOf(path("home/agent-" + quest + ".log")).split('\n')) {
        if (const QJsonObject entry = QJsonDocument::fromJson(line.toUtf8()).object();
            entry.contains(name))
            values << entry[name];
    }
    return values;
}

QStringList Sandbox::prompts(const QString &quest) const
{
    QStringList texts;
    for (const QJsonValue &prompt : agentLog(quest, "prompt"))
        texts << prompt.toString();
    return texts;
}

QStringList Sandbox::launchEnvironment(const QString &quest) const
{
    return agentLog(quest, "launch").last()["environment"].toVariant().toStringList();
}

const Format &formatOf(const QString &agent)
{
    return must(findAgent(agent))->format();
}

QString textOf(const QString &path)
{
    return readText(path).value_or(QString());
}

void backdate(const QString &path, int days)
{
    QFile file(path);
    if (!file.open(QFile::ReadWrite)
        || !file.setFileTime(QDateTime::currentDateTime().addDays(-days),
                             QFile::FileModificationTime))
        qFatal("Cannot backdate %s", qPrintable(path));
}

bool eventually(const std::function<bool()> &condition, int seconds)
{
    for (const QDeadlineTimer end(std::chrono::seconds{seconds}); !end.hasExpired();
         QTest::qWait(50)) {
        if (condition())
            return true;
    }
    return condition();
}

} // namespace sq::test
