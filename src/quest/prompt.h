#pragma once

#include "store/context.h"

namespace sq {

/// The line that points a reader of the description at a handoff.
QString storedReference(const QString &file);
/// A paragraph each for its issues, attachments, journal entries and projects.
QStringList describeBrief(const Brief &brief);

/// The description without the lines of storedReference().
QString withoutReferences(QString description);

} // namespace sq
