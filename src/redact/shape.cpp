#include "redact/shape.h"

#include "base/pattern.h"

#include <algorithm>
#include <array>

namespace sq {
namespace {

constexpr size_t longestOddWord = 15;
constexpr std::string_view chosenSigns = "!@#$%^&*+";

char lowered(char c)
{
    return isUpper(c) ? char(c - 'A' + 'a') : c;
}

/// A run in its words and numbers: `parseHTTP2Url` has `parse`, `HTTP`, `2` and `Url`.
std::vector<std::string_view> piecesOf(std::string_view run)
{
    std::vector<std::string_view> pieces;
    size_t start = 0;
    for (size_t at = 1; at <= run.size(); ++at) {
        const bool endsCapitals = at + 1 < run.size() && isUpper(run[at]) && isLower(run[at + 1]);
        if (at == run.size() || isDigit(run[at]) != isDigit(run[at - 1]) || endsCapitals
            || (isLower(run[at - 1]) && isUpper(run[at]))) {
            pieces.push_back(run.substr(start, at - start));
            start = at;
        }
    }
    return pieces;
}

bool isWordLike(std::string_view piece)
{
    // For each letter, those that follow it in at least ten of the 6,000 commonest words of code.
    static constexpr std::array<std::string_view, 26> followers{"bcdfgiklmnprstuvwxy",
                                                                "acdeilorstuy",
                                                                "acehiklmoprstuy",
                                                                "abdegilorsuy",
                                                                "abcdefghiklmnopqrstuvwxy",
                                                                "aefilorstuy",
                                                                "aeghilmnorsu",
                                                                "aeiorstu",
                                                                "abcdefglmnoprstvxz",
                                                                "aeosu",
                                                                "aeils",
                                                                "abcdefgilnopstuvy",
                                                                "abeilmopsu",
                                                                "abcdefghiklnoprstuvy",
                                                                "abcdefgiklmnoprstuvw",
                                                                "adehiloprstuy",
                                                                "u",
                                                                "abcdefgiklmnoprstuvwy",
                                                                "acefhiklmnopstuwy",
                                                                "acdefhilmnoprstuwy",
                                                                "abcdefgilmnoprst",
                                                                "aeio",
                                                                "aehinors",
                                                                "aceipt",
                                                                "aeimnopst",
                                                                "aeio"};
    if (isListed(
            piece,
            " ai an as at aws be by cfg cmd css ctx db do fn fs go html http https id if in io "
            "ip is it js jwt ms my no npm of ok on or os pkcs pwd sdk sql src ssh ssl str tls "
            "tmp to ts ui up xml "))
        return true;
    if (!std::ranges::all_of(piece, isLetter))
        return false;
    size_t oddPairs = 0;
    for (size_t at = 1; at < piece.size(); ++at)
        oddPairs += isAmong(lowered(piece[at]), followers.at(lowered(piece[at - 1]) - 'a')) ? 0 : 1;
    return piece.size() >= 3 && oddPairs <= piece.size() / 6
           && piece.find_first_of("aeiouyAEIOUY") != std::string_view::npos;
}

/// The names of standards, whose digits nobody chose.
bool hasOnlyUsualNumbers(std::string_view run)
{
    static const Pattern usual(
        R"((?i)^(?:[a-z]|(?:int|float|double|u?char|base|utf|sha|aes|rsa|crc|bytes?|bits?|win|^[xuif]|[hrep]s|amd|arm|sum|hash|key|blake[23][bs]?))"
        R"((?:8|16|32|58|64|86|128|192|224|256|384|512|1024|2048|4096)|(?:o?auth|argon|pbkdf|http|md|sha|ipv|pkcs|ec|log|web|sqlite|python|^[hsv]|(?-i:[HSV])|mb|route|bip|erc|fido|ntlm|krb|saml|mysql)\d{1,2})"
        R"(|[a-z]2[a-z]|k8s|i18n|l10n|a11y|x509|25519|256[kr]1|chacha20|poly1305|2fa|(?:es|ts|iso|rfc)\d{4,5})+$)");
    return std::ranges::none_of(run, isDigit) || usual.matches(run);
}

bool isStandIn(std::string_view value)
{
    static const Pattern standIn(
        R"(^(?:\\?\$[{(].*|\$(?:[A-Z_][A-Z0-9_]*|[a-z_][A-Za-z_]*\d?|\d|env:\w+)(?:[./\[].*)?|%(?:[sdvq]|\(\w+\)s|\w+%)|[#%]?\{[{\w ].*\}|\{\{.*|<.*>|<[A-Za-z_-]*|\[[\w ,'"-]*\]?)"
        R"(|[*x•X.#_=-]+|(?:~|\.{1,2})?(?:/[\w.@-]+){2,}/?|(?:~|\.{1,2})/.*|/[a-z]+|[A-Za-z]:\\.*|[a-z][\w+.-]*://.*|arn:.*)"
        R"(|[\w./-]+\.(?:pem|key|crt|pub|p12|pfx|jks|json|ya?ml|toml|txt|env|md|[jt]sx?|py|go|rs|rb|sh|log|html|conf)(?::\d+)*)"
        R"(|(?:workspace:|npm:)?[\^~<>=v]*\d+(?:\.[\dx*]+)+(?:[-+][\w.]+)?|-?\d{1,5}(?:[.:,_/]\d+)*(?:[nmµ]?s|[mhdkM%]|px|[KMG]i?B)?|\d{4}-\d\d-\d\d.*|#[0-9a-f]{3,8}|0x[0-9a-f]{1,16})$)"
        R"(|REDACTED|\.\.\.|…|\*\*\*|(?i:xxxx)|\$\{|\{\{)");
    return value.empty() || standIn.matches(value)
           || isListed(
               value, " true false null nil none undefined yes no on off enabled disabled required "
                      "optional default empty unset missing invalid hidden masked hashed encrypted "
                      "string str text bytes bool boolean int integer number any unknown object "
                      "varchar bearer basic include omit inherit same-origin read write ");
}

} // namespace

