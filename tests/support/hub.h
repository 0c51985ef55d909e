#pragma once

#include "support/sandbox.h"
#include "support/server.h"

#include <atomic>

namespace sq::test {

/// GitHub on loopback, for the project "app": its API, and a bare repository as the remote
/// "origin". It takes the token that it puts in the environment.
class Hub
{
public:
    explicit Hub(const Sandbox &box);

    QString repository() const { return m_repository; }
    /// The bodies of the requests that made a pull request.
    QList<QJsonObject> pullRequests() const;

    std::atomic_bool checksFail = false;
    std::atomic_bool hidesCheckRuns = false; ///< And has a status that passes.
    std::atomic_bool isMerged = false;

private:
    Response answer(const Request &request);

    QString m_repository;
    QJsonObject m_pull;
    Server m_server;
};

} // namespace sq::test
