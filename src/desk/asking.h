#pragma once

#include "desk/desk.h"
#include "desk/wired.h"

/// Begins a method of the desk that a host serves: see served.cpp. It returns that host's answer if
/// `id` is one of its records, or is 0 on a desk that is on() it.
#define ON_HOST(id, method, ...)                                                                   \
    if (const qint64 answering = hostFor(id); answering != 0 || m_host != 0)                       \
    return ask(answering, #method, &Desk::method __VA_OPT__(, ) __VA_ARGS__)

namespace sq {

template <typename T, typename... Parameters>
Result<T> Desk::ask(qint64 host, const char *name, Result<T> (Desk::*method)(Parameters...) const,
                    const std::remove_cvref_t<Parameters> &...arguments) const
{
    if (host == 0)
        return (on(0).*method)(arguments...);
    Wire wire = TRY(wireTo(host));
    QJsonArray written;
    Progress progress;
    [[maybe_unused]] const auto add = [&]<typename Argument>(const Argument &argument) {
        if constexpr (std::is_same_v<Argument, Progress>)
            progress = argument;
        else if constexpr (std::is_same_v<Argument, qint64>)
            written << wire.writeId(argument);
        else if constexpr (!std::is_same_v<Argument, IndexProgress>)
            written << wire.write(argument);
    };
    (add(arguments), ...);
    const QJsonValue answer = TRY(call(wire, name, written, progress));
    if constexpr (std::is_void_v<T>)
        return {};
    else
        return wire.take<T>(answer);
}

} // namespace sq
