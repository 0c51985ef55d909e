#pragma once

#include "digest/facts.h"
#include "document/markdown.h"

namespace sq {

/// The built-in writer's prose: the session's own sentences, and counts. It invents nothing.
markdown::Outline builtInProse(const Facts &facts);

/// The abstract in the session's own voice.
QString firstPersonAbstract(const Facts &facts);

} // namespace sq
