#include "session/accounts.h"

#include "base/files.h"
#include "base/text.h"

#include <QDir>

namespace sq {

Result<Account> addAccount(const Context &context, const QString &agent, const QString &name,
                           const QString &folder)
{
    if (TRY(findAgent(context.home, agent))->profile().isCustom)
        return fail(Tr::tr("%1 is a custom agent, and has no accounts.").arg(agent));
    Account account{.agent = agent, .name = oneLine(name)};
    if (account.name.isEmpty() || account.name.compare("default", Qt::CaseInsensitive) == 0)
        return fail(Tr::tr("An account needs a name, other than “default”."));
    if (findAccount(context, agent, account.name))
        return fail(
            Tr::tr("%1 has an account named “%2” already.").arg(agentName(agent), account.name));
    account.folder = resolvedPath(
        folder.isEmpty() ? context.home.path("accounts/" + agent + '-' + slugify(name, "account"))
                         : folder);
    TRY(makePrivateFolder(account.folder));
    TRY(context.store.save(account));
    return account;
}

Result<Account> findAccount(const Context &context, const QString &agent, const QString &name)
{
    if (const auto account = TRY(context.store.accountNamed(agent, name)))
        return *account;
    return fail(
        Tr::tr(
            "%1 has no account named “%2”. Add it in Settings, or with “sidequest-cli account add”.")
            .arg(agentName(agent), name),
        Error::Kind::NotFound);
}

Result<> removeAccount(const Context &context, const QString &agent, const QString &name)
{
    const Account account = TRY(findAccount(context, agent, name));
    if (const auto quest = TRY(context.store.openQuestUsing(account)))
        return fail(Tr::tr("The quest “%1” uses this account. Change or complete it first.")
                        .arg(quest->title));
    return context.store.remove<Account>(account.id);
}

Result<QString> chosenFolder(const Context &context, const Agent &agent, const QString &account)
{
    const AgentProfile &profile = agent.profile();
    if (profile.isCustom)
        return QString();
    if (account.isEmpty())
        return TRY(settingsOfAgent(context.home, profile.id))
            .appliedTo(context.environment)
            .value(profile.folderVariable);
    return TRY(findAccount(context, profile.id, account)).folder;
}

Result<QString> configFolder(const Context &context, const QString &agent, const QString &account)
{
    const Agent &known = *TRY(findAgent(context.home, agent));
    if (known.profile().isCustom)
        return QString();
    return known.configFolder(TRY(chosenFolder(context, known, account)), QDir::homePath());
}

Result<QList<AccountFolder>> allConfigFolders(const Context &context)
{
    QList<Account> accounts = TRY(context.store.all<Account>());
    for (const QString &agent : agentIds())
        accounts << Account{.agent = agent};
    QList<AccountFolder> folders;
    for (const Account &account : accounts) {
        const Result<const Agent *> agent = findAgent(account.agent);
        if (!agent)
            continue;
        const QString path = TRY(configFolder(context, account.agent, account.name));
        // A variable that names one store says nothing of an account's.
        const QProcessEnvironment environment =
            account.name.isEmpty()
                ? TRY(settingsOfAgent(context.home, account.agent)).appliedTo(context.environment)
                : QProcessEnvironment();
        QStringList stores = (*agent)->stores(path, environment);
        stores.removeDuplicates();
        for (const QString &store : std::as_const(stores))
            folders << AccountFolder{{&(*agent)->format(), store}, account.name};
    }
    return folders;
}

} // namespace sq
