#include "desk/doctor.h"

#include "agents/registry.h"
#include "base/process.h"
#include "net/keychain.h"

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

Result<QString> checkDatabase(const Installation &installation)
{
    const Context context = TRY(Context::open(installation));
    if (!TRY(context.store.isSound()))
        return fail(
            Tr::tr("%1 is damaged. Put a backup in its place, or move it away to start afresh.")
                .arg(installation.home.database()));
    return installation.home.database();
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

} // namespace

QList<Finding> examineTools(const Installation &installation)
{
    const auto install = [](const QString &command) {
        return Tr::tr("Not found. Install it with: %1").arg(command);
    };
    QList<Finding> findings;
    for (const auto &[program, flag] : {std::pair("tmux", "-V"), std::pair("git", "--version")}) {
        const Result<QString> version = versionOf(installation, program, flag);
        findings << Finding{program, version ? Verdict::Fine : Verdict::Broken,
                            version.value_or(install(QString("sudo apt install ") + program))};
    }
    for (const Agent *agent : allAgents()) {
        const AgentProfile &profile = agent->profile();
        const Result<QString> path = findProgram(profile.id, installation.usersEnvironment());
        findings << Finding{profile.name, path ? Verdict::Fine : Verdict::Missing,
                            path.value_or(install(profile.install))};
    }
    return findings << findingOf(Tr::tr("Writer"), seatsOf(installation).describe());
}

QList<Finding> examine(const Installation &installation)
{
    return examineTools(installation)
           << findingOf(Tr::tr("Keychain"), checkKeychain(), Verdict::Missing,
                        Tr::tr("Install gnome-keyring or KWallet, or set ANTHROPIC_API_KEY."))
           << findingOf(Tr::tr("Shell"), checkShell(installation), Verdict::Missing,
                        Tr::tr("Programs that only its start-up files put on PATH are not found."))
           << findingOf(Tr::tr("Settings"), checkSettings(installation))
           << findingOf(Tr::tr("Database"), checkDatabase(installation));
}

} // namespace sq
