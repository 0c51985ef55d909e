#pragma once

#include <simdjson.h>

#include <string>
#include <string_view>

/// One forward pass over JSON of unknown shape: a value of the wrong type reads as empty.
/// Broken JSON throws simdjson_error.
namespace sq::json {

using Value = simdjson::ondemand::value;
using Type = simdjson::ondemand::json_type;

/// A string as it stands in the line, so that most are never unescaped. Valid while the line is.
struct Raw
{
    std::string_view escaped;

    bool empty() const { return escaped.empty(); }
    bool operator==(std::string_view other) const { return escaped == other; }
    std::string text() const;
};

inline bool is(Value &value, Type type)
{
    return value.type().value() == type;
}

inline Raw raw(Value &value)
{
    if (!is(value, Type::string))
        return {};
    const std::string_view token = value.raw_json_token();
    return {token.substr(1, token.rfind('"') - 1)};
}

inline bool flag(Value &value)
{
    return is(value, Type::boolean) && value.get_bool().value();
}

inline long long number(Value &value, long long fallback = 0)
{
    int64_t result = 0;
    return is(value, Type::number) && value.get_int64().get(result) == simdjson::SUCCESS ? result
                                                                                         : fallback;
}

/// Calls `visit(key, value)` for each field.
template <typename Visit>
void fields(Value &value, Visit &&visit)
{
    if (!is(value, Type::object))
        return;
    simdjson::ondemand::object object = value.get_object();
    // Without the wrappers of a range-for, whose copies cost more than most fields do.
    auto at = object.begin().value();
    for (const auto end = object.end().value(); at != end; ++at) {
        auto entry = *at;
        if (entry.error() != simdjson::SUCCESS)
            throw simdjson::simdjson_error(entry.error());
        simdjson::ondemand::field &field = entry.value_unsafe();
        // The key ends just before its value, which is quicker to reach from there.
        const char *keyEnd = field.value().raw_json_token().data() - 2;
        while (*keyEnd != '"')
            --keyEnd;
        visit(std::string_view(field.key().raw(), keyEnd), field.value());
    }
}

template <typename Visit>
void items(Value &value, Visit &&visit)
{
    if (!is(value, Type::array))
        return;
    for (Value item : value.get_array())
        visit(item);
}

/// Calls `visit(value)` for the field of that name.
template <typename Visit>
void field(Value &value, std::string_view name, Visit &&visit)
{
    fields(value, [&](std::string_view key, Value &inner) {
        if (key == name)
            visit(inner);
    });
}

/// A string, or the `text` of each block of an array.
std::vector<Raw> pieces(Value &content);
std::string joined(const std::vector<Raw> &pieces);

/// Visits JSON that was stored inside a string. Returns false if it is not JSON.
bool nested(const std::string &text, const std::function<void(Value &)> &visit);

} // namespace sq::json
