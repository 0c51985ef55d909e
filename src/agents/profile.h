#pragma once

#include <QStringList>

namespace sq {

/// The plain facts about an agent.
struct AgentProfile
{
    QString id; ///< Stored, and given to `--agent`. Also the name of its program and its folder.
    QString name;
    QString install;        ///< The command that installs it.
    QString testedVersion;  ///< The one that tests/agents/install.sh pins.
    QString folderVariable; ///< Moves its configuration folder, and so selects an account.
    /// Variables that choose its provider; a server's ends in _URL. A quest stores them, so none
    /// may be for a key.
    QStringList providerVariables;
    QStringList keyVariables; ///< Withheld from a server that they did not come with.
    /// A pattern for the variables that it gives its children, and that no other session may get.
    QString marks;
    QStringList efforts;
    QStringList models;       ///< Suggestions.
    qint64 contextWindow = 0; ///< Assumed until the agent tells.
    /// It puts a file that a prompt mentions into the request. Any other is given a handoff's text.
    bool inlinesMentions = false;
    bool isCustom = false; ///< Only a command line, with no account, model or effort.
};

} // namespace sq
