#include "redact/redactor.h"

#include "base/text.h"
#include "redact/secrets.h"

namespace sq {
namespace {

/// More than the longest private key.
constexpr size_t margin = 14000;

size_t characterStart(std::string_view text, size_t at)
{
    while (at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80)
        --at;
    return at;
}

} // namespace

QString Redactor::redact(const QString &text)
{
    return redact(std::string_view(text.toStdString()));
}

void Redactor::remember(std::string_view secret)
{
    // "postgres" can be a password, but most of its uses are not.
    constexpr size_t mostKnown = 300;
    const bool isPlainWord =
        std::ranges::all_of(secret, [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; });
    if (secret.size() >= (isPlainWord ? 20 : 7) && m_known.size() < mostKnown)
        m_known.emplace(secret);
}

void Redactor::learn(std::string_view text)
{
    for (const std::string_view secret : findSecrets(text.substr(0, 4 * margin)))
        remember(secret);
}

QString Redactor::excerpt(std::string_view whole, std::string_view part)
{
    const size_t from = characterStart(whole, part.data() - whole.data());
    const size_t to = characterStart(whole, part.data() + part.size() - whole.data());
    const size_t start = from - std::min(from, margin);
    const std::string_view around = whole.substr(start, to - start + margin);

    std::vector<std::string_view> secrets = findSecrets(around);
    for (const std::string_view secret : secrets)
        remember(secret);
    for (const std::string &known : m_known) {
        for (size_t at = around.find(known); at != std::string_view::npos;
             at = around.find(known, at + known.size()))
            secrets.push_back(around.substr(at, known.size()));
    }
    std::ranges::sort(secrets, [](std::string_view a, std::string_view b) {
        return a.data() == b.data() ? a.size() > b.size() : a.data() < b.data();
    });

    std::string clean;
    size_t at = from;
    for (const std::string_view secret : secrets) {
        const size_t begin = secret.data() - whole.data();
        if (begin >= to || begin + secret.size() <= at)
            continue;
        if (begin >= at || clean.empty()) {
            clean += whole.substr(at, std::max(begin, at) - at);
            clean += "[REDACTED]";
            m_removed.insert(std::hash<std::string_view>()(secret));
        }
        at = std::min(begin + secret.size(), to);
    }
    return fromUtf8(clean += whole.substr(at, to - at));
}

QString Redactor::withoutKnown(QString text)
{
    const std::string bytes = text.toStdString();
    for (const std::string &known : m_known) {
        if (bytes.contains(known)) {
            text.replace(fromUtf8(known), "[REDACTED]");
            m_removed.insert(std::hash<std::string_view>()(known));
        }
    }
    return text;
}

QString Redactor::headAndTail(std::string_view text, size_t head, size_t tail)
{
    constexpr size_t notWorthCutting = 60;
    if (text.size() <= head + tail + notWorthCutting)
        return redact(text);
    const QString start = excerpt(text, text.substr(0, head));
    // A huge string has lost its middle on reading already, so its size is not known.
    const QString mark = text.contains("\n[…]\n")
                             ? "\n[…]\n"
                             : QString("\n[… %1 bytes cut …]\n").arg(text.size() - head - tail);
    return start + mark + excerpt(text, text.substr(text.size() - tail));
}

} // namespace sq
