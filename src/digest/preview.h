#pragma once

#include "base/cancel.h"
#include "redact/redactor.h"
#include "transcript/sessionfile.h"

namespace sq {

/// Enough of a session to know it again. It is redacted, and any part can be empty.
struct SessionPreview
{
    QString firstRequest;
    QString lastReply;
    QString afterwards; ///< A sentence on what came after that reply, and what was said then.
};

Result<SessionPreview> previewOf(const SessionFile &file, Redactor redactor,
                                 const Cancel &cancel = {});

} // namespace sq
