#include "git/mainfolder.h"

#include "base/files.h"

#include <QDir>

namespace sq {

QString mainFolderOf(const QString &folder)
{
    for (QString path = resolvedPath(folder); !QDir(path).isRoot(); path = QFileInfo(path).path()) {
        if (QFileInfo::exists(path + "/.git"))
            return path;
    }
    return resolvedPath(folder);
}

} // namespace sq
