#include "transcript/lines.h"

#include "transcript/shortener.h"

#include <cstring>

namespace sq {

LineReader::LineReader(std::unique_ptr<QIODevice> device, qint64 from, qint64 to, qint64 blockSize)
    : m_device(std::move(device)), m_to(to), m_blockSize(blockSize),
      m_offset(std::max<qint64>(from - 1, 0))
{
    if (!m_device || !m_device->seek(m_offset)) {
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
        m_capacity = 2 * (kept + m_blockSize);
        auto larger = std::make_unique_for_overwrite<char[]>(m_capacity + linePadding);
        std::copy_n(m_buffer.get() + m_start, kept, larger.get());
        m_buffer = std::move(larger);
    } else if (m_start > 0) {
        std::memmove(m_buffer.get(), m_buffer.get() + m_start, kept);
    }
    m_offset += m_start;
    m_start = 0;
    const qint64 count = std::max<qint64>(m_device->read(m_buffer.get() + kept, m_blockSize), 0);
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
        if (std::ssize(pending) > longestWholeLine)
            return nextLong(line);
        if (!fill()) {
            line.complete = false;
            length = searched;
            break;
        }
    }
    if (qint64(length) > longestWholeLine)
        return nextLong(line);
    if (!line.complete && length == 0)
        return std::nullopt;
    line.text = {m_buffer.get() + m_start, length};
    line.length = qint64(length);
    m_start += line.length + (line.complete ? 1 : 0);
    line.end = m_offset + m_start;
    return line;
}

Line LineReader::nextLong(Line line)
{
    m_blockSize = largeBlock;
    Shortener shortener;
    do {
        const std::string_view pending(m_buffer.get() + m_start, m_filled - m_start);
        const std::string_view piece = pending.substr(0, pending.find('\n'));
        line.complete = piece.size() < pending.size();
        line.length += std::ssize(piece);
        line.tooLong = line.length > longestLine;
        if (!line.tooLong)
            shortener.feed(piece);
        m_start += std::ssize(piece) + (line.complete ? 1 : 0);
    } while (!line.complete && fill());
    line.end = m_offset + m_start;
    if (!line.tooLong) {
        m_shortened = shortener.take();
        const size_t size = m_shortened.size();
        m_shortened.resize(size + linePadding);
        line.text = {m_shortened.data(), size};
    }
    return line;
}

} // namespace sq
