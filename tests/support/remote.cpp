#include "support/remote.h"

#include "base/process.h"
#include "session/locks.h"

#include <QStandardPaths>
#include <QTcpServer>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace sq::test {
namespace {

QString systemProgram(const QString &name)
{
    const QString found = QStandardPaths::findExecutable(name, {"/usr/bin", "/usr/sbin"});
    if (found.isEmpty())
        qFatal("The tests need %s.", qPrintable(name));
    return found;
}

quint16 freePort()
{
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

void writeScript(const QString &file, const QString &lines)
{
    must(writeFile(file, ("#!/bin/sh\n" + lines + '\n').toUtf8()));
    QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace

SshServer::SshServer(const Sandbox &box) : m_box(box), m_port(freePort())
{
    QDir().mkpath(file(""));
    for (const char *key : {"host", "user", "stranger"})
        box.sh(file(""), systemProgram("ssh-keygen") + " -q -t ed25519 -N '' -C test -f " + key);
    box.sh(file(""), "cp user.pub authorized_keys; sed 's/^/test /' host.pub > known_hosts");
    must(writeFile(file("config"), QString(R"(Include %1*.host
Host *
HostName 127.0.0.1
HostKeyAlias test
KexAlgorithms curve25519-sha256
IdentityFile %1user
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile %1known_hosts
GlobalKnownHostsFile /dev/null
)")
                                       .arg(file(""))
                                       .toUtf8()));
    // With another HOME, the user's shell finds no start-up file.
    must(writeFile(file("sshd_config"), QString(R"(ListenAddress 127.0.0.1:%2
HostKey %1host
AuthorizedKeysFile %1authorized_keys
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
MaxStartups 100
AcceptEnv MACHINE
SetEnv HOME=%1
ForceCommand exec "$MACHINE/enter" /bin/sh -c ". $MACHINE/profile; $SSH_ORIGINAL_COMMAND"
)")
                                            .arg(file(""))
                                            .arg(m_port)
                                            .toUtf8()));
    box.wrap("ssh",
             "exec " + shellCommand({systemProgram("ssh"), "-F", file("config")}) + R"( "$@")");
    if (::geteuid() == 0)
        QDir().mkpath("/run/sshd"); // Where it confines itself.
    m_sshd.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
    m_sshd.setStandardErrorFile(file("log"));
    m_sshd.start(systemProgram("sshd"), {"-D", "-e", "-f", file("sshd_config")});
    if (!eventually([this] { return textOf(file("log")).contains("Server listening"); }))
        qFatal("sshd did not start: %s", qPrintable(textOf(file("log"))));
}

SshServer::~SshServer()
{
    m_sshd.terminate();
    m_sshd.waitForFinished();
}

Remote::Remote(const SshServer &server, QString name)
    : relay(server.port()), m_box(server.box()), m_name(std::move(name))
{
    QDir().mkpath(path("bin"));
    QFile::link(builtProgram("sidequest-cli"), path("bin/sidequest-cli"));
    m_box.sh(
        path(""),
        QString(
            "cp -a ../home .; rm -f home/agent-*.log; grep -rlI %1 home | while read -r file; do sed -i s,%1,%2,g \"$file\"; done")
            .arg(m_box.path(""), path("")));
    QStringList variables = QProcessEnvironment::systemEnvironment().toStringList();
    variables.replaceInStrings(m_box.path("home"), path("home"));
    variables << "SIDEQUEST_HOME=" + path("sq") << "PATH=" + path("bin:") + m_box.path("bin");
    writeScript(path("enter"), "cd " + shellQuote(path("home"))
                                   + "\nexec /usr/bin/env -i TERM=\"$TERM\" "
                                   + shellCommand(variables) + R"( "$@")");
    setProfile({});
    must(writeFile(server.file(m_name + ".host"), QString("Host %1\nPort %2\nSetEnv MACHINE=%3\n")
                                                      .arg(m_name)
                                                      .arg(relay.port())
                                                      .arg(path(""))
                                                      .toUtf8()));
    must(context().settings.set("seats.primary", "built-in"));
}

Remote::~Remote()
{
    relay.cut();
    const Home home(path("sq"));
    m_context.reset();
    QFile::remove(home.database());
    const auto watcherGone = platform::FileLock::take(watcherLockFile(home), 20'000);
    if (QFile::exists(home.tmuxSocket()))
        std::ignore =
            run({.program = "tmux", .arguments = {"-S", home.tmuxSocket(), "kill-server"}});
    QFile::remove(home.tmuxSocket());
}

void Remote::setProfile(const QString &lines) const
{
    must(writeFile(path("profile"), (lines + '\n').toUtf8()));
}

void Remote::add() const
{
    if (const Ran added = m_box.ok({"host", "add", m_name, m_name}); added["reachable"] != "true")
        qFatal("%s", qPrintable(added.err));
}

QString Remote::project() const
{
    QString folder = path("app");
    if (!QFile::exists(folder)) {
        m_box.sh(path(""), "git clone -q --template= --no-local " + m_box.project()
                               + " app; git -C app remote remove origin");
        ok({"project", "add", folder});
    }
    return folder;
}

Ran Remote::cli(const QStringList &arguments) const
{
    const Finished finished = must(run({.program = path("enter"),
                                        .arguments = QStringList("sidequest-cli") + arguments,
                                        .timeoutSeconds = 180}));
    return {finished.exitCode, QString::fromUtf8(finished.output), finished.errors};
}

Ran Remote::ok(const QStringList &arguments) const
{
    Ran ran = cli(arguments + QStringList("--json"));
    if (ran.exitCode != 0)
        qFatal("%s: %s", qPrintable(arguments.join(' ')), qPrintable(ran.err));
    return ran;
}

const Context &Remote::context() const
{
    if (!m_context)
        m_context = std::make_unique<Context>(
            must(Context::open(installationAt(Home(path("sq")), builtProgram("sidequest-cli")))));
    return *m_context;
}

QStringList Remote::prompts(qint64 quest) const
{
    QStringList texts;
    for (const QString &line : textOf(path(QString("home/agent-%1.log").arg(quest))).split('\n')) {
        if (const QJsonValue prompt = QJsonDocument::fromJson(line.toUtf8())["prompt"];
            prompt.isString())
            texts << prompt.toString();
    }
    return texts;
}

void RemoteTest::makeMachines()
{
    m_box = std::make_unique<Sandbox>();
    m_box->useScriptedAgents();
    m_server = std::make_unique<SshServer>(*m_box);
    m_remote = std::make_unique<Remote>(*m_server);
}

void RemoteTest::removeMachines()
{
    m_remote.reset();
    m_server.reset();
    m_box.reset();
}

QString sourceWithWork(const Sandbox &box)
{
    const QString source = box.source();
    box.sh(
        box.project(),
        R"(echo 'LIMIT = 50' > upload.py; echo old > gone.txt; git add .; git commit -qm 'Raise the limit'
echo 'RETRIES = 3' >> upload.py; rm gone.txt; printf '\0\1\377' > 'new é.bin'; echo KEY=ignored > .env)");
    return source;
}

QString treeOf(const Sandbox &box, const QString &folder)
{
    return box.sh(folder, "git rev-parse HEAD; export GIT_INDEX_FILE=" + box.path("tree-index")
                              + "; rm -f $GIT_INDEX_FILE; git add -A; git ls-files --stage");
}

} // namespace sq::test
