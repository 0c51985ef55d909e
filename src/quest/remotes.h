#pragma once

#include "base/result.h"

#include <QProcessEnvironment>

namespace sq {

struct HostedRepository
{
    QString host; ///< Of its web site, with the port if that is not the usual one.
    QString name; ///< "owner/name"
};

/// The repository that has a project's issues and pull requests, as `gh` chooses it: that of
/// `gh repo set-default`, or else of the remote "upstream", "github" or "origin", or of any.
Result<HostedRepository> baseRepositoryOf(const QString &folder,
                                          const QProcessEnvironment &environment);

/// Where one remote leads. It is empty for a folder.
HostedRepository hostedRepositoryOf(const QString &folder, const QString &remote,
                                    const QProcessEnvironment &environment);

/// What `git fetch` reaches that repository by: a remote's name, or an address if it has none.
Result<QString> remoteOf(const QString &folder);

} // namespace sq
