#include "base/pattern.h"
#include "redact/names.h"
#include "redact/secrets.h"
#include "redact/shape.h"

#include <algorithm>
#include <optional>

namespace sq {
namespace {

/// How a value is joined to its name, by how surely it is written out and not computed.
enum class Joint {
    Sentence, ///< "the password is x", or only a space.
    Listed,   ///< A name and a string side by side, as a list of names has them too.
    Code,     ///< `name = x` and `name: x`, where x may be a variable or a type.
    Literal,  ///< Quoted, or in a form that has no variables.
};

struct Naming
{
    std::string_view name;
    std::string_view sign;
    std::string_view value;
    Sense sense = Sense::None;
    Joint joint = Joint::Code;
    bool isQuoted = false;
    bool isConfiguration = false; ///< As a variable of the environment or a flag is set.
};

bool isOfName(char c)
{
    return isAlphanumeric(c) || isAmong(c, "_-.");
}

bool isVariable(std::string_view name)
{
    return std::ranges::none_of(name, isLower) && std::ranges::any_of(name, isUpper);
}

/// The value at the start of `rest`, without its quotes or the punctuation after it.
void readValue(std::string_view rest, Naming &naming)
{
    static const Pattern quoted(
        R"re(^(?:"?\\"(.{0,300}?)\\"|[bruf@]?"([^"\n]{0,300})"|[brufN]?'([^'\n]{0,300})'|`([^`\n]{0,300})`|“([^”\n]{0,300})”|\*\*([^*\s]{1,100})\*\*))re");
    static const Pattern end(R"(\\[nrt"]|</|[&;,]\w[\w ]{0,20}=|[\s"'`\x{2000}-\x{FFFF}])");
    constexpr size_t longestQuoted = 310;
    constexpr size_t longest = 4000;
    quoted.forEachFrom(rest.substr(0, longestQuoted), [&](const Groups &groups) {
        const auto inner =
            std::ranges::max_element(groups.begin() + 1, groups.end(), {}, &std::string_view::size);
        naming.value = *inner;
        naming.isQuoted = true;
        return rest.end();
    });
    if (naming.isQuoted)
        return;
    // A quote that is never closed is that of a long value, or of one that was cut.
    rest.remove_prefix(rest.starts_with('"') || rest.starts_with('\'') ? 1 : 0);
    rest = rest.substr(0, longest);
    const std::string_view stop = end.first(rest);
    rest = stop.empty() ? rest : std::string_view(rest.begin(), stop.begin());
    naming.value = rest.substr(0, rest.find_last_not_of(",;.)}]\\") + 1);
}

/// Whether only a comment follows the value on its line.
bool endsLine(std::string_view text, std::string_view value)
{
    static const Pattern end(R"(^(?:[ \t]*(?:\r?\n|\\n|$)|[ \t]+#))");
    return end.matches(text.substr(value.end() - text.begin(), 40));
}

