#pragma once

#include "store/context.h"
#include "writer/summarize.h"

namespace sq {

struct ComposeOptions
{
    QString job = "handoff";
    QString focus;
    bool offline = false;
    /// Nobody asked for it just now, so a seat writes it only within the user's daily cap.
    bool automatic = false;
    QString until; ///< As SummaryRequest::until.
};

/// A session, summarized, with what its lineage still carries. Nothing is stored yet.
struct Composition
{
    Quest quest;
    Session session;
    Summary summary;

    /// A record of it that lacks only its file.
    Handoff toHandoff(HandoffKind kind, qint64 now) const;
};

/// The one pipeline behind sent handoffs, notes, cycles and journal entries. Where nobody can be
/// asked, a model that fails is replaced by the built-in writer, and the quest's log says so.
Result<Composition> compose(const Context &context, Session session, const ComposeOptions &options,
                            const Progress &progress = {});

/// Saves the record and indexes the text of its file.
Result<> recordHandoff(const Context &context, Handoff &handoff, const Redacted &markdown);

/// The document, or an error that says where it went.
Result<QString> readHandoff(const Handoff &handoff);

} // namespace sq
