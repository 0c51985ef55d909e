#pragma once

#include "transcript/lines.h"
#include "transcript/sessionfile.h"

namespace sq {

/// Streams the records that start within a range of a transcript. They are its lines; or, in an
/// indented JSON document, its messages and the fields around them, each as an object of its own.
class RecordReader
{
public:
    RecordReader(const SessionFile &file, qint64 from, qint64 to,
                 qint64 blockSize = LineReader::largeBlock);

    std::optional<Line> next();
    /// The line on which the latest record starts, counted from the start of the range.
    quint32 lineNumber() const { return m_number; }
    /// How many lines have started within the range so far.
    quint32 linesInRange() const { return m_count; }

private:
    std::optional<Line> nextLine();
    Line message(const Line &opening);
    Line holding(Line line);

    LineReader m_lines;
    std::optional<std::string> m_indent;
    qint64 m_to;
    std::string m_text;
    quint32 m_number = 0;
    quint32 m_count = 0;
};

} // namespace sq
