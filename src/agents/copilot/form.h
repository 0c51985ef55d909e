#pragma once

#include "transcript/records.h"

namespace sq::copilot {

/// The form of an `ask_user` call, whose fields are each a question.
class Form
{
public:
    void readSchema(json::Value &schema);
    /// What the user filled in, by the fields' names.
    void readContent(json::Value &content);

    /// `message` is what stands above the fields.
    std::vector<DialogQuestion> questions(const std::string &message, quint64 call) const;
    /// In the words that the user saw, as the content has only the options' values.
    void addAnswers(quint64 call, const Reading &reading) const;

private:
    struct Field
    {
        std::string name, title;
        std::vector<std::string> values, labels;

        void read(json::Value &field);
        std::string labelOf(const std::string &value) const;
    };

    std::vector<Field> m_fields;
    std::vector<std::pair<std::string, std::vector<std::string>>> m_content;
};

/// Joins a question and its answer.
std::string questionId(quint64 call, std::string_view field = {});
/// Its Event::parent is the call.
void addAnswer(quint64 call, std::string_view field, std::string_view text, const Reading &reading);

} // namespace sq::copilot
