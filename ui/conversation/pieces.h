#pragma once

#include "desk/views.h"

namespace sq {

/// A part of a passage that is small enough to be laid out between two frames.
struct Piece
{
    enum class Style { Plain, Markdown, Code, Diff, Output };

    Style style = Style::Plain;
    QString text;
    QString language;
    bool opensBlock = true; ///< Or else it goes on where the piece before was cut.
};

QList<Piece> piecesOf(const Passage &passage);

} // namespace sq
