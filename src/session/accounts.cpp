#include "session/accounts.h"

#include "agents/agent.h"
#include "base/files.h"
#include "base/text.h"

#include <QDir>

namespace sq {

Result<Account> addAccount(const Context &context, Agent agent, const QString &name,
                           const QString &folder)
{
    Account account{.agent = agent, .name = oneLine(name)};
    if (account.name.isEmpty() || account.name.compare("default", Qt::CaseInsensitive) == 0)
        return fail(Tr::tr("An account needs a name, other than “default”."));
    if (findAccount(context, agent, account.name))
        return fail(
            Tr::tr("%1 has an account named “%2” already.").arg(productName(agent), account.name));
    account.folder = resolvedPath(
        folder.isEmpty()
            ? context.home.path("accounts/" + nameOf(agent) + '-' + slugify(name, "account"))
            : folder);
    TRY(makePrivateFolder(account.folder));
    TRY(context.db().save(account));
    return account;
}

Result<Account> findAccount(const Context &context, Agent agent, const QString &name)
{
    if (const auto account =
            TRY(context.db().first<Account>("WHERE agent = ? AND name = ?", {agent, name})))
        return *account;
    return fail(
        Tr::tr(
            "%1 has no account named “%2”. Add it in Settings, or with “sidequest-cli account add”.")
            .arg(productName(agent), name),
        Error::Kind::NotFound);
}

Result<> removeAccount(const Context &context, Agent agent, const QString &name)
{
    const Account account = TRY(findAccount(context, agent, name));
    if (const auto quest = TRY(context.db().first<Quest>(
            "WHERE agent = ? AND account = ? AND state != 'archived'", {agent, account.name})))
        return fail(Tr::tr("The quest “%1” uses this account. Change or complete it first.")
                        .arg(quest->title));
    return context.db().remove<Account>(account.id);
}

Result<QString> configFolder(const Context &context, Agent agent, const QString &account)
{
    const Adapter::Traits traits = adapterFor(agent)->traits();
    const QString chosen = account.isEmpty()
                               ? qEnvironmentVariable(qPrintable(traits.folderVariable))
                               : TRY(findAccount(context, agent, account)).folder;
    if (chosen.isEmpty())
        return QDir::homePath() + '/' + traits.folderInHome;
    return resolvedPath(traits.variableNamesHome ? chosen + '/' + traits.folderInHome : chosen);
}

Result<QList<AccountFolder>> allConfigFolders(const Context &context)
{
    QList<Account> accounts = TRY(context.db().select<Account>());
    for (const Agent agent : allAgents)
        accounts << Account{.agent = agent};
    QList<AccountFolder> folders;
    for (const Account &account : accounts)
        folders << AccountFolder{
            {account.agent, TRY(configFolder(context, account.agent, account.name))}, account.name};
    return folders;
}

} // namespace sq
