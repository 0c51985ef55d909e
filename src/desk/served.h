#pragma once

#include "desk/desk.h"

namespace sq {

/// Calls the desk's method of this name for another machine, if it is one of those that are served.
Result<QJsonValue> answerCall(const Desk &desk, const Home &home, const QString &name,
                              const QJsonArray &arguments, const Progress &progress);

} // namespace sq
