#include "digest/shell.h"

#include <algorithm>
#include <ranges>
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
    enum class Next { Word, Target, Ignored, Delimiter };

    std::string readWord();
    void addWord(std::string word);
    void readRedirection();
    void endCommand(std::string_view separator);
    void skipHereDocument();
    bool take(std::string_view token);

    std::string_view m_line;
    size_t m_at = 0;
    Next m_next = Next::Word;
    std::string m_delimiter;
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
    case Next::Delimiter:
        m_delimiter = std::move(word);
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
    }
}

void Splitter::readRedirection()
{
    if (take("<<<") || take(">&"))
        m_next = Next::Ignored;
    else if (take("<<-") || take("<<"))
        m_next = Next::Delimiter;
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
    if (words.size() == 2 && words[0] == "cd")
        next.directory = words[1].starts_with('/') || next.directory.empty()
                             ? words[1]
                             : next.directory + '/' + words[1];
    m_current.feedsPipe = next.readsPipe;
    m_commands.push_back(std::exchange(m_current, std::move(next)));
    const bool moreFollows = m_line.find_first_not_of(" \t\n;", m_at) != std::string_view::npos;
    if (separator != "&&" && separator != "|" && (moreFollows || separator == "&")) {
        for (SimpleCommand &command : m_commands)
            command.mayFail = true;
    }
}

void Splitter::skipHereDocument()
{
    if (m_delimiter.empty())
        return;
    const size_t end = m_line.find('\n' + std::exchange(m_delimiter, {}), m_at - 1);
    m_at =
        std::min(end == std::string_view::npos ? end : m_line.find('\n', end + 1), m_line.size());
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
            if (c == '\n')
                skipHereDocument();
            endCommand(separator);
        } else {
            addWord(readWord());
        }
    }
    endCommand("");
    return std::move(m_commands);
}

std::vector<std::string> operandsOf(const std::vector<std::string> &words, size_t first)
{
    std::vector<std::string> operands;
    std::ranges::copy_if(words | std::views::drop(first), std::back_inserter(operands),
                         [](const std::string &word) { return !word.starts_with('-'); });
    return operands;
}

} // namespace

bool SimpleCommand::isIncidental() const
{
    static const Names programs{
        "cd",   "pushd", "popd",     "export", "set",   "source", ".",     "echo",    "printf",
        "true", "sleep", "exit",     "fi",     "done",  "for",    "ls",    "cat",     "head",
        "tail", "less",  "wc",       "pwd",    "tree",  "stat",   "file",  "du",      "nl",
        "sort", "uniq",  "cut",      "sed",    "awk",   "tee",    "grep",  "egrep",   "fgrep",
        "rg",   "ag",    "ack",      "find",   "fd",    "which",  "type",  "whereis", "locate",
        "test", "[",     "[[",       "-v",     "diff",  "cmp",    "pgrep", "pkill",   "kill",
        "ps",   "lsof",  "printenv", "mkdir",  "touch", "rm"};
    static const Names gitLooks{"grep", "diff",     "status",    "log",
                                "show", "ls-files", "rev-parse", "check-ignore",
                                "add",  "branch",   "config"};
    return words.empty() || readsPipe || programs.contains(words[0])
           || (words[0] == "git" && words.size() > 1 && gitLooks.contains(words[1]));
}

bool SimpleCommand::isCheck() const
{
    if (isIncidental() || words[0] == "git")
        return false;
    return std::ranges::any_of(words | std::views::take(4), [](const std::string &word) {
        static constexpr std::string_view signs[] = {"test", "spec", "lint",   "check",   "build",
                                                     "make", "tsc",  "mypy",   "pyright", "clippy",
                                                     "vet",  "jest", "verify", "ninja"};
        return !word.contains(' ') && std::ranges::any_of(signs, [&](std::string_view sign) {
            return word.contains(sign);
        });
    });
}

std::string SimpleCommand::key() const
{
    static const Names noise{"-v",        "-vv",     "-vvv",     "-q",         "-qq", "-x", "-s",
                             "--verbose", "--quiet", "--silent", "--no-color", "--",  "npx"};
    const bool isModule = words.size() > 2 && words[0].starts_with("python") && words[1] == "-m";
    std::string key;
    for (const std::string &word : words | std::views::drop(isModule ? 2 : 0)) {
        if (noise.contains(word) || word.starts_with("--tb") || (word == "run" && key == "npm"))
            continue;
        if (key.empty() && word.contains("bin/") && !word.starts_with("bin/")
            && !word.starts_with("./bin/")) {
            key = word.substr(word.rfind('/') + 1); // The same tool, from another environment.
            continue;
        }
        key += key.empty() ? "" : " ";
        key += word == "python3" ? "python"
                                 : std::string_view(word).substr(word.starts_with("./") ? 2 : 0);
    }
    return key;
}

std::vector<std::string> SimpleCommand::changedFiles() const
{
    std::vector<std::string> files = redirectedTo;
    const bool isGit = words.size() > 1 && words[0] == "git";
    const std::string_view program = words.empty() ? std::string_view() : words[isGit ? 1 : 0];
    const auto hasOption = [&](auto matches) { return std::ranges::any_of(words, matches); };
    const auto addOperands = [&](size_t skipped) {
        std::ranges::copy(operandsOf(words, isGit ? 2 : 1) | std::views::drop(skipped),
                          std::back_inserter(files));
    };
    if (program == "tee" || program == "touch" || program == "rm" || program == "mv") {
        addOperands(0);
    } else if (program == "cp" && words.size() > 2) {
        files.push_back(words.back());
    } else if (program == "sed" || program == "perl") {
        const bool inPlace = hasOption([](const std::string &word) {
            return word == "--in-place"
                   || (word.starts_with('-') && !word.starts_with("--") && word.find('i') < 4);
        });
        if (inPlace)
            addOperands(std::max<size_t>(1, std::ranges::count(words, "-e")));
    } else if (hasOption([](const std::string &word) {
                   return word == "--write" || word == "--in-place";
               })) {
        std::ranges::copy_if(
            operandsOf(words, 1), std::back_inserter(files),
            [](const std::string &word) { return word.find('.', 1) != std::string::npos; });
    }
    std::erase_if(files, [](const std::string &path) {
        return path.empty() || path == "." || path.starts_with("/dev/")
               || path.find_first_of("$*{`\n") != std::string::npos;
    });
    return files;
}

std::vector<SimpleCommand> parseCommandLine(std::string_view line)
{
    return Splitter(line).split();
}

std::string commandKey(std::string_view line)
{
    const std::vector<SimpleCommand> commands = parseCommandLine(line);
    auto main =
        std::find_if(commands.rbegin(), commands.rend(), std::mem_fn(&SimpleCommand::isCheck));
    if (main == commands.rend())
        main = std::find_if_not(commands.rbegin(), commands.rend(),
                                std::mem_fn(&SimpleCommand::isIncidental));
    if (main != commands.rend())
        return main->key();
    // A line that ends in `exit 3` means to fail.
    const bool exits = !commands.empty() && commands.back().words.size() == 2
                       && commands.back().words[0] == "exit";
    return exits ? std::string(line) : "";
}

} // namespace sq
