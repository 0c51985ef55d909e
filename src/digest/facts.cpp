#include "digest/facts.h"

#include "base/text.h"
#include "digest/cues.h"
#include "digest/sources.h"

#include <ranges>

namespace sq {
namespace {

/// Reads the outputs in which secrets are most often shown, so that their bare values are known
/// wherever they come up again.
void learnSecrets(const Conversation &conversation, Redactor &redactor)
{
    constexpr int mostOutputs = 24;
    std::vector<bool> seen;
    int read = 0;
    for (const Entry &call : conversation.entries()) {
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

void gatherLandmarks(const Gathering &from)
{
    const Conversation &conversation = from.conversation;
    Facts &facts = from.facts;
    const auto quote = [&](const Entry &entry, size_t limit, double weight) {
        const auto matters = [](std::string_view sentence) {
            return cues::isRule(sentence) || cues::isDecision(sentence) || cues::isDeadEnd(sentence)
                   || cues::isNextStep(sentence);
        };
        return Fact{.text = condense(conversation.load(entry).text, limit, matters, from.redactor),
                    .where = lineReference(entry),
                    .weight = weight};
    };
    bool isAtEnd = true;
    size_t index = conversation.entries().size();
    for (const Entry &entry : conversation.entries() | std::views::reverse) {
        --index;
        facts.rewoundTurns +=
            entry.kind == Kind::Prompt && entry.has(Rewound) && !entry.has(Dropped) ? 1 : 0;
        if (!entry.isLive())
            continue;
        if (entry.kind == Kind::Compaction && !facts.compaction) {
            facts.compaction = quote(entry, 2200, 58);
        } else if (entry.tool == Tool::Plan && !facts.plan) {
            const Entry *output = conversation.outputOf(entry);
            if (output && !output->has(Failed | Declined) && !from.cancellationOf(index))
                facts.plan = quote(entry, 1500, 57);
        } else if (isAtEnd && entry.kind == Kind::ApiError) {
            facts.ending = quote(entry, 300, 93);
            facts.ending->text.prepend("The session ended on an error from the model's server: ");
        } else if (isAtEnd && entry.kind == Kind::Interrupt) {
            facts.ending = Fact{.text = "The user interrupted the last turn.",
                                .where = lineReference(entry),
                                .weight = 93};
        }
        isAtEnd = isAtEnd && entry.kind == Kind::Command;
    }
}

} // namespace

Result<Conversation> readForFacts(const QString &path, const Cancel &cancel)
{
    return Conversation::read(path, cues::sift, cancel);
}

Facts gatherFacts(const Conversation &conversation, const QString &directory, Redactor &redactor)
{
    Facts facts{.sources = conversation.sources(),
                .title = sessionTitle(conversation.file()),
                .lostLines = conversation.lostLines(),
                .lacksEarlierPart = conversation.lacksEarlierPart(),
                .directory = directory.isEmpty() ? conversation.file().directory : directory};
    if (Result<GitState> git = Repository(facts.directory).state())
        facts.git = std::move(*git);
    learnSecrets(conversation, redactor);

    const Shortlist prompts(conversation, Kind::Prompt);
    const Shortlist replies(conversation, Kind::Reply);
    facts.turns = prompts.total;
    const Gathering from{conversation, prompts, replies, redactor, facts};
    gatherWords(from);
    // A greeting makes no title.
    for (const Fact &words : std::as_const(facts.words)) {
        if (words.remark == "the request")
            facts.title =
                sessionTitle({.title = conversation.file().title, .firstPrompt = words.text});
    }
    gatherStatements(from);
    gatherSteps(from);
    gatherTodos(from);
    gatherCommands(from);
    gatherFiles(from);
    gatherLandmarks(from);
    return facts;
}

QString sessionTitle(const SessionFile &file)
{
    constexpr qsizetype longest = 64;
    const std::string source = cues::withoutDeliveryNotes(
        withoutControls((file.title.isEmpty() ? file.firstPrompt : file.title).toStdString()));
    const std::vector<Sentence> sentences = sentencesOf(source);
    if (sentences.empty())
        return Tr::tr("%1 session").arg(productName(file.agent));
    constexpr size_t tooShortAlone = 20;
    const size_t last = sentences.size() > 1 && sentences[0].text.size() < tooShortAlone ? 1 : 0;
    const std::string_view start(sentences[0].text.begin(), sentences[last].text.end());
    QString title = oneLine(
        Redactor().excerpt(std::string_view(source).substr(0, 2000 + start.data() - source.data()),
                           start.substr(0, 400)),
        longest);
    if (title.endsWith('.') || title.endsWith(':'))
        title.chop(1);
    return title;
}

QString lineReference(const Entry &entry)
{
    return entry.source == 0 ? QString("L%1").arg(entry.line)
                             : QString("L%1 of part %2").arg(entry.line).arg(entry.source + 1);
}

} // namespace sq
