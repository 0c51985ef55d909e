#pragma once

#include "transcript/entry.h"

#include <QList>
#include <QString>

/// A conversation for a person to read: first a map of its rows, which holds no text, and then the
/// passages of those that are in sight.
namespace sq {

/// Names a conversation by one of these.
struct ConversationSource
{
    qint64 session = 0;
    QString transcript;
    qint64 quest = 0; ///< For its latest one.
    qint64 host = 0;  ///< Where `transcript` is.

    bool operator==(const ConversationSource &) const = default;
};

/// A message, or a call with its output.
struct ConversationRow
{
    Entry entry;
    Entry output; ///< Of Kind::Link if there is none.
};

/// Some rows, and the transcript as it was when they were found in it.
struct ConversationRows
{
    QString transcript;
    qint64 size = 0;
    bool isKept = false; ///< The transcript has gone, and this is what the index has of it.
    QList<ConversationRow> list;
    qint64 host = 0;
};

struct ConversationMap
{
    ConversationRows rows;
    QList<qsizetype> prompts; ///< The rows in which the user speaks.
    qsizetype focus = -1;     ///< The row that was asked for.
    qint64 session = 0;       ///< Unless it was named by its transcript.
    QString remark;           ///< What the reader should know of it.
};

struct PassageQuery
{
    ConversationRows rows;
    /// Read only for the secrets that they name, which may come back bare.
    QList<ConversationRow> beside;
    bool headlinesOnly = false;
};

/// A row's texts, redacted.
struct Passage
{
    enum class Voice { User, Agent, Tool, Aside };
    enum class Shape { Plain, Markdown, Command, Diff };

    Voice voice = Voice::Aside;
    QString where;    ///< "L1234".
    QString lastLine; ///< Where a handoff from here ends. Empty if there can be none.
    QString speaker;
    QString remark; ///< Such as that it was rewound.
    qint64 time = 0;
    QString headline; ///< One line that stands for it.
    QString text;
    Shape shape = Shape::Plain;
    QString file; ///< That a Diff changes.
    QString output;
    QString outcome; ///< Of a call, in a few words.
    bool hasFailed = false;
};

} // namespace sq
