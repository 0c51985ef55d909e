#pragma once

#include "redact/bare.h"
#include "redact/ownsecrets.h"
#include "redact/redacted.h"

#include <QStringList>

#include <map>
#include <set>

namespace sq {

/// Replaces secrets with a mark. It remembers those it has met, and so also removes a password
/// that comes back later with nothing around it to tell what it is.
class Redactor
{
public:
    /// Fails if secrets.txt has a mistake, as something that it names would get through.
    static Result<Redactor> of(const Home &home);
    /// With as much of secrets.txt as can be read: for messages, which must get out to report it.
    explicit Redactor(const Home &home) : m_own(OwnSecrets::read(home)) {}
    explicit Redactor(OwnSecrets own) : m_own(std::move(own)) {}

    Redacted redact(const QString &text);
    Redacted redact(std::string_view text) { return excerpt(text, text); }
    /// `part`, which lies within `whole`. A secret that reaches past either end still goes.
    Redacted excerpt(std::string_view whole, std::string_view part);
    /// The text, or its first and last so many bytes and a line that says what is between.
    QString headAndTail(std::string_view text, size_t head, size_t tail);
    /// Redacted text again, for secrets that were met only after it was kept. Far quicker.
    QString withoutKnown(const QString &text);

    /// The words of kept text that could be secrets. It gives each only once.
    std::vector<std::string> newSuspectsIn(const QString &text, bool withNames);
    /// Remembers a suspect if this place shows it as a secret, and returns whether it did.
    bool learn(const Appearance &appearance);

    /// How many different secrets have been removed.
    int removed() const { return int(m_removed.size()); }
    /// The names that some of them had.
    QStringList removedNames() const;

private:
    void remember(std::string_view value, std::string_view name);
    void findKnown(std::string_view text, Secrets &found) const;
    QString without(Secrets secrets, std::string_view part);

    OwnSecrets m_own;
    std::map<std::string, std::string, std::less<>> m_known; ///< With the name that each had.
    std::set<std::string, std::less<>> m_suspected;
    std::map<size_t, std::string> m_removed; ///< The same, by hash.
};

} // namespace sq
