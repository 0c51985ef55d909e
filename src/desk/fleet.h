#pragma once

#include "desk/overview.h"
#include "remote/link.h"

namespace sq {

/// A program's links to its hosts, which all its desks share. For any thread.
class Fleet
{
public:
    /// With `carriesTerminals`, see Link.
    explicit Fleet(bool carriesTerminals) : m_carriesTerminals(carriesTerminals) {}

    /// Null if it has not been connected to.
    std::shared_ptr<Link> find(qint64 host) const;
    std::shared_ptr<Link> connect(const Installation &installation, const Host &host);
    /// Ends the links to all others, and to those that have changed.
    void keepOnly(const QList<Host> &hosts);
    /// Changes whenever anything that is known of a host does.
    qint64 version() const;
    /// As last known.
    std::pair<HostStatus, Overview> overviewOf(const Home &home, const Host &host);

private:
    struct Member
    {
        std::shared_ptr<Link> link;
        qint64 readAt = -1; ///< The link's count of changes, when `overview` was read.
        Overview overview;
    };

    const bool m_carriesTerminals;
    mutable std::mutex m_mutex;
    QHash<qint64, Member> m_members;
    qint64 m_version = 0; ///< But for the changes of the present links.
};

/// As a host publishes its overview.
QHash<QString, QJsonObject> rowsOf(const Overview &overview, const Home &home);

} // namespace sq
