#pragma once

#include "redact/redactor.h"
#include "transcript/sessionfile.h"

namespace sq {

/// Looks up the secret-like words of text that is to be kept, in all of a session's files, and
/// teaches the redactor those that some place shows as secrets. Returns whether there were any.
bool learnBareSecrets(const QString &kept, const SessionFile &session, Redactor &redactor);

/// A quick look takes in only a word's first few passages, and of those only the ones with a cue.
enum class Look { Close, Quick };
/// The same for words that Redactor::newSuspectsIn() has given.
bool learnSuspects(std::vector<std::string> suspects, const SessionFile &session,
                   Redactor &redactor, Look look);

} // namespace sq
