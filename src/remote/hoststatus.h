#pragma once

#include "store/hostrecords.h"

namespace sq {

enum class Reach { Connecting, Reachable, Unreachable };

struct HostStatus
{
    Host host;
    Reach reach = Reach::Connecting;
    QString version;    ///< Of its sidequest-cli, as last heard.
    QString problem;    ///< Why it is Unreachable, or else a remark.
    qint64 seen = 0;    ///< When it was last heard.
    qint64 changes = 0; ///< Grows whenever this changes, or anything that the host stores.

    bool isReachable() const { return reach == Reach::Reachable; }
};

} // namespace sq
