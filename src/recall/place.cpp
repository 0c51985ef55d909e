#include "recall/place.h"

#include "recall/forgotten.h"
#include "recall/upkeep.h"
#include "store/projects.h"

#include <QDir>

namespace sq {
namespace {

/// Of the repositories that the index has, or leaves out, which have this name or path.
Result<QStringList> foldersCalled(const Context &context, const QString &place)
{
    const Belongings belongings = TRY(Belongings::read(context));
    QStringList folders;
    for (const Forgotten &one : TRY(readForgotten(context.home)))
        folders << one.folder;
    TRY(withIndex(context, [&](const RecallIndex &index) -> Result<> {
        for (const IndexedSession &session : TRY(index.sessions()))
            folders << belongings.of(session).folder;
        return {};
    }));
    folders.removeDuplicates();
    folders.removeIf([&](const QString &folder) {
        return folder.isEmpty()
               || (folder != QDir::cleanPath(place)
                   && QDir(folder).dirName().compare(place, Qt::CaseInsensitive) != 0);
    });
    return folders;
}

} // namespace

Result<QString> folderOfPlace(const Context &context, const QString &nameOrFolder)
{
    const bool isFolder = QFileInfo(nameOrFolder).isDir();
    if (isFolder && TRY(context.store.projectsNamed(nameOrFolder)).isEmpty())
        return TRY(Belongings::read(context)).ofFolder(nameOrFolder).folder;
    const Result<Project> project = findProject(context, nameOrFolder);
    if (project)
        return project->path;
    const QStringList folders = failedAs(project, Error::Kind::NotFound)
                                    ? TRY(foldersCalled(context, nameOrFolder))
                                    : QStringList();
    if (folders.size() > 1)
        return fail(Tr::tr("Several folders are named “%1”. Give one of these: %2")
                        .arg(nameOrFolder, folders.join(", ")));
    if (folders.isEmpty())
        return std::unexpected(project.error());
    return folders.first();
}

} // namespace sq
