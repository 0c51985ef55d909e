#include "digest/shell.h"

#include "base/pattern.h"
#include "base/text.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace sq {
namespace {

using Names = std::unordered_set<std::string_view>;

class Splitter
{
public:
    explicit Splitter(std::string_view line) : m_line(line) {}
    std::vector<SimpleCommand> split();

private:
    enum class Next { Word, Target, Ignored };

    std::string readWord();
    void addWord(std::string word);
    void readRedirection();
    void endCommand(std::string_view separator);
    bool take(std::string_view token);

    std::string_view m_line;
    size_t m_at = 0;
    size_t m_marked = 0;
    Next m_next = Next::Word;
    bool m_failsWithPipe = false;
    SimpleCommand m_current;
    std::vector<SimpleCommand> m_commands;
};

bool Splitter::take(std::string_view token)
{
    const bool found = m_line.substr(m_at).starts_with(token);
    m_at += found ? token.size() : 0;
    return found;
}

std::string Splitter::readWord()
{
    std::string word;
    char quote = 0;
    for (int depth = 0; m_at < m_line.size(); ++m_at) {
        const char c = m_line[m_at];
        const bool isPlain = c > '>' && c != '|' && c != '\\';
        if (!isPlain && quote == 0 && depth == 0 && std::string_view(" \t\n;&|<>)").contains(c))
            break;
        if (c == '\\' && quote != '\'' && m_at + 1 < m_line.size()) {
            if (m_line[++m_at] != '\n')
                word += m_line[m_at];
        } else if ((c == '"' || c == '\'') && (quote == 0 || quote == c)) {
            quote = quote == 0 ? c : '\0';
        } else {
            depth += quote == 0 && (c == '(' || c == ')') ? (c == '(' ? 1 : -1) : 0;
            word += c;
        }
    }
    return word;
}

void Splitter::addWord(std::string word)
{
    static const Names wrappers{"time", "sudo", "env",  "timeout", "nice", "command", "exec",
                                "then", "do",   "else", "if",      "{",    "}",       "!"};
    switch (std::exchange(m_next, Next::Word)) {
    case Next::Target:
        m_current.redirectedTo.push_back(std::move(word));
        break;
    case Next::Ignored:
        break;
    case Next::Word:
        const bool isDescriptor =
            word.size() == 1 && word[0] <= '9' && m_line.substr(m_at).starts_with('>');
        const bool isPrefix = m_current.words.empty() && !word.empty()
                              && (word.contains('=') || wrappers.contains(word)
                                  || (word[0] >= '0' && word[0] <= '9'));
        if (!isDescriptor && !isPrefix && !word.empty())
            m_current.words.push_back(std::move(word));
        else if (isPrefix && word.contains('='))
            m_current.assignments.push_back(std::move(word));
    }
}

void Splitter::readRedirection()
{
    if (take("<<<") || take(">&") || take("<<-") || take("<<"))
        m_next = Next::Ignored;
    else
        m_next = take("&>>") || take("&>") || take(">>") || take(">") ? Next::Target
                                                                      : (++m_at, Next::Ignored);
}

void Splitter::endCommand(std::string_view separator)
{
    if (m_current.words.empty() && m_current.redirectedTo.empty())
        return;
    const std::vector<std::string> &words = m_current.words;
    SimpleCommand next{.directory = m_current.directory, .readsPipe = separator == "|"};
    const auto enter = [](std::string &directory, const std::string &folder) {
        const bool isAbsolute =
            folder.starts_with('/') || folder.starts_with('~') || folder.starts_with('$');
        directory = isAbsolute || directory.empty() ? folder : directory + '/' + folder;
    };
    if (words.size() == 2 && (words[0] == "cd" || words[0] == "pushd"))
        enter(next.directory, words[1]);
    if (words.size() > 2 && words[0] == "git" && words[1] == "-C")
        enter(m_current.directory, words[2]);
    m_failsWithPipe = m_failsWithPipe || std::ranges::count(words, "pipefail") > 0;
    m_current.hidesStatus = next.readsPipe && !m_failsWithPipe;
    m_commands.push_back(std::exchange(m_current, std::move(next)));
    const bool moreFollows = m_line.find_first_not_of(" \t\n;", m_at) != std::string_view::npos;
    if (separator != "&&" && separator != "|" && (moreFollows || separator == "&")) {
        // Those before the last that was marked have been marked too.
        for (size_t index = std::exchange(m_marked, m_commands.size()); index < m_commands.size();
             ++index)
            m_commands[index].hidesStatus = true;
    }
}

std::vector<SimpleCommand> Splitter::split()
{
    while (m_at < m_line.size()) {
        const char c = m_line[m_at];
        if (c == ' ' || c == '\t' || c == '(' || c == ')') {
            ++m_at;
        } else if (c == '<' || c == '>' || (c == '&' && m_line.substr(m_at).starts_with("&>"))) {
            readRedirection();
        } else if (c == '#') {
            m_at = std::min(m_line.find('\n', m_at), m_line.size());
        } else if (c == '\n' || c == ';' || c == '&' || c == '|') {
            const size_t start = m_at;
            if (!take("&&") && !take("||"))
                ++m_at;
            const std::string_view separator = m_line.substr(start, m_at - start);
            endCommand(separator);
        } else {
            addWord(readWord());
        }
    }
    endCommand("");
    return std::move(m_commands);
}

/// A here-document can stand inside quotes, as a commit's message does, and hold any text.
std::string withoutHereDocuments(std::string_view line)
{
    static const Pattern opening(R"((?:^|[^<])<<-? *\\?['"]?([A-Za-z_]\w*)[^\n]*\n)");
    std::string kept;
    const char *from = line.data();
    opening.forEachFrom(line, [&](const Groups &groups) {
        kept.append(from, groups[0].end());
        std::string_view rest(groups[0].end(), line.end());
        for (bool isEnd = false; !isEnd && !rest.empty();) {
            const std::string_view next = rest.substr(0, rest.find('\n'));
            isEnd = trimmed(next) == groups[1];
            rest.remove_prefix(std::min(next.size() + 1, rest.size()));
        }
        return from = rest.data();
    });
    return kept.append(from, line.end());
}

} // namespace

std::vector<SimpleCommand> parseCommandLine(std::string_view line)
{
    return line.contains("<<") ? Splitter(withoutHereDocuments(line)).split()
                               : Splitter(line).split();
}

} // namespace sq
