#pragma once

#include <string_view>
#include <vector>

/// A secret that returns bare: with nothing around it to tell what it is.
namespace sq {

/// Whether a secret's value is particular enough to be looked for elsewhere.
bool isWorthKnowing(std::string_view secret);

/// Whether a part of a secret gives it away, as a word of a passphrase does not.
bool isTelling(std::string_view part);

/// Whether this use of a known value means the secret. `postgres` can be a password, but most of
/// its uses are not.
bool meansSecret(std::string_view text, std::string_view use);

/// The words of a text that could be a secret, if something elsewhere were to say so.
std::vector<std::string_view> suspectsIn(std::string_view text);

} // namespace sq
