#pragma once

#include <QDateTime>
#include <QString>

#include <string>
#include <string_view>

namespace sq {

inline QString fromUtf8(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

std::string_view trimmed(std::string_view text);

/// Removes terminal escape sequences and every control character but tab and newline.
std::string withoutControls(std::string_view text);

/// At most `length` UTF-16 units, with "…" if cut: between words if it can, never in a character.
QString elide(const QString &text, qsizetype length);

/// One line without control characters, for titles and labels.
QString oneLine(const QString &text, qsizetype length = 200);

/// Only its letters and digits: what stays of a text however a terminal wraps and frames it.
QString lettersOf(const QString &text);
/// Letters and digits of any script, in lower case, joined by dashes. Safe as a file name.
QString slugify(const QString &title, const QString &fallback);

/// "45s", "57m", "2h" or "3d".
QString shortDuration(qint64 seconds);
/// "1.5 MB".
QString sizeText(qint64 bytes, int decimals = 1);

} // namespace sq
