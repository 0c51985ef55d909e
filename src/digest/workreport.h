#pragma once

#include "base/cancel.h"
#include "redact/redactor.h"
#include "transcript/sessionfile.h"

namespace sq {

/// What the agent said of its work, as redacted Markdown, oldest first: how it closed the latest
/// turns that edited files, or else its last turn. A session's very last words are mostly no more
/// than "Committed".
Result<QStringList> reportsOfWork(const SessionFile &file, Redactor redactor,
                                  const Cancel &cancel = {});

} // namespace sq
