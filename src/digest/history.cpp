#include "base/pattern.h"
#include "base/text.h"
#include "digest/gathering.h"

namespace sq {
namespace {

using Arguments = std::vector<std::string>;

bool contains(const Arguments &arguments, std::string_view word)
{
    return std::ranges::find(arguments, word) != arguments.end();
}

/// What git last said of the uncommitted work in one folder.
struct Pending
{
    quint32 cleanAt = 0; ///< The last commit or clean tree.
    quint32 listedAt = 0;
    std::string listing; ///< Of the last status that was shown whole.

    bool mayHold(const QString &path, quint32 editedAt) const
    {
        if (editedAt < cleanAt || editedAt > listedAt)
            return editedAt > cleanAt;
        // Git quotes an unusual name, and lists an untracked folder in place of its files.
        const QString lines = fromUtf8(listing) + '\n';
        return lines.contains('"') || lines.contains(fileNameOf(path)) || lines.contains("./\n")
               || std::ranges::any_of(
                   path.split('/', Qt::SkipEmptyParts),
                   [&](const QString &part) { return lines.contains(part + "/\n"); });
    }
};

/// Reads the git commands of one call into the history.
class GitCall
{
public:
    GitCall(Gathering &from, const Run &run, History &history, QHash<QString, Pending> &pending)
        : m_from(from), m_run(run), m_history(history), m_pending(pending),
          m_result(from.resultOf(run.index)), m_output(from.load(m_result).text)
    {
    }

    void read(const SimpleCommand &command, const QString &folder)
    {
        m_folder = folder;
        const Arguments arguments = command.gitArguments();
        const std::string &verb = arguments.front();
        const Entry &result = m_from.entry(m_result);
        const bool worked = !result.has(Failed | NoExitCode | Background) && !command.hidesStatus;
        const bool goesOn = contains(arguments, "--continue");
        if (goesOn || contains(arguments, "--abort") || contains(arguments, "--skip")
            || verb == "reset")
            m_history.conflict.reset();
        if (verb == "commit" || verb == "cherry-pick" || verb == "revert" || goesOn)
            readCommits(arguments, worked);
        if (verb == "push" && !contains(arguments, "--dry-run") && !contains(arguments, "--delete"))
            readPush(worked);
        if (verb == "status" || verb == "checkout" || verb == "switch")
            readBranch(folder);
        if (verb == "status" && !m_run.line.contains("stash"))
            readStatus();
        if (verb == "status" && showsAllChanges(command))
            m_pending[folder] = {m_pending[folder].cleanAt, m_result, m_output};
        if (command.changesTree()) {
            readConflict();
            if (worked)
                noteAct(arguments);
        }
    }

private:
    void addAct(const QString &words)
    {
        m_history.laterActs.removeIf([&](const Remark &earlier) { return earlier.text == words; });
        m_history.laterActs << Remark{m_from.factAt(m_result), words};
    }

    void noteFate(const QString &fate, qsizetype count)
    {
        for (auto commit = m_history.commits.rbegin();
             commit != m_history.commits.rend() && count > 0; ++commit) {
            if (commit->fate.isEmpty() || commit->fate.startsWith("before")) {
                commit->fate = fate + " at " + lineReference(m_from.entry(m_result));
                --count;
            }
        }
    }

    void addCommit(std::string_view hash, std::string_view branch, std::string_view subject)
    {
        m_history.commits << Commit{
            m_from.factAt(m_result), fromUtf8(hash), m_from.clean(branch, 200),
            m_folder == m_from.folders.root() ? QString() : m_from.redactor.redact(m_folder).text(),
            cutLine(m_from.clean(subject, 600), 80)};
        m_pending[m_folder].cleanAt = m_result;
        m_history.conflict = m_history.failedCommit = std::nullopt;
        m_history.laterActs.clear();
    }

    void readCommits(const Arguments &arguments, bool worked)
    {
        static const Pattern made(
            R"((?m)^\[([^\]\n]+?)(?: \(root-commit\))? ([0-9a-f]{7,40})\] (.*))");
        if (std::exchange(m_hasReadCommits, true))
            return;
        const qsizetype before = m_history.commits.size();
        if (contains(arguments, "--amend") && worked)
            noteFate("amended", 1);
        made.forEach(m_output,
                     [&](const Groups &groups) { addCommit(groups[2], groups[1], groups[3]); });
        static const Pattern refusal(R"((?m)^(?:fatal|error): .*|^husky - .*failed.*)");
        if (const std::string_view why = refusal.first(m_output);
            m_history.commits.size() == before && m_from.entry(m_result).has(Failed)
            && !why.empty())
            m_history.failedCommit = m_from.remarkAt(m_result, why, 200);
        if (m_history.commits.size() > before || !worked || arguments.front() != "commit"
            || contains(arguments, "--dry-run") || m_output.contains("nothing to commit"))
            return;
        const auto flag = std::ranges::find_if(arguments, [](const std::string &word) {
            return word.starts_with('-') && word.ends_with('m');
        });
        const std::string_view message = arguments.end() - flag > 1 && !flag[1].starts_with('$')
                                             ? std::string_view(flag[1])
                                             : "";
        addCommit({}, {}, message.substr(0, message.find('\n')));
    }

