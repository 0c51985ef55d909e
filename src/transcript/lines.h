#pragma once

#include "base/files.h"

#include <QIODevice>

#include <memory>
#include <optional>
#include <string_view>

namespace sq {

constexpr qint64 longestLine = 64 * megabyte;
/// In a longer line, huge strings lose their middle.
constexpr qint64 longestWholeLine = megabyte;
/// Readable bytes after every text that is given to the JSON parser.
constexpr qint64 linePadding = 128;

struct Line
{
    std::string_view text; ///< Without its newline. Valid until the next line is read.
    qint64 offset = 0;
    qint64 length = 0;    ///< In the file, where it can be longer than `text`.
    qint64 end = 0;       ///< Where the next line starts.
    bool tooLong = false; ///< Over the limit, and so empty.
    bool complete = true; ///< It ends in a newline.
};

/// Streams the lines that start within a range of a file, through a small buffer.
class LineReader
{
public:
    static constexpr qint64 largeBlock = qint64(256) * 1024;

    /// A null device has no lines.
    LineReader(std::unique_ptr<QIODevice> device, qint64 from, qint64 to,
               qint64 blockSize = largeBlock);

    std::optional<Line> next();

private:
    bool fill();
    Line nextLong(Line line);

    std::unique_ptr<QIODevice> m_device;
    qint64 m_to;
    qint64 m_blockSize;
    qint64 m_capacity = 0;
    std::unique_ptr<char[]> m_buffer;
    std::string m_shortened;
    qint64 m_offset = 0; ///< Of the buffer's first byte.
    qint64 m_start = 0;
    qint64 m_filled = 0;
};

} // namespace sq
