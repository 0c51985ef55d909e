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

/// The words of a text that could be a secret, if something elsewhere were to say so. Without
/// `withNames`, one that could as well be a name from code counts only on a line about a login.
std::vector<std::string_view> suspectsIn(std::string_view text, bool withNames);

/// A place where a suspect stands in its session.
struct Appearance
{
    std::string_view suspect;
    std::string_view passage;
    std::string_view lead; ///< What comes before it, across fields and records.
    bool isAlone = false;  ///< It is all of an output or a message.
    bool needsCue = false; ///< To save time, it is judged only if a secret's name or place is near.
};

/// A quick test. A name from code appears hundreds of times, and seldom just after a secret's name.
bool isWorthJudging(const Appearance &appearance);

/// Whether it answers for a password though nothing joins it to the name, as the output of
/// `printenv DB_PASSWORD` and the cell of a table do.
bool answersForSecret(const Appearance &appearance);

} // namespace sq
