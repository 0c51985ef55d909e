#include "recall/kept.h"

#include "base/files.h"
#include "recall/upkeep.h"

#include <QFileInfo>

namespace sq {

bool hasGone(const Result<SessionFile> &found, const QString &transcript)
{
    const QFileInfo file(transcript);
    return failedAs(found, Error::Kind::NotFound) || (!found && file.isFile() && file.size() == 0);
}

Result<KeptConversation> keptConversation(const Context &context, const QString &transcript)
{
    const QString path = resolvedPath(transcript);
    KeptConversation kept;
    TRY(withIndex(context, [&](const RecallIndex &index) -> Result<> {
        const QList<IndexedSession> sessions = TRY(index.sessions());
        const auto found = std::ranges::find(sessions, path, &IndexedSession::transcript);
        if (found == sessions.end())
            return {};
        const QList<StoredText> texts = TRY(index.textsOf(found->id));
        kept = {*found, {texts.begin(), texts.end()}};
        return {};
    }));
    if (kept.texts.isEmpty())
        return fail(
            Tr::tr("The transcript %1 is missing or empty, and the index has no copy of it.")
                .arg(transcript),
            Error::Kind::NotFound);
    std::ranges::stable_sort(
        kept.texts, {}, [](const IndexedText &text) { return std::pair(-text.part, text.line); });
    return kept;
}

} // namespace sq
