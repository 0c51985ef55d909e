#include "desk/desk.h"

#include "agents/registry.h"
#include "base/logging.h"
#include "session/locks.h"
#include "watch/relocation.h"
#include "watch/watcher.h"

namespace sq {

Installation Desk::here()
{
    return currentInstallation();
}

Result<const Context *> Desk::open() const
{
    if (m_context)
        return &*m_context;
    m_context.emplace(TRY(Context::open(m_installation, m_cancel)));
    // It is tried again by the next job, and `doctor` tells of it.
    if (const Result<QStringList> followed = followMove(*m_context); !followed)
        qCWarning(lcDesk).noquote() << followed.error().message;
    return &*m_context;
}

void Desk::finish(const QString &job, const Result<> &outcome) const
{
    if (!m_context)
        return;
    if (!outcome)
        qCWarning(lcDesk).noquote()
            << job << "failed:" << outcome.error().message.section('\n', 0, 0);
    if (needsWatcher(*m_context).value_or(false))
        ensureWatcher(*m_context);
}

} // namespace sq
