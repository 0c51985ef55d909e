#pragma once

#include "document/carry.h"

#include <QDateTime>

namespace sq {

/// The sections and subsections of a handoff, in their order.
enum class Part {
    Abstract,
    Goals,
    Words,
    Steps,
    Files,
    Findings,
    Decisions,
    Standing,
    Blockers,
    NextSteps,
    Threads,
    Context,
};

/// "## Abstract", "### Blockers"…
QString headingOf(Part part);

/// A paragraph or list item of a document.
struct Item
{
    Part part = Part::Abstract;
    QString markdown;
    double weight = 0; ///< As Fact::weight.
};

/// All that could be said of a session. A layout picks what fits.
struct Summary
{
    QString title;
    QString writer;
    QString commit;
    QString branch;
    QList<Item> items;
    QString firstPerson; ///< The abstract, for the session's note.
    int wordsLeftOut = 0;
    Carry carry;
    int secretsRemoved = 0;
    QStringList warnings;
};

constexpr qsizetype documentBytes = 16'000;
constexpr qsizetype noteCharacters = 6'000;

/// Follows a path that neither the transcript nor the project holds.
inline const QLatin1String unverifiedMark(" [unverified path]");

/// The handoff document, within `documentBytes`.
QString renderDocument(const Summary &summary, const QString &sourceQuest, const QDateTime &now);

/// The session's note, within `noteCharacters`.
QString renderNote(const Summary &summary, const QString &sourceQuest, const QDateTime &now);

} // namespace sq
