#include "transcript/lines.h"

#include <cstring>

namespace sq {

LineReader::LineReader(const QString &path, qint64 from, qint64 to, qint64 blockSize)
    : m_file(path), m_to(to), m_blockSize(blockSize), m_offset(std::max<qint64>(from - 1, 0))
{
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || !m_file.seek(m_offset)) {
        m_to = 0;
        return;
    }
    // The line that holds the byte before `from` belongs to the range before this one.
    while (from > 0 && m_offset + m_start < m_to && fill()) {
        const size_t newline = std::string_view(m_buffer.get(), m_filled).find('\n');
        m_start = newline == std::string_view::npos ? m_filled : qint64(newline) + 1;
        if (newline != std::string_view::npos)
            break;
    }
}

bool LineReader::fill()
{
    const qint64 kept = m_filled - m_start;
    if (kept + m_blockSize > m_capacity) {
        m_capacity =
            kept > 16 * m_blockSize ? longestLine + 2 * m_blockSize : 2 * (kept + m_blockSize);
        auto larger = std::make_unique_for_overwrite<char[]>(m_capacity + linePadding);
        std::copy_n(m_buffer.get() + m_start, kept, larger.get());
        m_buffer = std::move(larger);
    } else if (m_start > 0) {
        std::memmove(m_buffer.get(), m_buffer.get() + m_start, kept);
    }
    m_offset += m_start;
    m_start = 0;
    const qint64 count = std::max<qint64>(m_file.read(m_buffer.get() + kept, m_blockSize), 0);
    m_filled = kept + count;
    return count > 0;
}

std::optional<Line> LineReader::next()
{
    Line line{.offset = m_offset + m_start};
    if (line.offset >= m_to)
        return std::nullopt;
    size_t length = 0;
    for (size_t searched = 0;;) {
        const std::string_view pending(m_buffer.get() + m_start, m_filled - m_start);
        length = pending.find('\n', searched);
        if (length != std::string_view::npos)
            break;
        searched = pending.size();
        if (line.tooLong || std::ssize(pending) > longestLine) {
            line.tooLong = true;
            m_start = m_filled;
            searched = 0;
        }
        if (!fill()) {
            line.complete = false;
            length = searched;
            break;
        }
    }
    if (!line.complete && !line.tooLong && length == 0)
        return std::nullopt;
    line.tooLong = line.tooLong || qint64(length) > longestLine;
    if (!line.tooLong)
        line.text = {m_buffer.get() + m_start, length};
    m_start += qint64(length) + (line.complete ? 1 : 0);
    line.end = m_offset + m_start;
    return line;
}

} // namespace sq
