#pragma once

#include "base/result.h"

namespace sq {

/// The folder that holds everything Sidequest stores. All paths are absolute.
class Home
{
public:
    explicit Home(const QString &root);
    /// SIDEQUEST_HOME, or ~/.sidequest. Within a quest's session, where that has moved to since.
    static Home fromEnvironment();

    /// Makes the folder, private to the user.
    Result<> create() const;

    QString root() const { return m_root; }
    QString path(const QString &relative) const { return m_root + '/' + relative; }
    QString database() const { return path("sidequest.db"); }
    QString settings() const { return path("settings.ini"); }
    QString routerRules() const { return path("router-rules.toml"); }
    QString ownSecrets() const { return path("secrets.txt"); }
    QString handoffs() const { return path("handoffs"); }
    QString worktree(qint64 quest) const { return path("worktrees/" + QString::number(quest)); }
    QString attachments(qint64 quest) const
    {
        return path("attachments/" + QString::number(quest));
    }
    /// What its custom agents' terminals showed.
    QString terminals(qint64 quest) const { return path("terminals/" + QString::number(quest)); }
    /// Files that a quest's running agent is started from or reports to.
    QString runFolder(qint64 quest) const { return path("run/" + QString::number(quest)); }
    /// Holds a link to sidequest-cli, by which hooks find it wherever it moves.
    QString programFolder() const { return path("run/bin"); }
    /// A link to where it is now, for the sessions that were running when it moved.
    QString forwardingLink() const;
    QString logFile() const { return path("logs/sidequest.log"); }
    QString tmuxSocket() const;

private:
    QString m_root;
};

/// A short and plain name outside the folder that every process derives alike from its path. It
/// lasts until the machine restarts.
QString sidePath(const QString &folder, const QString &suffix);
/// Makes the folder of such a name, and fails if it is another user's.
Result<> prepareFor(const QString &sidePath);

} // namespace sq
