#include "handoff/posting.h"

#include "base/files.h"
#include "base/text.h"
#include "delivery/outbox.h"
#include "delivery/typing.h"
#include "memory/compose.h"
#include "quest/launch.h"

#include <QFileInfo>

namespace sq {

Result<> checkRecipient(const Context &context, const Recipient &to)
{
    if (to.newQuest) {
        TRY(checkDraft(context, *to.newQuest));
        return to.startsNow() ? checkLaunchable(context, to.newQuest->quest) : Result<>();
    }
    if (const Quest target = TRY(context.store.get<Quest>(to.target));
        target.state == QuestState::Completed)
        return fail(
            Tr::tr("“%1” is completed. Restore it, or choose another quest.").arg(target.title));
    return {};
}

Result<> postHandoff(const Context &context, const Recipient &to, Handoff &handoff,
                     const Redacted &markdown,
                     const std::function<Result<>(const Handoff &)> &alongside)
{
    Handoff saving = handoff;
    const auto saveFor = [&](const Quest &target) -> Result<> {
        saving.target = target.id;
        TRY(saveDocument(context, saving, markdown));
        TRY(advance(context, saving.message(), DeliveryEvent::Post));
        return alongside ? alongside(saving) : Result<>();
    };
    const Result<> saved =
        to.newQuest ? withoutValue(storeDraft(context, *to.newQuest, saveFor))
                    : context.store.transaction([&] { return saveFor({.id = to.target}); });
    handoff.file = saving.file;
    if (saved)
        handoff = saving;
    return saved;
}

Result<> offerHandoff(const Context &context, const Handoff &handoff)
{
    const Result<> attempted = attemptDelivery(context, handoff.message());
    if (attempted)
        return {};
    const Result<Message> message = context.store.current(handoff.message());
    return message && message->delivery == Delivery::Held ? attempted : Result<>();
}

Result<> unpostHandoff(const Context &context, const Recipient &to, const Handoff &handoff)
{
    TRY(discardDocument(context, handoff));
    if (to.newQuest && handoff.target != 0)
        std::ignore = eraseQuest(context, handoff.target);
    return {};
}

Result<> saveDocument(const Context &context, Handoff &handoff, const Redacted &markdown)
{
    // A name that a record still has is not reused, even if its file has gone.
    const QString slug = context.home.handoffs() + '/' + slugify(handoff.title, "handoff");
    for (int clash = 1; handoff.file.isEmpty(); ++clash) {
        const QString stem = clash == 1 ? slug : slug + '-' + QString::number(clash);
        const bool isRecorded = TRY(context.store.hasHandoffAt(stem + ".md"));
        if (!isRecorded && !QFileInfo::exists(stem + ".md"))
            handoff.file = TRY(writeNewFile(stem, ".md", markdown.text().toUtf8()));
    }
    return recordHandoff(context, handoff, markdown);
}

Result<> discardDocument(const Context &context, const Handoff &handoff)
{
    // By file too: an id from a transaction that was rolled back may be another's by now.
    const std::optional<Handoff> stored = TRY(context.store.find<Handoff>(handoff.id));
    if (stored && stored->file == handoff.file) {
        TRY(context.store.transaction([&]() -> Result<> {
            TRY(context.store.unindex({.id = handoff.id}));
            return context.store.remove<Handoff>(handoff.id);
        }));
    }
    if (!handoff.file.isEmpty())
        QFile::remove(handoff.file);
    return {};
}

} // namespace sq
