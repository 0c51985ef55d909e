#pragma once

#include <QString>

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace sq {

/// The whole match, then each group.
using Groups = std::vector<std::string_view>;

/// A regular expression over UTF-8 that runs in linear time, on any number of threads.
class Pattern
{
public:
    /// For the program's own: ends it if the expression is not valid.
    explicit Pattern(const std::string &expression);
    /// What is wrong with an expression of the user's, or an empty string.
    static QString mistakeIn(const std::string &expression);
    ~Pattern();
    Pattern(const Pattern &) = delete;
    Pattern &operator=(const Pattern &) = delete;

    bool matches(std::string_view text) const;
    bool matches(const QString &text) const
    {
        return matches(std::string_view(text.toStdString()));
    }
    void forEach(std::string_view text, const std::function<void(const Groups &)> &visit) const;
    /// `visit` returns where the search goes on, which must be past the start of the match.
    void forEachFrom(std::string_view text,
                     const std::function<const char *(const Groups &)> &visit) const;
    /// The first match, or an empty view.
    std::string_view first(std::string_view text) const;
    /// The text after a match at its start, or all of it.
    std::string_view after(std::string_view text) const;

private:
    std::unique_ptr<re2::RE2> m_compiled;
};

} // namespace sq
