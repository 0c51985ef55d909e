#pragma once

#include <QString>

/// A record of a host has that host's id in the high bits of its own, so that one number names a
/// quest anywhere. Host 0 is this machine.
namespace sq {

constexpr int numberBits = 40;

constexpr qint64 hostOf(qint64 id)
{
    return id >> numberBits;
}

/// The id that it has on its own machine.
constexpr qint64 numberOf(qint64 id)
{
    return id & ((qint64(1) << numberBits) - 1);
}

constexpr qint64 idOn(qint64 host, qint64 number)
{
    return (host << numberBits) | number;
}

/// As the user gives it: "7", or with its host's name "box:7".
inline QString referenceTo(const QString &host, qint64 id)
{
    return (hostOf(id) == 0 ? QString() : host + ':') + QString::number(numberOf(id));
}

} // namespace sq