std::optional<Naming> namingAt(std::string_view text, std::string_view name, Sense sense)
{
    static const Pattern joint(
        // In a conversion, after a type, or before a field that holds the value.
        R"(^(?:( :?= [\w.:\[\]]+\()|(: *&?[\w\[\]<>|.' ]{3,24}= *|\\?["']?,?(?:\s|\\n|\d+→)*\\?["']?(?i:value|default)\\?["']? *[:=] *|["']? *\{\s*(?:[a-z]+ *= *\S+\s+){0,2}default *= *|: *[|>]-?(?:\n|\\n) +|:(?:\n|\\n) *- +|["']? *[:=] *\[\s*|["']? +--?(?:b|body|value|secret-string|data)[ =]|</\w+>\s*<(?:string|value)>|["']?>))"
        // A sign.
        R"(|((?:\\?["'`\]]|\*\*|\[\d*\]){0,2}[ \t]*(?::=|=>|\|\|=|[?+]?=|:-|:|：)(?:\*\*)?[ \t]*))"
        // A call, a default or a table.
        R"(|(\( *|\\?["'](?: *,|[)\]] *(?:,|or|\?\?|\|\|)) *| +(?:\?\?|\|\|) +|(?:`|\*\*)? +\| +))"
        // A sentence.
        R"(|((?:`|\*\*)?(?: (?:for|of|to|on) [^\n:=]{1,40}?(?::| is:?| to)| (?:is now|is set to|is|was|to|ist|lautet|est|es):?)? +|\t+| *(?:是|为|為|改成|改为|设为|は|는|은)[:：]? *)))");
    static const Pattern setter(
        R"((?:\bENV|\bARG|\b[Ss]et[Ee]nv|\bset(?: -\w+)*|\bsetx|\blogin \S+)\s+$)");
    const std::string_view rest = text.substr(name.end() - text.begin());
    std::optional<Naming> found;
    joint.forEachFrom(rest.substr(0, 200), [&](const Groups &groups) {
        found = {.name = name,
                 .sign = groups[0],
                 .sense = sense,
                 .joint = !groups[1].empty() || !groups[4].empty() ? Joint::Listed
                          : !groups[5].empty()                     ? Joint::Sentence
                                                                   : Joint::Code};
        return rest.end();
    });
    // These scripts put no space between words.
    if (!found && !rest.empty() && (name.back() & 0x80))
        found = {.name = name, .sense = sense, .joint = Joint::Sentence};
    if (!found)
        return std::nullopt;

    Naming &naming = *found;
    const std::string_view sign = naming.sign;
    readValue(rest.substr(sign.size()), naming);
    const size_t start = name.data() - text.data();
    const std::string_view before =
        text.substr(start - std::min<size_t>(start, 60), std::min<size_t>(start, 60));
    // One field of many, as in an ARN; or a pipe that is no table's.
    if ((sign == ":" && before.ends_with(':')) || (sign.ends_with(" | ") && !before.contains('|')))
        return std::nullopt;
    const bool isSpaced = sign.find_first_not_of(" \t") == std::string_view::npos;
    const bool isFlag =
        name.starts_with('-') && !before.ends_with("the ") && !before.ends_with("a ");
    const bool isAlone = !naming.value.empty() && endsLine(text, naming.value);
    if (sign.ends_with('>') && !sign.ends_with("=>")) {
        const bool isElement =
            !naming.value.empty()
            && std::string_view(naming.value.end(), text.end()).starts_with("</");
        naming.joint = isElement ? Joint::Literal : Joint::Sentence;
    } else if (isSpaced) {
        // A line of its own, as `rootpw x` has.
        const bool isDirective = sense == Sense::Password && isAlone
                                 && (before.empty() || before.ends_with('\n'))
                                 && !isListed(name, " pass password passwords ");
        naming.isConfiguration = isFlag || isDirective || setter.matches(before);
    } else if (naming.joint == Joint::Code) {
        naming.isConfiguration = sign == ":-" || (isFlag && sign == "=")
                                 || (isVariable(name) && (sign == "=" || isAlone));
    }
    const bool isCall = sign.starts_with('(') && name.contains("set") && naming.isQuoted;
    const bool isStatement = isSpaced && naming.isQuoted && isVariable(name);
    const bool isOption =
        naming.joint == Joint::Code && sense == Sense::Password
        && (isAlone || (sign == "=" && !before.empty() && isAmong(before.back(), "?&;")));
    if (naming.isConfiguration || isCall || isStatement || isOption
        || (naming.joint == Joint::Code && naming.isQuoted))
        naming.joint = Joint::Literal;
    return found;
}

/// `password_encryption` is less surely a secret's name than `encryption_password`.
bool endsInItsSense(std::string_view name)
{
    const std::vector<std::string> words = wordsOfName(name);
    return !std::ranges::all_of(name, isOfName) || senseOf(words.back()) != Sense::None;
}

/// Tests pass too, and a compiler has a first pass.
bool mayBeOtherPass(const Naming &naming)
{
    const bool isPass = isListed(naming.name.substr(naming.name.rfind('-') + 1), " pass ");
    return isPass && !naming.name.starts_with('-') && !naming.isQuoted && naming.sign != "="
           && (naming.joint != Joint::Literal || naming.name != "pass");
}

/// `password = "open sesame"` has words where a secret is; `token = "identifier"` has no secret.
bool areWordsSecret(const Naming &naming)
{
    constexpr size_t shortestPassword = 4;
    constexpr size_t shortestToken = 8;
    const std::string_view value = naming.value;
    const bool isTold = naming.joint == Joint::Sentence && naming.isQuoted && naming.sign.size() > 2
                        && !value.contains(' ');
    if ((naming.joint != Joint::Literal && !isTold) || value.starts_with('-')
        || isLabel(value, naming.name, naming.isConfiguration)
        || (isVariable(value) && value.contains('_'))
        || std::ranges::any_of(value, [](char c) { return (c & 0x80) != 0; }))
        return false;
    const bool endsInSense = endsInItsSense(naming.name);
    if (naming.sense == Sense::Password) {
        if (mayBeOtherPass(naming))
            return false;
        if (value.contains(' '))
            return (naming.isConfiguration || naming.sign.contains('=')
                    || naming.name.contains("phrase") || isVariable(naming.name))
                   && endsInSense && !isUpper(value.front());
        return value.size() >= shortestPassword && (endsInSense || naming.isConfiguration);
    }
    const bool isSecretInCode =
        naming.isQuoted && wordsOfName(naming.name).back() == "secret" && !value.contains('-');
    // `LOCAL_PROXY_KEY=local-proxy` is for a server that takes any key.
    const auto isInName = [all = wordsOfName(naming.name)](const std::string &word) {
        return std::ranges::count(all, word) > 0;
    };
    return naming.sense == Sense::Token && !std::ranges::all_of(wordsOfName(value), isInName)
           && endsInSense && value.size() >= shortestToken
           && (naming.isConfiguration || isSecretInCode);
}

bool isWordOrNumber(std::string_view run)
{
    return std::ranges::all_of(run, isLetter) || std::ranges::all_of(run, isDigit);
}

bool isSecret(const Naming &naming)
{
    const std::string_view value = naming.value;
    if (value.size() < 4
        || (!naming.isQuoted && (isExpression(value) || naming.sign.ends_with('('))))
        return false;
    const bool isJoined = naming.joint >= Joint::Code;
    const bool isPassword = naming.sense == Sense::Password && !mayBeOtherPass(naming);
    const Shape shape = shapeOf(value);
    if (value.contains('|') && std::ranges::all_of(runsOf(value), isWordOrNumber))
        return false; // Rules for a form, or a union of types.
    if (value.contains(' ') && shape != Shape::StandIn)
        return areWordsSecret(naming);
    switch (shape) {
    case Shape::StandIn:
        return false;
    case Shape::Words:
        return areWordsSecret(naming);
    case Shape::Chosen:
        if (value.starts_with('-')
            || (!endsInItsSense(naming.name) && !naming.isConfiguration && !naming.isQuoted)
            || (!isJoined && value.contains('/'))
            || ((!isPassword || (value.contains('_') && !naming.isQuoted))
                && isLabel(value, naming.name, naming.isConfiguration)))
            return false;
        if (naming.sense == Sense::Key)
            return naming.isConfiguration && value.size() >= 12 && runsOf(value).size() == 1;
        return isPassword ? value.size() >= 6 || naming.joint == Joint::Literal
                          : naming.joint == Joint::Literal && value.size() >= 6
                                && std::ranges::any_of(value, isLetter);
    case Shape::Hash:
        // A session's UUID is its name, and so is a bare key's.
        return naming.sense > Sense::Key
               || (isJoined && value.size() > 16
                   && !(isUuid(value)
                        && (wordsOfName(naming.name).size() == 1
                            || naming.name.contains("ession"))));
    case Shape::Generated:
        // A cache's key is a few words and a hash.
        if (naming.sense == Sense::Key && std::ranges::count_if(runsOf(value), spellsWords) > 1)
            return false;
        return isPassword || value.size() >= (isJoined && naming.sense > Sense::Key ? 8 : 12);
    }
    return false;
}

/// `Authorization: Bearer x` has its secret after the scheme.
void skipScheme(std::string_view text, Naming &naming)
{
    static const Pattern scheme(
        R"((?i)^(?:bearer|basic|token|apikey|api-key|bot|key|ssws|sso-key) +)");
    if (naming.value.empty() || naming.joint == Joint::Sentence)
        return;
    const std::string_view rest = text.substr(naming.value.data() - text.data());
    if (const std::string_view after = scheme.after(rest); after.size() < rest.size()) {
        naming.isQuoted = false;
        naming.joint = Joint::Code;
        naming.isConfiguration = false;
        naming.sense = Sense::Token;
        readValue(after, naming);
    }
}

} // namespace

