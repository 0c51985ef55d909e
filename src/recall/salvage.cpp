#include "recall/salvage.h"

#include "base/files.h"
#include "base/logging.h"
#include "recall/listing.h"

#include <QDir>

namespace sq {
namespace {

QString asideFolder(const Home &home)
{
    return RecallIndex::folderIn(home) + "/damaged";
}

Result<> copySession(const RecallIndex &from, const RecallIndex &to, IndexedSession session,
                     Redactor redactor)
{
    QList<NewText> texts;
    for (const StoredText &text : TRY(from.textsOf(session.id)))
        texts.emplace_back(text, redactor.redact(text.text));
    session.id = 0;
    session.stamp.clear();
    session.state = IndexedSession::State::Deleted;
    return to.transaction([&]() -> Result<> {
        TRY(to.save(session));
        return to.add(session.id, texts);
    });
}

/// Returns a sentence about what is lost, if anything may be.
QString salvage(const RecallIndex &from, const RecallIndex &to, const Redactor &redactor)
{
    const Result<QList<IndexedSession>> sessions = from.sessions();
    if (!sessions)
        return Tr::tr(
            "Its list of sessions could not be read, so any conversation whose transcript had been deleted is lost.");
    QStringList lost;
    for (const IndexedSession &session : *sessions) {
        const bool isOnlyCopy = session.state != IndexedSession::State::Skipped
                                && listTranscript(session.transcript).stamp.isEmpty();
        if (isOnlyCopy && !copySession(from, to, session, redactor))
            lost << "“" + session.title + "”";
    }
    if (lost.isEmpty())
        return Tr::tr("No conversation was lost.");
    constexpr qsizetype mostNamed = 10;
    return Tr::tr("%n conversation(s) whose transcript had been deleted could not be rebuilt: %1.",
                  nullptr, int(lost.size()))
        .arg(lost.mid(0, mostNamed).join(", ") + (lost.size() > mostNamed ? ", …" : ""));
}

} // namespace

Result<> replaceDamagedIndex(const Context &context)
{
    const Home &home = context.home;
    const Redactor redactor = TRY(Redactor::of(home));
    TRY(discardDamagedIndex(home));
    const QString file = RecallIndex::fileIn(home);
    const QString aside = asideFolder(home) + '/' + QFileInfo(file).fileName();
    qCWarning(lcStore).noquote() << "setting the damaged index aside as" << aside;
    TRY(makePrivateFolder(asideFolder(home)));
    for (const char *ending : {"", "-wal", "-shm"}) {
        if (QFile one(file + ending); one.exists() && !one.rename(aside + ending))
            return fail(Tr::tr("Could not write %1: %2.").arg(aside + ending, one.errorString()));
    }

    const RecallIndex fresh = TRY(RecallIndex::open(home, file));
    TRY(fresh.setUp());
    const QString told =
        Tr::tr(
            "The search index was damaged. It has been set aside as %1, and rebuilt from the transcripts.")
            .arg(aside);
    TRY(fresh.setMark(newsMark, told));
    const RecallIndex damaged = TRY(RecallIndex::open(home, aside));
    return fresh.setMark(newsMark, told + ' ' + salvage(damaged, fresh, redactor));
}

bool wasSetAsideSince(const Home &home, const QDateTime &time)
{
    const QFileInfo folder(asideFolder(home));
    return folder.exists() && folder.lastModified() > time;
}

Result<> discardDamagedIndex(const Home &home)
{
    if (!QDir(asideFolder(home)).removeRecursively())
        return fail(Tr::tr("Could not remove %1.").arg(asideFolder(home)));
    return {};
}

} // namespace sq
