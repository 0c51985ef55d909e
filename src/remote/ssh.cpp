#include "remote/ssh.h"

#include "base/text.h"

#include <QRegularExpression>

namespace sq {
namespace {

QStringList asOptions(const QStringList &settings)
{
    QStringList options;
    for (const QString &setting : settings)
        options << "-o" << setting;
    return options;
}

/// ssh's own words are never translated.
Breakdown explainSsh(const Host &host, const QString &errors)
{
    const QString login = "ssh " + host.destination;
    if (errors.contains("IDENTIFICATION HAS CHANGED") || errors.contains("REVOKED HOST KEY"))
        return {
            Tr::tr(
                "The host key of %1 has changed, so it may be another machine. Run “%2” in a terminal, which says more; Sidequest accepts no key.")
                .arg(host.name, login),
            true};
    if (errors.contains("Host key verification failed"))
        return {
            Tr::tr(
                "The host key of %1 is unknown. Run “%2” once in a terminal, and check and accept the key there.")
                .arg(host.name, login),
            true};
    const QString said = oneLine(errors.trimmed().section('\n', -2), 300);
    if (errors.contains("Permission denied (") || errors.contains("authentication failures"))
        return {
            Tr::tr(
                "%1 refused the login. Sidequest cannot ask for a password, so “%2” must work with a key or your ssh agent. ssh said: %3")
                .arg(host.name, login, said),
            true, true};
    return {said.isEmpty() ? Tr::tr("%1 cannot be reached.").arg(host.name)
                           : Tr::tr("%1 cannot be reached: %2").arg(host.name, said)};
}

} // namespace

Result<Ssh> Ssh::to(const Host &host, const QProcessEnvironment &environment, const QString &socket)
{
    TRY(checkHost(host));
    Ssh ssh;
    ssh.m_host = host;
    ssh.m_program = TRY(findProgram("ssh", environment));
    ssh.m_environment = environment;
    // A jump host's ssh gets none of the options.
    ssh.m_environment.insert("SSH_ASKPASS_REQUIRE", "never");
    if (socket.isEmpty())
        return ssh;
    const Finished settings = TRY(run({.program = ssh.m_program,
                                       .arguments = {"-G", "--", host.destination},
                                       .environment = ssh.m_environment,
                                       .timeoutSeconds = 5,
                                       .isApart = true}));
    if (!settings.output.contains("\ncontrolpath "))
        ssh.m_socket = socket;
    return ssh;
}

Command Ssh::desk() const
{
    const QString master = m_socket.isEmpty() ? "no" : "yes";
    return command(QStringList("-T") + asOptions({"ControlMaster=" + master}), {"serve"});
}

Command Ssh::terminal(const QStringList &arguments) const
{
    return command(QStringList{"-t", "-e", "none"} + asOptions({"ControlMaster=no"}), arguments);
}

Command Ssh::command(const QStringList &options, const QStringList &arguments) const
{
    QStringList settings{
        "BatchMode=yes",           "ForwardAgent=no",    "ForwardX11=no",
        "ClearAllForwardings=yes", "Tunnel=no",          "GSSAPIDelegateCredentials=no",
        "PermitLocalCommand=no",   "RemoteCommand=none", "ControlPersist=no",
        "LogLevel=ERROR",          "ConnectTimeout=10",  "ServerAliveInterval=10"};
    if (!m_socket.isEmpty())
        settings << "ControlPath=" + m_socket;
    // A quoted tilde would not be expanded.
    const QString home = m_host.program.startsWith("~/") ? "~/" : "";
    const QString program =
        m_host.program.isEmpty() ? "sidequest-cli" : m_host.program.mid(home.size());
    return {.program = m_program,
            .arguments = options + asOptions(settings)
                         + QStringList{"--", m_host.destination,
                                       home + shellCommand(QStringList(program) + arguments)},
            .environment = m_environment};
}

Result<> checkHost(const Host &host)
{
    static const QRegularExpression name(R"(\A[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,39}\z)");
    static const QRegularExpression destination(R"(\A[^\s\p{Cc}-][^\s\p{Cc}]*\z)");
    if (!name.match(host.name).hasMatch())
        return fail(
            Tr::tr(
                "“%1” cannot name a host. Use up to 40 letters, digits, dots, dashes and underscores.")
                .arg(oneLine(host.name, 60)),
            Error::Kind::Usage);
    if (!destination.match(host.destination).hasMatch())
        return fail(
            Tr::tr(
                "“%1” is not a destination. Give an alias of your ssh configuration, user@machine or ssh://user@machine:port.")
                .arg(oneLine(host.destination, 60)),
            Error::Kind::Usage);
    if (host.program.startsWith('-') || host.program != oneLine(host.program, 4000))
        return fail(Tr::tr("“%1” is not the path of a program.").arg(oneLine(host.program, 60)),
                    Error::Kind::Usage);
    return {};
}

Breakdown explainFailure(const Host &host, int exitCode, const QString &errors,
                         const QString &printed)
{
    constexpr int sshFailed = 255;
    constexpr int notFound = 127;
    constexpr int notExecutable = 126;
    constexpr int unknownVerb = 2;
    const QString program = host.program.isEmpty() ? "sidequest-cli" : host.program;
    if (exitCode == sshFailed || exitCode < 0)
        return explainSsh(host, errors);
    if (exitCode == notFound || exitCode == notExecutable)
        return {
            Tr::tr(
                "%1 was not found on %2, or cannot be run. Install the package sidequest-cli there, or give the program's full path.")
                    .arg(program, host.name)
                + ' ' + oneLine(errors.trimmed().section('\n', -1), 200),
            true};
    if (exitCode == unknownVerb && errors.contains("serve"))
        return {Tr::tr("sidequest-cli on %1 is older than this one. Upgrade it to version %2.")
                    .arg(host.name, SIDEQUEST_VERSION),
                true};
    const QString said = oneLine((printed + '\n' + errors).trimmed(), 300);
    return {(Tr::tr("%1 on %2 ended with status %3 before it answered.")
                 .arg(program, host.name)
                 .arg(exitCode)
             + ' ' + said)
                .trimmed()};
}

QString describeBanner(const Host &host, const QString &printed)
{
    return Tr::
        tr("The shell on %1 prints a banner even without a terminal: “%2”. Let its start-up files print only when it is interactive.")
            .arg(host.name, oneLine(printed, 80));
}

} // namespace sq
