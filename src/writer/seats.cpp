#include "writer/seats.h"

namespace sq {
namespace {

const QLatin1String approvedKey("privacy.approved-seats");

Seat anthropicSeat()
{
    return {"anthropic", Tr::tr("Anthropic API"), anthropicModel};
}

} // namespace

Seat Seats::builtIn()
{
    return {"built-in", Tr::tr("Built-in writer")};
}

QList<Seat> Seats::all() const
{
    const Seat openAi{"openai", Tr::tr("OpenAI-compatible server"), openAiModel};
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

Result<QList<Seat>> Seats::inOrder(const Cancel &cancel) const
{
    TRY(m_installation.settings.flag("privacy.local-only"));
    std::optional<Seat> primary = TRY(chosenAs("seats.primary"));
    for (const Seat &seat : QList{anthropicSeat()} + m_ofAgents) {
        if (!primary && open(seat, cancel))
            primary = seat;
    }
    const Seat first = primary.value_or(builtIn());
    const std::optional<Seat> secondary = TRY(chosenAs("seats.secondary"));
    if (!secondary || secondary->id == first.id || first.isBuiltIn())
        return QList{first};
    return QList{first, *secondary};
}

Result<QString> Seats::test(const Seat &seat, const Cancel &cancel) const
{
    if (seat.isBuiltIn())
        return Tr::tr("The built-in writer needs no connection.");
    const std::unique_ptr<Model> model = TRY(open(seat, cancel));
    const Route route = TRY(router()).route("handoff");
    const ModelAnswer answer =
        TRY(model->ask({"This is a connection test.", "Answer with the word OK.", route, cancel}));
    return Tr::tr("Connected: %1 answered.").arg(answer.model);
}

QStringList Seats::approvedIds() const
{
    return m_installation.settings.text(approvedKey)
        .value_or(QString())
        .split(' ', Qt::SkipEmptyParts);
}

Result<QList<Seat>> Seats::unapproved(const Cancel &cancel) const
{
    QList<Seat> seats = TRY(inOrder(cancel));
    seats.removeIf([approved = approvedIds()](const Seat &seat) {
        return seat.isBuiltIn() || approved.contains(seat.id);
    });
    return seats;
}

Result<> Seats::approve(const QList<Seat> &seats) const
{
    QStringList approved = approvedIds();
    for (const Seat &seat : seats)
        approved << seat.id;
    approved.removeDuplicates();
    return m_installation.settings.set(approvedKey, approved.join(' '));
}

} // namespace sq
