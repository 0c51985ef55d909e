#include "quest/branchname.h"

#include "base/text.h"

namespace sq {
namespace {

QString filledIn(QString pattern, qint64 id, const QString &topic)
{
    return pattern.replace("{id}", QString::number(id), Qt::CaseInsensitive)
        .replace("{title}", topic, Qt::CaseInsensitive);
}

bool isBranchName(const QString &name)
{
    return !name.startsWith('-') && name != "HEAD" && name != "@"
           && Repository("/").run({"check-ref-format", "refs/heads/" + name});
}

} // namespace

Result<> checkBranchPattern(const QString &pattern)
{
    const QString example = filledIn(pattern, 1, "title");
    if (example.contains('{') || example.contains('}'))
        return fail(
            Tr::tr("A branch pattern can hold {id} and {title}, and “%1” has something else.")
                .arg(pattern));
    if (!isBranchName(example))
        return fail(Tr::tr("The pattern gives “%1”, which git does not take as a branch's name.")
                        .arg(example));
    return {};
}

Result<> checkNewBranch(const Repository &repository, const QString &name)
{
    if (!isBranchName(name))
        return fail(Tr::tr("git does not take “%1” as a branch's name.").arg(name));
    if (repository.hasBranch(name) || repository.resolve("refs/remotes/" + name))
        return fail(
            Tr::tr(
                "There is a branch “%1” already. Choose another name, or make that one the base.")
                .arg(name));
    return {};
}

Result<QString> freeBranchName(const Context &context, const Repository &repository,
                               const Quest &quest)
{
    const QString pattern =
        TRY(context.store.findOrNew<ProjectSettings>(quest.project)).patternInForce();
    const Redacted title = TRY(Redactor::of(context.home)).redact(quest.title);
    const QString stem =
        filledIn(pattern, quest.id,
                 quest.type == QuestType::Review ? QString("review-%1").arg(quest.pullRequest)
                                                 : slugify(title.elided(40), "work"));
    QString name = stem;
    for (int attempt = 2; repository.hasBranch(name); ++attempt)
        name = stem + '-' + QString::number(attempt);
    return name;
}

} // namespace sq
