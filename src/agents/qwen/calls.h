#pragma once

#include "transcript/records.h"

namespace sq::qwen {

/// From a part's `functionCall`.
Event readCall(json::Value &call, const Reading &reading);

/// A part's `functionResponse`: what the model was told.
struct Response
{
    json::Raw id, name, output, error;

    void read(json::Value &response);
};

/// A record's `toolCallResult`: what the user was shown. A sub-agent's has little in it.
class Outcome
{
public:
    void read(json::Value &result);
    void add(const Response &response, const Reading &reading) const;

private:
    void readDisplay(json::Value &display);
    Flags flagsOf(const Response &response) const;

    json::Raw m_status, m_execution, m_original, m_plan;
    std::vector<std::pair<json::Raw, json::Raw>> m_answers;
    bool m_isRejected = false;
};

/// Adds what a background job or agent reported. `shown` is the line that the user saw of it.
void readNotification(std::string_view text, std::string shown, const Reading &reading);

} // namespace sq::qwen
