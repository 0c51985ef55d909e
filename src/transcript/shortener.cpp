#include "transcript/shortener.h"

#include <utility>

namespace sq {
namespace {

size_t backslashesBefore(std::string_view text, size_t at)
{
    return at - (text.substr(0, at).find_last_not_of('\\') + 1);
}

/// The nearest place at or before `at` that is inside no escape and no character.
size_t boundary(std::string_view text, size_t at)
{
    constexpr size_t longestEscape = 6;
    if (const size_t found = text.substr(at - longestEscape, longestEscape).rfind('\\');
        found != std::string_view::npos) {
        const size_t backslash = at - longestEscape + found;
        return backslash - (backslashesBefore(text, backslash) % 2);
    }
    for (int steps = 0; steps < 3 && (text[at] & 0xC0) == 0x80; ++steps)
        --at;
    return at;
}

} // namespace

void Shortener::feed(std::string_view piece)
{
    for (size_t quote = 0; (quote = piece.find('"')) != std::string_view::npos;) {
        m_text += piece.substr(0, quote);
        piece.remove_prefix(quote + 1);
        if (m_string == none) {
            m_string = m_text.size();
        } else if (backslashesBefore(m_text, m_text.size()) % 2 == 0) {
            dropMiddle(keptBytes / 8);
            m_string = m_cut = none;
        }
        m_text += '"';
    }
    m_text += piece;
    if (m_string != none)
        dropMiddle(4 * keptBytes);
}

void Shortener::dropMiddle(size_t slack)
{
    constexpr std::string_view mark = R"(\n[…]\n)";
    if (m_text.size() - m_string < (2 * keptBytes) + slack)
        return;
    const bool isFirst = m_cut == none;
    const size_t from = isFirst ? boundary(m_text, m_string + keptBytes) : m_cut;
    const size_t to = std::max(boundary(m_text, m_text.size() - keptBytes), from);
    m_text.replace(from, to - from, isFirst ? mark : "");
    m_cut = from + (isFirst ? mark.size() : 0);
}

std::string Shortener::take()
{
    return std::exchange(m_text, {});
}

} // namespace sq
