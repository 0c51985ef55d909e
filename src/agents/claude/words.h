#pragma once

#include "transcript/records.h"

/// Claude Code logs as the user much that is not: tool results, notices, hooks' messages. These
/// tell whose words they are, by a record's data where it has any.
namespace sq::claude {

struct ClaudeText
{
    std::string text;
    Flags flags = 0;     ///< For a prompt.
    bool byHuman = true; ///< As far as the record's origin tells.
    json::Raw id;
    json::Raw parent;
};

void readClaudeText(ClaudeText said, const Reading &reading);
void readClaudeSummary(std::string text, const Reading &reading);

/// A record's `toolUseResult`.
class ClaudeResult
{
public:
    void read(json::Value &result);
    /// Adds the output of one `tool_result` block, and whatever the user said in it.
    void add(json::Raw call, const std::vector<json::Raw> &content, bool isError,
             const Reading &reading) const;

private:
    void noteJob(Event &output, std::string_view start) const;
    void addAnswers(const Reading &reading) const;

    using Pairs = std::vector<std::pair<json::Raw, json::Raw>>;
    Pairs m_answers;
    Pairs m_notes;
    json::Raw m_backgroundJob, m_agent, m_job, m_status, m_type, m_original, m_report;
    bool m_isAsync = false, m_wasInterrupted = false, m_isAboutJob = false;
    long long m_exitCode = 0;
};

} // namespace sq::claude
