#include "transcript/repair.h"

#include "base/text.h"

#include <charconv>

namespace sq {
namespace {

constexpr size_t escapeLength = 6;

unsigned escapedUnit(std::string_view text, size_t at)
{
    unsigned unit = 0;
    if (at + escapeLength <= text.size() && text.substr(at, 2) == "\\u")
        std::from_chars(&text[at + 2], &text[at] + escapeLength, unit, 16);
    return unit;
}

void replaceLoneSurrogates(std::string &text)
{
    for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        const unsigned unit = escapedUnit(text, at);
        if (QChar::isHighSurrogate(unit)
            && QChar::isLowSurrogate(escapedUnit(text, at + escapeLength)))
            at += escapeLength;
        else if (QChar::isSurrogate(unit))
            text.replace(at, escapeLength, "\\ufffd");
    }
}

bool isQuote(std::string_view text, size_t at)
{
    if (text[at] != '"')
        return false;
    size_t backslashes = 0;
    while (backslashes < at && text[at - backslashes - 1] == '\\')
        ++backslashes;
    return backslashes % 2 == 0;
}

/// The brace that matches the one at `start`, looking in the direction of `step`.
size_t matchingBrace(std::string_view text, size_t start, int step)
{
    int depth = 0;
    bool inString = false;
    for (size_t at = start; at < text.size(); at += step) {
        if (isQuote(text, at))
            inString = !inString;
        else if (!inString && (text[at] == '{' || text[at] == '}'))
            depth += text[at] == '{' ? 1 : -1;
        if (depth == 0)
            return at;
    }
    return std::string_view::npos;
}

} // namespace

Repaired repairLine(std::string_view line)
{
    std::string mended = fromUtf8(line).toStdString();
    std::erase(mended, '\0');
    std::ranges::replace_if(mended, [](unsigned char c) { return c < 0x20; }, ' ');
    replaceLoneSurrogates(mended);

    Repaired repaired;
    std::string_view rest = mended;
    for (size_t start = rest.find('{'); start != std::string_view::npos; start = rest.find('{')) {
        const size_t end = matchingBrace(rest, start, 1);
        if (end == std::string_view::npos)
            break;
        repaired.records.emplace_back(rest.substr(start, end - start + 1));
        rest.remove_prefix(end + 1);
    }
    repaired.lostSome = repaired.records.empty() || rest.contains('{');

    // A writer that died in mid-record leaves the next records glued to the stump.
    const auto afterStump = std::ssize(repaired.records);
    for (rest = trimmed(rest); rest.ends_with('}');) {
        const size_t start = matchingBrace(rest, rest.size() - 1, -1);
        if (start == std::string_view::npos)
            break;
        repaired.records.emplace(repaired.records.begin() + afterStump, rest.substr(start));
        rest = trimmed(rest.substr(0, start));
    }
    return repaired;
}

} // namespace sq
