#pragma once

#include "base/names.h"

namespace sq {

enum class Speaker { User, Agent, Tool };
template <>
inline QStringList namesOf<Speaker>()
{
    return {"user", "agent", "tool"};
}

/// A message, or a call's command or path, as the index keeps it.
struct IndexedText
{
    int part = 0; ///< Which of its conversation's files it is in, from 0.
    qint64 line = 0;
    Speaker speaker = Speaker::User;
    qint64 time = 0; ///< In milliseconds since 1970.
    QString text;    ///< Redacted.
};

} // namespace sq
