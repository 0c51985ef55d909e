#pragma once

#include "transcript/records.h"

namespace sq::codex {

/// The figures of a `token_count` event.
class CodexUsage
{
public:
    void readTokens(json::Value &info);
    void readLimits(json::Value &limits);
    /// The record must have its time. An ordinal of 0 is none.
    void addTo(Record &record, long long ordinal) const;

private:
    struct Tokens
    {
        qint64 input = -1, cached = 0, output = -1;

        void read(json::Value &tokens);
        bool isWhole() const { return input >= 0 && output >= 0; }
        qint64 spent() const
        {
            return std::max<qint64>(input - cached, 0) + std::max<qint64>(output, 0);
        }
    };
    struct Period
    {
        double usedPercent = -1;
        qint64 minutes = 0, resetsAt = 0, resetsIn = 0;

        void read(json::Value &period);
    };

    void addLimits(Record &record) const;

    Tokens m_total, m_last;
    qint64 m_window = 0;
    std::vector<Period> m_periods;
};

} // namespace sq::codex
