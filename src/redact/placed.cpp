#include "base/pattern.h"
#include "redact/names.h"
#include "redact/secrets.h"
#include "redact/shape.h"

#include <algorithm>

namespace sq {
namespace {

constexpr size_t reach = 120;

/// Places that hold a password whatever it looks like.
void findBesideAccounts(std::string_view text, Secrets &found)
{
    static const Pattern place(
        // In an address.
        R"([a-zA-Z0-9]://[^\s:/@"'`]*:([^\s/"'`]+|[^\s@"'`0-9][^\s@"'`]*)@[\w\[])"
        R"(|\b\w+:([^\s:@"'`]+)@(?:tcp|unix)\()"
        // A key in the place of the account, or in the flag that is usual for one.
        R"(|://([0-9A-Za-z]{24,})@|\s-k ["']?([0-9a-f-]{32,})\b)"
        // After the account, in its flag or in the next.
        R"(|\s(?:-[uU]|--(?:proxy-)?user|--auth)[ =]?["']?[A-Za-z][\w.@\\-]*[:%]([^\s"']+))"
        R"(|\s(?:-[uUD]|--user(?:name)?)[ =]?\S+(?:\s+-[^pPw]\S*(?: [^\s-]\S*)?){0,3}[\s\\]+(?:-p|-[Pw] )["']?([^\s"']+))"
        R"(|(?:pass\w*|login\b[^\n|&;]{0,80}?) -p ?["']?([^\s"']+))"
        R"(|\b(?i:identified (?:with \w+ )?by) +['"]([^'"\n]+))"
        R"(|(?i:auth|login|credentials?)\w* ?=? ?[(\[] ?["'][^"'\n]*["'], ?["']([^"'\n]+))");
    place.forEach(text, [&](const Groups &groups) {
        const std::string_view value = *std::ranges::max_element(groups.begin() + 1, groups.end(),
                                                                 {}, &std::string_view::size);
        const Shape shape = shapeOf(value);
        const bool isNumber = value.find_first_not_of("0123456789:") == std::string_view::npos;
        const bool isInAddress = !groups[1].empty() || !groups[2].empty();
        // `-u app:app` is also a user and a group.
        const bool isAccount =
            !isInAddress && groups[0].find(value) < groups[0].size() - value.size();
        if (shape > Shape::Words
                ? !isNumber || isInAddress
                : shape == Shape::Words && !isAccount && !isLabel(value, "user", false))
            found.push_back({value});
    });
}

constexpr auto endsWord = [](char c) {
    return uint8_t(c) <= ' ' || (c & 0x80) || c == '"' || c == '\'' || c == '`';
};

/// Shorter ids than tokens are everywhere, so this asks for all that a password generator gives.
bool looksLikePassword(std::string_view word)
{
    constexpr size_t longest = 64;
    const auto isShortName = [](std::string_view run) { return std::ranges::all_of(run, isLower); };
    return word.size() <= longest && std::ranges::any_of(word, isDigit)
           && std::ranges::any_of(word, isUpper) && std::ranges::any_of(word, isLower)
           && word.find_first_of("_.") == std::string_view::npos && !isExpression(word)
           && !(word.contains('-') && std::ranges::any_of(runsOf(word), isShortName))
           && shapeOf(word) == Shape::Generated;
}

/// After a flag or an account, as a string that no name explains, or on a line about logging in.
bool standsForPassword(std::string_view text, std::string_view word)
{
    static const Pattern place(
        R"((?:(?:^|\s)-(?:[A-Za-z] |pw |[pP])["']?|[\w*]:|[^\s:=][ (]*["'])$)");
    const std::string_view line = lineAround(text, word, reach);
    const bool hasHost = word.end() != text.end() && *word.end() == '@';
    return senseOf(nameBefore(text, word)) != Sense::Public
           && (hasHost || place.matches(std::string_view(line.begin(), word.begin()))
               || speaksOfLogin(line));
}

void findGenerated(std::string_view text, std::string_view word, Secrets &found)
{
    const auto consider = [&](std::string_view part) {
        part = part.substr(0, part.find_last_not_of(".,;*") + 1);
        part.remove_prefix(part.starts_with("**") ? 2 : 0);
        if (part.begin() != text.begin() && part.begin()[-1] == '\\')
            return false; // An escape.
        const bool isSecret = looksLikePassword(part) && standsForPassword(text, part);
        if (isSecret)
            found.push_back({part});
        return isSecret;
    };
    const size_t host = word.find('@');
    if (word.contains("://") || word.starts_with("sha") || word.starts_with("0x")
        || word.starts_with("eyJ") || std::ranges::count(word.substr(0, host), '/') > 1)
        return;
    word.remove_prefix(word.starts_with("-p") || word.starts_with("-P") ? 2 : 0);
    // Whole, with whatever signs it has, unless they join it to something.
    if (word.find_first_of(":=/@%()[]{}\\") == std::string_view::npos && consider(word))
        return;
    for (size_t start = 0; start < word.size();) {
        const size_t end = std::min(word.find_first_of(":=/@%,;()[]{}<>|\\", start), word.size());
        consider(word.substr(start, end - start));
        start = end + 1;
    }
}

} // namespace

void findPlacedSecrets(std::string_view text, Secrets &found)
{
    constexpr ptrdiff_t shortest = 8;
    constexpr ptrdiff_t longest = 300;
    findBesideAccounts(text, found);
    for (const auto *at = text.begin(); at != text.end();) {
        const auto *const start = std::find_if_not(at, text.end(), endsWord);
        at = std::find_if(start, text.end(), endsWord);
        if (at - start >= shortest && at - start <= longest && std::any_of(start, at, isDigit)
            && std::any_of(start, at, isUpper))
            findGenerated(text, {start, at}, found);
    }
}

} // namespace sq
