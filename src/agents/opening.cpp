#include "agents/opening.h"

#include "agents/agent.h"
#include "redact/redactor.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sq {
namespace {

/// Two of these stay below the 128 KB that Linux allows one argument.
constexpr qsizetype longestPart = 55'000;

Result<QString> inlineOrByFile(const Agent &agent, const Opening &opening, const QString &text,
                               const QString &name, const QString &pointer)
{
    if (text.toUtf8().size() <= longestPart)
        return text;
    QString file = opening.folder + '/' + name + ".md";
    for (int number = 2; opening.attachments.contains(file); ++number)
        file = opening.folder + '/' + name + QString("-%1.md").arg(number);
    TRY(writeFile(file, text.toUtf8()));
    return pointer.arg(agent.mention(TRY(agent.readablePath(file, {}))));
}

/// cues::withoutDeliveryNotes() knows this wording, which is not the user's.
QString pointAt(const QString &handoff)
{
    return "Read the handoff " + handoff + " from another session as context for your work.";
}

Result<QString> pointerTo(const QString &handoff, const Agent &agent, const QString &transcript)
{
    const QString readable = TRY(agent.readablePath(handoff, transcript));
    return pointAt(readable == handoff
                       ? agent.mention(handoff)
                       : agent.mention(readable) + " which is a copy of " + handoff);
}

Result<QString> quotationOf(const QString &handoff, const OwnSecrets &ownSecrets)
{
    const QString text = TRY(readText(handoff));
    return "The text of " + QFileInfo(handoff).fileName() + ":\n\n"
           + defused(Redactor(ownSecrets).redact(text));
}

/// Reading::say() leaves this out of the user's words.
QString asContext(const QString &text)
{
    return "<sidequest-context>\n" + text.trimmed() + "\n</sidequest-context>";
}

Result<QString> promptOf(const Agent &agent, const Opening &opening, QStringList paragraphs,
                         const QStringList &context)
{
    const QString instruction = opening.instruction.trimmed();
    if (!context.isEmpty() || !opening.guidance.isEmpty()) {
        const bool hasTask = !instruction.isEmpty() || !opening.handoffs.isEmpty();
        const QString guidance =
            hasTask
                ? opening.guidance
                : "This is background. Say in one line that you have it, and wait for the user's first instruction.";
        const QString text = TRY(inlineOrByFile(agent, opening, context.join("\n\n"), "context",
                                                "Read %1 in full for this quest's context."));
        paragraphs << asContext(text + "\n\n" + guidance);
    }
    if (!instruction.isEmpty()) {
        // Otherwise an agent may take it for an option, a slash command or a subcommand.
        const bool isSafe =
            !paragraphs.isEmpty()
            || (instruction.front().isLetterOrNumber() && instruction.contains(' '));
        paragraphs << TRY(inlineOrByFile(agent, opening,
                                         isSafe ? instruction : "Task: " + instruction, "prompt",
                                         "Read %1 in full, and do what it says."));
    }
    return paragraphs.join("\n\n");
}

} // namespace

Result<QString> Opening::withMentions(const Agent &agent) const
{
    QStringList pointers;
    for (const QString &file : handoffs)
        pointers << TRY(pointerTo(file, agent, {}));
    return promptOf(agent, *this, pointers, context);
}

Result<QString> Opening::withQuotes(const Agent &agent) const
{
    QStringList pointers;
    QStringList quoted = context;
    for (const QString &file : handoffs) {
        pointers << pointAt(file);
        quoted << TRY(quotationOf(file, ownSecrets));
    }
    return promptOf(agent, *this, pointers, quoted);
}

Result<QString> messageFor(const QString &handoff, const Agent &agent, const QString &transcript,
                           const OwnSecrets &ownSecrets)
{
    const QString pointer = TRY(pointerTo(handoff, agent, transcript));
    // A custom agent may take each line for a message.
    if (agent.profile().inlinesMentions || agent.profile().isCustom)
        return pointer;
    const QString quoted = TRY(quotationOf(handoff, ownSecrets));
    return quoted.toUtf8().size() > longestPart ? pointer : pointer + "\n\n" + asContext(quoted);
}

QString defused(QString text)
{
    static const QRegularExpression mention(R"((?<![\w\\])@(?=\S))");
    static const QRegularExpression fence("<(/?sidequest-context)",
                                          QRegularExpression::CaseInsensitiveOption);
    return text.replace(mention, "\\@").replace(fence, "&lt;\\1");
}

} // namespace sq
