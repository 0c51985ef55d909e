#pragma once

#include "base/result.h"
#include "transcript/format.h"

#include <QHash>

#include <array>
#include <functional>

namespace sq {

/// Running figures of a transcript, and how far into it they go.
struct Meter
{
    qint64 offset = 0;
    qint64 mark = 0;    ///< A hash of the bytes before `offset`, or 0 if they are taken on trust.
    qint64 context = 0; ///< Tokens in the agent's context.
    qint64 window = 0;  ///< How many it can hold, if the transcript says.
    qint64 usualWindow = 0;
    qint64 spent = 0; ///< New input and output tokens, in this file alone.
    qint64 total = 0; ///< The latest Usage::total.
    qint64 lastReply = 0;
    qint64 lastReplySpent = 0;
    qint64 turns = 0;
    qint64 lastPrompt = 0;
    qint64 lastPromptTime = 0;
    qint64 renamedAt = -1;    ///< The offset of the user's latest name for the session.
    bool interrupted = false; ///< The user stopped the agent, and has not spoken since.
    QString apiError;         ///< What ended the latest turn, if the model's server did.
    std::array<UsageLimit, 2> limits;
    /// What was spent, by Usage::reply. A meter from the store starts with none.
    QHash<quint64, qint64> requests;
    /// Its latest reply, and the subject of its latest call. Neither comes from the store.
    std::string said;
    std::string call;

    bool operator==(const Meter &) const = default;
};

/// Reads only what has been added since `meter` was taken, and passes on each new prompt.
/// A log that was cut meanwhile is read again from its start.
Meter advanceMeter(Meter meter, const QString &path, const Format &format,
                   const std::function<void(const QString &)> &onPrompt = {});

} // namespace sq
