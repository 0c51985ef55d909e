#pragma once

#include "document/carry.h"
#include "store/context.h"

namespace sq {

struct ResumeQuery
{
    qint64 project = 0;
    qint64 quest = 0; ///< If set, its lineage and not the whole project.
    QString agent;    ///< If set, only handovers written under this label.
    int chain = 1;
};

struct Resumption
{
    Handoff latest;
    QString markdown;       ///< The latest's document.
    QList<Handoff> earlier; ///< Oldest first.
    Carry carry;            ///< Of all of them.
    QStringList warnings;

    QString toText() const;
};

/// The newest handoff in full, and the last few rolled up. Fails if there is none.
Result<Resumption> resume(const Context &context, const ResumeQuery &query);

} // namespace sq
