#pragma once

#include <string_view>
#include <vector>

namespace sq {

/// Views into the text that was searched.
struct Secret
{
    std::string_view value;
    std::string_view name; ///< That it was given, if any.
};

using Secrets = std::vector<Secret>;

/// Judges each value by its randomness, its name and its place. They can overlap. Takes linear
/// time.
Secrets findSecrets(std::string_view text);

// Its parts.

/// Those that tell by themselves what they are: private keys, and long random tokens.
void findTokens(std::string_view text, Secrets &found);
/// Those that are given to a secret's name, in code, configuration, a command or a sentence.
void findNamedSecrets(std::string_view text, Secrets &found);
/// Those that stand where a password does: in an address, after an account, in a login command.
void findPlacedSecrets(std::string_view text, Secrets &found);

/// The name that the value is joined to by a sign or a space, or an empty view.
std::string_view nameBefore(std::string_view text, std::string_view value);
/// The value with as many bytes on either side as its statement has, up to `reach`.
std::string_view lineAround(std::string_view text, std::string_view value, size_t reach);

} // namespace sq
