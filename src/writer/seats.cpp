#include "writer/seats.h"

namespace sq {
namespace {

const QLatin1String approvedKey("privacy.approved-seats");

QStringList approvedNames(const Settings &settings)
{
    return settings.text(approvedKey).value_or(QString()).split(' ', Qt::SkipEmptyParts);
}

} // namespace

QString seatLabel(Seat seat)
{
    return QStringList{Tr::tr("Anthropic API"), Tr::tr("Claude Code"),
                       Tr::tr("OpenAI-compatible server"), Tr::tr("Built-in writer")}
        .value(int(seat));
}

Result<std::unique_ptr<Model>> openSeat(Seat seat, const Settings &settings, const Cancel &cancel)
{
    const bool localOnly = TRY(settings.flag("privacy.local-only"));
    std::unique_ptr<Model> model = TRY(seat == Seat::Anthropic ? anthropicModel(settings, cancel)
                                       : seat == Seat::OpenAi  ? openAiModel(settings, cancel)
                                                               : claudeCodeModel());
    if (localOnly && !model->isLocal())
        return fail(Tr::tr("“Local only” is on, and this seat is not on this machine: %1.")
                        .arg(seatLabel(seat)));
    return model;
}

Result<QList<Seat>> seatsInOrder(const Settings &settings, const Cancel &cancel)
{
    TRY(settings.flag("privacy.local-only"));
    std::optional<Seat> primary = fromName<Seat>(TRY(settings.text("seats.primary")));
    for (const Seat seat : {Seat::Anthropic, Seat::ClaudeCode}) {
        if (!primary && openSeat(seat, settings, cancel))
            primary = seat;
    }
    QList<Seat> seats{primary.value_or(Seat::BuiltIn)};
    const std::optional<Seat> secondary = fromName<Seat>(TRY(settings.text("seats.secondary")));
    if (secondary && !seats.contains(*secondary) && !seats.contains(Seat::BuiltIn))
        seats << *secondary;
    return seats;
}

Result<QString> testSeat(Seat seat, const Home &home, const Cancel &cancel)
{
    if (seat == Seat::BuiltIn)
        return Tr::tr("The built-in writer needs no connection.");
    const std::unique_ptr<Model> model = TRY(openSeat(seat, Settings(home.settings()), cancel));
    const Router router = TRY(Router::load(home));
    const ModelAnswer answer =
        TRY(model->ask({"This is a connection test.", "Answer with the word OK.",
                        router.route("handoff"), cancel}));
    return Tr::tr("Connected: %1 answered.").arg(answer.model);
}

QList<Seat> unapprovedSeats(const QList<Seat> &seats, const Settings &settings)
{
    const QStringList approved = approvedNames(settings);
    QList<Seat> open = seats;
    open.removeIf(
        [&](Seat seat) { return seat == Seat::BuiltIn || approved.contains(nameOf(seat)); });
    return open;
}

Result<> approveSeats(const QList<Seat> &seats, const Settings &settings)
{
    QStringList approved = approvedNames(settings);
    for (const Seat seat : unapprovedSeats(seats, settings))
        approved << nameOf(seat);
    return settings.set(approvedKey, approved.join(' '));
}

} // namespace sq
