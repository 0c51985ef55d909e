#include "transcript/parser.h"

#include "base/text.h"
#include "transcript/lines.h"
#include "transcript/records.h"
#include "transcript/repair.h"

namespace sq {

static_assert(linePadding >= simdjson::SIMDJSON_PADDING);

struct LineParser::Engine
{
    simdjson::ondemand::parser parser;
};

LineParser::LineParser(const Format &format, Depth depth)
    : m_engine(std::make_unique<Engine>()), m_format(format), m_depth(depth)
{
}

LineParser::~LineParser() = default;

Record &LineParser::parse(std::string_view line)
{
    if (m_depth == Depth::Full)
        m_record = {};
    // A skim sets no more than these, and runs for every line.
    m_record.events.clear();
    m_record.usage = {};
    m_record.recognised = m_record.bySubAgent = false;
    m_lostSome = false;
    if (trimmed(line).empty() || tryParse(line))
        return m_record;

    Repaired repaired = repairLine(line);
    m_lostSome = repaired.lostSome;
    for (std::string &record : repaired.records) {
        const size_t length = record.size();
        record.resize(length + linePadding);
        if (!tryParse({record.data(), length}))
            m_lostSome = true;
    }
    return m_record;
}

bool LineParser::tryParse(std::string_view text)
{
    const size_t eventsBefore = m_record.events.size();
    simdjson::ondemand::parser &parser = m_engine->parser;
    // The parser would otherwise allocate anew for each line that is the longest so far.
    if (parser.capacity() < text.size()
        && parser.allocate(text.size() * 3 / 2 + 4096) != simdjson::SUCCESS)
        throw std::bad_alloc();
    simdjson::ondemand::document document;
    json::Value root;
    if (parser.iterate(text, text.size() + linePadding).get(document) != simdjson::SUCCESS
        || !trimmed(text).starts_with('{') || !trimmed(text).ends_with('}')
        || document.get_value().get(root) != simdjson::SUCCESS)
        return false;
    try {
        m_format.read({root, m_record, m_depth, text});
        const bool nothingFollows = document.current_location().error() != simdjson::SUCCESS;
        if (nothingFollows)
            return true;
    } catch (const simdjson::simdjson_error &) { // NOLINT(bugprone-empty-catch): undone below
    }
    m_record.events.resize(eventsBefore);
    return false;
}

} // namespace sq
