#include "desk/asking.h"

#include "handoff/exchange.h"

namespace sq {

Result<SourceWork> Desk::sourceWorkOf(qint64 quest) const
{
    ON_HOST(quest, sourceWorkOf, quest);
    return with(sq::sourceWorkOf, quest);
}

Result<StowedWork> Desk::stowWorkOf(qint64 quest, const std::optional<QStringList> &known,
                                    bool findsSecrets) const
{
    ON_HOST(quest, stowWorkOf, quest, known, findsSecrets);
    return with(sq::stowWorkOf, quest, known, findsSecrets);
}

Result<QString> Desk::exportedText(qint64 handoff) const
{
    ON_HOST(handoff, exportedText, handoff);
    return with(sq::exportedText, handoff);
}

Result<Handoff> Desk::recordDeparture(const Departure &departure) const
{
    ON_HOST(0, recordDeparture, departure);
    return with(sq::recordDeparture, departure);
}

Result<std::optional<QStringList>> Desk::prospectOf(const Parcel &parcel) const
{
    ON_HOST(0, prospectOf, parcel);
    return with(sq::prospectOf, parcel);
}

Result<Handoff> Desk::receive(const Parcel &parcel) const
{
    ON_HOST(0, receive, parcel);
    return with(sq::receive, parcel);
}

Result<std::optional<Handoff>> Desk::arrivalOf(const QString &token, int wait) const
{
    ON_HOST(0, arrivalOf, token, wait);
    return with(sq::arrivalOf, token, wait);
}

Result<QByteArray> Desk::readCargo(const QString &token, int offset) const
{
    ON_HOST(0, readCargo, token, offset);
    return sq::readCargo(m_installation.home, token, offset);
}

Result<qint64> Desk::writeCargo(const QString &token, int offset, const QByteArray &part) const
{
    ON_HOST(0, writeCargo, token, offset, part);
    return sq::writeCargo(m_installation.home, token, offset, part);
}

Result<> Desk::dropCargo(const QString &token) const
{
    ON_HOST(0, dropCargo, token);
    sq::dropCargo(m_installation.home, token);
    return {};
}

namespace {

/// Goes on from where an earlier copy was cut off.
Result<> copyCargo(const Desk &from, const Desk &to, const Stowed &stowed)
{
    for (qint64 copied = TRY(to.writeCargo(stowed.token, 0, {})); copied < stowed.size;) {
        const QByteArray part = TRY(from.readCargo(stowed.token, int(copied)));
        const qint64 before =
            std::exchange(copied, TRY(to.writeCargo(stowed.token, int(copied), part)));
        if (copied <= before)
            return fail(Tr::tr("What goes with the handoff could not be copied."));
    }
    return {};
}

} // namespace

Result<> Desk::sendCargo(const Stowed &stowed) const
{
    if (stowed.token.isEmpty())
        return {};
    TRY(copyCargo(on(0), *this, stowed));
    // Or one that is damaged here would be copied for ever.
    return checkCargo(m_installation.home, stowed);
}

Result<> Desk::fetchCargo(const Stowed &stowed) const
{
    if (m_host == 0 || stowed.token.isEmpty())
        return {};
    if (stowed.size > mostCargo)
        return tooMuchCargo();
    // The token is the host's choice, and must not name the cargo of a handoff that waits here.
    if (TRY(on(0).writeCargo(stowed.token, 0, {})) > 0)
        return fail(Tr::tr("What goes with the handoff could not be copied."));
    Result<> copied = copyCargo(*this, on(0), stowed);
    if (copied)
        copied = checkCargo(m_installation.home, stowed);
    std::ignore = dropCargo(stowed.token);
    if (!copied)
        sq::dropCargo(m_installation.home, stowed.token);
    return copied;
}

} // namespace sq