    void readPush(bool worked)
    {
        static const Pattern taken(
            R"((?m)^ *[+*]? *(?:\[new \w+\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ +-> |Everything up-to-date)");
        if (!m_output.contains("rejected]") && (worked || taken.matches(m_output))) {
            static const Pattern range(R"(\.\.[0-9a-f]{7,40} +\S+ +-> \S+)");
            const QString moved = m_from.clean(range.first(m_output), 300).simplified();
            const QString hash = moved.mid(2).section(' ', 0, 0);
            const bool isLastCommit = !m_history.commits.isEmpty()
                                      && m_history.commits.last().hash.left(7) == hash.left(7);
            // A hook can push a branch of its own.
            const bool namesOther =
                !hash.isEmpty() && !isLastCommit && m_output.find(" -> ") == m_output.rfind(" -> ");
            addAct(namesOther ? "a push of " + hash : "a push");
            m_from.gitActs[m_run.index] << "push";
        } else if (m_output.contains("failed to push")) {
            addAct("a push that failed");
        }
    }

    bool showsAllChanges(const SimpleCommand &status) const
    {
        static const Pattern onlyFormats(R"(^(?:status|-[sb]+|--(?:short|branch|porcelain\S*))$)");
        static const Pattern cutShort(R"((?im)truncated|too large|^fatal:)");
        return std::ranges::all_of(
                   status.gitArguments(),
                   [](const std::string &word) { return onlyFormats.matches(word); })
               && status.redirectedTo.empty() && !m_run.line.contains("stash")
               && std::ranges::none_of(m_run.commands, &SimpleCommand::readsPipe)
               && !m_from.entry(m_result).has(Failed | Background) && !cutShort.matches(m_output);
    }

    /// Only the latest status holds.
    void readStatus()
    {
        static const Pattern tracking(
            R"(\bahead of '[^'\n]+' by \d+ commits?|\bup to date with '[^'\n]+'|\bhave diverged|\[ahead \d+[^\]\n]*\])");
        QStringList said;
        if (const std::string_view line = tracking.first(m_output); !line.empty())
            said << "“" + m_from.clean(line, 200) + "”";
        static const Pattern changes("Changes (?:not staged for commit|to be committed)");
        if (const std::string_view line = changes.first(m_output); !line.empty() && !said.isEmpty())
            said << "“" + fromUtf8(line) + "”";
        if (m_output.contains("working tree clean")) {
            said << "“working tree clean”";
            m_pending[m_folder].cleanAt = m_result;
            m_history.conflict = m_history.failedCommit = std::nullopt;
        }
        if (!m_history.commits.isEmpty()
            && m_folder != m_from.folders.absolute(".", m_history.commits.last().folder))
            return;
        const QString lead = "a status of ";
        m_history.laterActs.removeIf(
            [&](const Remark &earlier) { return earlier.text.startsWith(lead); });
        if (!said.isEmpty())
            addAct(lead + said.join(" and "));
    }

    void readBranch(const QString &folder)
    {
        static const Pattern named(
            R"((?m)^(?:## [^\s:]+(?: \[(?:ahead|behind|gone).*\])?|On branch \S+|Switched to (?:a new )?branch \S+)$)");
        static const Pattern paths(R"(^(?:\n[ MTADRCU?]{2} \S.*)+)");
        const auto folders =
            std::ranges::count_if(m_run.commands, [&](const SimpleCommand &command) {
                return !command.gitArguments().empty()
                       && m_from.folders.holding(m_from.folderOf(m_run, command)) != folder;
            });
        if (folders > 0)
            return; // Its lines could be of either.
        named.forEach(m_output, [&](const Groups &groups) {
            m_history.branches.removeIf(
                [&](const BranchLine &known) { return known.folder == folder; });
            const std::string_view listed =
                paths.first({groups[0].end(), std::string_view(m_output).end()});
            m_history.branches << BranchLine{m_from.remarkAt(m_result, groups[0], 160), folder,
                                             int(std::ranges::count(listed, '\n'))};
            if (m_from.edits.empty()
                || m_from.folders.holding(m_from.edits.back().path) == folder) {
                const QString line = m_history.branches.last().text;
                m_history.branch =
                    (line.startsWith('#') ? line.section(' ', 1, 1).section("...", 0, 0)
                                          : line.section(' ', -1))
                        .remove('\'');
            }
        });
    }

