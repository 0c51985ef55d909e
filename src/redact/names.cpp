#include "redact/names.h"

#include "base/pattern.h"
#include "redact/shape.h"

#include <algorithm>

namespace sq {
namespace {

Sense senseOfWord(std::string_view word)
{
    static const Pattern password(
        "(?:passw(?:or)?ds?|passphrase|passwort|kennwort|wachtwoord|(?:store|key|ssh|require|db|pg|admin|root|user|src|dest)pass|(?:root|bind|db|admin|user)pwd?|masterauth)$");
    if (isListed(word,
                 " pass pwd pw psw pswd passcode mnemonic passin passout senha contrasena psk ")
        || password.matches(word))
        return Sense::Password;
    if (word.ends_with("token") || word.ends_with("secret") || word.ends_with("apikey")
        || isListed(word,
                    " tokens secrets credential credentials creds apikeys accesskey secretkey "
                    "privatekey authkey authorization bearer jwt "))
        return Sense::Token;
    return isListed(word,
                    " key keys sk pat auth salt pepper sig signature cookie session sessionid "
                    "sid jsessionid phpsessid login otp totp dsn license hmac ")
               ? Sense::Key
               : Sense::None;
}

bool isPublicWord(std::string_view word)
{
    return isListed(word,
                    " id ids uuid guid sha hash digest checksum integrity commit revision etag "
                    "fingerprint public pub pubkey publishable cid nonce cursor address "
                    "idempotency cache ");
}

/// After a secret's name, it makes the name one of something else.
bool describes(std::string_view word)
{
    return isListed(
        word, " file files path dir name names type kind url uri endpoint host port length len "
              "size count limit min max ttl expiry expires timeout field header label prefix "
              "suffix env var ref mode method policy provider source store format version "
              "algorithm pattern regex error message hint placeholder title index usage rate "
              "scope scopes user username email command helper stdin at used ts js tsx py go rs ");
}

} // namespace

std::string stemsOfNames()
{
    return "(?i:pass|ps?w|psk|secret|token|key|auth|cred|bearer|jwt|pat\\b|salt|pepper|sig|cookie|sess|sid\\b|otp|dsn|license|hmac|_sk\\b|kennwort|wachtwoord|login|mnemonic|senha|contrasena)|"
           + std::string(foreignNames);
}

Sense senseOf(std::string_view name)
{
    if (!name.empty()
        && (name.front() & 0x80 || name.contains(' ') || name.contains('\xC3')
            || name.contains('\xC5')))
        return Sense::Password; // One of foreignNames.
    const std::vector<std::string> words = wordsOfName(name);
    Sense sense = Sense::None;
    std::string_view before;
    for (const std::string &word : words) {
        Sense own = senseOfWord(word);
        if (word.starts_with("key") && own == Sense::Key
            && isListed(before,
                        " api access private secret signing encryption master license account "
                        "auth app client service deploy admin subscription shared "))
            own = Sense::Token;
        const bool isOtherKind =
            isListed(before, " primary foreign sort partition page existing max total input output "
                             "eos bos pad unk sep cancel cancellation design ");
        const bool isPublic = own == Sense::None
                                  ? isPublicWord(word) && !(word == "id" && before == "secret")
                                  : own != Sense::Password && isPublicWord(before);
        if (isPublic)
            sense = Sense::Public;
        else if (own != Sense::None)
            sense = isOtherKind ? Sense::None : std::max(own, sense);
        else if (describes(word)
                 || (before == "pass" && name.contains("pass")
                     && !isListed(word, " word phrase code ")))
            sense = Sense::None;
        before = word;
    }
    return sense;
}

bool isLabel(std::string_view value, std::string_view name, bool isConfiguration)
{
    const std::vector<std::string> words = wordsOfName(value);
    const std::vector<std::string> ofName = wordsOfName(name);
    const auto isInName = [&](const std::string &word) {
        return std::ranges::count(ofName, word) > 0;
    };
    const auto standsIn = [](const std::string &word) {
        return isListed(word, " your here example placeholder dummy fake mock sample test todo "
                              "replace insert value foo bar wrong invalid ");
    };
    const auto namesSecret = [](const std::string &word) {
        return senseOfWord(word) != Sense::None;
    };
    // A setting may well be "super-secret"; code that says so is naming a field.
    return words == ofName || std::ranges::any_of(words, standsIn)
           || (!isConfiguration
               && (std::ranges::all_of(words, isInName)
                   || std::ranges::any_of(words, namesSecret)));
}

bool speaksOfLogin(std::string_view text)
{
    static const Pattern login(
        R"((?i)passw|kennwort|wachtwoord|senha|pwd|secret|token|key\b|community|credential|log(?:ged|ging|s)?[ _-]?(?:in|on)\b|sign(?:ed)?[ _-]?in\b|connect|auth(?:enticat\w*)?\b|user|admin|\broot\b|identified|\b(?:mysql|postgres|redis|mongo|smtp|imap|ldap|ftp)|(?:\b|_)(?:pass|pw)\b|\s-[uU]|登录|账号|用户|)"
        + std::string(foreignNames));
    return login.matches(text);
}

} // namespace sq
