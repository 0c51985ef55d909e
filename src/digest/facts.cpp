#include "digest/facts.h"

#include "base/files.h"
#include "digest/cues.h"
#include "digest/gathering.h"
#include "digest/title.h"

#include <QDir>

namespace sq {
namespace {

/// Reads the outputs in which secrets are most often shown, so that their bare values are known
/// wherever they come up again.
void learnSecrets(const Conversation &conversation, Redactor &redactor)
{
    constexpr int mostOutputs = 24;
    std::vector<bool> seen;
    int read = 0;
    for (const quint32 index : conversation.calls()) {
        const Entry &call = conversation.entries()[index];
        if ((call.tool != Tool::Shell && call.tool != Tool::Read && call.tool != Tool::Edit)
            || call.output == Entry::none)
            continue;
        seen.resize(std::max<size_t>(seen.size(), call.subject + 1));
        if (seen[call.subject])
            continue;
        seen[call.subject] = true;
        const std::string_view subject = conversation.subject(call);
        if (!subject.contains(".env") && !subject.contains("secret")
            && !subject.contains("credential") && !subject.ends_with("env"))
            continue;
        const Content event = conversation.load(call);
        redactor.learn(event.subject + '\n' + event.text);
        redactor.learn(conversation.load(*conversation.outputOf(call)).text);
        if (++read == mostOutputs)
            break;
    }
}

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

} // namespace

Result<Conversation> readForFacts(const SessionFile &file, const Cancel &cancel)
{
    return Conversation::read(file, cues::sift, cancel);
}

Facts gatherFacts(const Conversation &conversation, const QString &directory, const QString &focus,
                  Redactor &redactor)
{
    learnSecrets(conversation, redactor);
    Gathering from(conversation, directory, focus, redactor);
    Facts facts{.sources = conversation.sources(),
                .title = sessionTitle(conversation.file()),
                .root = from.folders.root(),
                .directory = directory.isEmpty() ? from.folders.root() : directory,
                .turnCount = int(from.timeline.turns().size()),
                .rewoundTurns = from.timeline.rewoundTurns(),
                .lostLines = conversation.lostLines(),
                .lacksEarlierPart = conversation.lacksEarlierPart()};
    facts.git = gitStateOf(facts.directory);

    // Each may use what those before it found.
    gatherWords(from, facts);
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
    return entry.source == 0 ? QString("L%1").arg(entry.line)
                             : QString("L%1 of part %2").arg(entry.line).arg(entry.source + 1);
}

} // namespace sq
