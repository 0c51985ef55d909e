#include "recall/scope.h"

#include "memory/chain.h"
#include "recall/forgotten.h"

namespace sq {

Result<AgentScope> AgentScope::of(const Context &context, const Asker &asker)
{
    AgentScope scope;
    scope.m_belongings = TRY(Belongings::read(context));
    scope.m_forgotten = TRY(readForgotten(context.home));
    if (asker.quest == 0) {
        scope.m_folder = scope.m_belongings.ofFolder(asker.directory).folder;
        return scope;
    }
    const Quest quest = TRY(context.store.get<Quest>(asker.quest));
    scope.m_folder = TRY(context.store.get<Project>(quest.project)).path;
    for (const Handoff &handoff : TRY(lineageOf(context, quest.id))) {
        const Result<FileLine> cut =
            FileLine::parse(Carry::fromStored(handoff.carry.toUtf8()).cutAt);
        if (handoff.session != 0)
            scope.m_lineage.insert(handoff.session, cut ? std::optional(*cut) : std::nullopt);
    }
    return scope;
}

bool AgentScope::includes(const IndexedSession &conversation) const
{
    const Belonging belonging = m_belongings.of(conversation);
    return (belonging.folder == m_folder || m_lineage.contains(belonging.session))
           && !isForgotten(m_forgotten, conversation, m_belongings);
}

std::optional<FileLine> AgentScope::cutOf(qint64 session) const
{
    return m_lineage.value(session);
}

std::optional<FileLine> AgentScope::cutOf(const IndexedSession &conversation) const
{
    return cutOf(m_belongings.of(conversation).session);
}

} // namespace sq
