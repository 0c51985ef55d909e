#pragma once

#include <QList>
#include <QPoint>
#include <QString>

namespace sq {

/// What a terminal shows, as far as delivery needs it.
struct Screen
{
    struct Row
    {
        QString text;
        /// The same with spaces for what is dim or grey, which is how agents draw hints.
        QString solid;
        bool wrapped = false; ///< The row before it ran into the right edge.
        /// For each character of `text`, a number for its colour. 0 is the terminal's own.
        QList<size_t> colours;
    };

    QList<Row> rows;
    QPoint cursor;
    int columns = 0;

    /// From the output of `capture-pane -e`.
    static Screen parse(const QString &captured, QPoint cursor, int columns);
    QString text() const;
};

/// The field in which the user types to an agent.
struct InputBox
{
    QString text;  ///< Without hints.
    QString shown; ///< With them.
    bool isEmpty = false;
    qsizetype screenRows = 40; ///< On a small screen a box scrolls sooner.

    /// Whether it holds the text and nothing else, however that is wrapped.
    bool holdsOnly(const QString &expected) const;
    /// Whether it shows what pasting the text into an empty box gives. A long text is folded into a
    /// label, or scrolls so that only its end shows.
    bool showsPasteOf(const QString &pasted) const;
};

/// The box that the cursor is in, if there is one. `marks` are the signs that can open its first
/// row. The first is that of the ordinary prompt; under another, the box never counts as empty.
std::optional<InputBox> findInputBox(const Screen &screen, const QString &marks);

} // namespace sq
