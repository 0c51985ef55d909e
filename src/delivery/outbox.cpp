#include "delivery/outbox.h"

#include "base/logging.h"
#include "base/text.h"
#include "store/homepaths.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <ranges>

namespace sq {

class DeliveryWriter
{
public:
    static Result<> write(const Store &store, const Message &message)
    {
        return store.writeDelivery(message);
    }
};

namespace {

/// Measured to arrive whole in one paste.
constexpr qsizetype longestText = 50'000;

QString referenceTo(const QString &file)
{
    return referenceOpening + file;
}

Result<> addReference(const Context &context, const Message &message)
{
    Brief brief = TRY(context.store.get<Brief>(message.target));
    const QString reference = referenceTo(message.file);
    if (brief.description.contains(reference))
        return {};
    brief.description.prepend(brief.description.isEmpty() ? reference : reference + "\n\n");
    return context.store.update(brief, &Brief::description);
}

/// What the event makes of the message, if that is a change.
std::optional<Message> moved(Message message, DeliveryEvent event, Hold hold)
{
    const std::optional<Delivery> state = next(message.delivery, event);
    if (!state || (state == message.delivery && hold == message.hold))
        return std::nullopt;
    message.delivery = *state;
    message.hold = hold;
    return message;
}

QString describe(const Message &message)
{
    const DeliveryName state = storedNameOf(message.delivery);
    const QString detail = message.hold != Hold::None ? nameOf(message.hold) : state.step;
    return state.name + (detail.isEmpty() ? "" : " (" + detail + ')');
}

QString asPlainPrompt(QString text)
{
    // A sign in front opens a shell, a command or a menu, and these words end an agent.
    static const QRegularExpression command(R"((?i)\A(?:[^\p{L}\p{N}]|(?:exit|quit)\z))");
    // At the end, these open a list of completions or a new line, which would take the Enter.
    static const QRegularExpression unfinished(R"([@$#/:\\]\S*\z)");
    if (command.match(text).hasMatch())
        text.prepend("Message: ");
    return unfinished.match(text.right(500)).hasMatch() ? text + ' ' : text;
}

/// Without its @-mentions, which an agent may complete.
QString gistOf(QString text)
{
    static const QRegularExpression mention(R"(@\S+)");
    return lettersOf(text.remove(mention));
}

} // namespace

Result<bool> advance(const Context &context, const Message &message, DeliveryEvent event, Hold hold)
{
    Message before;
    std::optional<Message> after;
    TRY(context.store.transaction([&]() -> Result<> {
        before = TRY(context.store.current(message));
        after = moved(before, event, hold);
        if (!after)
            return {};
        after->heldSince = after->delivery == Delivery::Held ? context.now() : 0;
        if (after->delivery == Delivery::Stored && !isDelivered(before.delivery) && !before.isText)
            TRY(addReference(context, before));
        return DeliveryWriter::write(context.store, *after);
    }));
    if (after)
        qCInfo(lcDelivery).noquote()
            << "quest" << before.target << (before.isText ? "message" : "handoff") << before.id
            << describe(before) << "->"
            << (event == DeliveryEvent::Withdraw ? "withdrawn" : describe(*after));
    return after.has_value();
}

Result<> advanceAll(const Context &context, qint64 quest, DeliveryEvent event, Hold hold)
{
    for (const Message &message : TRY(context.store.outbox(quest))) {
        // Most rounds change nothing, and so need no write lock.
        if (moved(message, event, hold))
            TRY(advance(context, message, event, hold));
    }
    return {};
}

Result<Message> postText(const Context &context, qint64 quest, const QString &text)
{
    const QString words = fromUtf8(withoutControls(text.toStdString())).trimmed();
    if (words.isEmpty())
        return fail(Tr::tr("The message is empty."));
    if (words.size() > longestText)
        return fail(
            Tr::tr("The message is longer than %L1 characters. Put it in a file, and name that.")
                .arg(longestText));
    Message message;
    TRY(context.store.transaction([&]() -> Result<> {
        message = TRY(context.store.addText(quest, asPlainPrompt(words), context.now()));
        return withoutValue(advance(context, message, DeliveryEvent::Post));
    }));
    return context.store.current(message);
}

Result<> checkIsWaiting(const Message &message)
{
    if (hasArrived(message.delivery))
        return fail(Tr::tr("That message has reached the agent already."));
    if (message.delivery == Delivery::None)
        return fail(Tr::tr("That message was withdrawn, or never addressed to an agent."));
    return {};
}

bool confirms(const QString &prompt, const Message &message)
{
    if (!next(message.delivery, DeliveryEvent::Confirm))
        return false;
    // By the file's name, as each agent quotes a path in its own way.
    if (!message.isText)
        return prompt.contains('/' + QFileInfo(message.file).fileName());
    // An agent may wrap a long paste, or add the files that it mentions. A short text could be part
    // of any prompt.
    constexpr qsizetype longestByChance = 30;
    const QString said = gistOf(message.text);
    const QString heard = gistOf(prompt);
    if (said.size() > longestByChance || message.text.count('\n') > 2)
        return heard.contains(said);
    return message.text.contains('@') ? heard.startsWith(said) : heard == said;
}

Result<> confirmBy(const Context &context, qint64 quest, const QString &prompt)
{
    // Of equal texts only the last that was typed can be meant.
    QSet<QString> texts;
    const QList<Message> outbox = TRY(context.store.outbox(quest));
    for (const Message &message : outbox | std::views::reverse) {
        if (!confirms(prompt, message) || texts.contains(message.text))
            continue;
        if (message.isText)
            texts << message.text;
        TRY(advance(context, message, DeliveryEvent::Confirm));
    }
    return {};
}

Result<> dropReference(const Context &context, const Handoff &handoff)
{
    std::optional<Brief> brief = TRY(context.store.find<Brief>(handoff.target));
    const QString reference = referenceTo(handoff.file);
    if (!brief || !brief->description.contains(reference))
        return {};
    brief->description.remove(reference + "\n\n").remove(reference);
    return context.store.update(*brief, &Brief::description);
}

QString withoutReferences(QString description)
{
    static const QRegularExpression reference('^' + QString(referenceOpening) + R"(/.*\.md$\n*)",
                                              QRegularExpression::MultilineOption);
    return description.remove(reference);
}

} // namespace sq
