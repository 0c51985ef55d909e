#include "git/packedwork.h"

#include "base/text.h"
#include "git/branches.h"
#include "git/changes.h"

#include <QCborArray>
#include <QCborMap>
#include <QDir>
#include <QTemporaryDir>
#include <QTemporaryFile>

namespace sq {
namespace {

/// A few bytes can stand for a file of any size, or for any number of files.
constexpr qint64 mostUnpacked = 2048 * megabyte;
constexpr qint64 mostListed = 200 * megabyte;

std::unexpected<Error> tooLarge(qint64 size)
{
    return fail(
        Tr::tr(
            "The work is too large to take along: the limit is %1, and its commits and changes have %2. Push the commits to a remote that both sides have, or hand off without the work.")
            .arg(sizeText(mostWork, 0), sizeText(size, 0)));
}

QStringList textsOf(const QCborValue &list)
{
    return list.toVariant().toStringList();
}

void collectAdded(const QByteArray &diff, QMap<QString, QByteArray> &added)
{
    QString path;
    bool isInHunk = false;
    for (const QByteArray &line : diff.split('\n')) {
        if (line.startsWith("diff --git "))
            isInHunk = false;
        else if (!isInHunk && line.startsWith("+++ "))
            path = QString::fromUtf8(line.mid(line.indexOf('/') + 1)).trimmed();
        else if (line.startsWith("@@ "))
            isInHunk = true;
        else if (isInHunk && line.startsWith('+'))
            added[path] += line.mid(1) + '\n';
    }
}

/// What its binary files say that they come to.
qint64 unpackedSize(const QByteArray &patch)
{
    constexpr QByteArrayView opening("\nliteral ");
    qint64 total = 0;
    for (qsizetype at = patch.indexOf(opening); at >= 0; at = patch.indexOf(opening, at + 1)) {
        const qint64 size = patch.mid(at + opening.size(), 20).split('\n').first().toLongLong();
        total += std::clamp<qint64>(size, 0, mostUnpacked + 1);
    }
    return total;
}

/// With each file as often as it is named.
Result<qint64> checkedOutSize(const Repository &repository, const QString &commit)
{
    const QByteArray files =
        TRY(repository.run({"ls-tree", "-r", "-t", "-l", "--full-tree", commit}, {}, mostListed));
    qint64 total = files.size() > mostListed ? std::numeric_limits<qint64>::max() / 4 : 0;
    for (const QLatin1String line : QLatin1String(files).tokenize(u'\n')) {
        const QLatin1String about = line.left(line.indexOf(u'\t'));
        total += about.mid(about.lastIndexOf(u' ') + 1).toLongLong();
    }
    return total;
}

/// Also fails if an object that its commits need is missing.
Result<> checkBounds(const Repository &repository, const PackedWork &work)
{
    const QByteArray fresh = TRY(
        repository.run({"rev-list", "--objects", "--no-object-names", work.head, "--not", "--all"},
                       {}, mostListed));
    qint64 total = unpackedSize(work.patch);
    for (const QByteArray &size :
         TRY(repository.run({"cat-file", "--batch-check=%(objectsize)"}, fresh)).split('\n'))
        total += size.toLongLong();
    const qint64 grown =
        TRY(checkedOutSize(repository, work.head)) - checkedOutSize(repository, "HEAD").value_or(0);
    // No patch of Sidequest's copies a file.
    if (std::max(total, grown) > mostUnpacked || fresh.size() > mostListed
        || work.patch.contains("\ncopy from "))
        return fail(Tr::tr("The work would unpack to more than %1, so it is refused.")
                        .arg(sizeText(mostUnpacked, 0)));
    return {};
}

Result<> unbundle(const Repository &repository, const PackedWork &work)
{
    if (!work.bundle.isEmpty()) {
        QTemporaryFile file(TRY(repository.ownPath("sidequest-XXXXXX.bundle")));
        if (!file.open() || file.write(work.bundle) != work.bundle.size() || !file.flush())
            return fail(
                Tr::tr("Could not write %1: %2.").arg(file.fileTemplate(), file.errorString()));
        TRY(repository.run({"bundle", "unbundle", file.fileName()}));
    }
    return withoutValue(repository.resolve(work.head));
}

} // namespace

QByteArray PackedWork::toBytes() const
{
    const QCborMap map{{"name", repository.name},
                       {"subfolder", repository.subfolder},
                       {"remotes", QCborArray::fromStringList(repository.remotes)},
                       {"first_commits", QCborArray::fromStringList(repository.firstCommits)},
                       {"head", head},
                       {"base", base},
                       {"fork", fork},
                       {"commits", commits},
                       {"has_pushed", hasPushed},
                       {"left_behind", QCborArray::fromStringList(leftBehind)},
                       {"bundle", bundle},
                       {"patch", patch}};
    return map.toCborValue().toCbor();
}

Result<PackedWork> PackedWork::fromBytes(const QByteArray &bytes)
{
    const QCborValue map = QCborValue::fromCbor(bytes);
    const PackedWork work{.repository = {.name = oneLine(map["name"].toString()),
                                         .subfolder = map["subfolder"].toString(),
                                         .remotes = textsOf(map["remotes"]),
                                         .firstCommits = textsOf(map["first_commits"])},
                          .head = map["head"].toString(),
                          .base = oneLine(map["base"].toString()),
                          .fork = map["fork"].toString(),
                          .bundle = map["bundle"].toByteArray(),
                          .patch = map["patch"].toByteArray(),
                          .commits = int(map["commits"].toInteger()),
                          .hasPushed = map["has_pushed"].toBool(),
                          .leftBehind = textsOf(map["left_behind"])};
    if (!isCommitId(work.head) || !isCommitId(work.fork))
        return fail(Tr::tr("The work that came with the handoff is damaged."));
    if (work.bundle.size() + work.patch.size() > mostWork)
        return tooLarge(work.bundle.size() + work.patch.size());
    return work;
}

Result<PackedWork> packWork(const Repository &top, const std::optional<QStringList> &known)
{
    const Result<QString> head = top.resolve("HEAD");
    if (!head)
        return fail(Tr::tr("%1 has no commit yet, so its work cannot be taken along.")
                        .arg(top.directory()));
    if (TRY(branches::isHalfWay(top)))
        return fail(
            Tr::tr(
                "%1 has an unfinished merge or rebase, which cannot be taken along. Finish or abort it, or hand off without the work.")
                .arg(top.directory()));
    PackedWork work{.head = *head, .fork = *head};
    const QStringList range = QStringList{"HEAD", "--not"}
                              + (known ? TRY(knownAmong(top, *known)) : QStringList("--remotes"));
    const auto measure = [&](const QStringList &flags) -> Result<qint64> {
        return TRY(top.text(QStringList("rev-list") + flags + range << "--")).toLongLong();
    };
    work.commits = int(TRY(measure({"--count"})));
    work.hasPushed =
        TRY(top.text(QStringList{"rev-list", "--count"} + range << "--remotes" << "--")).toInt()
        < work.commits;
    const qint64 ofCommits = TRY(measure({"--objects", "--disk-usage"}));
    if (ofCommits > mostWork)
        return tooLarge(ofCommits);

    const CopiedChanges changes = TRY(copyChanges(top, work.head));
    work.patch = changes.patch;
    work.leftBehind = changes.leftBehind;
    if (ofCommits + work.patch.size() > mostWork)
        return tooLarge(ofCommits + work.patch.size());
    if (work.commits > 0)
        work.bundle = TRY(
            top.run(QStringList{"bundle", "create", "--quiet", "-"} + range << "--", {}, mostWork));
    if (work.bundle.size() + work.patch.size() > mostWork)
        return tooLarge(work.bundle.size() + work.patch.size());
    if (TRY(top.resolve("HEAD")) != work.head)
        return fail(Tr::tr("A commit was made while the work was being packed. Try again."));
    return work;
}

Result<QMap<QString, QByteArray>> addedTextOf(const Repository &top, const PackedWork &work)
{
    const QStringList range{work.head, "--not", "--remotes", "--"};
    QMap<QString, QByteArray> added;
    added[QString()] = TRY(top.run(QStringList{"log", "--format=%B"} + range));
    // Away from .gitattributes, which can make git take a text for binary.
    const QTemporaryDir bare;
    const QString own = TRY(top.text({"rev-parse", "--absolute-git-dir"}));
    collectAdded(
        TRY(top.at(bare.path())
                .withIndex(bare.filePath("index"))
                .run(QStringList{"--git-dir=" + own, "--work-tree=.", "log", "--format=", "--patch",
                                 "--root", "--unified=0", "--diff-merges=remerge", "--no-color",
                                 "--no-ext-diff", "--no-textconv", "--dst-prefix=b/"}
                     + range)),
        added);
    collectAdded(work.patch, added);
    return added;
}

Result<> unpackCommits(const Repository &repository, const PackedWork &work)
{
    Result<> unpacked = unbundle(repository, work);
    if ((!unpacked || work.hasPushed) && likeness(repository, work.repository) > 0) {
        std::ignore = repository.run({"fetch", "--all", "--quiet", "--no-recurse-submodules"});
        unpacked = unbundle(repository, work);
    }
    const bool isRelated = unpacked && repository.run({"merge-base", work.head, "HEAD"});
    if (!isRelated && likeness(repository, work.repository) == 0
        && repository.text({"rev-parse", "--is-shallow-repository"}).value_or("") != "true")
        return fail(Tr::tr("The work is of the repository “%1”, and %2 is another.")
                        .arg(work.repository.name, repository.directory()));
    if (!unpacked)
        return fail(
            Tr::tr(
                "%1 lacks the commits that the work starts from, and fetching did not bring them.")
                .arg(repository.directory())
            + ' ' + unpacked.error().message);
    return checkBounds(repository, work);
}

Result<> cloneRepository(const QString &folder, const RepositoryMark &mark,
                         const std::optional<PackedWork> &work, bool fromFolder,
                         QProcessEnvironment environment)
{
    if (isPresent(folder))
        return fail(
            Tr::tr(
                "%1 exists already. Choose another folder for the clone, or add this one as a project.")
                .arg(folder));
    if (mark.address.isEmpty() && !work)
        return fail(Tr::tr(
            "The repository has no remote to clone it from. Take the work along, and it is cloned from that."));
    QDir().mkpath(QFileInfo(folder).path());
    // Beside its place, so that a clone which is cut off leaves that free.
    const QTemporaryDir staging(folder + ".cloning-XXXXXX");
    if (!staging.isValid())
        return fail(Tr::tr("Could not make the folder %1: %2.").arg(folder, staging.errorString()));
    environment.insert("GIT_ALLOW_PROTOCOL",
                       QString("https:http:ssh:git") + (fromFolder ? ":file" : ""));
    const Repository outside(staging.path(),
                             Repository(staging.path(), environment).inertEnvironment());
    const Repository clone = outside.at(staging.filePath("clone"));
    if (mark.address.isEmpty()) {
        TRY(outside.run({"init", "--quiet", "clone"}));
        TRY(unbundle(clone, *work));
        TRY(checkBounds(clone, *work));
        TRY(clone.run(
            {"checkout", "--quiet", "-B", work->base.isEmpty() ? "main" : work->base, work->fork}));
    } else {
        TRY(outside.run({"clone", "--quiet", "--", mark.address, "clone"}));
    }
    if (!QDir().rename(clone.directory(), folder))
        return fail(Tr::tr("Could not write %1: %2.").arg(folder, qt_error_string()));
    return {};
}

} // namespace sq
