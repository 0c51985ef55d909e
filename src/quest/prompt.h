#pragma once

#include "redact/redactor.h"
#include "store/context.h"

namespace sq {

/// A paragraph each for its issues, attachments, journal entries and projects.
QStringList describeBrief(const Brief &brief, Redactor redactor);

} // namespace sq
