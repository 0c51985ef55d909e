#pragma once

#include "base/result.h"
#include "transcript/format.h"

#include <functional>

namespace sq {

/// Running figures of a transcript, and how far into it they go.
struct Meter
{
    qint64 offset = 0;
    qint64 context = 0; ///< Tokens in the agent's context.
    qint64 window = 0;  ///< How many it can hold, if the transcript says.
    qint64 spent = 0;   ///< New input and output tokens.
    qint64 lastReply = 0;
    qint64 lastReplySpent = 0;
    qint64 turns = 0;
    qint64 lastPrompt = 0;
    bool interrupted = false; ///< The user stopped the agent, and has not spoken since.
    QString apiError;         ///< What ended the latest turn, if the model's server did.

    bool operator==(const Meter &) const = default;
};

/// Reads only what has been added since `meter` was taken, and passes on each new prompt.
Meter advanceMeter(Meter meter, const QString &path, const Format &format,
                   const std::function<void(const QString &)> &onPrompt = {});

} // namespace sq
