#pragma once

#include "support/sandbox.h"
#include "writer/summarize.h"

namespace sq::test {

/// What the built-in writer makes of a transcript.
struct Written
{
    Written(const Sandbox &box, const QString &transcript, const QString &focus = {});

    /// The text under a heading.
    QString operator[](Part part) const;
    /// One of the five lists, an item a line.
    QString list(const char *name) const;

    Summary summary;
    QString document;
};

QString sectionOf(const QString &document, Part part);

} // namespace sq::test
