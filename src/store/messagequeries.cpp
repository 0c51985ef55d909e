#include "store/database.h"
#include "store/store.h"

namespace sq {

Result<Message> Store::current(const Message &message) const
{
    if (const auto found =
            TRY(m_db->first<Message>("WHERE id = ? AND is_text = ?", {message.id, message.isText})))
        return *found;
    return fail(Tr::tr("There is no message %1.").arg(message.id), Error::Kind::NotFound);
}

Result<QList<Message>> Store::outbox(qint64 quest) const
{
    return m_db->select<Message>(
        "WHERE target = ? AND delivery IN ('held', 'stored', 'typed') ORDER BY turn, is_text, id",
        {quest});
}

Result<QList<Message>> Store::outboxStates(bool withStored) const
{
    return m_db->select<Message>(
        "WHERE delivery IN ('held', 'typed', ?) GROUP BY target, delivery, hold",
        {withStored ? "stored" : "held"});
}

Result<Message> Store::addText(qint64 quest, const QString &text, qint64 now) const
{
    const qint64 after = TRY(newestHandoffId());
    const qint64 id = TRY(m_db->save(
        "texts", 0,
        {{"target", quest}, {"text", text}, {"created", now}, {"after_handoff", after}}));
    return current({.id = id, .isText = true});
}

Result<> Store::removeFinishedTexts(qint64 createdBefore) const
{
    return withoutValue(
        m_db->run("DELETE FROM texts WHERE delivery IN ('none', 'confirmed') AND created < ?",
                  {createdBefore}));
}

Result<> Store::writeDelivery(const Message &message) const
{
    const DeliveryName state = storedNameOf(message.delivery);
    const QString hold = state.step ? state.step : nameOf(message.hold);
    return m_db->update(
        message.isText ? "texts" : "handoffs", message.id,
        {{"delivery", state.name}, {"hold", hold}, {"held_since", message.heldSince}});
}

} // namespace sq
