#include "transcript/recordreader.h"

#include "base/text.h"

namespace sq {

RecordReader::RecordReader(const SessionFile &file, qint64 from, qint64 to, qint64 blockSize)
    : m_lines(file.format->open(file.path), from, file.messageIndent ? file.size : to, blockSize),
      m_indent(file.messageIndent), m_to(to)
{
}

std::optional<Line> RecordReader::nextLine()
{
    std::optional<Line> line = m_lines.next();
    m_count += line && line->offset < m_to ? 1 : 0;
    return line;
}

std::optional<Line> RecordReader::next()
{
    for (std::optional<Line> line = nextLine(); line && line->offset < m_to; line = nextLine()) {
        m_number = m_count;
        if (!m_indent)
            return line;
        std::string_view text = trimmed(line->text);
        const size_t depth = line->text.find_first_not_of(" \t");
        if (depth == m_indent->size() && text.ends_with('{'))
            return message(*line);
        text.remove_suffix(text.ends_with(',') ? 1 : 0);
        if (depth < m_indent->size() && text.starts_with('"') && text.ends_with('"')) {
            m_text = '{' + std::string(text) + '}';
            return holding(*line);
        }
    }
    return std::nullopt;
}

/// No JSON string holds a raw newline, so indentation alone tells where a message ends.
Line RecordReader::message(const Line &opening)
{
    const std::string closing = *m_indent + '}';
    Line whole = opening;
    m_text = opening.text;
    while (const std::optional<Line> line = nextLine()) {
        const bool isLast = line->text.starts_with(closing);
        whole.tooLong = whole.tooLong || line->tooLong || std::ssize(m_text) > longestLine;
        if (!whole.tooLong)
            (m_text += '\n') += isLast ? closing : line->text;
        whole.end = line->end;
        whole.length = line->offset + (isLast ? std::ssize(closing) : line->length) - whole.offset;
        if (isLast)
            break;
    }
    if (whole.tooLong)
        m_text.clear();
    return holding(whole);
}

Line RecordReader::holding(Line line)
{
    const size_t size = m_text.size();
    m_text.resize(size + linePadding);
    line.text = {m_text.data(), size};
    return line;
}

} // namespace sq
