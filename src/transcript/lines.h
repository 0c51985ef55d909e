#pragma once

#include "base/files.h"

#include <QFile>

#include <memory>
#include <optional>
#include <string_view>

namespace sq {

constexpr qint64 longestLine = 64 * megabyte;
/// Readable bytes after every text that is given to the JSON parser.
constexpr qint64 linePadding = 128;

struct Line
{
    std::string_view text; ///< Without its newline. Valid until the next line is read.
    qint64 offset = 0;
    qint64 end = 0;       ///< Where the next line starts.
    bool tooLong = false; ///< Over the limit, and so empty.
    bool complete = true; ///< It ends in a newline.
};

/// Streams the lines that start within a range of a file, through a small buffer.
class LineReader
{
public:
    LineReader(const QString &path, qint64 from, qint64 to, qint64 blockSize = qint64(256) * 1024);

    std::optional<Line> next();

private:
    bool fill();

    QFile m_file;
    qint64 m_to;
    qint64 m_blockSize;
    qint64 m_capacity = 0;
    std::unique_ptr<char[]> m_buffer;
    qint64 m_offset = 0; ///< Of the buffer's first byte.
    qint64 m_start = 0;
    qint64 m_filled = 0;
};

} // namespace sq
