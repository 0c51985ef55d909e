#pragma once

#include <QMap>
#include <QString>

#include <functional>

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
    Checks,
    Blockers,
    NextSteps,
    Threads,
    Context,
    Edits,
};

/// "## Abstract", "### Blockers"…
QString headingOf(Part part);

/// The Markdown under each heading.
using Sections = QMap<Part, QString>;

/// Which parts a text has, under which headings, and how its size is counted.
enum class Form {
    Document, ///< In bytes.
    Note,     ///< In characters.
};

/// Cuts the longest sections alike, by whole lines, until the text fits.
Sections shrunk(Form form, const Sections &sections, qsizetype room);

/// The text of the most generous draft that fits. A draft grows with its argument, from 1 up.
QString fitted(Form form, qsizetype room, const std::function<Sections(int)> &draft);

} // namespace sq
