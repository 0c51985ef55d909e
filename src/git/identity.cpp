#include "git/identity.h"

#include <QRegularExpression>
#include <QUrl>

namespace sq {
namespace {

/// "github.com/owner/name", for https://, ssh:// and git@host: alike.
QString plainAddress(QString url)
{
    static const QRegularExpression withScheme(R"(\A\w[\w+]*://(?:[^/]*@)?([^/:]*)(?::\d*)?/)");
    static const QRegularExpression likeScp(R"(\A(?:[^/:]*@)?([^/:]+):/?)");
    static const QRegularExpression ending(R"(/*(?:\.git)?/*\z)");
    return url.replace(withScheme, "\\1/").replace(likeScp, "\\1/").remove(ending).toLower();
}

QStringList linesOf(const Repository &repository, const QStringList &arguments)
{
    return repository.text(arguments).value_or(QString()).split('\n', Qt::SkipEmptyParts);
}

/// That of "origin" comes first.
QStringList addressesOf(const Repository &repository)
{
    QStringList names = linesOf(repository, {"remote"});
    std::ranges::stable_partition(names, [](const QString &name) { return name == "origin"; });
    QStringList addresses;
    for (const QString &name : std::as_const(names))
        addresses += linesOf(repository, {"remote", "get-url", "--", name});
    // A relative path means something else in every repository.
    addresses.removeIf(
        [](const QString &url) { return !url.startsWith('/') && !url.contains(':'); });
    return addresses;
}

QStringList firstCommitsOf(const Repository &repository)
{
    return linesOf(repository, {"rev-list", "--max-parents=0", "HEAD", "--"});
}

/// Every one of the latest, and ever fewer of the older.
QStringList landmarksOf(const Repository &repository)
{
    const QStringList all = linesOf(repository, {"rev-list", "--max-count=20000", "HEAD", "--"});
    QStringList some;
    for (qsizetype index = 0; index < all.size(); index += 1 + (index / 50))
        some << all[index];
    return some;
}

} // namespace

RepositoryMark markOf(const Repository &repository, const QString &name)
{
    RepositoryMark mark{.name = name,
                        .subfolder =
                            repository.text({"rev-parse", "--show-prefix"}).value_or(QString()),
                        .remotes = addressesOf(repository),
                        .firstCommits = firstCommitsOf(repository),
                        .landmarks = landmarksOf(repository)};
    mark.address = mark.remotes.value(0);
    // Over HTTP a token can stand where the user's name does.
    if (mark.address.contains("://"))
        mark.address = QUrl(mark.address)
                           .toString(mark.address.startsWith("http", Qt::CaseInsensitive)
                                         ? QUrl::RemoveUserInfo
                                         : QUrl::RemovePassword);
    std::ranges::transform(mark.remotes, mark.remotes.begin(), plainAddress);
    return mark;
}

int likeness(const Repository &repository, const RepositoryMark &mark)
{
    const auto isItsRemote = [&](const QString &url) {
        return mark.remotes.contains(plainAddress(url));
    };
    if (std::ranges::any_of(addressesOf(repository), isItsRemote))
        return 2;
    // Quicker than walking its history, which most repositories are spared by this.
    if (knownAmong(repository, mark.firstCommits).value_or(QStringList()).isEmpty())
        return 0;
    const auto isItsFirst = [&](const QString &commit) {
        return mark.firstCommits.contains(commit);
    };
    return std::ranges::any_of(firstCommitsOf(repository), isItsFirst) ? 1 : 0;
}

Result<QStringList> knownAmong(const Repository &repository, const QStringList &commits)
{
    QStringList asked = commits;
    asked.removeIf(std::not_fn(isCommitId));
    // Unlike cat-file, this does not make a partial clone fetch each one that it lacks.
    const QByteArray found = TRY(repository.run(
        {"rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin"},
        (asked.join('\n') + '\n').toLatin1()));
    return QString::fromLatin1(found).split('\n', Qt::SkipEmptyParts);
}

bool isCommitId(const QString &text)
{
    static const QRegularExpression hash(R"(\A(?:[0-9a-f]{40}|[0-9a-f]{64})\z)");
    return hash.match(text).hasMatch();
}

} // namespace sq
