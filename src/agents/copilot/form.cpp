#include "agents/copilot/form.h"

#include "base/text.h"

namespace sq::copilot {
namespace {

using json::Value;

std::string textOf(Value &value)
{
    if (json::is(value, json::Type::boolean))
        return json::flag(value) ? "Yes" : "No";
    if (json::is(value, json::Type::number))
        return std::string(trimmed(value.raw_json_token()));
    return json::raw(value).text();
}

} // namespace

std::string questionId(quint64 call, std::string_view field)
{
    return std::to_string((call ^ hashOf(field)) % 1'000'000'000);
}

void addAnswer(quint64 call, std::string_view field, std::string_view text, const Reading &reading)
{
    const size_t before = reading.record.events.size();
    reading.answer(questionId(call, field), text);
    if (reading.record.events.size() > before)
        reading.record.events.back().parent = call;
}

void Form::Field::read(Value &field)
{
    const auto readOption = [&](Value &item) {
        Field option;
        option.read(item);
        values.push_back(option.values.empty() ? std::string() : option.values.front());
        labels.push_back(option.title);
    };
    json::fields(field, [&](std::string_view key, Value &value) {
        if (key == "title" || (key == "description" && title.empty()))
            title = textOf(value);
        else if (key == "const")
            values.push_back(textOf(value));
        else if (key == "enum" || key == "enumNames")
            json::items(value, [&](Value &item) {
                (key == "enum" ? values : labels).push_back(textOf(item));
            });
        else if (key == "oneOf" || key == "anyOf")
            json::items(value, readOption);
        else if (key == "items")
            read(value);
    });
}

std::string Form::Field::labelOf(const std::string &value) const
{
    const auto place = size_t(std::ranges::find(values, value) - values.begin());
    const bool hasLabel = place < std::min(values.size(), labels.size()) && !labels[place].empty();
    return hasLabel ? labels[place] : value;
}

void Form::readSchema(Value &schema)
{
    json::field(schema, "properties", [&](Value &properties) {
        json::fields(properties, [&](std::string_view name, Value &field) {
            m_fields.push_back({.name = std::string(name)});
            m_fields.back().read(field);
        });
    });
}

void Form::readContent(Value &content)
{
    json::fields(content, [&](std::string_view name, Value &value) {
        std::vector<std::string> chosen;
        if (json::is(value, json::Type::array))
            json::items(value, [&](Value &item) { chosen.push_back(textOf(item)); });
        else
            chosen.push_back(textOf(value));
        m_content.emplace_back(name, std::move(chosen));
    });
}

std::vector<DialogQuestion> Form::questions(const std::string &message, quint64 call) const
{
    std::vector<DialogQuestion> questions;
    for (const Field &field : m_fields) {
        const std::string &label = field.title.empty() ? field.name : field.title;
        DialogQuestion question{questionId(call, field.name), label};
        if (!label.ends_with('?') && !message.empty())
            question.text.insert(0, message + " — ");
        for (const std::string &value : field.values)
            question.options.emplace_back(field.labelOf(value), std::string());
        questions.push_back(std::move(question));
    }
    return questions;
}

void Form::addAnswers(quint64 call, const Reading &reading) const
{
    for (const auto &[name, chosen] : m_content) {
        const auto field = std::ranges::find(m_fields, name, &Field::name);
        std::string text;
        for (const std::string &value : chosen)
            text += (text.empty() ? "" : "; ")
                    + (field == m_fields.end() ? value : field->labelOf(value));
        addAnswer(call, name, text, reading);
    }
}

} // namespace sq::copilot
