#include "desk/asking.h"

#include "agents/registry.h"
#include "desk/dispatches.h"
#include "desk/housekeeping.h"
#include "net/keychain.h"
#include "net/services.h"
#include "quest/github.h"
#include "session/tap.h"
#include "watch/hook.h"
#include "watch/notifier.h"
#include "watch/outsidehook.h"
#include "watch/watcher.h"

namespace sq {

QList<Settings::Key> Desk::settingKeys() const
{
    return m_installation.settings.keys();
}

Result<QString> Desk::setting(const QString &key) const
{
    return m_installation.settings.text(key);
}

Result<bool> Desk::isSettingSet(const QString &key) const
{
    return m_installation.settings.isSet(key);
}

Result<> Desk::setSetting(const QString &key, const QString &value) const
{
    TRY(m_installation.home.create());
    sq::services::noteBeforeChange(key, m_installation, m_cancel);
    TRY(m_installation.settings.set(key, value));
    if (key == indexSetting && TRY(setting(key)) != "true")
        TRY(updateIndex()); // Which removes it.
    return {};
}

QStringList Desk::services()
{
    return QStringList{keychain::anthropic, keychain::openai, keychain::github};
}

Result<bool> Desk::hasKey(const QString &service) const
{
    return !TRY(keychain::read(service, m_cancel)).isEmpty();
}

Result<QString> Desk::describeService(const QString &service) const
{
    if (service == keychain::github)
        return GitHub::describe(m_installation, m_cancel);
    const QList<Seat> all = seats();
    const auto seat = std::ranges::find(all, service, &Seat::id);
    return TRY(seat->endpoint(m_installation, m_cancel)).describe();
}

Result<> Desk::saveKey(const QString &service, const QString &key) const
{
    return sq::services::saveKey(service, key, m_installation, m_cancel);
}

Result<QString> Desk::routerRules() const
{
    return Router::text(m_installation.home);
}

QString Desk::builtInRouterRules()
{
    return Router::builtInText();
}

Result<> Desk::saveRouterRules(const QString &toml) const
{
    return Router::save(m_installation.home, toml, agentIds());
}

Result<QString> Desk::ownSecrets() const
{
    return OwnSecrets::text(m_installation.home);
}

Result<> Desk::saveOwnSecrets(const QString &text) const
{
    return OwnSecrets::save(m_installation.home, text);
}

Result<Redacted> Desk::redacted(const QString &text) const
{
    return TRY(Redactor::of(m_installation.home)).redact(text);
}

QList<Seat> Desk::seats() const
{
    return seatsOf(m_installation).all();
}

Result<QList<Seat>> Desk::seatsInUse() const
{
    ON_HOST(0, seatsInUse);
    return seatsOf(m_installation).inOrder(m_cancel);
}

Result<QString> Desk::describeSeats() const
{
    return seatsOf(m_installation).describe(m_cancel);
}

Result<QList<Seat>> Desk::unapprovedSeats() const
{
    ON_HOST(0, unapprovedSeats);
    return seatsOf(m_installation).unapproved(m_cancel);
}

Result<> Desk::approveSeats(const QList<Seat> &seats) const
{
    ON_HOST(0, approveSeats, seats);
    return seatsOf(m_installation).approve(seats);
}

Result<QStringList> Desk::testSeats() const
{
    QStringList answers;
    for (const Seat &seat : TRY(seatsInUse()))
        answers << TRY(seatsOf(m_installation).test(seat, m_cancel));
    return answers;
}

QList<AgentProfile> Desk::agentsWithHooks()
{
    QList<AgentProfile> profiles = agents();
    profiles.removeIf([](const AgentProfile &one) {
        const Hooks *hooks = (*findAgent(one.id))->hooks();
        return !hooks || !hooks->outside();
    });
    return profiles;
}

Result<bool> Desk::hasOutsideHook(const QString &agent) const
{
    return with(sq::hasOutsideHook, agent);
}

Result<> Desk::setOutsideHook(const QString &agent, bool wanted) const
{
    return with(sq::setOutsideHook, agent, wanted);
}

QJsonObject Desk::answerHook(const QString &agent, HookCaller caller,
                             const QJsonObject &event) const
{
    const Result<const Agent *> known = findAgent(agent);
    const Hooks *hooks = known ? (*known)->hooks() : nullptr;
    return hooks ? hooks->write(sq::answerHook(m_installation, caller, hooks->read(event)))
                 : QJsonObject();
}

void Desk::tap(int descriptor, const QString &file)
{
    tapStates(descriptor, file);
}

Result<> Desk::notify(const QString &title, const QString &text) const
{
    notifyOnce(m_installation, title, text);
    return {};
}

Result<> Desk::watch() const
{
    return sq::watch(m_installation, m_cancel, [](const Context &context) {
        return Dispatches(Desk(context, context.cancel), context).run();
    });
}

Result<> Desk::keepHouse() const
{
    TRY(with(sq::keepHouse));
    // The watcher may be from a login whose ssh agent has gone.
    return withoutValue(TRY(dispatches()).advanceAll());
}

Result<Pruned> Desk::prune() const
{
    return with(sq::prune);
}

Result<SpaceUsed> Desk::spaceUsed() const
{
    const Home &home = m_installation.home;
    return SpaceUsed{folderSize(home.root()), folderSize(home.handoffs()),
                     folderSize(home.path("worktrees"))};
}

Result<QList<Finding>> Desk::examineTools() const
{
    ON_HOST(0, examineTools);
    return sq::examineTools(m_installation);
}

QList<Finding> Desk::examine() const
{
    return sq::examine(m_installation);
}

} // namespace sq
