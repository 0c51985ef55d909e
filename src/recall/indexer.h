#pragma once

#include "recall/listing.h"
#include "recall/views.h"

namespace sq {

/// The index's mark that is set while its files may hold a removed text that they must not.
inline constexpr const char *scrubMark = "scrub";

/// Brings an index in line with the transcripts. The caller keeps other writers away.
class Indexer
{
public:
    /// Finds out what there is to do, and writes nothing. For isDone(), RecallIndex::stamps() will
    /// do as `known`.
    Indexer(RecallIndex index, const QList<IndexedSession> &known, const Listing &listing);

    bool isDone() const { return m_changed.isEmpty() && m_restated.isEmpty(); }

    /// Commits as it goes, each session whole. `admits` is asked on any thread, one at a time. It
    /// stops early once `mayGoOn` says no.
    Result<> run(const Context &context, const Admits &admits, const IndexProgress &progress,
                 const std::function<bool()> &mayGoOn);

private:
    struct Outcome;
    /// Fills in its repository, and returns whether it is admitted.
    using Places = std::function<bool(IndexedSession &)>;

    static Result<Outcome> read(const Listed &listed, const IndexedSession &before,
                                const QList<StoredText> &stored, const Redactor &redactor,
                                const Places &places, const Cancel &cancel);
    Result<> write(Outcome outcome);
    Result<> supersede(IndexedSession &session);

    RecallIndex m_index;
    QList<std::pair<Listed, IndexedSession>> m_changed; ///< With what the index has of each.
    QList<IndexedSession> m_restated;                   ///< Their transcripts have gone.
    QMultiHash<QString, qint64> m_byResumeId;
    QSet<qint64> m_superseded;
};

} // namespace sq
