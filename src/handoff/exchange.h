#pragma once

#include "git/packedwork.h"
#include "store/context.h"

/// A handoff as one Markdown file. Its work follows the text, in Base64 within a comment, and the
/// header's field `work` has the SHA-256 of that.
namespace sq {

/// The document, redacted again in case it was edited.
Result<QString> exportedText(const Context &context, qint64 handoff);
Result<> writeExport(const QString &path, const QString &text,
                     const std::optional<PackedWork> &work);

/// Makes a backlog quest with the file's handoff waiting for it, and with its work in a worktree.
/// A file with work goes to the project of its repository, unless `isChosen`.
Result<Handoff> importHandoff(const Context &context, const QString &path,
                              const Result<qint64> &project, bool isChosen);

} // namespace sq