bool isListed(std::string_view word, std::string_view list)
{
    constexpr size_t longest = 24;
    if (word.empty() || word.size() > longest || word.contains(' '))
        return false;
    const auto isSame = [](char given, char listed) { return lowered(given) == listed; };
    const char first = lowered(word.front());
    for (size_t at = list.find(first);
         at != std::string_view::npos && at + word.size() < list.size();
         at = list.find(first, at + 1)) {
        if (list[at - 1] == ' ' && list[at + word.size()] == ' '
            && std::ranges::equal(word, list.substr(at, word.size()), isSame))
            return true;
    }
    return false;
}

bool isHexadecimal(std::string_view text)
{
    const auto isUpTo = [&](char first) {
        return std::ranges::all_of(
            text, [=](char c) { return isDigit(c) || (c >= first && c < first + 6); });
    };
    return isUpTo('a') || isUpTo('A');
}

bool isUuid(std::string_view text)
{
    constexpr size_t length = 36;
    return text.size() == length && text[8] == '-' && text[23] == '-'
           && text.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
}

std::vector<std::string_view> runsOf(std::string_view text)
{
    std::vector<std::string_view> runs;
    for (const auto *at = text.begin(); at != text.end();) {
        const auto *const start = std::find_if(at, text.end(), isAlphanumeric);
        at = std::find_if_not(start, text.end(), isAlphanumeric);
        if (start != at)
            runs.emplace_back(start, at);
    }
    return runs;
}

std::vector<std::string> wordsOfName(std::string_view name)
{
    std::vector<std::string> words;
    for (const std::string_view run : runsOf(name)) {
        for (const std::string_view piece : piecesOf(run)) {
            if (isDigit(piece.front()))
                continue;
            std::string &word = words.emplace_back(piece);
            std::ranges::transform(word, word.begin(), lowered);
        }
    }
    return words;
}

bool spellsWords(std::string_view run)
{
    const std::vector<std::string_view> pieces = piecesOf(run);
    size_t inWords = 0;
    for (const std::string_view piece : pieces) {
        // A number counts where people put one: at the end, or as part of a standard's name.
        const bool isLast = piece.end() == run.end();
        inWords +=
            (isDigit(piece.front()) ? isLast && inWords > 0 : isWordLike(piece)) ? piece.size() : 0;
    }
    const bool hasDigit = std::ranges::any_of(run, isDigit);
    return inWords * 3 >= run.size() * 2 || (hasDigit && hasOnlyUsualNumbers(run));
}

bool isExpression(std::string_view value)
{
    static const Pattern expression(
        R"(^[&*!@$(]*[A-Za-z_]\w*(?:[!?]?[(\[<{]|[!?]?\.[A-Za-z_(]|->|::|[?!][):]*$)|^[&*!(]+[A-Za-z_.]+\)?$|^[=>|])");
    const auto isName = [](std::string_view run) {
        const std::string_view stem = run.substr(0, run.find_last_not_of("0123456789") + 1);
        const bool isNumbered = run.size() == stem.size() + 1 && spellsWords(stem);
        return stem.empty() || hasOnlyUsualNumbers(isNumbered ? stem : run);
    };
    static const Pattern numberAsMember(R"(^[A-Za-z.]+\.\d+$)");
    return expression.matches(value) && !numberAsMember.matches(value)
           && std::ranges::all_of(runsOf(value), isName);
}

bool isOnlyWords(std::string_view value)
{
    size_t letters = 0;
    return std::ranges::none_of(value, [&](char c) {
        letters = isLetter(c) ? letters + 1 : 0;
        return letters > longestOddWord
               || (letters == 0 && (isDigit(c) || isAmong(c, chosenSigns)));
    });
}

Shape shapeOf(std::string_view value)
{
    constexpr size_t shortestHash = 16;
    constexpr size_t shortestGenerated = 8;
    if (isUuid(value) || (value.size() >= shortestHash && isHexadecimal(value)))
        return Shape::Hash;
    size_t all = 0;
    size_t odd = 0;
    bool hasChosenDigits = false;
    for (const std::string_view run : runsOf(value)) {
        // Abbreviations, numbers and short hashes are as common in names as words are.
        const bool isPlain = isHexadecimal(run) || std::ranges::all_of(run, isLetter);
        const bool isOdd = isPlain ? run.size() > longestOddWord && !spellsWords(run)
                                   : run.size() > 2 && !spellsWords(run);
        all += run.size();
        odd += isOdd ? run.size() : 0;
        hasChosenDigits = hasChosenDigits || !hasOnlyUsualNumbers(run);
    }
    // Base64 can look like a path, and a generated password can start with any sign.
    const bool isGenerated = odd * 2 > all && value.size() >= shortestGenerated;
    const bool mayBeKey = isGenerated && odd * 10 > all * 9 && value.starts_with('/');
    if (all == 0 || (!mayBeKey && isStandIn(value)))
        return Shape::StandIn;
    if (isGenerated)
        return Shape::Generated;
    const bool hasSigns = value.find_first_of(chosenSigns) != std::string_view::npos;
    return hasChosenDigits || hasSigns ? Shape::Chosen : Shape::Words;
}

} // namespace sq