void findNamedSecrets(std::string_view text, Secrets &found)
{
    static const Pattern stem(stemsOfNames());
    constexpr ptrdiff_t longestName = 80;
    for (std::string_view rest = text, hit; !(hit = stem.first(rest)).empty();) {
        const auto *start = hit.begin();
        const auto *end = hit.end();
        if (std::ranges::all_of(hit, isOfName)) {
            while (start != rest.begin() && isOfName(start[-1]))
                --start;
            end = std::find_if_not(end, text.end(), isOfName);
            start += start != text.begin() && start[-1] == '\\' ? 1 : 0;
        }
        rest = {end, text.end()};
        const std::string_view name(start, end);
        Sense sense = end - start > longestName ? Sense::None : senseOf(name);
        // "API key" in a sentence.
        if (const std::string_view word = nameBefore(text, name);
            sense == Sense::Key && !word.empty() && word.end() + 1 == start)
            sense = senseOf(std::string(word) + '_' + std::string(name));
        std::optional<Naming> naming = sense > Sense::None && !name.ends_with('.')
                                           ? namingAt(text, name, sense)
                                           : std::nullopt;
        if (!naming)
            continue;
        skipScheme(text, *naming);
        if (isSecret(*naming)) {
            found.push_back({naming->value, name});
            rest = {naming->value.end(), text.end()};
        }
    }
}

} // namespace sq
