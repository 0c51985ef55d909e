#pragma once

#include "store/context.h"

namespace sq {

/// The folder of a project, or of any repository that has had a conversation, by its name or by a
/// folder in it.
Result<QString> folderOfPlace(const Context &context, const QString &nameOrFolder);

} // namespace sq
