#pragma once

#include "base/home.h"
#include "base/pattern.h"
#include "redact/secrets.h"

namespace sq {

/// What the user has named in secrets.txt: on each line a value, or a /pattern/.
class OwnSecrets
{
public:
    /// Takes every line that it can; check() tells of the first that it cannot.
    static OwnSecrets read(const Home &home);
    static Result<QString> text(const Home &home);
    /// Refuses a text with a mistake.
    static Result<> save(const Home &home, const QString &text);

    Result<> check() const { return m_state; }
    void find(std::string_view text, Secrets &found) const;

private:
    static OwnSecrets parse(const QString &path, const QString &text);

    std::vector<std::string> m_values;
    std::vector<std::shared_ptr<const Pattern>> m_patterns;
    Result<> m_state;
};

} // namespace sq
