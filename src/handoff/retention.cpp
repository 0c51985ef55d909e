#include "handoff/retention.h"

#include "delivery/outbox.h"
#include "handoff/cargo.h"

#include <QFileInfo>

namespace sq {

Result<Pruned> prune(const Context &context)
{
    Pruned pruned;
    // Long enough for whoever waits on one to see that it was confirmed.
    TRY(context.store.removeFinishedTexts(context.clock().addDays(-1).toMSecsSinceEpoch()));
    QStringList waiting;
    for (const Dispatch &dispatch : TRY(context.store.all<Dispatch>()))
        waiting << dispatch.token + dispatch.parcel;
    dropOldCargo(context.home, waiting, context.clock().addDays(-1));
    // Any line that is not understood may be the one that was to keep them.
    if (const Result<> understood = context.settings.check(); !understood)
        return fail(understood.error().message + ' '
                    + Tr::tr("No handoff is removed until that is mended."));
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
    const auto remove = [&](qint64 id) -> Result<> {
        // Asked again inside the transaction, so that a note which is being rewritten stays.
        Handoff handoff = TRY(context.store.prunable(id)).value(0);
        if (!isOld(handoff))
            return {};
        const qint64 size = QFileInfo(handoff.file).size();
        if (!QFile::remove(handoff.file) && QFile::exists(handoff.file))
            return {};
        handoff.pruned = true;
        TRY(context.store.update(handoff, &Handoff::pruned));
        TRY(context.store.unindex({.id = id}));
        pruned.files << handoff.file;
        pruned.bytes += size;
        return dropReference(context, handoff);
    };
    for (const Handoff &handoff : TRY(context.store.prunable())) {
        if (isOld(handoff))
            TRY(context.store.transaction([&] { return remove(handoff.id); }));
    }
    return pruned;
}

} // namespace sq
