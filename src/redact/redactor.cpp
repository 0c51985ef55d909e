#include "redact/redactor.h"

#include <QUrl>

namespace sq {
namespace {

size_t characterStart(std::string_view text, size_t at)
{
    while (at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80)
        --at;
    return at;
}

/// The part with enough of what is around it to judge a secret at its edge.
std::string_view surroundingsOf(std::string_view whole, std::string_view part)
{
    const auto widened = [&](size_t margin) {
        const size_t from = part.data() - whole.data();
        const size_t start = characterStart(whole, from - std::min(from, margin));
        return whole.substr(start, from - start + part.size() + margin);
    };
    constexpr size_t longestPrivateKey = 14'000;
    const std::string_view wide = widened(longestPrivateKey);
    return wide.contains("PRIVATE KEY") ? wide : widened(1000);
}

/// A pattern of the user's may match the mark itself.
bool isWithinMark(std::string_view text, std::string_view value)
{
    const size_t start = value.data() - text.data();
    const size_t mark = text.substr(0, start + redactionMark.size()).rfind(redactionMark);
    return mark != std::string_view::npos && start + value.size() <= mark + redactionMark.size();
}

} // namespace

Result<Redactor> Redactor::of(const Home &home)
{
    Redactor redactor(home);
    TRY(redactor.m_own.check());
    return redactor;
}

Redacted Redactor::redact(const QString &text)
{
    return redact(std::string_view(text.toStdString()));
}

Redacted Redactor::excerpt(std::string_view whole, std::string_view part)
{
    constexpr size_t mostKnown = 600;
    const size_t from = characterStart(whole, part.data() - whole.data());
    part = whole.substr(from, characterStart(whole, part.end() - whole.begin()) - from);
    const std::string_view around = surroundingsOf(whole, part);

    Secrets secrets = findSecrets(around);
    for (const Secret &secret : secrets) {
        if (isWorthKnowing(secret.value) && m_known.size() < mostKnown)
            remember(secret.value, secret.name);
    }
    findKnown(around, secrets);
    m_own.find(around, secrets);
    std::erase_if(secrets, [&](const Secret &secret) {
        return redactionMark.contains(secret.value) && isWithinMark(around, secret.value);
    });
    return Redacted(without(std::move(secrets), part));
}

/// Also as a branch's name or an address would have it.
void Redactor::remember(std::string_view value, std::string_view name)
{
    constexpr size_t longestPassword = 64;
    if (!m_known.emplace(value, name).second || value.size() > longestPassword || !isTelling(value))
        return;
    const QString text = fromUtf8(value);
    m_known.emplace(text.toLower().toStdString(), name);
    m_known.emplace(QUrl::toPercentEncoding(text).toStdString(), name);
}

void Redactor::findKnown(std::string_view text, Secrets &found) const
{
    for (const auto &[value, name] : m_known) {
        for (size_t at = text.find(value); at != std::string_view::npos;
             at = text.find(value, at + value.size())) {
            if (const std::string_view use = text.substr(at, value.size()); meansSecret(text, use))
                found.push_back({use, name});
        }
    }
}

QString Redactor::without(Secrets secrets, std::string_view part)
{
    std::ranges::stable_sort(secrets, {}, [](const Secret &secret) {
        return std::pair(secret.value.data(), -std::ssize(secret.value));
    });
    std::string clean;
    const auto *at = part.begin();
    for (const auto &[value, name] : secrets) {
        if (value.begin() >= part.end() || value.end() <= at)
            continue;
        if (value.begin() >= at || clean.empty()) {
            clean.append(at, std::max(value.begin(), at)) += redactionMark;
            m_removed.emplace(std::hash<std::string_view>()(value), name);
        }
        at = std::min(value.end(), part.end());
    }
    return fromUtf8(clean.append(at, part.end()));
}

QString Redactor::withoutKnown(const QString &text)
{
    if (m_known.empty())
        return text;
    const std::string bytes = text.toStdString();
    Secrets known;
    findKnown(bytes, known);
    return known.empty() ? text : without(std::move(known), bytes);
}

std::vector<std::string> Redactor::newSuspectsIn(const QString &text, bool withNames)
{
    const std::string bytes = text.toStdString();
    std::vector<std::string> fresh;
    for (const std::string_view suspect : suspectsIn(bytes, withNames)) {
        if (!m_known.contains(suspect) && m_suspected.emplace(suspect).second)
            fresh.emplace_back(suspect);
    }
    return fresh;
}

bool Redactor::learn(const Appearance &appearance)
{
    const std::string_view suspect = appearance.suspect;
    const bool isWorthIt = isWorthJudging(appearance);
    Secrets secrets = isWorthIt ? findSecrets(appearance.passage) : Secrets();
    m_own.find(appearance.passage, secrets);
    if (isWorthIt && answersForSecret(appearance))
        secrets.push_back({suspect});
    for (const auto &[value, name] : secrets) {
        // The kept text may have only the start of it, or have it joined to a host.
        const bool isPart = value.contains(suspect) && isTelling(suspect);
        if (!isWorthKnowing(value) || !(isPart || suspect.contains(value)))
            continue;
        remember(value, name);
        if (isPart)
            remember(suspect, name);
        return true;
    }
    return false;
}

QStringList Redactor::removedNames() const
{
    QStringList names;
    for (const auto &[hash, name] : m_removed) {
        if (!name.empty())
            names << fromUtf8(name);
    }
    names.removeDuplicates();
    names.sort();
    return names;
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
    return start + mark + excerpt(text, text.substr(text.size() - tail)).text();
}

} // namespace sq
