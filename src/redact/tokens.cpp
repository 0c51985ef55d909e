#include "base/pattern.h"
#include "redact/names.h"
#include "redact/secrets.h"
#include "redact/shape.h"

#include <algorithm>

namespace sq {
namespace {

constexpr size_t shortestToken = 18;

constexpr auto isOfToken = [](char c) {
    return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' || c == '/' || c == '+'
           || c == '~';
};

/// How many characters of it spell nothing, and whether they have both letter cases.
struct Randomness
{
    size_t length = 0;
    bool hasBothCases = false;
};

Randomness randomnessOf(std::string_view token)
{
    constexpr size_t shortestRun = 7;
    Randomness random;
    for (const std::string_view run : runsOf(token)) {
        const bool isOneWord =
            std::ranges::all_of(run, isLower) || std::ranges::all_of(run, isUpper);
        if (run.size() < shortestRun || isHexadecimal(run) || isOneWord || spellsWords(run)
            || size_t(std::ranges::count(run, 'A')) * 2 > run.size()) // Zeros, in base64.
            continue;
        random.length += run.size();
        random.hasBothCases =
            random.hasBothCases
            || (std::ranges::count_if(run, isLower) > 1 && std::ranges::count_if(run, isUpper) > 1);
    }
    // A hash alone is none, but beside a random part it is the rest of the token.
    for (const std::string_view run : runsOf(token))
        random.length +=
            random.length >= 12 && run.size() >= 24 && isHexadecimal(run) ? run.size() : 0;
    return random;
}

/// Formats that are too short or too regular for their randomness to tell.
std::string_view knownFormatIn(std::string_view token)
{
    static const Pattern known(
        R"((?:^|[/_.-])()"
        R"(sk-(?:ant|proj|svcacct|admin|or)-[\w-]{8,}|[sr]k_(?:live|test|prod)_\w{10,}|whsec_[\w+/]{16,})"
        R"(|sk-[A-Za-z0-9]{20,}[\w-]*|gh[pousr]_\w{16,}[\w.-]*|github_pat_\w{16,}|gl[a-z]{2,5}-[\w.-]{19,}\w)"
        R"(|x(?:ox[a-z]|app)[.-][\w.-]{10,}|(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b|AIza[\w-]{30,}|LTAI\w{16,})"
        R"(|ya29\.[\w.-]{20,}|(?:hf|npm|api_org)_[A-Za-z0-9]{30,}|(?:dapi|SK)[0-9a-f]{32}|[0-9a-f]{32}-us\d+\b)"
        R"(|A3-[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*))");
    std::string_view found;
    known.forEach(token, [&](const Groups &groups) { found = found.empty() ? groups[1] : found; });
    const std::string_view tail = found.substr(std::min<size_t>(found.size(), 7));
    const Shape shape = shapeOf(tail);
    const bool isWords = shape <= Shape::Chosen && std::ranges::all_of(runsOf(tail), spellsWords);
    if (shape == Shape::StandIn || isWords)
        return {};
    const std::string_view rest(found.begin(), token.end());
    return rest.substr(0, rest.find('/', found.size()));
}

/// Ids and digests that say by their start that they are no secret.
bool isPublicFormat(std::string_view token)
{
    static const Pattern known(
        R"(^(?:(?:srv)?toolu|msg|req|resp|call|chatcmpl|rs|fc|ctc|run|thread|asst|file|org|proj|user|session|ses|prt|cse|cus|pi|ch|sub|price|prod|acct|evt|in|pm|pk|dpl|prj|team|phc)[_-])"
        R"(|^[A-Z]{1,6}_[kl][A-Za-z]{2}[A-Z]|^(?:MD[A-Za-z0-9]{2}Ol|sha\d+-|Qm|baf[a-z]|k51|k2k|12D3Koo|0x|age1|bc1|AAAA[BCE]|eyJhbGci[\w-]{0,60}$|iVBOR|/9j/|R0lGOD|01[0-9A-HJKMNP-TV-Z]{24}$))");
    return known.matches(token);
}

/// `shpat_` and 32 hexadecimal digits is a key; `build-` and as many is not.
bool isPrefixedHash(std::string_view token)
{
    static const Pattern prefixed(
        R"(^((?:[A-Za-z][A-Za-z0-9]{0,11}[_.-]){1,3})(?:[0-9a-f]{32,}|[0-9a-f]{24}-[0-9a-f]{24,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:[_-]\w{1,16})?$)");
    std::string_view prefix;
    prefixed.forEach(token, [&](const Groups &groups) { prefix = groups[1]; });
    if (prefix.empty() || senseOf(prefix) == Sense::Public)
        return false;
    const std::vector<std::string> words = wordsOfName(prefix);
    const auto marksKey = [](const std::string &word) {
        return isListed(word, " token secret pat sk api live ") || word.contains("key");
    };
    const auto namesThing = [](const std::string &word) {
        return isListed(
            word,
            " v g tmp temp run job rev git md log app pr build blob tree chunk checkpoint snapshot backup session trace request task image layer test ");
    };
    const size_t digits = runsOf(token.substr(prefix.size())).front().size();
    const bool isUsualDigest = digits == 32 || digits == 40 || digits == 64;
    return std::ranges::any_of(words, marksKey)
           || (digits > 8 && !namesThing(words.front())
               && (!isUsualDigest || prefix.ends_with('_') || words.front().size() <= 3
                   || !spellsWords(words.front())));
}

bool isRandomToken(std::string_view token)
{
    const Randomness random = randomnessOf(token);
    const size_t start = runsOf(token).empty() ? 0 : runsOf(token).front().size();
    const bool hasPrefix = start <= 12 && start < token.size() && isAmong(token[start], "_-.~");
    const size_t needed = (hasPrefix ? 20 : 28) + (random.hasBothCases ? 0 : 4);
    return (random.length >= needed && random.length * 2 > token.size()) || isPrefixedHash(token);
}

/// Base64 has slashes too, but no words between them.
bool isPath(std::string_view token)
{
    return token.contains('/')
           && (token.contains('.') || randomnessOf(token).length * 4 < token.size() * 3
               || (token.starts_with('/') && shapeOf(token) == Shape::StandIn));
}

std::string_view secretIn(std::string_view text, std::string_view token)
{
    static const Pattern hook(R"((?i)(?:hooks?[./]|webhookb2/|/bot\d*$))");
    static const Pattern file(R"(\.[a-z][a-z0-9]{1,4}$)");
    static const Pattern encoded(
        R"((?:base64,|W/"|\bh1:|SHA256:|\$2[aby]\$\d\d\$|CERTIFICATE-----\s*|PUBLIC KEY-----\s*)$)");
    if (token.contains("REDACTED"))
        return {};
    if (const std::string_view known = knownFormatIn(token); !known.empty())
        return known;
    if (isPath(token)) {
        // Whoever has a webhook's address can use it.
        const std::string_view last = token.substr(token.rfind('/') + 1);
        const bool isHook =
            hook.matches(token) && !token.contains("/hooks/.") && !file.matches(last);
        return isHook && randomnessOf(last).length >= shortestToken ? last : std::string_view();
    }
    if (!isRandomToken(token) || isPublicFormat(token) || file.matches(token)
        || senseOf(nameBefore(text, token)) == Sense::Public)
        return {};
    const size_t start = token.data() - text.data();
    return encoded.matches(
               text.substr(start - std::min<size_t>(start, 24), std::min<size_t>(start, 24)))
               ? std::string_view()
               : token;
}

void findPrivateKeys(std::string_view text, Secrets &found)
{
    if (!text.contains("PRIVATE KEY"))
        return;
    static const Pattern privateKey(
        R"(-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:(?s:[^-]|-[^-])*-----END [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----|(?:(?:\s|\\[nr]|\d+[→\t])+[A-Za-z0-9+/=]{16,})+))");
    privateKey.forEach(text, [&](const Groups &groups) {
        // Code that looks for the two lines has no key between them.
        const auto isBody = [](std::string_view run) {
            return run.size() >= 16 && !spellsWords(run);
        };
        if (std::ranges::any_of(runsOf(groups[0]), isBody))
            found.push_back({groups[0]});
    });
}

/// Most long tokens are paths and names, which have no long run with a digit or many capitals.
bool mayBeRandom(std::string_view token)
{
    size_t length = 0;
    size_t marks = 0;
    for (const char c : token) {
        length = isAlphanumeric(c) ? length + 1 : 0;
        marks = length == 0 ? 0 : marks + (isDigit(c) ? 3 : isUpper(c) ? 1 : 0);
        if ((length >= 6 && marks >= 3) || length >= 20)
            return true;
    }
    return false;
}

} // namespace

void findTokens(std::string_view text, Secrets &found)
{
    findPrivateKeys(text, found);
    for (const auto *at = text.begin(); at != text.end();) {
        const auto *start = std::find_if(at, text.end(), isOfToken);
        at = std::find_if_not(start, text.end(), isOfToken);
        if (size_t(at - start) < shortestToken)
            continue;
        // The rest of an escape, as in "\n" and "%3D".
        if (start != text.begin())
            start += start[-1] == '\\' && isAmong(*start, "nrt") ? 1 : start[-1] == '%' ? 2 : 0;
        std::string_view token(start, at);
        token = token.substr(0, token.find_last_not_of('.') + 1);
        const std::string_view secret = mayBeRandom(token) ? secretIn(text, token) : "";
        if (secret.empty())
            continue;
        // Padding, and the checksum that some have after it.
        const auto *const end = std::find_if(secret.end(), text.end(),
                                             [](char c) { return c != '=' && !isAlphanumeric(c); });
        at = std::max(at, end);
        found.push_back({{secret.begin(), end}});
    }
}

} // namespace sq
