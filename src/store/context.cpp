#include "store/context.h"

#include "base/logging.h"

#include <QFileInfo>

namespace sq {

Result<Context> Context::open(const Installation &installation, const Cancel &cancel,
                              int busyMilliseconds)
{
    TRY(installation.home.create());
    const Store store = TRY(Store::open(installation.home.database(), busyMilliseconds));
    return Context{installation, store, cancel};
}

Result<Context> Context::openExisting(const Installation &installation, const Cancel &cancel,
                                      int busyMilliseconds)
{
    if (!QFileInfo::exists(installation.home.database()))
        return fail(Tr::tr("Sidequest's database has gone."), Error::Kind::NotFound);
    return open(installation, cancel, busyMilliseconds);
}

Result<> Context::log(qint64 quest, LogKind kind, const QString &text) const
{
    const QString clean = Redactor(home).redact(text);
    // Its later lines may quote the user.
    qCInfo(lcQuest).noquote() << "quest" << quest << clean.section('\n', 0, 0);
    LogEntry entry{.quest = quest, .time = now(), .kind = kind, .text = clean};
    return store.save(entry);
}

} // namespace sq
