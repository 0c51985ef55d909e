#include "digest/facts.h"

#include "base/files.h"
#include "digest/cues.h"
#include "digest/gathering.h"
#include "digest/title.h"

#include <QDir>

namespace sq {
namespace {

/// A repository further up that tracks nothing here, as one for dotfiles does, is not this work's.
std::optional<GitState> gitStateOf(const QString &directory)
{
    const Repository repository(directory);
    const Result<QString> root = repository.root();
    if (!root
        || (*root != resolvedPath(directory)
            && repository.text({"ls-tree", "HEAD", "."}).value_or("").isEmpty()
            && *root == resolvedPath(QDir::homePath())))
        return std::nullopt;
    Result<GitState> state = repository.state();
    return state ? std::optional(std::move(*state)) : std::nullopt;
}

Remark endOfScreen(const Gathering &from)
{
    constexpr size_t mostBytes = 24'000;
    const auto last = quint32(from.conversation.entries().size() - 1);
    std::string text;
    for (quint32 index = last + 1;
         index-- > 0 && from.entry(index).has(OnScreen) && text.size() < mostBytes;)
        text.insert(0, from.load(index).text + '\n');
    return {from.factAt(last, Role::FinalMessage), from.redactor.redact(text)};
}

} // namespace

Result<Conversation> readForFacts(const SessionFile &file, const Cancel &cancel,
                                  const QString &until)
{
    if (until.isEmpty())
        return Conversation::read(file, cues::sift, cancel);
    return Conversation::readUntil(file, TRY(FileLine::parse(until)), cues::sift, cancel);
}

Facts gatherFacts(const Conversation &conversation, const QString &directory, const QString &focus,
                  Redactor &redactor)
{
    Gathering from(conversation, directory, focus, redactor);
    Facts facts{.sources = conversation.sources(),
                .title = sessionTitle(conversation.file(), redactor),
                .root = from.folders.root(),
                .directory = directory.isEmpty() ? from.folders.root() : directory,
                .turnCount = int(from.timeline.turns().size()),
                .rewoundTurns = from.timeline.rewoundTurns(),
                .lostLines = conversation.lostLines(),
                .lacksEarlierPart = conversation.lacksEarlierPart()};
    // Git tells how things are today, and not how they were at an earlier line.
    if (const std::optional<FileLine> cut = conversation.cut())
        facts.cutAt = lineReference({.line = quint32(cut->line), .source = quint16(cut->source)});
    else
        facts.git = gitStateOf(facts.directory);

    // Each may use what those before it found.
    gatherWords(from, facts);
    if (const Entry &last = conversation.entries().back(); last.has(OnScreen)) {
        facts.screen = endOfScreen(from);
        facts.beganFromHandoff = false; // What was typed before that is not known.
        gatherFiles(from, facts);
        return facts;
    }
    gatherPlans(from, facts);
    gatherChecks(from, facts);
    gatherHistory(from, facts);
    gatherTurns(from, facts);
    gatherLastTurn(from, facts);
    gatherStatements(from, facts);
    gatherTodos(from, facts);
    gatherFiles(from, facts);
    gatherEdits(from, facts);
    comparePlanWithEdits(from, facts);
    return facts;
}

QString lineReference(const Entry &entry)
{
    return FileLine{entry.source, entry.line}.text();
}

} // namespace sq
