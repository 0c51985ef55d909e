#include "recall/forgotten.h"

#include "base/files.h"
#include "base/platform.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace sq {
namespace {

bool isSameSession(const Forgotten &one, const QString &transcript, const QString &agent,
                   const QString &resumeId)
{
    return (!one.transcript.isEmpty() && one.transcript == transcript)
           || (!one.resumeId.isEmpty() && one.resumeId == resumeId && one.agent == agent);
}

bool isSame(const Forgotten &one, const Forgotten &other)
{
    return (!one.folder.isEmpty() && one.folder == other.folder)
           || isSameSession(one, other.transcript, other.agent, other.resumeId);
}

/// Takes `what` off the list, and with `isWanted` puts it at the end. Returns whether it was there.
Result<bool> change(const Home &home, Forgotten what, bool isWanted)
{
    const auto lock = TRY(platform::FileLock::take(home.path("run/forgotten.lock"), 10'000));
    QList<Forgotten> list = TRY(readForgotten(home));
    for (const Forgotten &one : std::as_const(list))
        what.worktrees += isSame(one, what) ? one.worktrees : QStringList();
    what.worktrees.removeDuplicates();
    const bool wasThere =
        list.removeIf([&](const Forgotten &one) { return isSame(one, what); }) > 0;
    if (isWanted)
        list << what;
    QJsonArray items;
    for (const Forgotten &one : std::as_const(list)) {
        items << (one.folder.isEmpty()
                      ? QJsonObject{{"transcript", one.transcript},
                                    {"agent", one.agent},
                                    {"id", one.resumeId}}
                      : QJsonObject{{"folder", one.folder},
                                    {"worktrees", QJsonArray::fromStringList(one.worktrees)}});
    }
    TRY(writeFile(forgottenFile(home), QJsonDocument(items).toJson()));
    return wasThere;
}

} // namespace

QString forgottenFile(const Home &home)
{
    return home.path("forgotten.json");
}

Result<QList<Forgotten>> readForgotten(const Home &home)
{
    const QString path = forgottenFile(home);
    const QString text = isPresent(path) ? TRY(readText(path)).trimmed() : QString();
    const QJsonDocument document = QJsonDocument::fromJson(text.isEmpty() ? "[]" : text.toUtf8());
    QList<Forgotten> list;
    for (const auto &item : document.array()) {
        const QJsonObject fields = item.toObject();
        list << Forgotten{fields["transcript"].toString(), fields["folder"].toString(),
                          fields["agent"].toString(), fields["id"].toString(),
                          fields["worktrees"].toVariant().toStringList()};
    }
    const auto namesNothing = [](const Forgotten &one) {
        return one.transcript.isEmpty() && one.folder.isEmpty();
    };
    if (!document.isArray() || std::ranges::any_of(list, namesNothing))
        return fail(
            Tr::tr(
                "%1 must be a JSON list of objects, each with a “transcript” or a “folder”. Mend it, or delete it to let all conversations be found again.")
                .arg(path));
    return list;
}

Result<> addForgotten(const Home &home, const Forgotten &what)
{
    return withoutValue(change(home, what, true));
}

Result<> removeForgotten(const Home &home, const Forgotten &what)
{
    if (!TRY(change(home, what, false)))
        return fail(Tr::tr("%1 is not among what is forgotten.").arg(what.transcript + what.folder),
                    Error::Kind::NotFound);
    return {};
}

bool isForgotten(const QList<Forgotten> &list, const IndexedSession &conversation,
                 const Belongings &belongings)
{
    const QString folder = list.isEmpty() ? QString() : belongings.of(conversation).folder;
    return std::ranges::any_of(list, [&](const Forgotten &one) {
        if (one.folder.isEmpty())
            return isSameSession(one, conversation.transcript, conversation.agent,
                                 conversation.resumeId);
        // A subfolder stays forgotten when it is no longer a project.
        const bool ranWithin = isInside(conversation.directory, one.folder)
                               && one.folder.startsWith(conversation.repository + '/');
        const bool ranInGone = std::ranges::any_of(one.worktrees, [&](const QString &worktree) {
            return isInside(conversation.directory, worktree) && !isPresent(worktree);
        });
        return ranInGone || one.folder == folder || one.folder == conversation.repository
               || ranWithin;
    });
}

} // namespace sq
