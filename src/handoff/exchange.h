#pragma once

#include "store/context.h"

namespace sq {

/// Writes the document as one Markdown file, redacted again in case it was edited.
Result<> exportHandoff(const Context &context, qint64 handoff, const QString &path);

/// Makes a backlog quest in the project, with the file's handoff waiting for it.
Result<Handoff> importHandoff(const Context &context, const QString &path, qint64 project);

} // namespace sq
