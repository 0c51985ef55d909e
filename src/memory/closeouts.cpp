#include "memory/closeouts.h"

#include "base/files.h"

#include <QDir>

namespace sq {
namespace {

Result<DatedFile> readDatedFile(const QString &path, const QStringList &fields)
{
    const Frontmatter document = TRY(Frontmatter::parse(TRY(readText(path, megabyte))));
    DatedFile file{path, document};
    for (const QString &field : fields + QStringList("generated-at")) {
        if (file.content.value(field).trimmed().isEmpty())
            return fail(Tr::tr("its header has no “%1”.").arg(field));
    }
    file.generated = QDateTime::fromString(file.content.value("generated-at").trimmed().toUpper(),
                                           Qt::ISODateWithMs);
    if (!file.generated.isValid())
        return fail(Tr::tr("its “generated-at” is not a time such as 2026-11-03T14:05:09Z."));
    return file;
}

} // namespace

QList<DatedFile> readDatedFiles(const QString &folder, const QString &pattern,
                                const QStringList &fields, QStringList &warnings)
{
    QList<DatedFile> files;
    for (const QFileInfo &info :
         QDir(folder).entryInfoList({pattern}, QDir::Files | QDir::NoSymLinks, QDir::Name)) {
        if (const Result<DatedFile> file = readDatedFile(info.filePath(), fields))
            files << *file;
        else
            warnings << Tr::tr("%1 is malformed and was left alone: %2")
                            .arg(info.filePath(), file.error().message);
    }
    std::ranges::stable_sort(files, std::less(), &DatedFile::generated);
    return files;
}

QList<DatedFile> readCloseouts(const QString &contextFolder, QStringList &warnings)
{
    return readDatedFiles(contextFolder + "/ingest/closeouts", "*-closeout.md",
                          {"sha", "branch", "mode"}, warnings);
}

QString closeoutPointer(const DatedFile &closeout)
{
    const QString passMode = closeout.content.value("pass-mode").simplified();
    return QString("- `%1`: mode=%2%3, generated-at=%4")
        .arg(QFileInfo(closeout.path).fileName(), closeout.content.value("mode").simplified(),
             passMode.isEmpty() ? "" : ", pass-mode=" + passMode,
             closeout.generated.toUTC().toString(Qt::ISODate));
}

Result<> archiveCloseout(const DatedFile &closeout, const QString &archive)
{
    QFile file(closeout.path);
    if (!QDir().mkpath(archive)
        || !file.rename(archive + '/' + QFileInfo(closeout.path).fileName()))
        return fail(
            Tr::tr("Could not move %1 to %2: %3.").arg(closeout.path, archive, file.errorString()));
    return {};
}

} // namespace sq
