#pragma once

#include <string>
#include <string_view>

namespace sq {

/// What a name says of its value. The later the sense, the more it takes for a secret.
enum class Sense {
    Public,   ///< An id, a checksum or a public key, however random it looks.
    None,     ///< Also a name that only speaks of a secret: `password_file`, `max_tokens`.
    Key,      ///< A secret if it is random: `STORAGE_KEY` is none, and `OPENAI_KEY` is.
    Token,    ///< Issued by a machine.
    Password, ///< May be anything that a person can think of.
};

Sense senseOf(std::string_view name);

/// Whether a value made of words is a label, a name or a placeholder, and so nobody's secret.
bool isLabel(std::string_view value, std::string_view name, bool isConfiguration);

/// Whether the text speaks of logging in, of an account or of a secret.
bool speaksOfLogin(std::string_view text);

/// The words for a password, key or token in languages that are not written in ASCII, for a
/// Pattern.
inline constexpr std::string_view foreignNames =
    "密码|密碼|口令|密钥|秘钥|金鑰|令牌|パスワード|トークン|비밀번호|암호|[Пп]арол[ья]|[Тт]окен|"
    "[Cc]ontraseña|[Hh]asło|[Ll]ösenord|[Şş]ifre|[Mm]ot de passe";

/// A pattern that finds a part of every name for which senseOf() has a secret's sense.
std::string stemsOfNames();

} // namespace sq
