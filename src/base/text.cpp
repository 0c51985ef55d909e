#include "base/text.h"

#include <QLocale>
#include <QRegularExpression>

namespace sq {
namespace {

/// The index just after the escape sequence that starts at `start`.
size_t escapeEnd(std::string_view text, size_t start)
{
    size_t at = start + 1;
    if (at < text.size() && text[at] == '[') {
        for (++at; at < text.size() && text[at] >= 0x20 && text[at] < 0x40;)
            ++at;
    } else if (at < text.size() && text[at] == ']') {
        at = std::min(text.find_first_of("\a\x1b\n", at), text.size());
        at += text.substr(at).starts_with("\x1b\\") ? 1 : 0;
    }
    const bool endsLine = at < text.size() && (text[at] == '\n' || text[at] & 0x80);
    return std::min(endsLine ? at : at + 1, text.size());
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string withoutControls(std::string_view text)
{
    const auto isControl = [](unsigned char c) {
        return (c < 0x20 && c != '\n' && c != '\t') || c == 0x7f;
    };
    std::string clean;
    clean.reserve(text.size());
    for (size_t at = 0; at < text.size();) {
        const size_t next = std::find_if(text.begin() + at, text.end(), isControl) - text.begin();
        clean += text.substr(at, next - at);
        if (next == text.size())
            break;
        if (text[next] == '\r' && !text.substr(next).starts_with("\r\n"))
            clean += '\n';
        at = text[next] == '\x1b' ? escapeEnd(text, next) : next + 1;
    }
    return clean;
}

QString elide(const QString &text, qsizetype length)
{
    if (text.size() <= length)
        return text;
    qsizetype end = std::max<qsizetype>(length - 1, 0);
    if (const qsizetype space = text.lastIndexOf(' ', end); space > end * 2 / 3)
        end = space;
    if (end > 0 && text[end].isLowSurrogate())
        --end;
    return text.left(end) + QChar(u'…');
}

QString oneLine(const QString &text, qsizetype length)
{
    return elide(fromUtf8(withoutControls(text.toStdString())).simplified(), length);
}

QString lettersOf(const QString &text)
{
    return text.normalized(QString::NormalizationForm_C).removeIf([](QChar c) {
        return !c.isLetterOrNumber();
    });
}

QString slugify(const QString &title, const QString &fallback)
{
    static const QRegularExpression word(R"([\p{L}\p{N}][\p{L}\p{N}\p{M}]*)");
    constexpr qsizetype longest = 60;
    QStringList words;
    for (const auto &match :
         word.globalMatch(title.normalized(QString::NormalizationForm_C).toLower()))
        words << match.captured();
    const QString slug = elide(words.join(' '), longest).remove(u'…').trimmed().replace(' ', '-');
    return slug.isEmpty() ? fallback : slug;
}

QString sizeText(qint64 bytes, int decimals)
{
    return QLocale().formattedDataSize(bytes, decimals, QLocale::DataSizeTraditionalFormat);
}

QString shortDuration(qint64 seconds)
{
    constexpr qint64 minute = 60;
    constexpr qint64 hour = 60 * minute;
    constexpr qint64 day = 24 * hour;
    if (seconds < minute)
        return QString::number(std::max<qint64>(seconds, 0)) + 's';
    if (seconds < hour)
        return QString::number(seconds / minute) + 'm';
    return seconds < day ? QString::number(seconds / hour) + 'h'
                         : QString::number(seconds / day) + 'd';
}

} // namespace sq
