#pragma once

#include "transcript/format.h"

#include <memory>

namespace sq {

/// Turns one agent's lines into Records, repairing the damaged ones. For one thread.
class LineParser
{
public:
    LineParser(const Format &format, Depth depth);
    ~LineParser();
    Q_DISABLE_COPY_MOVE(LineParser)

    /// `line` must be followed by `linePadding` readable bytes. Valid until the next call.
    Record &parse(std::string_view line);
    /// Whether part of the last line could not be read.
    bool lostSome() const { return m_lostSome; }

private:
    bool tryParse(std::string_view text);

    struct Engine;
    std::unique_ptr<Engine> m_engine;
    const Format &m_format;
    Depth m_depth;
    Record m_record;
    bool m_lostSome = false;
};

} // namespace sq
