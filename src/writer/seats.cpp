#include "writer/seats.h"

namespace sq {
namespace {

const QLatin1String approvedKey("privacy.approved-seats");

Seat anthropicSeat()
{
    return {"anthropic", Tr::tr("Anthropic API"), anthropicModel, anthropicEndpoint};
}

/// One word of the setting.
QString approvalOf(const Seat &seat)
{
    return seat.id + '@' + QString(seat.server).replace(' ', '+');
}

/// What to call the built-in writer while it is not known whose conversation it will be.
QString labelOfLastResort(const QList<Seat> &forOwnSessions)
{
    QStringList names;
    for (const Seat &seat : forOwnSessions)
        names << seat.label;
    return names.isEmpty() ? Seats::builtIn().label
                           : Tr::tr("The session's own agent (%1), or else the built-in writer")
                                 .arg(names.join(", "));
}

} // namespace

Seat Seats::builtIn()
{
    return {"built-in", Tr::tr("Built-in writer")};
}

QList<Seat> Seats::all() const
{
    const Seat openAi{"openai", Tr::tr("OpenAI-compatible server"), openAiModel, openAiEndpoint};
    return QList{anthropicSeat()} + m_ofAgents + QList{openAi, builtIn()};
}

Result<std::optional<Seat>> Seats::chosenAs(const QString &key) const
{
    const QList<Seat> seats = all();
    const auto found = std::ranges::find(seats, TRY(m_installation.settings.text(key)), &Seat::id);
    return found == seats.end() ? std::nullopt : std::optional(*found);
}

Result<std::unique_ptr<Model>> Seats::open(const Seat &seat, const Cancel &cancel) const
{
    const bool localOnly = TRY(m_installation.settings.flag("privacy.local-only"));
    std::unique_ptr<Model> model = TRY(seat.open(m_installation, cancel));
    if (localOnly && !model->isLocal())
        return fail(Tr::tr("“Local only” is on, and this seat is not on this machine: %1.")
                        .arg(seat.label));
    return model;
}

Result<QStringList> Seats::providersIn(const Whereabouts &where) const
{
    QStringList providers;
    for (const Seat &seat : m_ofAgents) {
        if (seat.provider)
            providers << TRY(seat.provider(m_installation, where));
    }
    providers.removeAll(QString());
    return providers;
}

/// Whoever has set an agent up for a provider has chosen where conversations may go, and a key that
/// lies about does not undo that. While the choice cannot be read, they go nowhere.
Seat Seats::automatic(const Whereabouts &where, const Cancel &cancel) const
{
    const Result<QStringList> providers = providersIn(where);
    if (!providers)
        return builtIn();
    QList<Seat> seats = QList{anthropicSeat()} + m_ofAgents;
    std::ranges::stable_partition(seats, [](const Seat &seat) { return !seat.hasHeard; });
    for (const Seat &seat : seats) {
        const bool suits =
            !seat.hasHeard || (!where.transcript.isEmpty() && seat.hasHeard(m_installation, where));
        if (suits && mayChoose(seat, *providers, cancel))
            return seat;
    }
    return builtIn();
}

bool Seats::mayChoose(const Seat &seat, const QStringList &providers, const Cancel &cancel) const
{
    if (!providers.isEmpty()) {
        const Result<Endpoint> endpoint = seat.endpoint(m_installation, cancel);
        if (!endpoint || !providers.contains(endpoint->server()))
            return false;
    }
    return open(seat, cancel).has_value();
}

/// The agents that "auto" would let write about their own sessions, as it has no seat for all.
Result<QList<Seat>> Seats::forOwnSessions(const Cancel &cancel) const
{
    const Result<QStringList> providers = providersIn({});
    if (TRY(chosenAs("seats.primary")) || !providers || !automatic({}, cancel).isBuiltIn())
        return QList<Seat>();
    QList<Seat> seats = m_ofAgents;
    seats.removeIf(
        [&](const Seat &seat) { return !seat.hasHeard || !mayChoose(seat, *providers, cancel); });
    return seats;
}

/// Every seat that some conversation may go to.
Result<QList<Seat>> Seats::reachable(const Cancel &cancel) const
{
    QList<Seat> seats = TRY(forOwnSessions(cancel));
    if (seats.isEmpty())
        return inOrder(cancel);
    const std::optional<Seat> secondary = TRY(chosenAs("seats.secondary"));
    if (secondary && std::ranges::count(seats, secondary->id, &Seat::id) == 0)
        seats << *secondary;
    return seats;
}

Result<QList<Seat>> Seats::inOrder(const Cancel &cancel, const Whereabouts &where) const
{
    TRY(m_installation.settings.flag("privacy.local-only"));
    const std::optional<Seat> primary = TRY(chosenAs("seats.primary"));
    Seat first = primary ? *primary : automatic(where, cancel);
    if (first.isBuiltIn() && where.transcript.isEmpty())
        first.label = labelOfLastResort(TRY(forOwnSessions(cancel)));
    const std::optional<Seat> secondary = TRY(chosenAs("seats.secondary"));
    if (!secondary || secondary->id == first.id || first.isBuiltIn())
        return QList{first};
    return QList{first, *secondary};
}

Result<QString> Seats::describe(const Cancel &cancel) const
{
    const QList<Seat> seats = TRY(inOrder(cancel));
    QStringList parts;
    for (const Seat &seat : seats) {
        if (seat.isBuiltIn()) {
            parts << seat.label;
            continue;
        }
        TRY(open(seat, cancel));
        parts << seat.label + ": " + TRY(seat.endpoint(m_installation, cancel)).describe();
    }
    const QString text = parts.join(' ');
    if (TRY(chosenAs("seats.primary")) || !seats.first().isBuiltIn())
        return text;
    QStringList own;
    for (const Seat &seat : TRY(forOwnSessions(cancel)))
        own << Tr::tr("%1 writes about its own sessions: %2")
                   .arg(seat.label, TRY(seat.endpoint(m_installation, cancel)).describe());
    if (!own.isEmpty())
        return text + ". " + own.join(' ');
    const QStringList providers = TRY(providersIn({}));
    return providers.isEmpty()
               ? text
               : Tr::tr(
                     "%1, as your agent is set up for %2 and no writer that may be used goes there.")
                     .arg(text, providers.join(", "));
}

Result<QString> Seats::test(const Seat &seat, const Cancel &cancel) const
{
    if (seat.isBuiltIn())
        return Tr::tr("The built-in writer needs no connection.");
    const std::unique_ptr<Model> model = TRY(open(seat, cancel));
    const Route route = TRY(router()).route("handoff", seat.id);
    const Redacted word = Redactor(OwnSecrets()).redact(QString("Answer with the word OK."));
    const ModelAnswer answer = TRY(model->ask({"This is a connection test.", word, route, cancel}));
    return Tr::tr("Connected: %1 answered.").arg(answer.model);
}

QStringList Seats::approvals() const
{
    return m_installation.settings.text(approvedKey)
        .value_or(QString())
        .split(' ', Qt::SkipEmptyParts);
}

Result<QList<Seat>> Seats::unapproved(const Cancel &cancel) const
{
    QList<Seat> seats;
    for (Seat seat : TRY(reachable(cancel))) {
        if (seat.isBuiltIn())
            continue;
        // One whose server cannot be told does not open either, and then says why.
        const Result<Endpoint> endpoint = seat.endpoint(m_installation, cancel);
        if (!endpoint)
            continue;
        seat.server = endpoint->server();
        if (approvals().contains(seat.id))
            TRY(approve({seat}));
        else if (!approvals().contains(approvalOf(seat)))
            seats << seat;
    }
    return seats;
}

Result<> Seats::approve(const QList<Seat> &seats) const
{
    QStringList approved = approvals();
    for (const Seat &seat : seats) {
        approved.removeAll(seat.id);
        approved << approvalOf(seat);
    }
    approved.removeDuplicates();
    return m_installation.settings.set(approvedKey, approved.join(' '));
}

} // namespace sq
