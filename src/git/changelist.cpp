#include "git/changelist.h"

#include "base/files.h"
#include "git/trees.h"

#include <filesystem>
#include <fstream>

#include <QDateTime>

namespace sq {
namespace {

using Opacity = ChangedFile::Opacity;

constexpr qint64 largestRead = 16 * megabyte;

std::filesystem::path placeOf(const QString &root, const ChangedFile &file)
{
    return ((root + '/' + file.submodule).toUtf8() + file.name).toStdString();
}

/// Not by Qt, which cannot name a file that is not in UTF-8. A link holds its target.
std::optional<QByteArray> contentOf(const QString &root, const ChangedFile &file)
{
    const std::filesystem::path path = placeOf(root, file);
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::symlink_status(path, error);
    if (std::filesystem::is_symlink(status))
        return QByteArray::fromStdString(std::filesystem::read_symlink(path, error));
    if (!std::filesystem::is_regular_file(status))
        return std::nullopt;
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        return std::nullopt;
    QByteArray content(file.size, Qt::Uninitialized);
    content.truncate(stream.read(content.data(), content.size()).gcount());
    return content;
}

void measure(const QString &root, ChangedFile &file)
{
    const std::filesystem::path path = placeOf(root, file);
    std::error_code error;
    if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(path, error)))
        return;
    file.size = qint64(std::filesystem::file_size(path, error));
    file.modified = std::filesystem::last_write_time(path, error).time_since_epoch().count();
    if (file.size > largestRead)
        file.opacity = Opacity::Huge;
}

ChangedFile named(const MeasuredTree &tree, const QByteArray &name, FileStatus status)
{
    return {.path = tree.prefix + QString::fromUtf8(name),
            .status = status,
            .submodule = tree.prefix,
            .name = name};
}

/// git gives a record of each file, and then the counts of each.
Result<QList<ChangedFile>> trackedIn(const MeasuredTree &tree, const QString &root)
{
    const QByteArrayList items = TRY(
        tree.snapshot.diff(tree.commit, {"--raw", "--numstat", "--no-abbrev", "--find-renames"}));
    QList<ChangedFile> files;
    QHash<QByteArray, qsizetype> places;
    qsizetype at = 0;
    while (items.value(at).startsWith(':')) {
        const QByteArrayList fields = items[at++].mid(1).split(' ');
        const QByteArray letter = fields.value(4).left(1);
        const FileStatus status = letter == "A"   ? FileStatus::Added
                                  : letter == "D" ? FileStatus::Deleted
                                  : letter == "R" ? FileStatus::Renamed
                                                  : FileStatus::Modified;
        const QByteArray oldName = status == FileStatus::Renamed ? items.value(at++) : "";
        ChangedFile file = named(tree, items.value(at++), status);
        if (status == FileStatus::Renamed)
            file.oldPath = tree.prefix + QString::fromUtf8(oldName);
        if (status != FileStatus::Added)
            file.before = fields.value(0) + ' ' + fields.value(2);
        measure(root, file);
        places[file.name] = files.size();
        files << file;
    }
    for (; at < items.size(); ++at) {
        const QByteArrayList fields = items[at].split('\t');
        const QByteArray name = fields.mid(2).join('\t');
        const auto place = places.constFind(name.isEmpty() ? items.value(at += 2) : name);
        if (place == places.cend())
            continue;
        ChangedFile &file = files[*place];
        file.added = fields.value(0).toLongLong();
        file.removed = fields.value(1).toLongLong();
        if (fields.value(0) == "-" && file.opacity == Opacity::None)
            file.opacity = Opacity::Binary;
    }
    return files;
}

ChangedFile untrackedIn(const MeasuredTree &tree, const QString &root, const QByteArray &name)
{
    constexpr qsizetype sampledByGit = 8000;
    ChangedFile file = named(tree, name, FileStatus::Added);
    measure(root, file);
    if (file.opacity == Opacity::Huge)
        return file;
    const std::optional<QByteArray> content = contentOf(root, file);
    if (!content)
        file.opacity = Opacity::Unreadable;
    else if (content->left(sampledByGit).contains('\0'))
        file.opacity = Opacity::Binary;
    else
        file.added = content->count('\n') + int(!content->isEmpty() && !content->endsWith('\n'));
    return file;
}

/// By its name, unless the repository says so or otherwise with `linguist-generated`.
Result<> markGenerated(const Repository &top, QList<ChangedFile> &files)
{
    static const QRegularExpression usual(
        R"((?:[.-]lock(?:b|file|\.json|\.ya?ml|\.hcl)?|(?:\A|/)(?:go\.sum|npm-shrinkwrap\.json|Package\.resolved))"
        R"(|\.min\.(?:js|css)|\.(?:js|css)\.map|\.snap|\.pb\.(?:go|cc|h)|_pb2\.py)\z)");
    QByteArray names;
    for (const ChangedFile &file : std::as_const(files))
        names += file.name + '\0';
    const QByteArrayList said =
        files.isEmpty()
            ? QByteArrayList()
            : TRY(top.items({"check-attr", "-z", "--stdin", "linguist-generated"}, names));
    for (qsizetype index = 0; index < files.size(); ++index) {
        const QByteArray value = said.value((index * 3) + 2);
        files[index].isGenerated = value == "unspecified"
                                       ? usual.match(files[index].path).hasMatch()
                                       : value == "set" || value == "true";
    }
    return {};
}

} // namespace

Result<ChangeList> listChanges(const Repository &top, const QString &commit)
{
    ChangeList list{
        .root = top.directory(), .commit = commit, .listedAt = QDateTime::currentMSecsSinceEpoch()};
    for (const MeasuredTree &tree : TRY(treesOf(top, commit))) {
        QList<ChangedFile> files = TRY(trackedIn(tree, list.root));
        for (const QByteArray &name : tree.snapshot.untracked())
            files << untrackedIn(tree, list.root, name);
        TRY(markGenerated(top.at(list.root + '/' + tree.prefix), files));
        for (const QString &path : tree.snapshot.nestedRepositories()) {
            files << named(tree, path.toUtf8(), FileStatus::Added);
            files.last().opacity = Opacity::Repository;
        }
        list.files += files;
    }
    std::ranges::stable_sort(list.files, {}, [](const ChangedFile &file) {
        return std::tie(file.isGenerated, file.path);
    });
    for (const ChangedFile &file : std::as_const(list.files)) {
        list.added += file.added;
        list.removed += file.removed;
    }
    return list;
}

Result<QSet<QString>> filesHolding(const Repository &top, const ChangeList &list,
                                   const QString &text, const Cancel &cancel)
{
    static const QRegularExpression special(R"([][\\.^$*+?(){}|])");
    QString pattern;
    for (const QChar letter : text)
        pattern += special.match(letter).hasMatch() ? '\\' + QString(letter) : letter;
    QSet<QString> found;
    for (const MeasuredTree &tree : TRY(treesOf(top, list.commit))) {
        for (const QByteArray &name : TRY(tree.snapshot.diff(
                 tree.commit, {"--name-only", "--find-renames", "-i", "-G" + pattern})))
            found << tree.prefix + QString::fromUtf8(name);
    }
    for (const ChangedFile &file : list.files) {
        TRY(cancel.check());
        const bool isText = file.opacity == Opacity::None && !found.contains(file.path);
        const QByteArray content = isText ? contentOf(list.root, file).value_or("") : "";
        if (file.path.contains(text, Qt::CaseInsensitive)
            || QString::fromUtf8(content).contains(text, Qt::CaseInsensitive))
            found << file.path;
    }
    return found;
}

} // namespace sq
