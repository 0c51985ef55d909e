#pragma once

#include "agents/copilot/form.h"

/// Copilot's tool calls and their results.
namespace sq::copilot {

struct Arguments
{
    ToolInput input;
    json::Raw patch, shell, checklist;
    DialogQuestion question;
    Form form;

    void read(json::Value &arguments);
    void addCall(std::string_view name, quint64 call, const Reading &reading) &&;
};

/// It does not name its tool, so the replay takes back what does not fit the call.
struct ToolResult
{
    json::Raw content, errorCode;
    std::optional<long long> exitCode;
    bool success = true;

    void add(quint64 call, const Reading &reading) const;
};

} // namespace sq::copilot
