#include "redact/secrets.h"

#include "redact/shape.h"

#include <algorithm>

namespace sq {

Secrets findSecrets(std::string_view text)
{
    Secrets found;
    findNamedSecrets(text, found);
    findTokens(text, found);
    findPlacedSecrets(text, found);
    return found;
}

std::string_view nameBefore(std::string_view text, std::string_view value)
{
    constexpr size_t reach = 60;
    const size_t start = value.data() - text.data();
    std::string_view before = text.substr(start - std::min(start, reach), std::min(start, reach));
    before = before.substr(0, before.find_last_not_of(" \t:=\"'`\\(*") + 1);
    const auto isOfName = [](char c) { return isAlphanumeric(c) || isAmong(c, "_-"); };
    return {std::find_if_not(before.rbegin(), before.rend(), isOfName).base(), before.end()};
}

std::string_view lineAround(std::string_view text, std::string_view value, size_t reach)
{
    const size_t start = value.data() - text.data();
    std::string_view before = text.substr(start - std::min(start, reach), std::min(start, reach));
    std::string_view after = text.substr(start + value.size(), reach);
    // A command goes on after a backslash, and a block by its indentation.
    for (size_t at = before.size(); at-- > 0;) {
        if (before[at] == '\n' && (at == 0 || before[at - 1] != '\\')
            && !before.substr(at + 1).starts_with("  ")) {
            before.remove_prefix(at + 1);
            break;
        }
    }
    after = after.substr(0, after.find('\n'));
    return {before.begin(), after.end()};
}

} // namespace sq
