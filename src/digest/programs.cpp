// What the programs of a command line do, by their names.

#include "base/pattern.h"
#include "digest/shell.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <unordered_set>

namespace sq {
namespace {

using Names = std::unordered_set<std::string_view>;
using Words = std::span<const std::string>;

std::string_view nameOf(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

std::vector<std::string> operandsOf(Words words)
{
    std::vector<std::string> operands;
    std::ranges::copy_if(words, std::back_inserter(operands),
                         [](const std::string &word) { return !word.starts_with('-'); });
    return operands;
}

std::vector<std::string> filesAmong(Words words)
{
    static const Pattern file(R"(^[\w./@+-]*\w\.[A-Za-z]\w{0,7}$)");
    std::vector<std::string> files = operandsOf(words);
    std::erase_if(files, [](const std::string &word) { return !file.matches(word); });
    return files;
}

bool has(Words words, std::string_view word)
{
    return std::ranges::find(words, word) != words.end();
}

/// Programs whose first arguments name what they run.
bool isRunner(std::string_view program)
{
    static const Names runners{
        "npm",   "npx",    "pnpm",   "pnpx",       "yarn",   "bun",       "bunx", "deno",
        "node",  "go",     "cargo",  "make",       "just",   "mise",      "task", "uv",
        "uvx",   "poetry", "pdm",    "hatch",      "pipenv", "bundle",    "rake", "rails",
        "mvn",   "mvnw",   "gradle", "gradlew",    "dotnet", "swift",     "mix",  "cmake",
        "bazel", "meson",  "zig",    "nx",         "turbo",  "composer",  "php",  "bash",
        "sh",    "sbt",    "stack",  "cabal",      "dune",   "flutter",   "dart", "docker",
        "vite",  "next",   "ng",     "playwright", "biome",  "xcodebuild"};
    return runners.contains(program) || program.starts_with("python");
}

unsigned kindsNamed(std::string_view word)
{
    static const Pattern test(
        R"(^(?:[\w-]+[-:_])?(?:tests?|pytest|jest|vitest|mocha|rspec|ctest|unittest|phpunit|nextest|tox|e2e)(?:[:_-][\w:-]+)?(?:\.(?:sh|py|[cm]?[jt]s))?$|^\S+\.(?:test|spec)\.\w+$)");
    static const Pattern lint(
        R"(^(?:[\w-]+[-:_])?(?:\w*lint|vet|clippy|ruff|flake8|rubocop|shellcheck|check|verify)(?:[:_-][\w:-]+)?(?:\.sh)?$)");
    static const Pattern build(
        R"(^(?:[\w-]+[-:_])?(?:build|tsc|type-?check|mypy|pyright|compile|ninja)(?::[\w:-]+)?(?:\.sh)?$)");
    return build.matches(word)  ? BuildCheck
           : test.matches(word) ? TestCheck
           : lint.matches(word) ? LintCheck
                                : 0U;
}

/// Without a wrapper that this does not know, if a program that it does know comes next.
Words unwrapped(const SimpleCommand &command)
{
    const Words words = command.words;
    if (words.size() <= 2 || isRunner(nameOf(words[0])) || words[0] == "git" || command.prepares())
        return words;
    if (words[1] == "git" || isRunner(words[1]))
        return words.subspan(1);
    // Such as `wrapper test bun test`.
    return words.subspan(words.size() > 3 && kindsNamed(words[1]) != 0 && isRunner(words[2]) ? 2
                                                                                             : 0);
}

void addEffects(std::vector<FileEffect> &effects, FileEffect::Type type, Words paths)
{
    for (const std::string &path : paths)
        effects.push_back({type, path});
}

void addMoves(std::vector<FileEffect> &effects, const std::vector<std::string> &operands)
{
    for (size_t at = 0; at + 1 < operands.size(); ++at) {
        const std::string &target = operands.back();
        const bool isFolder =
            operands.size() > 2 || target.ends_with('/')
            || (nameOf(operands[at]).contains('.') && !nameOf(target).contains('.'));
        effects.push_back({FileEffect::Type::Moves, operands[at],
                           isFolder ? target + '/' + std::string(nameOf(operands[at])) : target});
    }
}

bool editsInPlace(const std::string &word)
{
    return word == "--in-place"
           || (word.starts_with('-') && !word.starts_with("--") && word.find('i') < 4);
}

} // namespace

bool SimpleCommand::prepares() const
{
    static const Names programs{
        "cd",   "pushd", "popd",  "export", "set", "unset", "source", ".",     "echo",  "printf",
        "true", "sleep", "fi",    "done",   "for", "ls",    "cat",    "pwd",   "which", "type",
        "test", "[",     "[[",    "grep",   "rg",  "find",  "mkdir",  "touch", "rm",    "cp",
        "mv",   "chmod", "pkill", "pgrep",  "man", "head",  "tail",   "wc",    "sed",   "-v"};
    return words.empty() || readsPipe || programs.contains(words[0]);
}

unsigned SimpleCommand::checkKinds() const
{
    static const Names otherErrands{"install", "add",     "remove", "uninstall", "init",   "new",
                                    "create",  "doc",     "get",    "list",      "info",   "view",
                                    "why",     "-c",      "-e",     "--version", "--help", "-h",
                                    "--list",  "--watch", "pip"};
    if (prepares())
        return 0;
    const Words all = unwrapped(*this);
    const std::string_view program = nameOf(all.front());
    if (std::ranges::any_of(all | std::views::take(4),
                            [](const std::string &word) { return otherErrands.contains(word); }))
        return 0;
    for (const char *onlyLists :
         {"--listTests", "--collect-only", "--dry-run", "-list", "--no-run"}) {
        if (has(all, onlyLists))
            return 0;
    }
    if (!isRunner(program))
        return kindsNamed(program);
    const std::vector<std::string> operands = operandsOf(all.subspan(1));
    if (program == "docker")
        return has(Words(operands).first(std::min<size_t>(operands.size(), 2)), "build")
                   ? BuildCheck
                   : 0U;
    if ((program == "make" && operands.empty()) || has(all, "--build"))
        return BuildCheck;
    if (has(all, "--test"))
        return TestCheck;
    // What follows a script's name is that script's business.
    for (const std::string &word : operands | std::views::take(3)) {
        const std::string_view unversioned = std::string_view(word).substr(0, word.find('@'));
        const unsigned kinds = kindsNamed(nameOf(unversioned));
        if (kinds != 0 || (nameOf(word).contains('.') && word != "manage.py"))
            return kinds;
    }
    return 0;
}

std::string SimpleCommand::key() const
{
    static const Names noise{"-v",         "-vv", "-vvv",      "-q",      "-qq",
                             "-x",         "-s",  "--verbose", "--quiet", "--silent",
                             "--no-color", "--",  "npx",       "-count=1"};
    const bool isModule = words.size() > 2 && words[0].starts_with("python") && words[1] == "-m";
    std::string key;
    for (const std::string &word : words | std::views::drop(isModule ? 2 : 0)) {
        if (noise.contains(word) || word.starts_with("--tb") || (word == "run" && key == "npm"))
            continue;
        if (key.empty() && word.contains("bin/") && !word.starts_with("bin/")
            && !word.starts_with("./bin/")) {
            key = nameOf(word); // The same tool, from another environment.
            continue;
        }
        key += key.empty() ? "" : " ";
        key += word == "python3" ? "python"
                                 : std::string_view(word).substr(word.starts_with("./") ? 2 : 0);
    }
    for (const std::string &assignment : assignments | std::views::reverse)
        key.insert(0, assignment + ' ');
    return key;
}

std::vector<std::string> SimpleCommand::gitArguments() const
{
    static const Names verbs{"commit", "push",        "status", "checkout", "switch",
                             "merge",  "rebase",      "reset",  "restore",  "revert",
                             "pull",   "cherry-pick", "stash",  "rm",       "mv"};
    Words rest = words.empty() ? Words() : unwrapped(*this);
    if (rest.empty() || rest.front() != "git")
        return {};
    for (rest = rest.subspan(1); rest.size() > 1 && rest.front().starts_with('-');)
        rest = rest.subspan(rest.front() == "-C" || rest.front() == "-c" ? 2 : 1);
    if (rest.empty() || !verbs.contains(rest.front()))
        return {};
    return {rest.begin(), rest.end()};
}

bool SimpleCommand::changesTree() const
{
    static const Names harmless{"commit", "push", "status", "rm", "mv"};
    const std::vector<std::string> arguments = gitArguments();
    if (!arguments.empty() && arguments.front() == "reset") {
        static const Pattern moves(R"(^--(?:hard|soft|keep)$|[~^@]|^origin/|^[0-9a-f]{7,40}$)");
        return std::ranges::any_of(arguments,
                                   [](const std::string &word) { return moves.matches(word); });
    }
    return !arguments.empty() && !harmless.contains(arguments.front())
           && !has(arguments, "--staged") && !has(arguments, "list") && !has(arguments, "show");
}

bool SimpleCommand::createsLink() const
{
    return words.size() > 2 && (words[0] == "gh" || words[0] == "glab") && words[2] == "create";
}

std::vector<FileEffect> SimpleCommand::fileEffects() const
{
    using Type = FileEffect::Type;
    std::vector<FileEffect> effects;
    addEffects(effects, Type::Writes, redirectedTo);
    const std::vector<std::string> git = gitArguments();
    const Words all = git.empty() ? words : git;
    const std::string_view program = all.empty() ? std::string_view() : all.front();
    const std::vector<std::string> operands = operandsOf(all.subspan(all.empty() ? 0 : 1));
    if (program == "tee" || program == "touch") {
        addEffects(effects, Type::Writes, operands);
    } else if (program == "rm" && !has(all, "--cached")) {
        addEffects(effects, Type::Removes, operands);
    } else if (program == "mv") {
        addMoves(effects, operands);
    } else if (program == "cp" && operands.size() == 2 && nameOf(operands.back()).contains('.')) {
        effects.push_back({Type::Writes, operands.back()});
    } else if ((program == "restore" || program == "checkout") && changesTree()) {
        const bool settlesConflict = has(all, "--ours") || has(all, "--theirs");
        addEffects(effects, settlesConflict ? Type::Writes : Type::Restores, operands);
    } else if ((program == "sed" || program == "perl") && std::ranges::any_of(all, editsInPlace)) {
        const size_t scripts = std::max<size_t>(1, std::ranges::count(all, "-e"));
        addEffects(effects, Type::Writes,
                   Words(operands).subspan(std::min(scripts, operands.size())));
    } else if (has(all, "--write") || has(all, "--in-place")) {
        addEffects(effects, Type::Writes, operands);
        std::erase_if(effects, [](const FileEffect &effect) {
            return nameOf(effect.path).find('.', 1) == std::string::npos;
        });
    }
    std::erase_if(effects, [](const FileEffect &effect) {
        return effect.path.empty() || effect.path.starts_with("/dev/")
               || (effect.path + effect.target).find_first_of("${`\n") != std::string::npos
               || (effect.type == Type::Writes
                   && (effect.path == "."
                       || effect.path.find_first_of("* ()") != std::string::npos));
    });
    return effects;
}

bool SimpleCommand::editsUnnamedFiles() const
{
    const auto editor = std::ranges::find_if(
        words, [](const std::string &word) { return word == "sed" || word == "perl"; });
    if (std::none_of(editor, words.end(), editsInPlace))
        return false;
    return editor == words.begin() ? words.back().find_first_of("$*") != std::string::npos
                                   : words[0] == "xargs" || words[0] == "find";
}

std::vector<std::string> SimpleCommand::filesRead() const
{
    static const Names readers{"cat", "sed", "nl", "head", "tail", "bat"};
    if (words.empty() || !readers.contains(words[0]) || !redirectedTo.empty())
        return {};
    return filesAmong(Words(words).subspan(1));
}

std::vector<std::string> SimpleCommand::filesStaged() const
{
    if (words.size() < 3 || words[0] != "git" || words[1] != "add")
        return {};
    return filesAmong(Words(words).subspan(2));
}

} // namespace sq
