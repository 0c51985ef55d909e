#include "redact/secrets.h"

#include "base/pattern.h"

#include <algorithm>

namespace sq {
namespace {

using Spans = std::vector<std::string_view>;

bool hasDigit(std::string_view text)
{
    return text.find_first_of("0123456789") != std::string_view::npos;
}

/// Whether letter case and digits change about as often as they do in random text.
bool looksRandom(std::string_view text)
{
    const auto classOf = [](char c) { return c >= 'a' ? 0 : c >= 'A' ? 1 : c >= '0' ? 2 : 3; };
    size_t changes = 0;
    size_t counts[4] = {};
    for (size_t at = 0; at < text.size(); ++at) {
        ++counts[classOf(text[at])];
        changes += at > 0 && classOf(text[at]) != classOf(text[at - 1]) ? 1 : 0;
    }
    return counts[0] * 6 > text.size() && counts[1] * 5 > text.size() && counts[2] > 0
           && counts[3] * 8 < text.size() && changes * 100 >= text.size() * 42;
}

/// A variable, a placeholder, a path or a type: where a secret would be, but not one.
bool isStandIn(std::string_view value)
{
    static const Pattern standIn(
        R"(^(?:\$\{.*|\$\(.*|\$[A-Za-z_]+|\$[A-Z0-9_]+|%[\w(].*|\{.*|<.*|\[.*|[*.x•…-]+|(?:~|\.{1,2})?/[\w.-]+(?:/[\w.-]*)+|\./.*)"
        R"(|(?i:true|false|null|nil|none|undefined|yes|no|on|off|required|optional|string|str|bool|boolean|int|number|any|bearer|basic|include|omit|same-origin))$)");
    return value.empty() || (standIn.matches(value) && !looksRandom(value));
}

void findKeys(std::string_view text, Spans &spans)
{
    static const Pattern key(
        R"((?:\b|\\[nt]|%[0-9A-F]{2}|_)()"
        R"(sk-(?:ant|proj|svcacct|admin|or)-[\w-]{8,}|[sr]k_(?:live|test)_\w{10,}|whsec_[\w+/=]{16,})"
        R"(|sk-[A-Za-z0-9]{20,}[\w-]*|gh[pousr]_\w{16,}|github_pat_\w{16,}|gl(?:pat|rt|dt|ptt)-[\w.-]{15,}\w)"
        R"(|x(?:ox[a-z]|app)-[\w-]{10,}|(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}|AIza[\w-]{30,})"
        R"(|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{16,}|pypi-[\w-]{40,}|SG\.[\w-]{16,}\.[\w-]{16,})"
        R"(|(?:npm|hf|gsk|r8|shp(?:at|ss|ca|pa)|do[opr]_v1|dckr_pat|lin_api|sbp|ntn|glsa|sntry[su])_[A-Za-z0-9][A-Za-z0-9-]{23,}\w*)"
        R"(|(?:xai|pplx|tvly|key)-[A-Za-z0-9]{30,}|hv[sb]\.[\w-]{24,}|dapi[0-9a-f]{32}|SK[0-9a-f]{32})"
        R"(|AGE-SECRET-KEY-1[A-Z0-9]{20,}|\d{8,10}:AA[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*))");
    static const Pattern inPlace(
        R"((?i:hooks\.slack\.com/(?:services|workflows)/|discord(?:app)?\.com/api/webhooks/)([\w/-]{16,}))"
        R"(|[a-zA-Z0-9]://[^\s:/@"'`]*:([^\s/"'`]+|[^\s@"'`0-9][^\s@"'`]*)@[\w\[])"
        R"(|(?i:authorization)\\?["']?\s*[:=]\s*\\?["']?(?:[A-Za-z]+ +)?([\w.~+/=-]{12,}))"
        R"(|\b(?i:bearer) +([\w.~+/=-]*[0-9][\w.~+/=-]{11,}|[\w.~+/=-]{24,}))"
        R"(|\b(?i:cookie): *([\w-]+=[^\n"']{8,}))"
        R"(|\bcurl\b[^\n]{0,120}? (?:-u|--user)[ =]?["']?[^\s:"']+:([^\s"']+))"
        R"(|\b(?:mysql\w*\b[^\n]{0,120}? -p|sshpass -p ?|redis-cli\b[^\n]{0,120}? -a |docker login\b[^\n]{0,120}? -p )["']?([^\s"']+))"
        R"(| --(?:password|passwd|token|secret|api-key|client-secret|auth-token) +["']?([^\s"'-][^\s"']{5,}))"
        R"(|\b(?i:identified (?:with \w+ )?by) +['"]([^'"\n]+)|\bauth ?= ?[(\[] ?["'][^"'\n]*["'], ?["']([^"'\n]+))"
        R"(|\bgh secret set\b[^\n]{0,80}? (?:--body|-b)[ =]["']?([^\s"']+)|;(?i:pwd)=([^\s;"']+))"
        R"(|[?&](?i:sig|signature|x-amz-signature|key)=([\w%+/=-]{16,}))");
    static const Pattern privateKey(
        R"((-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:(?s:[^-]|-[^-])*-----END [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----|(?:(?:\s|\\[nr]|\d+[→\t])+[A-Za-z0-9+/=]{16,})+)))");
    for (const Pattern *pattern : {&key, &inPlace, &privateKey}) {
        pattern->forEach(text, [&](const Groups &groups) {
            const auto found = std::find_if(groups.begin() + 1, groups.end(),
                                            [](auto group) { return !group.empty(); });
            if (found != groups.end() && !isStandIn(*found))
                spans.push_back(*found);
        });
    }
}

/// Keys that have no prefix to know them by, and the body of a private key without its header.
void findRandomRuns(std::string_view text, Spans &spans)
{
    static const Pattern run(R"([\w./~-]*[A-Za-z0-9+/]{32,}[\w./+=-]*)");
    static const Pattern plain(R"(^([A-Za-z0-9+][A-Za-z0-9+/]*=*)\.?$)");
    run.forEach(text, [&](const Groups &groups) {
        plain.forEach(groups[0], [&](const Groups &inner) {
            if (looksRandom(inner[1]))
                spans.push_back(inner[1]);
        });
    });
}

bool isSecretName(std::string_view name)
{
    static const Pattern secret(
        R"((?i)(?:secret|passw(?:or)?d|passphrase|(?:^|[_.-])(?:pass|pw|pat|auth|salt)|.pwd|token|credentials?)"
        R"(|(?:api|access|private|secret|signing|encryption|master|license|account|auth|app|client|session|service|deploy|admin|hmac|jwt)[_ -]?key))"
        R"((?:[_-]?(?:base|value|prod|production|live|staging|dev|test|old|new|b64|\d+))?$)");
    static const Pattern variable(R"(^[A-Z][A-Z0-9_]*_(?:KEY|SK)$)");
    static const Pattern harmless(
        R"((?i)(?:public|primary|foreign|sort|cache|partition)_key$|^oldpwd$|page_?token$)");
    return (secret.matches(name) || variable.matches(name)) && !harmless.matches(name)
           && name != "PASS";
}

/// An unquoted value in prose or code is mostly a word or an expression.
bool isLiteral(std::string_view value)
{
    static const Pattern expression(
        R"(^[A-Za-z_][\w.]*(?:[(\[<]|->|::)|^[A-Za-z_]\w*(?:\.[A-Za-z_]+)+$|^[A-Za-z_.]+[!?:]?$|^\d{1,5}$|^[=>&*!])");
    return value.size() >= 6
           && (!expression.matches(value)
               || (value.size() >= 20 && !value.contains('_') && !value.contains('.')
                   && !value.contains('(')));
}

/// A secret's name and the value that follows it.
struct Naming
{
    std::string_view name;
    std::string_view sign;
    std::string_view value;
    bool isQuoted = false;

    bool isVariable() const
    {
        return std::ranges::none_of(name, [](char c) { return c >= 'a'; });
    }

    static bool isPassword(std::string_view word)
    {
        static const Pattern password(R"((?i)passw|passphrase)");
        return password.matches(word);
    }

    /// `NAME=value`, `name: value`, `"name": "value"`.
    bool assignsSecret() const
    {
        if (value.size() < 4)
            return false;
        if (isQuoted)
            return !value.contains(' ') || isVariable() || isPassword(name);
        if (isLiteral(value))
            return true;
        // A plain word counts only in the shape of an environment file or of YAML.
        if (value.find_first_of("([.") != std::string_view::npos || isPassword(value))
            return false;
        return sign == "="
                   ? isVariable() || isPassword(name)
                   : sign == ": " && value.size() >= 8 && (isVariable() || isPassword(name));
    }

    /// "the password is …", "use the token …".
    bool tellsSecret() const
    {
        static const Pattern reference(
            R"(^[0-9a-f]{7,12}$|^[0-9a-f]{40}$|^[0-9a-f-]{36}$|/.*[/.]|^[\w-]+\.[a-z]{1,4}(?::\d+)*$)");
        if (reference.matches(value) || value.contains(' '))
            return false;
        if (!isPassword(name))
            return value.size() >= 16 && hasDigit(value) && isLiteral(value);
        const bool isNoWord = hasDigit(value)
                              || value.find_first_of("!@#$%^") != std::string_view::npos
                              || std::ranges::count(value, '-') > 2;
        return (isQuoted && sign != " ") || (isLiteral(value) && isNoWord);
    }
};

void findNamedValues(std::string_view text, Spans &spans)
{
    static const Pattern named(
        R"(([\w.-]*(?i:secret|pass|pw|token|credential|(?:api )?key|auth|pat|salt|_sk)\w{0,14})(?:\\?["'`\]]|\*\*){0,2})"
        R"(( *(?::=|=>|[:=]) *(?:\*\* )?|(?: (?:for|of|to|on) [^\n:=]{1,40}?)? (?:is now|is|was|to):? | |>))"
        R"re((?:\\"([^"\n]{0,300}?)\\"|"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`|([^\s"'`]{1,300})))re");
    static const Pattern endOfValue(R"(^(.*?)(?:\\n.*|</.*|&\w+=.*|;\w+=.*|[,;.)}\]]*)$)");
    constexpr size_t longestMatched = 300;
    named.forEachFrom(text, [&](const Groups &groups) {
        const auto bare = groups.end() - 1;
        const auto value =
            std::find_if(groups.begin() + 3, bare, [](auto group) { return !group.empty(); });
        Naming naming{groups[1], groups[2], *value, value != bare};
        if (!isSecretName(naming.name))
            return naming.sign.end();
        if (bare->size() >= longestMatched)
            naming.value = {
                bare->begin(),
                text.begin()
                    + std::min(text.size(),
                               text.find_first_of(" \t\n\"'`", bare->end() - text.begin()))};
        else if (!naming.isQuoted)
            endOfValue.forEach(*bare, [&](const Groups &inner) { naming.value = inner[1]; });
        const bool isAssigned =
            naming.sign.contains('=') || naming.sign.starts_with(':') || naming.sign == ">";
        if (!(isAssigned ? naming.assignsSecret() : naming.tellsSecret())
            || isStandIn(naming.value))
            return naming.sign.end();
        spans.push_back(naming.value);
        return naming.value.end();
    });
}

/// Names that stand apart from their values: after a type, in a call, in a table, as a field.
void findPairedValues(std::string_view text, Spans &spans)
{
    static const Pattern pair(
        R"(([\w.-]*(?i:secret|pass|token|credential|key)\w{0,14}))"
        R"((?:: *&?[\w\[\]<>| ]{3,24}= *\\?["'`]|\\?["'] *(?:,|\) *(?:or|\?\?|\|\|)|\] *\|\|) *\\?["'])"
        R"(|\\?["']?,?\s+\\?["']?(?i:value)\\?["']? *[:=] *\\?["']?|\\?["'],\\?["'](?i:value)\\?["']:\\?["']|: *[|>]-?\n +| +\| +))"
        R"(([^\s"'`\\]{8,}))");
    pair.forEachFrom(text, [&](const Groups &groups) {
        const std::string_view value = groups[2];
        // A list of names has the same shape, so the value must not look like one.
        const bool isSecret = isSecretName(groups[1]) && !isStandIn(value) && !isSecretName(value)
                              && isLiteral(value) && (hasDigit(value) || value.size() >= 20)
                              && !value.starts_with('/');
        if (isSecret)
            spans.push_back(value);
        return isSecret ? value.end() : groups[1].end();
    });
}

} // namespace

std::vector<std::string_view> findSecrets(std::string_view text)
{
    Spans spans;
    findKeys(text, spans);
    findRandomRuns(text, spans);
    findNamedValues(text, spans);
    findPairedValues(text, spans);
    return spans;
}

} // namespace sq
