#pragma once

#include "base/result.h"

#include <QJsonObject>

namespace sq {

/// One of an agent's own settings files, which may have comments and trailing commas. Empty if
/// there is none.
Result<QJsonObject> readJsonSettings(const QString &path);

} // namespace sq
