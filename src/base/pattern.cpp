#include "base/pattern.h"

#include <re2/re2.h>

namespace sq {

Pattern::Pattern(const std::string &expression) : m_compiled(std::make_unique<RE2>(expression))
{
    if (!m_compiled->ok())
        std::abort(); // A pattern that never matches would let secrets through.
}

QString Pattern::mistakeIn(const std::string &expression)
{
    return QString::fromStdString(RE2(expression, RE2::Quiet).error());
}

Pattern::~Pattern() = default;

bool Pattern::matches(std::string_view text) const
{
    return RE2::PartialMatch({text.data(), text.size()}, *m_compiled);
}

void Pattern::forEach(std::string_view text, const std::function<void(const Groups &)> &visit) const
{
    forEachFrom(text, [&](const Groups &groups) {
        visit(groups);
        return groups[0].end() + (groups[0].empty() ? 1 : 0);
    });
}

void Pattern::forEachFrom(std::string_view text,
                          const std::function<const char *(const Groups &)> &visit) const
{
    std::vector<re2::StringPiece> pieces(m_compiled->NumberOfCapturingGroups() + 1);
    Groups groups(pieces.size());
    for (size_t at = 0; at < text.size(); at = visit(groups) - text.data()) {
        if (!m_compiled->Match({text.data(), text.size()}, at, text.size(), RE2::UNANCHORED,
                               pieces.data(), int(pieces.size())))
            return;
        for (size_t index = 0; index < pieces.size(); ++index)
            groups[index] = {pieces[index].data(), pieces[index].size()};
    }
}

std::string_view Pattern::first(std::string_view text) const
{
    re2::StringPiece match;
    m_compiled->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, &match, 1);
    return {match.data(), match.size()};
}

std::string_view Pattern::after(std::string_view text) const
{
    re2::StringPiece rest(text.data(), text.size());
    RE2::Consume(&rest, *m_compiled);
    return {rest.data(), rest.size()};
}

} // namespace sq
