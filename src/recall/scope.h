#pragma once

#include "recall/belongings.h"
#include "recall/views.h"
#include "transcript/linereference.h"

namespace sq {

/// What an agent may search and read: its own project, and the sessions that led to its quest.
class AgentScope
{
public:
    static Result<AgentScope> of(const Context &context, const Asker &asker);

    bool includes(const IndexedSession &conversation) const;
    /// The last line that it may see of a session, if that was handed off to it "from here".
    std::optional<FileLine> cutOf(qint64 session) const;
    std::optional<FileLine> cutOf(const IndexedSession &conversation) const;

private:
    Belongings m_belongings;
    QList<Forgotten> m_forgotten;
    QString m_folder;
    QHash<qint64, std::optional<FileLine>> m_lineage; ///< With each session's cut.
};

} // namespace sq
