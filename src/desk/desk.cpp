#include "desk/desk.h"

#include "agents/registry.h"
#include "base/logging.h"
#include "desk/fleet.h"
#include "session/locks.h"
#include "watch/relocation.h"
#include "watch/watcher.h"

namespace sq {

Desk::Desk(Installation installation, Cancel cancel, std::shared_ptr<Fleet> fleet)
    : m_installation(std::move(installation)), m_cancel(std::move(cancel)),
      m_fleet(fleet ? std::move(fleet) : std::make_shared<Fleet>(false)),
      m_context(std::make_shared<std::optional<Context>>())
{
}

std::shared_ptr<Fleet> Desk::lastingFleet()
{
    return std::make_shared<Fleet>(true);
}

Desk Desk::on(qint64 host) const
{
    Desk there = *this;
    there.m_host = host;
    return there;
}

Installation Desk::here()
{
    return currentInstallation();
}

Result<const Context *> Desk::open() const
{
    if (m_host != 0)
        return fail(Tr::tr("That can be done only on the host itself."));
    std::optional<Context> &context = *m_context;
    if (context)
        return &*context;
    context.emplace(TRY(Context::open(m_installation, m_cancel)));
    // It is tried again by the next job, and `doctor` tells of it.
    if (const Result<QStringList> followed = followMove(*context); !followed)
        qCWarning(lcDesk).noquote() << followed.error().message;
    return &*context;
}

void Desk::finish(const QString &job, const Result<> &outcome) const
{
    const std::optional<Context> &context = *m_context;
    if (!context)
        return;
    if (!outcome)
        qCWarning(lcDesk).noquote()
            << job << "failed:" << outcome.error().message.section('\n', 0, 0);
    if (needsWatcher(*context).value_or(false))
        ensureWatcher(*context);
}

} // namespace sq
