#pragma once

#include "document/frontmatter.h"

#include <QDateTime>

namespace sq {

/// A Markdown file of ctx's whose header says when it was generated.
struct DatedFile
{
    QString path;
    Frontmatter content;
    QDateTime generated;
};

/// The files in the folder that match and have all the fields, oldest first. The others are named
/// in `warnings`.
QList<DatedFile> readDatedFiles(const QString &folder, const QString &pattern,
                                const QStringList &fields, QStringList &warnings);

/// Those under the `.context` folder that are not archived.
QList<DatedFile> readCloseouts(const QString &contextFolder, QStringList &warnings);
/// The line by which a handover points at a closeout.
QString closeoutPointer(const DatedFile &closeout);
/// Never replaces a file.
Result<> archiveCloseout(const DatedFile &closeout, const QString &archive);

} // namespace sq
