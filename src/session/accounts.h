#pragma once

#include "agents/registry.h"
#include "store/context.h"
#include "transcript/discovery.h"

namespace sq {

/// The folder is made if need be, and defaults to one in Sidequest's home. The agent asks for a
/// login there at its first start.
Result<Account> addAccount(const Context &context, const QString &agent, const QString &name,
                           const QString &folder = {});
Result<Account> findAccount(const Context &context, const QString &agent, const QString &name);
/// Refuses while a quest that is not archived uses it. The folder stays.
Result<> removeAccount(const Context &context, const QString &agent, const QString &name);

/// The value for the agent's folder variable, which may be empty.
Result<QString> chosenFolder(const Context &context, const Agent &agent, const QString &account);
/// Where the agent keeps its transcripts under that account, or under none.
Result<QString> configFolder(const Context &context, const QString &agent, const QString &account);

struct AccountFolder
{
    AgentFolder folder;
    QString account;
};
/// Those of every agent and account.
Result<QList<AccountFolder>> allConfigFolders(const Context &context);

} // namespace sq
