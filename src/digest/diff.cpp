#include "digest/diff.h"

#include "base/pattern.h"
#include "base/text.h"

#include <ranges>
#include <span>

namespace sq {
namespace {

using Lines = std::vector<std::string_view>;

Lines linesOf(std::string_view text)
{
    Lines lines;
    for (const auto line :
         std::views::split(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), '\n'))
        lines.emplace_back(line.begin(), line.end());
    return lines;
}

/// By the longest common subsequence, unless that would take too long.
void appendDifferences(std::span<const std::string_view> before,
                       std::span<const std::string_view> after, std::vector<DiffLine> &diff)
{
    constexpr size_t mostCells = 250'000;
    const size_t width = after.size() + 1;
    const bool compares = before.size() * after.size() <= mostCells;
    std::vector<quint16> common(compares ? (before.size() + 1) * width : 0);
    for (size_t row = compares ? before.size() : 0; row-- > 0;) {
        for (size_t column = after.size(); column-- > 0;) {
            const size_t at = (row * width) + column;
            common[at] = before[row] == after[column]
                             ? common[at + width + 1] + 1
                             : std::max(common[at + width], common[at + 1]);
        }
    }
    for (size_t row = 0, column = 0; row < before.size() || column < after.size();) {
        const bool hasBoth = row < before.size() && column < after.size() && compares;
        const size_t at = (row * width) + column;
        if (hasBoth && before[row] == after[column]) {
            diff.push_back({' ', before[row++]});
            ++column;
        } else if (hasBoth ? common[at + width] >= common[at + 1] : row < before.size()) {
            diff.push_back({'-', before[row++]});
        } else {
            diff.push_back({'+', after[column++]});
        }
    }
}

bool isIndented(std::string_view line)
{
    return line.starts_with(' ') || line.starts_with('\t');
}

bool isComment(std::string_view line)
{
    line = trimmed(line);
    return line.starts_with("//") || line.starts_with("# ") || line.starts_with("/*")
           || line.starts_with("* ");
}

std::string nameDefinedBy(std::string_view line)
{
    static const Pattern definition(
        R"(^(?:(?:export|default|pub(?:\(\w+\))?|async|public|private|static|abstract|final) )*(?:func(?: \([^)]*\))?|function\*?|class|def|fn|fun|type|interface|struct|enum(?: class)?|trait|const|var) +(\w+)(?: *[(<=:{\[;]| +\S|$))"
        R"(|^\s+(?:(?:async|pub) )*(?:def|fn|function) +(\w+)[(<])"
        R"(|^[A-Za-z][\w:<>, ]* [*&]?((?:\w+::)*\w+)\([^;]*(?:[{,)]|const)$)");
    if (isIndented(line) && !line.contains("def ") && !line.contains("fn ")
        && !line.contains("function "))
        return {};
    std::string name;
    definition.forEach(line.substr(0, 300), [&](const Groups &groups) {
        name = *std::find_if(groups.begin() + 1, groups.end() - 1,
                             [](auto group) { return !group.empty(); });
    });
    return name;
}

/// Counts the marks that open and close a string of several lines.
bool flipsString(std::string_view text)
{
    size_t marks = std::ranges::count(text, '`');
    for (size_t at = 0; (at = text.find(R"(""")", at)) != std::string_view::npos; at += 3)
        ++marks;
    return marks % 2 != 0;
}

/// The definition that the end of the text lies in.
std::string definitionAtEndOf(std::string_view text)
{
    for (size_t end = text.size(); end > 0;) {
        const size_t start = text.rfind('\n', end - 1) + 1;
        if (const std::string_view line = text.substr(start, end - start);
            !line.empty() && !isIndented(line) && !line.starts_with(')') && line != "{")
            return flipsString(text.substr(0, start)) ? std::string() : nameDefinedBy(line);
        end = start > 0 ? start - 1 : 0;
    }
    return {};
}

Lines linesWith(std::string_view text, const std::string &word)
{
    Lines lines;
    for (size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; at += word.size()) {
        const size_t start = text.rfind('\n', at) + 1;
        lines.push_back(text.substr(start, text.find('\n', at) - start));
    }
    return lines;
}

bool definesElsewhere(std::string_view original, std::string_view hunk, const std::string &name)
{
    return std::ranges::any_of(linesWith(original, name), [&](std::string_view line) {
        return !isIndented(line) && nameDefinedBy(line) == name && !hunk.contains(trimmed(line));
    });
}

/// Formatters move a definition's one line about when a neighbour is added.
bool isOnlyRealigned(const DiffLine &line, const std::vector<DiffLine> &diff)
{
    const auto unspaced = [](std::string_view text) {
        return text | std::views::filter([](char c) { return c != ' '; });
    };
    return !isIndented(line.text) && std::ranges::any_of(diff, [&](const DiffLine &other) {
        return other.mark != ' ' && other.mark != line.mark && other.text != line.text
               && std::ranges::equal(unspaced(other.text), unspaced(line.text));
    });
}

void addOnce(std::vector<std::string> &names, const std::string &name)
{
    if (!name.empty() && std::ranges::find(names, name) == names.end())
        names.push_back(name);
}

} // namespace

bool defines(std::string_view file, const std::string &name)
{
    return std::ranges::any_of(linesWith(file, name),
                               [&](std::string_view line) { return nameDefinedBy(line) == name; });
}

std::vector<DiffLine> diffOf(const Hunk &hunk)
{
    const Lines before = linesOf(hunk.before);
    const Lines after = linesOf(hunk.after);
    const size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
    size_t tail = 0;
    while (head + tail < std::min(before.size(), after.size())
           && before.rbegin()[qsizetype(tail)] == after.rbegin()[qsizetype(tail)])
        ++tail;
    std::vector<DiffLine> diff;
    for (const std::string_view line : std::span(before).first(head))
        diff.push_back({' ', line});
    appendDifferences(std::span(before).subspan(head, before.size() - head - tail),
                      std::span(after).subspan(head, after.size() - head - tail), diff);
    for (const std::string_view line : std::span(before).last(tail))
        diff.push_back({' ', line});
    return diff;
}

Definitions definitionsIn(const Hunk &hunk, std::string_view original, size_t place)
{
    const std::string_view above =
        place == std::string_view::npos ? std::string_view() : original.substr(0, place);
    // A hunk can begin in the middle of a line.
    const std::string_view lineStart = above.substr(above.rfind('\n') + 1);
    std::string enclosing = above.empty() ? nameDefinedBy(hunk.scope) : definitionAtEndOf(above);
    bool inString = flipsString(above);

    Definitions found;
    std::vector<std::string> bodies;
    const std::vector<DiffLine> diff = diffOf(hunk);
    for (const DiffLine &line : diff) {
        const bool opensHunk =
            line.text.data() == hunk.before.data() || line.text.data() == hunk.after.data();
        const std::string text = std::string(opensHunk ? lineStart : "") + std::string(line.text);
        if (trimmed(text).empty())
            continue;
        const std::string name = inString ? std::string() : nameDefinedBy(text);
        const bool changes = line.mark != ' ' && !isOnlyRealigned(line, diff);
        if (changes)
            addOnce(line.mark == '+' ? found.added : found.removed, name);
        if (changes && (inString || (isIndented(text) && !isComment(text))))
            addOnce(bodies, enclosing);
        if (!isIndented(text) && !inString && !text.starts_with(')') && text != "{")
            enclosing = name;
        inString = inString != (line.mark != '-' && flipsString(line.text));
    }

    const auto has = [](const std::vector<std::string> &names, const std::string &name) {
        return std::ranges::find(names, name) != names.end();
    };
    for (const std::string &name : found.added) {
        if (has(found.removed, name) || definesElsewhere(original, hunk.before, name))
            addOnce(found.changed, name);
    }
    for (const std::string &name : bodies) {
        if (!has(found.added, name) && !has(found.removed, name))
            addOnce(found.changed, name);
    }
    std::erase_if(found.added, [&](const std::string &name) { return has(found.changed, name); });
    std::erase_if(found.removed, [&](const std::string &name) {
        return has(found.changed, name) || definesElsewhere(original, hunk.before, name);
    });
    return found;
}

bool isSourceCode(std::string_view path)
{
    static const Pattern source(
        R"(\.(?:go|[cm]?[jt]sx?|py|rs|rb|java|kt|swift|scala|cs|php|c|cc|cpp|h|hpp|dart|zig|vue|svelte)$)");
    return source.matches(path);
}

} // namespace sq
