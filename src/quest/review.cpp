#include "quest/review.h"

#include "delivery/outbox.h"
#include "quest/basis.h"

namespace sq {
namespace {

/// Where the comment's line is now, as the agent can look it up.
QString placeOf(const ReviewComment &comment, const QString &path, const FileDiff &diff)
{
    const qsizetype index = diff.find(comment.line, comment.isOnRemoved, comment.code);
    if (index < 0)
        return QString("%1:%2 (the line has changed since)")
            .arg(path, QString::number(comment.line));
    const ShownLine &line = diff.lines[index];
    return comment.isOnRemoved ? QString("%1:%2 (a line that was removed, by its old number)")
                                     .arg(path, QString::number(line.oldNumber))
                               : path + ':' + QString::number(line.newNumber);
}

} // namespace

Result<ChangeList> changesOf(const Context &context, const Quest &quest)
{
    const Basis basis = TRY(basisOf(context, quest));
    return listChanges(basis.top.until(context.cancel), basis.fork);
}

Result<> recordCounts(const Context &context, qint64 quest, const ChangeList &changes)
{
    const auto counts = std::tuple(int(changes.files.size()), changes.added, changes.removed);
    const Glance known = TRY(context.store.findOrNew<Glance>(quest));
    if (counts == std::tie(known.files, known.added, known.removed))
        return {};
    return context.store.changeGlance(quest, [&](Glance &glance) {
        std::tie(glance.files, glance.added, glance.removed) = counts;
    });
}

Result<ReviewComment> saveComment(const Context &context, ReviewComment comment)
{
    comment.text = comment.text.trimmed();
    TRY(context.store.get<Quest>(comment.quest));
    TRY(comment.text.isEmpty() ? context.store.remove<ReviewComment>(comment.id)
                               : context.store.save(comment));
    return comment;
}

Result<Message> postComments(const Context &context, const Quest &quest)
{
    const Store &store = context.store;
    const QList<ReviewComment> comments = TRY(store.commentsOf(quest.id));
    if (comments.isEmpty())
        return fail(Tr::tr("There is no comment to send."));
    const ChangeList changes = TRY(changesOf(context, quest));
    const Repository top(changes.root, context.usersEnvironment());
    Redactor redactor = TRY(Redactor::of(context.home));

    QStringList parts{"I have reviewed your changes. Please address each of these comments."};
    QHash<QString, FileDiff> diffs;
    for (const ReviewComment &comment : comments) {
        const auto file = std::ranges::find(changes.files, comment.path, &ChangedFile::path);
        if (file != changes.files.end() && !diffs.contains(comment.path))
            diffs.insert(comment.path, TRY(diffOf(top, *file)));
        const QString path =
            QDir(quest.directory).relativeFilePath(changes.root + '/' + comment.path);
        const QString code = redactor.redact(comment.code).line(200);
        parts << placeOf(comment, path, diffs.value(comment.path))
                     + (code.isEmpty() ? "" : "\n> " + code) + '\n' + comment.text;
    }

    Message message;
    TRY(store.transaction([&]() -> Result<> {
        if (TRY(store.commentsOf(quest.id)) != comments)
            return fail(
                Tr::tr("The comments have just changed, or been sent. Look at them again."));
        message = TRY(postText(context, quest.id, parts.join("\n\n")));
        for (const ReviewComment &comment : comments)
            TRY(store.remove<ReviewComment>(comment.id));
        return {};
    }));
    return message;
}

} // namespace sq
