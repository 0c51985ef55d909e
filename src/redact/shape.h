#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace sq {

/// What a value looks like by itself. The later the shape, the less it needs a name to be a secret.
enum class Shape {
    StandIn,   ///< A variable, placeholder, path, version or small number: `$KEY`, `<token>`.
    Words,     ///< Also names from code: `letmein`, `Uint8Array`.
    Chosen,    ///< Words with digits or signs, as people make passwords: `hunter2`.
    Hash,      ///< Long hexadecimal, or a UUID.
    Generated, ///< Letters and digits that spell nothing.
};

Shape shapeOf(std::string_view value);
/// Whether no part of it can be more than Shape::Words. Far quicker than shapeOf().
bool isOnlyWords(std::string_view value);

/// Whether an unquoted value is a call, a member or an index of a name from code.
bool isExpression(std::string_view value);

/// Whether a run of letters and digits is made of words and their usual numbers, as `sha256Sum`.
bool spellsWords(std::string_view run);

/// The words of a name in any convention, in lower case and without its numbers.
std::vector<std::string> wordsOfName(std::string_view name);

// Objects and not functions, so that the algorithms which take them inline them.
inline constexpr auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
inline constexpr auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
inline constexpr auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
inline constexpr auto isLetter = [](char c) { return isLower(c) || isUpper(c); };
inline constexpr auto isAlphanumeric = [](char c) { return isLetter(c) || isDigit(c); };
constexpr bool isAmong(char c, std::string_view set)
{
    return std::ranges::count(set, c) > 0;
}

/// `list` is words in lower case, each with a space before and after it.
bool isListed(std::string_view word, std::string_view list);
bool isHexadecimal(std::string_view text);
bool isUuid(std::string_view text);
/// The runs of letters and digits in the text.
std::vector<std::string_view> runsOf(std::string_view text);

} // namespace sq
