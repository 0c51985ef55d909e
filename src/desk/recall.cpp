#include "desk/asking.h"

#include "agents/registry.h"
#include "recall/forgotten.h"
#include "recall/place.h"
#include "recall/reading.h"
#include "recall/search.h"
#include "recall/upkeep.h"

namespace sq {

Result<IndexStatus> Desk::indexStatus() const
{
    return with(statusOfIndex);
}

Result<IndexStatus> Desk::updateIndex(const IndexProgress &progress) const
{
    return sq::updateIndex(*TRY(open()), progress);
}

Result<QList<RecallHit>> Desk::recall(const RecallQuery &query) const
{
    // The user's consent to an index counts for their hosts too.
    if (m_host != 0)
        return TRY(indexingOf(m_installation.settings)) == Indexing::On ? recallUnlessOff(query)
                                                                        : QList<RecallHit>();
    const Context &context = *TRY(open());
    QList<RecallHit> hits;
    TRY(withIndex(context, [&](const RecallIndex &index) -> Result<> {
        hits = TRY(searchIndex(context, index, query));
        return {};
    }));
    return hits;
}

Result<QList<RecallHit>> Desk::recallUnlessOff(const RecallQuery &query) const
{
    ON_HOST(0, recallUnlessOff, query);
    if (TRY(indexingOf(m_installation.settings)) == Indexing::Off)
        return {};
    return TRY(recallAfresh(query, std::nullopt, {})).hits;
}

Result<Recollection> Desk::recallAfresh(const RecallQuery &query, const std::optional<Asker> &asker,
                                        const IndexProgress &progress) const
{
    ON_HOST(0, recallAfresh, query, asker, progress);
    const Context &context = *TRY(open());
    std::optional<AgentScope> scope;
    Admits visible;
    if (asker) {
        scope = TRY(AgentScope::of(context, *asker));
        visible = std::bind_front(&AgentScope::includes, *scope);
    }
    Recollection found;
    const auto search = [&](const RecallIndex &index) -> Result<> {
        found.hits = TRY(searchIndex(context, index, query, visible));
        return scope ? fitForAgent(context, *scope, found.hits) : Result<>();
    };
    if (TRY(indexingOf(context.settings)) == Indexing::Unasked) {
        if (asker) { // An agent cannot consent for the user.
            TRY(search(TRY(passingIndex(context, visible))));
            return found;
        }
        TRY(setSetting(indexSetting, "true"));
    }
    found.index = TRY(sq::updateIndex(context, progress, search));
    if (found.index.indexing == Indexing::On)
        return found;
    return fail(
        asker
            ? Tr::tr("The user has turned the search of conversations off.")
            : Tr::tr(
                  "The index is turned off. Turn it on in Settings › Privacy, or with “sidequest-cli config set privacy.index true”."));
}

Result<TranscriptView> Desk::transcriptLines(const QString &path, const QString &lines,
                                             const std::optional<Asker> &asker) const
{
    const LineRange range = TRY(LineRange::parse(lines));
    std::optional<AgentScope> scope;
    if (asker)
        scope = TRY(with(AgentScope::of, *asker));
    const Result<SessionFile> file = findConversation(path);
    if (hasGone(file, path))
        return readCited(TRY(with(keptConversation, path)), range, scope);
    const Redactor redactor = TRY(Redactor::of(m_installation.home));
    return readCited(TRY(Result<SessionFile>(file)), range, redactor, scope, m_cancel);
}

Result<Forgotten> Desk::forget(const Forgotten &what) const
{
    ON_HOST(idOn(what.host, 0), forget, what);
    return with(sq::forget, what);
}

Result<> Desk::unforget(const Forgotten &what) const
{
    ON_HOST(idOn(what.host, 0), unforget, what);
    return with(sq::unforget, what);
}

Result<QList<Forgotten>> Desk::forgotten() const
{
    ON_HOST(0, forgotten);
    return readForgotten(m_installation.home);
}

Result<QString> Desk::folderOfPlace(const QString &nameOrFolder) const
{
    ON_HOST(0, folderOfPlace, nameOrFolder);
    return with(sq::folderOfPlace, nameOrFolder);
}

} // namespace sq
