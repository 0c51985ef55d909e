#include "redact/bare.h"

#include "base/pattern.h"
#include "redact/names.h"
#include "redact/secrets.h"
#include "redact/shape.h"

namespace sq {
namespace {

constexpr size_t shortest = 6;
constexpr size_t reach = 120;
constexpr size_t nearby = 100;

/// A word of prose or a name from code, as a passphrase is not.
bool isEveryday(std::string_view word)
{
    return isLower(word.front()) && runsOf(word).size() < 3
           && std::ranges::all_of(runsOf(word), spellsWords) && shapeOf(word) == Shape::Words;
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

bool isSuspect(std::string_view text, std::string_view word, bool withNames)
{
    constexpr size_t longest = 200;
    if (word.size() < shortest || word.size() > longest)
        return false;
    if (std::ranges::all_of(word.substr(1), isLower))
        return (withNames && isLetter(word.front()) && !spellsWords(word))
               || isOfferedAsLogin(text, word);
    // A line of the transcript, or of a file.
    static const Pattern reference(R"(^L\d+(?:-L?\d+)?$|\.[a-z]{1,5}$)");
    const Shape shape = shapeOf(word);
    if (shape == Shape::StandIn || reference.matches(word))
        return false;
    const bool isShortHash = word.size() <= 12 && isHexadecimal(word);
    return withNames || (shape != Shape::Words && !isShortHash)
           || tellsOfLogin(lineAround(text, word, reach));
}

std::vector<std::string_view> partsOf(std::string_view word, std::string_view signs)
{
    std::vector<std::string_view> parts;
    for (size_t from = 0; from < word.size();) {
        const size_t to = std::min(word.find_first_of(signs, from), word.size());
        std::string_view part = word.substr(from, to - from);
        part = part.substr(0, part.find_last_not_of(".,:;)*?") + 1);
        part.remove_prefix(std::min(part.find_first_not_of("*("), part.size()));
        parts.push_back(part);
        from = to + 1;
    }
    return parts;
}

/// Letters with accents, Greek and Cyrillic have two bytes; punctuation and Chinese have more.
bool endsWord(std::string_view text, size_t at)
{
    const auto byte = uint8_t(text[at]);
    const bool continuesLetter =
        byte >= 0x80 && byte < 0xC0 && at > 0 && (uint8_t(text[at - 1]) & 0xE0) == 0xC0;
    return byte <= ' ' || isAmong(text[at], "\"'`")
           || (byte >= 0x80 && (byte & 0xE0) != 0xC0 && !continuesLetter);
}

/// Unless it looks generated, a word is a secret only by what stands before it, or as a part.
bool hasCue(const Appearance &appearance)
{
    static const Pattern cue(stemsOfNames() + R"(|(?i:identified)|://\S*:|\s-[-A-Za-z])");
    const std::string_view suspect = appearance.suspect;
    const std::string_view passage = appearance.passage;
    for (size_t at = passage.find(suspect); at != std::string_view::npos;
         at = passage.find(suspect, at + 1)) {
        const std::string_view before =
            passage.substr(at - std::min(at, nearby), std::min(at, nearby));
        const std::string_view next = passage.substr(at + suspect.size(), 1);
        const bool goesOn = !next.empty() && (isAlphanumeric(next[0]) || next[0] == '@');
        const bool isTail = !before.empty() && isAmong(before.back(), "_-.");
        if (goesOn || isTail || cue.matches(before))
            return true;
    }
    return appearance.isAlone || shapeOf(suspect) == Shape::Generated;
}

} // namespace

bool isWorthKnowing(std::string_view secret)
{
    return secret.size() >= shortest;
}

bool isTelling(std::string_view part)
{
    return !isOnlyWords(part) && shapeOf(part) > Shape::Words
           && !std::ranges::all_of(part, isDigit);
}

bool meansSecret(std::string_view text, std::string_view use)
{
    if (isTelling(use))
        return true;
    const bool isWhole = (use.begin() == text.begin() || !isAlphanumeric(use.begin()[-1]))
                         && (use.end() == text.end() || !isAlphanumeric(*use.end()));
    return isWhole && (!isEveryday(use) || isOfferedAsLogin(text, use));
}

std::vector<std::string_view> suspectsIn(std::string_view text, bool withNames)
{
    std::vector<std::string_view> suspects;
    const bool wantsWords = withNames || tellsOfLogin(text);
    const auto consider = [&](std::string_view word) {
        if ((wantsWords || !isOnlyWords(word)) && isSuspect(text, word, withNames))
            suspects.push_back(word);
    };
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start; end < text.size() && !endsWord(text, end);)
            ++end;
        const std::string_view word = text.substr(start, end - start);
        if (word.size() < shortest || (!wantsWords && isOnlyWords(word)))
            continue;
        // A password can be part of a file's name, be joined to its neighbours by signs, or have
        // them.
        for (const std::string_view run : runsOf(word)) {
            if (run.size() >= 8 && run.size() < word.size() && std::ranges::any_of(run, isUpper)
                && isTelling(run))
                consider(run);
        }
        if (word.starts_with('/') && shapeOf(word) == Shape::StandIn)
            continue;
        std::ranges::for_each(
            partsOf(word.substr(word.starts_with("-p") ? 2 : 0), "\\/<>&=:,;()[]{}|"), consider);
        // JSON doubles a backslash.
        if (isTelling(word) && !isExpression(word))
            std::ranges::for_each(partsOf(word, "\\"), consider);
    }
    return suspects;
}

bool isWorthJudging(const Appearance &appearance)
{
    static const Pattern naming(
        R"((?:(?i:pass|ps?w|secret|token|key|auth|cred|identified|kennwort|wachtwoord|senha|mnemonic)|)"
        + std::string(foreignNames) + R"()(?s:.{0,60})[\s:="'`>(]$|://\S*:$|\s-[A-Za-z] ?\S*$)");
    const std::string_view before =
        appearance.passage.substr(0, appearance.passage.find(appearance.suspect));
    if (isTelling(appearance.suspect))
        return !appearance.needsCue || hasCue(appearance);
    return naming.matches(before.substr(before.size() - std::min(before.size(), nearby)));
}

bool answersForSecret(const Appearance &appearance)
{
    static const Pattern asking(
        R"((?i:passw|passphrase|api.?key)|_(?:SECRET|TOKEN|PASS)\b|/secrets/|密码)");
    const std::string_view word = appearance.suspect;
    if (!asking.matches(appearance.lead))
        return false;
    const size_t at = appearance.passage.find(word);
    if (at == std::string_view::npos
        || senseOf(nameBefore(appearance.passage, appearance.passage.substr(at, word.size())))
               == Sense::Public)
        return false;
    const bool isMixed = std::ranges::any_of(word, isUpper) && std::ranges::any_of(word, isLower)
                         && std::ranges::any_of(word, isDigit);
    return isMixed && word.find_first_of("_./-") == std::string_view::npos
           && (appearance.isAlone ? isTelling(word) : shapeOf(word) == Shape::Generated);
}

} // namespace sq