    void readConflict()
    {
        static const Pattern conflict(R"((?m)^CONFLICT \(.*)");
        std::string lines;
        conflict.forEach(m_output, [&](const Groups &groups) { (lines += groups[0]) += '\n'; });
        if (!lines.empty())
            m_history.conflict = m_from.remarkAt(m_result, lines, 300);
    }

    void noteAct(const Arguments &arguments)
    {
        std::string act = arguments.front();
        for (const char *word :
             {"--hard", "--soft", "--abort", "--continue", "pop", "apply", "drop", "-b", "--"})
            act += contains(arguments, word) ? std::string(" ") + word : "";
        m_from.gitActs[m_run.index] << fromUtf8(act);
        if (arguments.front() == "reset"
            && (contains(arguments, "HEAD~1") || contains(arguments, "HEAD^")
                || contains(arguments, "HEAD~")))
            noteFate("undone", 1);
        if ((arguments.front() == "rebase" || contains(arguments, "--rebase"))
            && !contains(arguments, "--abort") && !contains(arguments, "--continue"))
            noteFate("before a rebase", m_history.commits.size());
        std::string line = "git";
        for (const std::string &word : arguments)
            line += ' ' + word;
        addAct('`' + elide(m_from.clean(line, 400).remove('`').simplified(), 60) + '`');
    }

    Gathering &m_from;
    const Run &m_run;
    History &m_history;
    QHash<QString, Pending> &m_pending; ///< By folder.
    QString m_folder;
    quint32 m_result;
    std::string m_output;
    bool m_hasReadCommits = false;
};

/// A call of the last turn that has no result, or one that was declined.
void noteUnfinished(const Gathering &from, const Run &run, History &history,
                    QHash<QString, Pending> &pending)
{
    const Entry *output = from.outputOf(run.index);
    const bool mayHaveRun = !output || output->has(HadBegun);
    const char *const fate = !output                 ? "with no result recorded"
                             : output->has(HadBegun) ? "that was interrupted while it ran"
                             : output->has(NotRun)   ? "that was not allowed to run"
                                                     : "that was declined or interrupted";
    for (const SimpleCommand &command : run.commands) {
        const Arguments git = command.gitArguments();
        if (git.empty() || git[0] == "status")
            continue;
        history.laterActs << Remark{from.factAt(run.index),
                                    "a `git " + fromUtf8(git[0]) + "` " + fate};
        if (const auto folder = from.folders.holding(from.folderOf(run, command));
            folder && mayHaveRun && git[0] == "commit")
            pending[*folder].cleanAt = run.index;
    }
}

void readLink(const Gathering &from, quint32 call, Facts &facts)
{
    static const Pattern link(R"(https://[^\s"\\)]+/(?:pull|issues?|merge_requests)/[\w/-]+)");
    if (!from.succeeded(call))
        return;
    const std::string output = from.load(from.resultOf(call)).text;
    if (const std::string_view found = link.first(output); !found.empty())
        facts.links << from.remarkAt(from.resultOf(call), found, 300);
}

} // namespace

void gatherHistory(Gathering &from, Facts &facts)
{
    History &history = facts.history;
    QHash<QString, Pending> pending;
    for (const Run &run : from.runs) {
        const Entry *output = from.outputOf(run.index);
        if (output ? output->has(Declined) : run.index >= from.timeline.turns().back().begin)
            noteUnfinished(from, run, history, pending);
        if (!output || output->has(Declined | NotRun))
            continue;
        if (std::ranges::any_of(run.commands, &SimpleCommand::createsLink))
            readLink(from, run.index, facts);
        // A scratch repository's commits are not the project's.
        if (run.line.contains("git init") || run.line.contains("mktemp"))
            continue;
        std::optional<GitCall> call;
        for (const SimpleCommand &command : run.commands) {
            const std::optional<QString> folder =
                command.gitArguments().empty() ? std::nullopt
                                               : from.folders.holding(from.folderOf(run, command));
            if (!folder)
                continue;
            if (!call)
                call.emplace(from, run, history, pending);
            call->read(command, *folder);
        }
    }
    for (const quint32 index : from.timeline.calls()) {
        if (from.entry(index).tool == Tool::Other
            && from.conversation.subject(from.entry(index)).contains("create"))
            readLink(from, index, facts);
    }
    std::ranges::sort(facts.links, {}, &Fact::index);
    history.editedSince = from.editedWhere([&](const EditCall &edit) {
        // Hidden files and folders are mostly ones that git ignores.
        const QString path = '/' + from.folders.within(edit.path);
        const bool isHidden = path.contains("/.") && !path.startsWith("/.git");
        return !isHidden && pending[*from.folders.holding(edit.path)].mayHold(path, edit.index);
    });
}

} // namespace sq
