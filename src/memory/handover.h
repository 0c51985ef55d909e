#pragma once

#include "store/context.h"

namespace sq {

/// A handoff that an agent or a person states directly.
struct Handover
{
    QString title;
    QString summary;
    QString next;
    QString highlights;
    QString openQuestions;
    QStringList files;
    QStringList decisions;
    QStringList blockers;
    QStringList resolved;
    QString agent; ///< A free label.
    QString commit;
    bool fold = true;
    QString directory; ///< Where its author works.
    qint64 quest = 0;
};

struct WrittenHandover
{
    Handoff handoff;
    int folded = 0;
    QString archive;
    QStringList warnings;
};

/// Writes it in ctx's format under the project's `.context/handovers/`.
Result<WrittenHandover> writeHandover(const Context &context, const Handover &handover);

/// The handovers in the project's folder, whoever wrote them, as records without ids. A file
/// that cannot be read is named in `warnings`.
QList<Handoff> readHandovers(const Project &project, Redactor redactor, QStringList &warnings);

} // namespace sq
