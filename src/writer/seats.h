#pragma once

#include "writer/model.h"

namespace sq {

enum class Seat { Anthropic, ClaudeCode, OpenAi, BuiltIn };

template <>
inline QStringList namesOf<Seat>()
{
    return {"anthropic", "claude-code", "openai", "built-in"};
}

QString seatLabel(Seat seat);

/// The Primary seat, with "auto" resolved, and then the Secondary if there is one.
Result<QList<Seat>> seatsInOrder(const Settings &settings, const Cancel &cancel = {});

/// The model of a seat other than the built-in one. Fails if Local only forbids it.
Result<std::unique_ptr<Model>> openSeat(Seat seat, const Settings &settings, const Cancel &cancel);

/// Asks the seat for one word, and returns a sentence that says what answered.
Result<QString> testSeat(Seat seat, const Home &home, const Cancel &cancel = {});

/// Those of the seats to which the user has not yet let the window send a conversation.
QList<Seat> unapprovedSeats(const QList<Seat> &seats, const Settings &settings);
Result<> approveSeats(const QList<Seat> &seats, const Settings &settings);

} // namespace sq
