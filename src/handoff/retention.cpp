#include "handoff/retention.h"

#include "quest/prompt.h"
#include "store/searchindex.h"

#include <QFileInfo>

namespace sq {
namespace {

const char *const notNeeded = R"(WHERE NOT pruned AND kind != 'written'
    AND NOT (delivery IN ('stored', 'held', 'typed') AND target IN (SELECT id FROM quests WHERE state != 'archived'))
    AND NOT (kind = 'note' AND source IN (SELECT id FROM quests WHERE state != 'archived')
             AND session = (SELECT max(session) FROM handoffs newest WHERE newest.source = handoffs.source AND newest.kind = 'note' AND NOT newest.pruned)))";

Result<> dropReference(const Context &context, const Handoff &handoff)
{
    const QString reference = storedReference(handoff.file);
    TRY(context.db().run(
        "UPDATE briefs SET description = replace(replace(description, ?, ''), ?, '') WHERE id = ?",
        {reference, reference.trimmed(), handoff.target}));
    return {};
}

} // namespace

Result<Pruned> prune(const Context &context)
{
    Pruned pruned;
    const int days = TRY(context.settings.text("storage.retention")).toInt();
    if (days == 0)
        return pruned;
    const QDateTime oldest = context.clock().addDays(-days);
    const auto isOld = [&](const Handoff &handoff) {
        const QFileInfo file(handoff.file);
        if (!handoff.file.startsWith(context.home.handoffs() + '/') || file.isSymLink())
            return false;
        // A prune that was killed has removed files whose records it never marked.
        return file.exists() ? file.isFile() && file.lastModified() < oldest
                             : handoff.created < oldest.toMSecsSinceEpoch();
    };
    if (std::ranges::none_of(TRY(context.db().select<Handoff>(notNeeded)), isOld))
        return pruned;
    // Asked again inside the transaction, so that a note which is being rewritten stays.
    TRY(context.db().transaction([&]() -> Result<> {
        for (const Handoff &handoff : TRY(context.db().select<Handoff>(notNeeded))) {
            const qint64 size = QFileInfo(handoff.file).size();
            if (!isOld(handoff) || (!QFile::remove(handoff.file) && QFile::exists(handoff.file)))
                continue;
            TRY(context.db().update<Handoff>(handoff.id, {{"pruned", true}}));
            TRY(unindexText(context, {.id = handoff.id}));
            TRY(dropReference(context, handoff));
            pruned.files << handoff.file;
            pruned.bytes += size;
        }
        return {};
    }));
    return pruned;
}

} // namespace sq
