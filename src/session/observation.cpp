#include "session/observation.h"

#include "agents/bridge.h"
#include "base/platform.h"
#include "session/tap.h"

#include <QDir>

namespace sq {
namespace {

using namespace std::chrono_literals;

/// After an interrupt the user's correction goes first.
constexpr auto interruptGrace = 3s;
/// An agent that shows no state for longer than this is no longer starting.
constexpr auto longestStart = 30s;

/// A time well in the future, as another machine's clock can leave, is not recent.
bool isWithin(std::chrono::milliseconds period, const QDateTime &time)
{
    return std::abs(time.msecsTo(QDateTime::currentDateTimeUtc())) < period.count();
}

Observation unseen(const QString &doubt)
{
    return {.doubt = doubt, .hold = Hold::Unknown};
}

std::pair<Activity, Hold> judge(const Report &report, const Pane &pane, bool isYoung,
                                bool justInterrupted)
{
    if (report.isOpaque)
        return {pane.isQuiet() ? Activity::Idle : Activity::Working, Hold::Unknown};
    if (report.activity == Activity::Working)
        return {Activity::Working, Hold::Busy};
    if (report.activity == Activity::Waiting)
        return {Activity::Waiting, Hold::Asking};
    if (report.activity && report.input) {
        if (!report.input->isEmpty)
            return {Activity::Idle, Hold::Draft};
        return {Activity::Idle, justInterrupted ? Hold::Interrupted : Hold::None};
    }
    const bool standsStill = pane.isQuiet() && !pane.screen.text().isEmpty();
    if (!standsStill)
        return {Activity::Working, isYoung ? Hold::Starting : Hold::Unknown};
    // What stands still with no empty input box is most often a dialog, whose choice can look like
    // a draft.
    const bool showsPrompt = report.input && report.input->isEmpty;
    return {showsPrompt ? Activity::Idle : Activity::Waiting, Hold::Unknown};
}

Result<bool> isLongInDoubt(const Context &context, qint64 quest)
{
    return std::ranges::any_of(TRY(context.store.outbox(quest)), [&](const Message &message) {
        return message.hold == Hold::Unknown
               && context.now() - message.heldSince >= longestDoubt.count();
    });
}

/// A wrapper script can give the agent another folder than the one that it was launched with.
std::optional<Report> reportByOwnFolder(const Agent &agent, Probe probe)
{
    for (const qint64 pid : std::as_const(probe.processes)) {
        const QString chosen = platform::variableOf(pid, agent.profile().folderVariable);
        const QString folder = agent.configFolder(chosen, QDir::homePath());
        if (chosen.isEmpty() || folder == probe.configFolder)
            continue;
        probe.configFolder = folder;
        const Report report = agent.report(probe);
        return report.activity ? std::optional(report) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

Report reportOn(const Context &context, const Session &session, const Pane &pane)
{
    const Result<const Agent *> agent = findAgent(context.home, session.agent);
    if (!agent)
        return {.signal = agent.error().message};
    const auto isTaken = [&](const QString &path) {
        return context.store.hasSessionWith(path).value_or(true);
    };
    const Probe probe{
        .processes = platform::processTree(pane.pid),
        .bridge = bridgeFolder(context.home.runFolder(session.quest), QString::number(pane.pid)),
        .title = pane.title,
        .screen = pane.screen,
        .isQuiet = pane.isQuiet(),
        .announced = announcedState(context.home.runFolder(session.quest), pane.pid),
        .configFolder = session.configFolder,
        .resumeId = session.resumeId,
        .transcript = session.transcript,
        .started = session.started,
        .isTaken = isTaken};
    const Report report = (*agent)->report(probe);
    const bool isFound = report.activity && !(report.transcript + session.transcript).isEmpty();
    return isFound ? report : reportByOwnFolder(**agent, probe).value_or(report);
}

Result<Observation> observe(const Context &context, const Quest &quest)
{
    const Tmux tmux(context);
    const Result<std::optional<Pane>> looked = tmux.look(quest.id);
    if (!looked)
        return unseen(looked.error().message);
    const std::optional<Pane> &pane = *looked;
    if (!pane && quest.activity != Activity::Stopped && tmux.hasLostSocket())
        return unseen(
            Tr::tr(
                "tmux runs, but its socket %1 has been removed. It makes a new one when its server gets the signal USR1.")
                .arg(context.home.tmuxSocket()));
    if (!pane || pane->dead || quest.session == 0 || quest.state == QuestState::Completed)
        return Observation{.activity = Activity::Stopped, .pane = pane};

    const Session session = TRY(context.store.get<Session>(quest.session));
    Observation seen{.pane = pane, .report = reportOn(context, session, *pane)};
    seen.measured = TRY(measure(context, session));
    const QDateTime launched = stampOfFile(launchScript(context.home, quest.id)).modified;
    const Session &now = seen.measured.session;
    const bool hasAnswered = now.spent > 0 && now.lastWork > launched.toMSecsSinceEpoch();
    const bool isYoung = isWithin(longestStart, launched) && !hasAnswered;
    const bool justInterrupted =
        seen.measured.meter.interrupted && isWithin(interruptGrace, stampOf(session).modified);
    std::tie(seen.activity, seen.hold) = judge(seen.report, *pane, isYoung, justInterrupted);
    if (seen.hold != Hold::Unknown)
        return seen;
    if (TRY(isLongInDoubt(context, quest.id)))
        seen.activity = Activity::Waiting;
    return seen;
}

} // namespace sq
