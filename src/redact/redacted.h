#pragma once

#include "base/text.h"

namespace sq {

/// What stands in the place of a secret.
inline constexpr std::string_view redactionMark = "[REDACTED]";

/// Text that a Redactor has been through. Every way out of Sidequest takes this type.
class Redacted
{
public:
    Redacted() = default;

    const QString &text() const { return m_text; }
    operator const QString &() const { return m_text; }
    /// As elide() and oneLine(). Cutting before redacting could leave half a secret.
    Redacted elided(qsizetype length) const { return Redacted(elide(m_text, length)); }
    Redacted line(qsizetype length = 200) const { return Redacted(oneLine(m_text, length)); }
    Redacted last(qsizetype length) const { return Redacted(m_text.last(length)); }

private:
    friend class Redactor;
    explicit Redacted(QString text) : m_text(std::move(text)) {}

    QString m_text;
};

} // namespace sq
