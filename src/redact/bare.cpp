#include "redact/bare.h"

#include "base/pattern.h"
#include "redact/names.h"
#include "redact/secrets.h"
#include "redact/shape.h"

namespace sq {
namespace {

constexpr size_t shortest = 6;
constexpr size_t reach = 120;

/// A word of prose or a name from code, as a passphrase is not.
bool isEveryday(std::string_view word)
{
    return isLower(word.front()) && runsOf(word).size() < 3 && shapeOf(word) == Shape::Words;
}

/// Narrower than speaksOfLogin(), as any word on such a line is in doubt.
bool tellsOfLogin(std::string_view line)
{
    static const Pattern login(
        R"((?i)passw|passphrase|credential|\blog(?:ged|ging|s)?[ -]?(?:in|on)\b.*\b(?:as|with|using)\b|(?:sign(?:ed)?[ -]in|connect(?:ed|s)?|authenticated?) (?:as|with|using)\b|登录|)"
        + std::string(foreignNames));
    return login.matches(line);
}

bool isOfferedAsLogin(std::string_view text, std::string_view word)
{
    const std::string_view line = lineAround(text, word, reach);
    const std::string_view before(line.begin(), word.begin());
    return !before.empty()
           && (isAmong(before.back(), "`'\"/:") || before.ends_with("with ")
               || before.ends_with("/ "))
           && tellsOfLogin(line);
}

bool isSuspect(std::string_view text, std::string_view word)
{
    constexpr size_t longest = 200;
    if (word.size() < shortest || word.size() > longest)
        return false;
    if (std::ranges::all_of(word.substr(1), isLower))
        return isOfferedAsLogin(text, word);
    // A line of the transcript, or of a file.
    static const Pattern reference(R"(^L\d+(?:-L?\d+)?$|\.[a-z]{1,5}$)");
    const Shape shape = shapeOf(word);
    if (shape == Shape::StandIn || reference.matches(word))
        return false;
    const bool isShortHash = word.size() <= 12 && isHexadecimal(word);
    return (shape != Shape::Words && !isShortHash) || tellsOfLogin(lineAround(text, word, reach));
}

void addParts(std::string_view text, std::string_view word, std::string_view signs,
              std::vector<std::string_view> &suspects)
{
    for (size_t from = 0; from < word.size();) {
        const size_t to = std::min(word.find_first_of(signs, from), word.size());
        std::string_view part = word.substr(from, to - from);
        part = part.substr(0, part.find_last_not_of(".,:;)*?") + 1);
        part.remove_prefix(std::min(part.find_first_not_of("*("), part.size()));
        if (isSuspect(text, part))
            suspects.push_back(part);
        from = to + 1;
    }
}

} // namespace

bool isWorthKnowing(std::string_view secret)
{
    return secret.size() >= shortest;
}

bool isTelling(std::string_view part)
{
    return shapeOf(part) > Shape::Words && !std::ranges::all_of(part, isDigit);
}

bool meansSecret(std::string_view text, std::string_view use)
{
    if (isTelling(use))
        return true;
    const bool isWhole = (use.begin() == text.begin() || !isAlphanumeric(use.begin()[-1]))
                         && (use.end() == text.end() || !isAlphanumeric(*use.end()));
    return isWhole && (!isEveryday(use) || isOfferedAsLogin(text, use));
}

std::vector<std::string_view> suspectsIn(std::string_view text)
{
    const auto endsWord = [](char c) {
        return uint8_t(c) <= ' ' || (c & 0x80) || isAmong(c, "\"'`");
    };
    std::vector<std::string_view> suspects;
    for (const auto *at = text.begin(); at != text.end();) {
        const auto *const start = std::find_if_not(at, text.end(), endsWord);
        at = std::find_if(start, text.end(), endsWord);
        const std::string_view word(start, at);
        if (word.size() < shortest || (word.starts_with('/') && shapeOf(word) == Shape::StandIn))
            continue;
        // A password can be joined to its neighbours by signs, or have them. JSON doubles a
        // backslash.
        addParts(text, word.substr(word.starts_with("-p") ? 2 : 0), "\\/<>&=:,;()[]{}|", suspects);
        if (isTelling(word) && !isExpression(word))
            addParts(text, word, "\\", suspects);
    }
    return suspects;
}

} // namespace sq
