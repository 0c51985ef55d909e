#include "agents/codex/usage.h"

#include "base/text.h"

#include <QDateTime>

#include <cmath>

namespace sq::codex {
namespace {

using json::Value;

/// Within bounds, so that no sum or conversion of such numbers overflows.
qint64 amount(Value &value)
{
    return std::clamp<qint64>(json::number(value), 0, 100'000'000'000);
}

} // namespace

void CodexUsage::Tokens::read(Value &tokens)
{
    json::fields(tokens, [&](std::string_view key, Value &value) {
        if (key == "input_tokens")
            input = amount(value);
        else if (key == "cached_input_tokens")
            cached = amount(value);
        else if (key == "output_tokens")
            output = amount(value);
    });
}

void CodexUsage::Period::read(Value &period)
{
    json::fields(period, [&](std::string_view key, Value &value) {
        if (key == "used_percent" && json::is(value, json::Type::number))
            usedPercent = value.get_double().value();
        else if (key == "window_minutes")
            minutes = amount(value);
        else if (key == "resets_at")
            resetsAt = amount(value);
        else if (key == "resets_in_seconds")
            resetsIn = amount(value);
    });
}

void CodexUsage::readTokens(Value &info)
{
    json::fields(info, [&](std::string_view key, Value &value) {
        if (key == "model_context_window")
            m_window = json::number(value);
        else if (key == "last_token_usage")
            m_last.read(value);
        else if (key == "total_token_usage")
            m_total.read(value);
    });
}

void CodexUsage::readLimits(Value &limits)
{
    json::Raw id;
    json::fields(limits, [&](std::string_view key, Value &value) {
        if (key == "limit_id")
            id = json::raw(value);
        else if (key == "primary" || key == "secondary")
            m_periods.emplace_back().read(value);
    });
    // The others hold for one model or feature, which need not be the one in use.
    if (!id.empty() && id != "codex")
        m_periods.clear();
}

void CodexUsage::addLimits(Record &record) const
{
    for (const Period &period : m_periods) {
        if (period.usedPercent < 0)
            continue;
        const QDateTime seen = QDateTime::fromString(fromUtf8(record.lastTime), Qt::ISODateWithMs);
        if (!seen.isValid())
            return;
        const qint64 now = seen.toMSecsSinceEpoch();
        const qint64 resets =
            period.resetsIn > 0 ? now + (period.resetsIn * 1000) : period.resetsAt * 1000;
        record.limits.push_back(
            {.usedPercent = qint64(std::ceil(std::min(period.usedPercent, 100.0))),
             .minutes = period.minutes,
             .resets = resets,
             .seen = now});
    }
}

void CodexUsage::addTo(Record &record, long long ordinal) const
{
    addLimits(record);
    Usage &usage = record.usage;
    usage = {.context = m_last.input, .window = m_window};
    if (m_total.input < 0)
        return;
    if (!m_last.isWhole()) {
        usage.spent = m_total.spent();
        return;
    }
    // The total goes on from that of the file before, so only the last request is this file's.
    usage.spent = m_last.spent();
    usage.total = m_total.spent();
    // A request has no id here. Before there were ordinals, a fork copied these under new times.
    usage.reply =
        hashOf(std::to_string(m_total.input) + ' ' + std::to_string(m_total.cached) + ' '
               + std::to_string(m_total.output) + ' '
               + (ordinal > 0 ? std::to_string(ordinal) + record.lastTime : std::string()));
}

} // namespace sq::codex
