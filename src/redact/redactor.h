#pragma once

#include <QString>

#include <set>
#include <string>
#include <string_view>

namespace sq {

/// Replaces secrets with "[REDACTED]". It remembers those it has met, and so also removes a
/// password that comes back later with nothing around it to tell what it is.
class Redactor
{
public:
    QString redact(const QString &text);
    QString redact(std::string_view text) { return excerpt(text, text); }
    /// `part`, which lies within `whole`. A secret that reaches past either end still goes.
    QString excerpt(std::string_view whole, std::string_view part);
    /// The text, or its first and last so many bytes and a line that says what is between.
    QString headAndTail(std::string_view text, size_t head, size_t tail);
    /// Redacted text again, for secrets that were met only after it was kept.
    QString withoutKnown(QString text);
    /// Remembers the secrets of a text that is not itself kept.
    void learn(std::string_view text);

    /// How many different secrets have been removed.
    int removed() const { return int(m_removed.size()); }

private:
    void remember(std::string_view secret);

    std::set<std::string, std::less<>> m_known;
    std::set<size_t> m_removed;
};

} // namespace sq
