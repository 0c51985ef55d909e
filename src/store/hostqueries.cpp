#include "store/database.h"
#include "store/store.h"

namespace sq {

Result<std::optional<Host>> Store::hostNamed(const QString &name) const
{
    return m_db->first<Host>("WHERE name = ?", {name});
}

Result<std::optional<Crossing>> Store::crossingOf(const QString &token, bool isOutgoing) const
{
    return m_db->first<Crossing>("WHERE token = ? AND outgoing = ?", {token, isOutgoing});
}

Result<Handoff> Store::withCrossing(Handoff handoff) const
{
    if (handoff.source == 0 || handoff.target == 0)
        handoff.crossing = TRY(find<Crossing>(handoff.id));
    if (handoff.crossing && handoff.crossing->isOutgoing) {
        handoff.delivery = handoff.crossing->stage;
        handoff.hold = handoff.crossing->heldFor;
    }
    return handoff;
}

Result<bool> Store::hasDueDispatch() const
{
    return m_db->exists("dispatches WHERE leg != 'refused' OR NOT told");
}

} // namespace sq
