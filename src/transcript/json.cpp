#include "transcript/json.h"

namespace sq::json {

std::string Raw::text() const
{
    if (!escaped.contains('\\'))
        return std::string(escaped);
    thread_local const simdjson::ondemand::parser parser = [] {
        simdjson::ondemand::parser fresh;
        if (const auto error = fresh.allocate(0))
            throw simdjson::simdjson_error(error);
        return fresh;
    }();
    std::string text(escaped.size() + simdjson::SIMDJSON_PADDING, '\0');
    auto *target = reinterpret_cast<uint8_t *>(text.data());
    const simdjson::ondemand::raw_json_string source(
        reinterpret_cast<const uint8_t *>(escaped.data()));
    text.resize(parser.unescape(source, target).value().size());
    return text;
}

std::vector<Raw> pieces(Value &content)
{
    if (is(content, Type::string))
        return {raw(content)};
    std::vector<Raw> found;
    items(content, [&](Value &block) {
        field(block, "text", [&](Value &text) { found.push_back(raw(text)); });
    });
    return found;
}

std::string joined(const std::vector<Raw> &pieces)
{
    std::string text;
    for (const Raw &piece : pieces)
        text = text.empty() ? piece.text() : std::move(text) + '\n' + piece.text();
    return text;
}

bool nested(const std::string &text, const std::function<void(Value &)> &visit)
{
    if (!text.starts_with('{'))
        return false;
    try {
        const simdjson::padded_string padded(text);
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document document = parser.iterate(padded);
        Value root = document.get_value();
        visit(root);
        return true;
    } catch (const simdjson::simdjson_error &) {
        return false;
    }
}

} // namespace sq::json
