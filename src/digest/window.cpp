#include "digest/window.h"

#include "digest/facts.h"

#include "digest/baresecrets.h"
#include <ranges>

namespace sq {
namespace {

constexpr qsizetype markerRoom = 48;

QString toolLabel(Tool tool)
{
    static const QStringList labels{"$",        "edit",        "read", "to-dos",
                                    "new task", "update task", "plan"};
    return labels.value(int(tool) - int(Tool::Shell));
}

/// The newest messages that fit, oldest first.
QStringList newestThatFit(const Conversation &conversation, Redactor &redactor, qsizetype limit,
                          size_t toolBytes)
{
    QStringList messages;
    qsizetype room = limit;
    for (const Entry &entry : conversation.entries() | std::views::reverse) {
        if (!entry.isLive())
            continue;
        const QString label = '[' + lineReference(entry) + "] " + speakerOf(entry) + ": ";
        // The end decides where things stand, so its calls are shown at length.
        const bool isAtEnd = limit - room < limit / 8;
        QString text = renderEntry(conversation, entry, redactor,
                                   isAtEnd ? std::max<size_t>(toolBytes, limit / 32) : toolBytes,
                                   size_t(limit) * 3);
        // No message may push all the others out.
        if (text.size() > limit * 3 / 4)
            text = renderEntry(conversation, entry, redactor, toolBytes, size_t(limit) / 2);
        room -= label.size() + text.size() + 2;
        if (room < 0)
            break;
        messages.prepend(label + text);
    }
    return messages;
}

} // namespace

QString speakerOf(const Entry &entry)
{
    switch (entry.kind) {
    case Kind::Prompt:
        return entry.has(Declined)  ? QT_TRANSLATE_NOOP("sq::Tr", "User, declining the call")
               : entry.has(Answer)  ? QT_TRANSLATE_NOOP("sq::Tr", "User, answering")
               : entry.has(MidTurn) ? QT_TRANSLATE_NOOP("sq::Tr", "User, mid-turn")
                                    : QT_TRANSLATE_NOOP("sq::Tr", "User");
    case Kind::Command:
        return QT_TRANSLATE_NOOP("sq::Tr", "User's command");
    case Kind::Reply:
        return entry.has(OnScreen) ? QT_TRANSLATE_NOOP("sq::Tr", "Terminal's text")
                                   : QT_TRANSLATE_NOOP("sq::Tr", "Agent");
    case Kind::Call:
        return QT_TRANSLATE_NOOP("sq::Tr", "Tool call");
    case Kind::Output:
        return entry.has(Failed) ? QT_TRANSLATE_NOOP("sq::Tr", "Tool failed")
               : entry.has(Declined | Background)
                   ? QT_TRANSLATE_NOOP("sq::Tr", "Tool did not finish")
                   : QT_TRANSLATE_NOOP("sq::Tr", "Tool output");
    case Kind::Compaction:
        return QT_TRANSLATE_NOOP("sq::Tr", "Agent's summary of the conversation so far");
    case Kind::Interrupt:
        return QT_TRANSLATE_NOOP("sq::Tr", "Interrupted by the user");
    case Kind::ApiError:
        return QT_TRANSLATE_NOOP("sq::Tr", "Error from the model's server");
    default:
        return QT_TRANSLATE_NOOP("sq::Tr", "Notification");
    }
}

QString renderEntry(const Conversation &conversation, const Entry &entry, Redactor &redactor,
                    size_t toolBytes, size_t messageBytes)
{
    const Content event = conversation.load(entry);
    if (entry.kind == Kind::Output) {
        const size_t bytes = entry.has(Failed) ? 2 * toolBytes : toolBytes;
        return redactor.headAndTail(event.text, bytes * 2 / 5, bytes * 3 / 5).trimmed();
    }
    if (entry.has(Answer) && event.subject.contains(' '))
        return "(" + redactor.headAndTail(event.subject, 300, 0) + ") "
               + redactor.headAndTail(event.text, messageBytes / 2, messageBytes / 2);
    if (entry.kind != Kind::Call)
        return redactor.headAndTail(event.text, messageBytes / 2, messageBytes / 2);
    const size_t body = entry.tool == Tool::Plan || entry.tool == Tool::TodoList
                            ? std::max<size_t>(toolBytes, 4000)
                            : toolBytes / 2;
    const QString subject = redactor.headAndTail(event.subject, toolBytes / 2 + 200, 100);
    return (toolLabel(entry.tool) + ' ' + subject + (entry.tool < Tool::Shell ? ' ' : '\n')
            + redactor.headAndTail(event.text, body * 3 / 4, body / 4))
        .trimmed();
}

QString renderWindow(const Conversation &conversation, Redactor &redactor, qsizetype limit)
{
    const qsizetype total = std::ranges::count_if(conversation.entries(), &Entry::isLive);
    // Tool output is shortened before any message is dropped.
    QStringList messages = newestThatFit(conversation, redactor, limit - markerRoom, 2000);
    if (messages.size() < total)
        messages = newestThatFit(conversation, redactor, limit - markerRoom, 400);

    learnBareSecrets(messages.join('\n'), conversation.file(), redactor);
    qsizetype size = 0;
    for (QString &message : messages) {
        message = redactor.withoutKnown(message);
        size += message.size() + 2;
    }
    while (size > limit - markerRoom && !messages.isEmpty())
        size -= messages.takeFirst().size() + 2;
    if (messages.size() < total)
        messages.prepend(QString("[%1 earlier messages dropped]").arg(total - messages.size()));
    return messages.join("\n\n");
}

} // namespace sq
