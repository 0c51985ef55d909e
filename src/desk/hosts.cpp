#include "desk/asking.h"

#include "base/text.h"
#include "desk/dispatches.h"
#include "desk/fleet.h"

namespace sq {

Result<Overview> Desk::overview() const
{
    const Context &context = *TRY(open());
    Overview overview = TRY(loadOverview(context));
    for (const Host &host : TRY(context.store.all<Host>())) {
        const auto [status, there] = m_fleet->overviewOf(context.home, host);
        sq::addHost(overview, status, there);
    }
    for (const Dispatch &dispatch : TRY(context.store.all<Dispatch>())) {
        if (dispatch.leg == Leg::Waiting && dispatch.target != 0
            && !overview.waiting.contains(dispatch.target))
            overview.waiting.insert(dispatch.target,
                                    {.delivery = Delivery::Held, .hold = Hold::Away});
    }
    completeOverview(overview);
    return overview;
}

Result<qint64> Desk::version() const
{
    return TRY(TRY(open())->store.dataVersion()) + m_fleet->version();
}

qint64 Desk::changesThere() const
{
    const std::shared_ptr<Link> link = m_fleet->find(m_host);
    return link ? link->status().changes : 0;
}

Result<> Desk::dropRemovedHosts() const
{
    m_fleet->keepOnly(TRY(TRY(open())->store.all<Host>()));
    return {};
}

Result<> Desk::connectHosts() const
{
    TRY(dropRemovedHosts());
    for (const Host &host : TRY(TRY(open())->store.all<Host>()))
        m_fleet->connect(m_installation, host);
    return {};
}

Result<QList<HostStatus>> Desk::hosts() const
{
    TRY(connectHosts());
    QList<HostStatus> statuses;
    for (const Host &host : TRY(TRY(open())->store.all<Host>()))
        statuses << TRY(linkTo(host.id))->awaitStatus(m_cancel);
    TRY(m_cancel.check());
    return statuses;
}

Result<Host> Desk::findHost(const QString &name) const
{
    if (const std::optional<Host> host = TRY(TRY(on(0).open())->store.hostNamed(name.trimmed())))
        return *host;
    return fail(Tr::tr("There is no host named “%1”. “sidequest-cli host list” shows them.")
                    .arg(oneLine(name, 60)),
                Error::Kind::NotFound);
}

Result<Host> Desk::addHost(Host host) const
{
    const Store &store = TRY(open())->store;
    for (QString *text : {&host.name, &host.destination, &host.program})
        *text = text->trimmed();
    TRY(checkHost(host));
    const Host known = TRY(store.hostNamed(host.name)).value_or(Host());
    // Its quests' ids, and the handoffs that wait for them, would mean another machine's.
    if (known.id != 0 && known.destination != host.destination)
        return fail(
            Tr::tr(
                "There is a host named “%1” already, at %2. Remove it first, or choose another name.")
                .arg(known.name, known.destination));
    host.id = known.id;
    TRY(store.save(host));
    if (known.id == 0) // After a restore, it could be another host's.
        QFile::remove(Link::fileOf(m_installation.home, host.id));
    TRY(dropRemovedHosts());
    return host;
}

Result<HostReport> Desk::testHost(qint64 host) const
{
    const std::shared_ptr<Link> link = TRY(linkTo(host));
    link->reconnect();
    const Result<QList<Finding>> tools = on(host).examineTools();
    const HostStatus status = link->status();
    if (!tools && status.reach != Reach::Unreachable)
        return std::unexpected(tools.error());
    return HostReport{status, tools.value_or(QList<Finding>())};
}

Result<> Desk::removeHost(qint64 host) const
{
    const Store &store = TRY(open())->store;
    TRY(TRY(dispatches()).abandon(host));
    TRY(store.remove<Host>(host));
    TRY(dropRemovedHosts());
    QFile::remove(Link::fileOf(m_installation.home, host));
    return {};
}

Result<Dispatches> Desk::dispatches() const
{
    return Dispatches(on(0), *TRY(on(0).open()));
}

Result<std::shared_ptr<Link>> Desk::linkTo(qint64 host) const
{
    if (std::shared_ptr<Link> link = m_fleet->find(host))
        return link;
    return m_fleet->connect(m_installation, TRY(TRY(on(0).open())->store.get<Host>(host)));
}

Result<Wire> Desk::wireTo(qint64 host) const
{
    return Wire(m_installation.home, host, TRY(linkTo(host))->status().host.name);
}

Result<QJsonValue> Desk::call(const Wire &wire, const char *name, const QJsonArray &arguments,
                              const Progress &progress) const
{
    TRY(wire.check());
    const auto onProgress = [&](const QJsonObject &news) {
        if (news.contains("stage"))
            progress.onStage(Wire(wire).take<Stage>(news["stage"]).value_or(Stage()));
        if (news.contains("writer"))
            progress.onWriter(oneLine(news["writer"].toString()));
        if (news.contains("text") && progress.onText)
            progress.onText(news["text"].toString());
    };
    return TRY(linkTo(wire.host()))->call(name, arguments, m_cancel, onProgress);
}

Result<QList<QuestView>> Desk::lastKnown(qint64 host, const Error &failed) const
{
    const auto [status, there] =
        m_fleet->overviewOf(m_installation.home, TRY(linkTo(host))->status().host);
    if (status.reach != Reach::Unreachable)
        return std::unexpected(failed);
    QList<QuestView> views;
    for (const Quest &quest : there.quests)
        views.prepend({.quest = quest,
                       .project = there.project(quest.project).name,
                       .isCycling = there.cycling.contains(quest.id),
                       .doubt = status.problem,
                       .glance = there.glances.value(quest.id),
                       .host = status.host.name});
    return views;
}

} // namespace sq
