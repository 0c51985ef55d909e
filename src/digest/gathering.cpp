#include "digest/gathering.h"

#include "base/files.h"
#include "base/text.h"
#include "digest/cues.h"

#include <QRegularExpression>

#include <ranges>

namespace sq {
namespace {

std::vector<Utterance> shortlist(const Conversation &conversation, const std::vector<quint32> &all)
{
    constexpr size_t mostMessages = 1500;
    constexpr size_t mostBytes = megabyte;
    constexpr size_t firstMessages = 3;
    constexpr size_t latestMessages = 12;
    constexpr int mostOfOneShape = 12;
    struct Candidate
    {
        quint32 index;
        bool isNeeded;
        bool isLatestOfShape;
        double promise = 0;
    };
    const auto isAside = [](const Entry &entry) {
        return entry.has(Declined | MidTurn | Answer | Goal | Planned);
    };
    const std::deque<Entry> &entries = conversation.entries();
    QHash<quint32, int> countByShape;
    std::vector<Candidate> candidates;
    for (size_t position = all.size(); position-- > 0;) {
        const Entry &entry = entries[all[position]];
        const int later = countByShape[entry.subject]++;
        const bool isNeeded = position < firstMessages || position + latestMessages >= all.size();
        if (isNeeded || isAside(entry) || later < mostOfOneShape)
            candidates.push_back({all[position], isNeeded, later == 0});
    }
    for (Candidate &candidate : candidates) {
        const Entry &entry = entries[candidate.index];
        // A second of its shape is less promising than the first of any other.
        candidate.promise = (isAside(entry) ? 4 : 0)
                            + ((entry.marks + 1.0) / countByShape[entry.subject])
                            - (candidate.isLatestOfShape ? 0 : 1);
    }
    std::ranges::stable_sort(candidates, std::greater(), [](const Candidate &candidate) {
        return std::pair(candidate.isNeeded, candidate.promise);
    });

    std::vector<Utterance> messages;
    size_t bytes = 0;
    for (const Candidate &candidate : candidates) {
        if (!candidate.isNeeded && (messages.size() >= mostMessages || bytes > mostBytes))
            break;
        const Entry &entry = entries[candidate.index];
        const int unlisted = countByShape[entry.subject] - mostOfOneShape;
        messages.push_back({candidate.index, conversation.load(entry).text,
                            candidate.isLatestOfShape ? std::max(unlisted, 1) : 1});
        bytes += std::min(messages.back().text.size(), mostBytes / 100);
    }
    std::ranges::sort(messages, {}, &Utterance::index);
    return messages;
}

Folders foldersOf(const Conversation &conversation, const Timeline &timeline,
                  const QString &directory)
{
    const QString first = conversation.file().directory;
    const quint32 last = timeline.turns().back().begin;
    return {first, fromUtf8(conversation.load(conversation.entries()[last]).directory),
            directory.isEmpty() && !first.isEmpty() ? resolvedPath(first) : directory};
}

} // namespace

Gathering::Gathering(const Conversation &conversation, const QString &directory,
                     const QString &focus, Redactor &redactor)
    : conversation(conversation), redactor(redactor), timeline(conversation),
      folders(foldersOf(conversation, timeline, directory)),
      prompts(shortlist(conversation, timeline.prompts())),
      replies(shortlist(conversation, timeline.replies()))
{
    findRuns();
    findEdits();
    chooseFocusWords(focus);
}

void Gathering::findRuns()
{
    constexpr size_t mostRuns = 3000;
    constexpr int mostRepeats = 40;
    QHash<quint32, int> left; // How many more of each command line are wanted.
    for (const quint32 index : timeline.calls() | std::views::reverse) {
        const Entry &call = entry(index);
        if (call.tool != Tool::Shell || left.value(call.subject, 1) == 0 || runs.size() >= mostRuns)
            continue;
        const std::string_view start = conversation.subject(call);
        const bool isWhole = start.size() < longestSubject;
        std::vector<SimpleCommand> commands =
            parseCommandLine(isWhole ? start : load(index).subject);
        const bool matters = std::ranges::any_of(commands, [](const SimpleCommand &command) {
            return command.checkKinds() != 0 || !command.gitArguments().empty()
                   || command.createsLink() || !command.fileEffects().empty()
                   || command.editsUnnamedFiles() || !command.filesStaged().empty();
        });
        left[call.subject] = matters ? left.value(call.subject, mostRepeats) - 1 : 0;
        if (!matters)
            continue;
        Content content = load(index);
        runs.push_back({index, std::move(content.subject), std::move(commands),
                        folders.absolute(".", fromUtf8(content.directory))});
    }
    std::ranges::reverse(runs);
}

void Gathering::findEdits()
{
    QHash<quint32, QString> paths;
    for (const quint32 index : conversation.calls()) {
        const Entry &call = entry(index);
        if (call.tool == Tool::Edit && call.subject != 0 && call.isInOrder() && succeeded(index)) {
            QString &path = paths[call.subject];
            if (path.isEmpty())
                path = folders.absolute(fromUtf8(conversation.subject(call)));
            edits.push_back({index, path});
        }
    }
    QStringList elsewhere = paths.values();
    elsewhere.removeIf([&](const QString &path) { return folders.holding(path).has_value(); });
    for (const Run &run : runs) {
        for (const SimpleCommand &command :
             elsewhere.isEmpty() ? std::span<const SimpleCommand>() : run.commands)
            folders.consider(folderOf(run, command), elsewhere);
    }
    std::erase_if(edits, [&](const EditCall &edit) { return !folders.holding(edit.path); });
    for (const QString &path : std::as_const(paths))
        m_pathsByName[fileNameOf(path)] << path;
    for (const EditCall &edit : edits) {
        if (m_editCalls.empty() || entry(m_editCalls.back()).key != entry(edit.index).key)
            m_editCalls.push_back(edit.index);
    }
    // One whose result is not recorded may have worked.
    for (const quint32 call : timeline.calls()) {
        if (entry(call).tool == Tool::Edit && !outputOf(call)
            && folders.holding(folders.absolute(fromUtf8(conversation.subject(entry(call))))))
            m_editCalls.push_back(call);
    }
    std::ranges::sort(m_editCalls);
}

/// A word that much of the session has does not tell its parts apart.
void Gathering::chooseFocusWords(const QString &focus)
{
    static const QSet<size_t> plain = wordsOf(
        u"the and for with that this from into next agent will should what then only also about "
        u"focus finish continue work working make sure fix add get are not all its our part");
    m_focusWords = wordsOf(focus) - plain;
    if (m_focusWords.isEmpty())
        return;
    QHash<size_t, size_t> uses;
    for (const Utterance &reply : replies) {
        for (const size_t word : wordsOf(fromUtf8(reply.text)) & m_focusWords)
            ++uses[word];
    }
    const QSet<size_t> all = m_focusWords;
    m_focusWords.removeIf([&](size_t word) { return uses.value(word) > 4 + (replies.size() / 8); });
    if (m_focusWords.isEmpty())
        m_focusWords = all;
}

std::string Gathering::promptAt(quint32 index) const
{
    const auto listed = std::ranges::lower_bound(prompts, index, {}, &Utterance::index);
    return listed != prompts.end() && listed->index == index ? listed->text : load(index).text;
}

bool Gathering::succeeded(quint32 call) const
{
    const Entry *output = outputOf(call);
    return output && !output->has(Failed | Declined);
}

quint32 Gathering::resultOf(quint32 call) const
{
    return entry(call).output == Entry::none ? call : entry(call).output;
}

QString Gathering::folderOf(const Run &run, const SimpleCommand &command) const
{
    return command.directory.empty() ? run.folder
                                     : folders.absolute(fromUtf8(command.directory), run.folder);
}

Fact Gathering::factAt(quint32 index, Role role) const
{
    const size_t turn = timeline.turnAt(index);
    return {.role = role,
            .index = index,
            .where = lineReference(entry(index)),
            .age = timeline.turns()[turn].age,
            .turnsSince = int(timeline.turns().size() - 1 - turn),
            .editsSince = int(Timeline::between(m_editCalls, index + 1).size())};
}

QString Gathering::clean(std::string_view text, size_t mostBytes) const
{
    if (text.size() <= mostBytes)
        return folders.relative(redactor.redact(text));
    std::string_view head = text.substr(0, mostBytes * 2 / 3);
    std::string_view tail = text.substr(text.size() - (mostBytes / 3));
    head = head.substr(0, head.find_last_of(head.contains('\n') ? "\n" : " "));
    tail.remove_prefix(tail.find_first_of(tail.contains('\n') ? "\n" : " ") + 1);
    return folders.relative(redactor.excerpt(text, head).text() + "\n[…]\n"
                            + redactor.excerpt(text, tail).text());
}

Remark Gathering::remarkAt(quint32 index, std::string_view text, qsizetype room) const
{
    return {factAt(index), cutLine(clean(text, 6 * room).remove("**"), room)};
}

Quote Gathering::quoteAt(quint32 index, Role role) const
{
    static const QRegularExpression linkToFile(R"(\[([^\]\n]{1,200})\]\(<?/[^)\n]{1,400}\))");
    const size_t mostBytes = role == Role::OlderTurn || role == Role::Step ? 6000 : 24'000;
    std::string text = load(index).text;
    if (text.contains("](/") || text.contains("](</"))
        text = fromUtf8(text).replace(linkToFile, "\\1").toStdString();
    const QString words = clean(text, mostBytes);
    Quote quote{factAt(index, role), Cuttable(words)};
    quote.inFocus = isInFocus(words);
    return quote;
}

bool Gathering::isInFocus(const QString &text) const
{
    return !m_focusWords.isEmpty() && wordsOf(text).intersects(m_focusWords);
}

bool Gathering::isInFocus(std::string_view text) const
{
    return !m_focusWords.isEmpty() && isInFocus(fromUtf8(text.substr(0, 20'000)));
}

QString Gathering::nameOf(const QString &path) const
{
    return path.section('/', m_pathsByName.value(fileNameOf(path)).size() > 1 ? -2 : -1);
}

QStringList Gathering::editedFrom(quint32 from, quint32 to) const
{
    return editedWhere([&](const EditCall &edit) { return edit.index >= from && edit.index < to; });
}

QStringList Gathering::editedWhere(const std::function<bool(const EditCall &)> &counts) const
{
    constexpr size_t mostEdits = 2000;
    QStringList names;
    QSet<QString> paths;
    for (const EditCall &edit : edits | std::views::reverse | std::views::take(mostEdits)) {
        if (counts(edit) && !paths.contains(edit.path)) {
            paths << edit.path;
            names << nameOf(edit.path);
        }
    }
    names.removeDuplicates();
    return redactor.redact(names.join('\n')).text().split('\n', Qt::SkipEmptyParts);
}

std::optional<Remark> Gathering::callingOff(quint32 index) const
{
    constexpr size_t opening = 120;
    const std::span<const quint32> later = Timeline::between(timeline.prompts(), index + 1);
    const std::string text = later.empty() ? "" : promptAt(later.front());
    if (!cues::has(Cue::CallingOff, std::string_view(text).substr(0, opening)))
        return std::nullopt;
    return remarkAt(later.front(), text, opening);
}

} // namespace sq
