#pragma once

#include "redact/redactor.h"
#include "transcript/sessionfile.h"

namespace sq {

/// A name for the session: the agent's own, or a plan's heading, or its first request
/// up to the end of a sentence, a clause or at least a word.
Redacted sessionTitle(const SessionFile &file, Redactor &redactor);
/// The same for a caller that looks up bare secrets itself, as this reads no more of the file.
QString uncheckedTitle(const SessionFile &file, Redactor &redactor);

/// A plan's heading, without the word "Plan"; or else its opening.
QString planTitle(const QString &plan);

} // namespace sq
