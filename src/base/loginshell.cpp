#include "base/loginshell.h"

#include "base/process.h"

#include <QDir>
#include <QRegularExpression>

#include <pwd.h>
#include <unistd.h>

namespace sq {
namespace {

Result<QStringList> askForPath()
{
    // As a desktop does it: a login shell begins the session, and a terminal's is interactive.
    const QString shell = LoginShell::program();
    const QString print = shellCommand({"/bin/sh", "-c", R"(echo; echo "SIDEQUEST_PATH=$PATH")"});
    Command command{.program = shell,
                    .arguments = {"-l", "-c", "exec " + shellCommand({shell, "-i", "-c", print})},
                    .directory = QDir::homePath(),
                    .timeoutSeconds = 4,
                    .outputLimit = 1'000'000,
                    .isApart = true};
    // Or the answer would have this process's own folders, which are not every quest's.
    command.environment.insert("PATH", "/usr/local/bin:/usr/bin:/bin");
    command.environment.insert("SHELL", shell);
    static const QRegularExpression answer("(?m)^SIDEQUEST_PATH=(.*)$");
    const QRegularExpressionMatch said = answer.match(QString::fromUtf8(TRY(run(command)).output));
    if (!said.hasMatch())
        return fail(Tr::tr("%1 ended without telling its PATH.").arg(shell));
    return said.captured(1)
        .split(':')
        .replaceInStrings(QRegularExpression("^~(?=/)"), QDir::homePath())
        .filter(QRegularExpression("^/"));
}

} // namespace

QString LoginShell::program()
{
    if (!qEnvironmentVariableIsEmpty("SHELL"))
        return qEnvironmentVariable("SHELL");
    passwd account{};
    passwd *found = nullptr;
    std::array<char, 4096> strings{};
    ::getpwuid_r(::getuid(), &account, strings.data(), strings.size(), &found);
    return found && *account.pw_shell ? QFile::decodeName(account.pw_shell) : "/bin/sh";
}

Result<QStringList> LoginShell::path()
{
    std::call_once(m_asked, [this] { m_path = askForPath(); });
    return m_path;
}

QProcessEnvironment LoginShell::complete(QProcessEnvironment environment)
{
    // Every launcher gives these, so a PATH without them lacks them on purpose.
    static const QRegularExpression ofSystem(R"(\A(?:/usr)?/s?bin\z|/games\z|/local/sbin\z)");
    QStringList folders = environment.value("PATH").split(':', Qt::SkipEmptyParts);
    const QStringList own = path().value_or(QStringList());
    // From the back, so that each goes before all that follow it in the shell.
    qsizetype place = folders.size();
    for (auto folder = own.rbegin(); folder != own.rend(); ++folder) {
        if (folders.contains(*folder))
            place = std::min(place, folders.indexOf(*folder));
        else if (!ofSystem.match(*folder).hasMatch())
            folders.insert(place, *folder);
    }
    environment.insert("PATH", folders.join(':'));
    if (environment.value("SHELL").isEmpty())
        environment.insert("SHELL", program());
    return environment;
}

} // namespace sq
