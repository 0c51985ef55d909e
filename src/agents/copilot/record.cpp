#include "agents/copilot/calls.h"
#include "agents/copilot/copilot.h"

#include <ranges>

namespace sq::copilot {
namespace {

using json::Raw;
using json::Value;

/// New input and output, of one request or of many.
struct Tokens
{
    qint64 input = 0, cached = 0, output = 0, window = 0;
    Raw purpose;
    bool isKnown = false, isOfSubAgent = false;

    void read(Value &usage);
    qint64 spent() const { return isKnown ? std::max<qint64>(input - cached, 0) + output : -1; }
};

void Tokens::read(Value &usage)
{
    json::fields(usage, [&](std::string_view key, Value &value) {
        isKnown = true;
        if (key == "inputTokens" || key == "input")
            input += json::number(value);
        else if (key == "cacheReadTokens" || key == "cachedInput")
            cached += json::number(value);
        else if (key == "outputTokens" || key == "output")
            output += json::number(value);
        else if (key == "maxPromptTokens")
            window = json::number(value);
        else if (key == "interactionType")
            purpose = json::raw(value);
        else if (key == "parentToolCallId")
            isOfSubAgent = !json::raw(value).empty();
    });
}

/// The `data` of any record.
struct Data
{
    Raw content, sent, plan, call, tool, source, delivery, phase, kind, job, status, reason,
        errorType, session, directory, branch;
    Arguments arguments;
    ToolResult result;
    Tokens tokens;
    qint64 outputTokens = -1, contextTokens = -1;
    bool hasCalls = false, isAutomatic = false, isOfSubAgent = false;
    bool hasUsageRecords = false; ///< It is of a version that logs each request's figures.

    void read(Value &data, Depth depth);
    bool readCall(std::string_view key, Value &value, Depth depth);
    void readFigures(std::string_view key, Value &value);
};

void Data::read(Value &data, Depth depth)
{
    json::fields(data, [&](std::string_view key, Value &value) {
        if (key == "content" && json::is(value, json::Type::object))
            arguments.form.readContent(value);
        else if (key == "content" || key == "message" || key == "summary"
                 || key == "summaryContent")
            content = json::raw(value);
        else if (key == "transformedContent")
            sent = json::raw(value);
        else if (key == "source")
            source = json::raw(value);
        else if (key == "delivery")
            delivery = json::raw(value);
        else if (key == "phase")
            phase = json::raw(value);
        else if (key == "toolRequests")
            json::items(value, [&](Value &) { hasCalls = true; });
        else if (key == "isAutopilotContinuation")
            isAutomatic = json::flag(value);
        else if (key == "parentToolCallId")
            isOfSubAgent = !json::raw(value).empty();
        else if (key == "errorType")
            errorType = json::raw(value);
        else if (!readCall(key, value, depth) && depth == Depth::Full)
            readFigures(key, value);
    });
}

bool Data::readCall(std::string_view key, Value &value, Depth depth)
{
    if (key == "toolCallId")
        call = json::raw(value);
    else if (key == "toolName")
        tool = json::raw(value);
    else if (key == "arguments")
        arguments.read(value);
    else if (key == "requestedSchema")
        arguments.form.readSchema(value);
    else if (key == "reason")
        reason = json::raw(value);
    else if (key == "planContent")
        plan = json::raw(value);
    else if (key == "success" || key == "approved")
        result.success = json::flag(value);
    else if (key == "code")
        result.errorCode = json::raw(value);
    else if (key == "exitCode" && json::is(value, json::Type::number))
        result.exitCode = json::number(value);
    else if (key == "shellId" || key == "agentId")
        job = json::raw(value);
    else if (key == "status" || key == "outcome")
        status = json::raw(value);
    else if ((key == "kind" || key == "type") && json::is(value, json::Type::string))
        kind = json::raw(value);
    else if (key == "result" || key == "error" || key == "shellExecution" || key == "response"
             || key == "kind")
        read(value, depth);
    else
        return false;
    return true;
}

void Data::readFigures(std::string_view key, Value &value)
{
    if (key == "sessionId") {
        session = json::raw(value);
    } else if (key == "context") {
        read(value, Depth::Full);
    } else if (key == "cwd") {
        directory = json::raw(value);
    } else if (key == "branch") {
        branch = json::raw(value);
    } else if (key == "usage" || key == "compactionTokensUsed") {
        tokens.read(value);
    } else if (key == "modelMetrics") {
        json::fields(value, [&](std::string_view, Value &model) {
            json::field(model, "usage", [&](Value &usage) { tokens.read(usage); });
        });
    } else if (key == "outputTokens") {
        outputTokens = json::number(value);
    } else if (key == "currentTokens" || key == "postCompactionTokens") {
        contextTokens = json::number(value);
    } else if (key == "originatingMessageId" || key == "accountingSnapshot") {
        hasUsageRecords = true;
    }
}

Usage usageOf(Raw type, const Data &data, quint64 id)
{
    const Tokens &tokens = data.tokens;
    if (type == "session.usage_record") {
        const bool isOfConversation =
            !data.isOfSubAgent && !tokens.isOfSubAgent
            && (tokens.purpose.empty() || tokens.purpose == "conversation-agent"
                || tokens.purpose == "conversation-user");
        return isOfConversation
                   ? Usage{id, tokens.spent(), tokens.input + tokens.output, tokens.window}
                   : Usage{id, tokens.spent()};
    }
    if (type == "session.compaction_complete")
        return {id, tokens.spent(), data.isOfSubAgent ? -1 : data.contextTokens};
    if (data.hasUsageRecords)
        return {};
    // Earlier versions tell the input only as a total, when they exit.
    if (type == "session.shutdown")
        return {0, tokens.spent(), data.contextTokens};
    return type == "assistant.message" ? Usage{id, data.outputTokens} : Usage();
}

/// A long paste is only a file's name, unless resources/unfold.sh gave the model its text.
std::string wordsOf(const Data &data)
{
    if (!data.content.escaped.starts_with("<pasted_content ") || data.sent.empty()
        || data.sent.escaped.contains("<pasted_content "))
        return data.content.text();
    std::string text = data.sent.text();
    removeTag(text, "current_datetime", true);
    return text;
}

/// Rows that were copied from its terminal come as one line, each padded up to the scroll bar.
void partCopiedRows(std::string &text)
{
    constexpr std::string_view bar = "  ┃";
    std::string parted;
    for (const auto range : std::views::split(text, bar)) {
        const std::string_view row(range.begin(), range.end());
        parted += std::string(row.substr(0, row.find_last_not_of(' ') + 1)) + '\n';
    }
    text = std::move(parted);
}

void readPrompt(const Data &data, const Reading &reading)
{
    constexpr std::string_view planMode = "[[PLAN]]";
    std::string text = wordsOf(data);
    if (data.isAutomatic || data.source.escaped.starts_with("skill")
        || text.starts_with("<skill-context"))
        return;
    if (text.starts_with("<system_notification>"))
        return reading.say(Kind::Notice, std::string(between(text, "system_notification")));
    if (text.starts_with(planMode))
        text.erase(0, planMode.size());
    if (text.contains("</system_reminder>"))
        removeTag(text, "system_reminder", true);
    if (text.contains("        ┃"))
        partCopiedRows(text);
    if (!data.source.empty() && data.source != "user")
        return reading.say(Kind::Notice, std::move(text));
    // Without a word on how it came, the replay tells.
    reading.say(Kind::Prompt, std::move(text),
                data.delivery == "steering" ? MidTurn
                : data.delivery.empty()     ? Secondary
                                            : Flags());
}

void readNotification(const Data &data, const Reading &reading)
{
    if (data.kind == "instruction_discovered")
        return;
    Event notice{.kind = Kind::Notice, .subject = data.job.text(), .text = data.content.text()};
    if (const std::string_view inner = between(notice.text, "system_notification"); !inner.empty())
        notice.text = std::string(inner);
    if (!notice.subject.empty()) {
        const bool failed = data.status == "failed" || data.result.exitCode.value_or(0) != 0;
        const bool isUntold = data.kind.escaped.starts_with("shell") && !data.result.exitCode;
        notice.flags = EndsJob | (failed ? Failed : isUntold ? NoExitCode : Flags());
    }
    reading.add(std::move(notice));
}

/// A summary's parts stand in tags, each on a line of its own.
std::string withHeadings(std::string_view summary)
{
    std::string text;
    for (const auto range : std::views::split(summary, '\n')) {
        const std::string_view line(range.begin(), range.end());
        const bool isTag =
            line.size() > 2 && line.starts_with('<') && line.ends_with('>')
            && line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_/", 1) + 1 == line.size();
        if (!isTag) {
            text += line;
        } else if (line[1] != '/') {
            std::string heading(line.substr(1, line.size() - 2));
            std::ranges::replace(heading, '_', ' ');
            heading.front() = char(std::toupper(heading.front()));
            text += "## " + heading;
        }
        text += '\n';
    }
    return text;
}

void readSessionEvent(Raw type, const Data &data, const Reading &reading)
{
    if (type == "session.error") {
        const bool isLimit = data.errorType == "quota" || data.errorType == "rate_limit";
        reading.say(Kind::ApiError,
                    data.content.text() + (isLimit ? " (" + data.errorType.text() + ')' : ""));
    } else if (type == "session.compaction_complete" && data.result.success) {
        reading.say(Kind::Compaction, withHeadings(data.content.text()));
    } else if (type == "session.task_complete") {
        const bool goesOn =
            data.status == "continue" || (!data.result.success && data.status != "blocked");
        reading.say(Kind::Reply, data.content.text(), goesOn ? Commentary : Closing);
    } else if (type == "session.handoff") {
        reading.say(Kind::Notice, data.content.text());
    } else if (type == "session.shutdown" || type == "session.resume") {
        reading.add({.kind = Kind::TurnEnd});
    }
    if (type == "session.start")
        reading.note(reading.record.sessionId, data.session);
    reading.note(reading.record.directory, data.directory);
    reading.note(reading.record.branch, data.branch);
}

void readEvent(Raw type, Data &data, const Reading &reading)
{
    const quint64 call = hashOf(data.call.escaped);
    if (type == "user.message") {
        readPrompt(data, reading);
    } else if (type == "assistant.message") {
        const bool goesOn = data.hasCalls || data.phase == "commentary";
        reading.say(Kind::Reply, data.content.text(), goesOn ? Commentary : Closing);
        if (!goesOn)
            reading.add({.kind = Kind::TurnEnd});
    } else if (type == "tool.execution_start" || type == "tool.user_requested") {
        std::move(data.arguments).addCall(data.tool.escaped, call, reading);
    } else if (type == "tool.execution_complete") {
        data.result.content = data.content;
        data.result.add(call, reading);
    } else if (type == "permission.completed" && data.kind == "cancelled") {
        reading.add({.kind = Kind::Output, .flags = Declined | NotRun, .call = call});
    } else if (type == "human_response.recorded" && data.result.success && !data.plan.empty()) {
        // The call has only the summary of its plan.
        reading.add({.kind = Kind::Output, .call = call, .text = data.plan.text()});
    } else if (type == "human_response.recorded") {
        data.arguments.form.addAnswers(call, reading);
    } else if (type == "system.notification") {
        readNotification(data, reading);
    } else if (type == "abort" && data.reason.escaped.contains("limit")) {
        reading.say(Kind::Notice, "The turn was ended: " + data.reason.text());
        reading.add({.kind = Kind::TurnEnd});
    } else if (type == "abort") {
        reading.add({.kind = Kind::Interrupt});
    } else if (type.escaped.starts_with("session.")) {
        readSessionEvent(type, data, reading);
    }
}

/// The bulk of a log: prompts for the model, and copies of what other records say.
bool saysNothing(Raw type)
{
    return type == "system.message" || type == "permission.requested"
           || type.escaped.starts_with("hook.") || type.escaped.starts_with("model.");
}

} // namespace

void readRecord(const Reading &reading)
{
    Raw type;
    Raw id;
    Raw time;
    Data data;
    bool hasData = false;
    bool hasAgent = false;
    json::fields(reading.root, [&](std::string_view key, Value &value) {
        if (key == "type") {
            type = json::raw(value);
        } else if (key == "data") {
            hasData = json::is(value, json::Type::object);
            if (!saysNothing(type))
                data.read(value, reading.depth);
        } else if (key == "id") {
            id = json::raw(value);
        } else if (key == "timestamp") {
            time = json::raw(value);
        } else if (key == "agentId") {
            hasAgent = !json::raw(value).empty();
        }
    });
    if (!hasData || id.empty() || time.empty() || !(type.escaped.contains('.') || type == "abort"))
        return;

    Record &record = reading.record;
    record.recognised = true;
    reading.noteTime(time);
    data.isOfSubAgent = data.isOfSubAgent || hasAgent;
    record.usage = usageOf(type, data, hashOf(id.escaped));
    const size_t first = record.events.size();
    readEvent(type, data, reading);
    const Flags whose = data.isOfSubAgent               ? SubAgent
                        : type == "tool.user_requested" ? ByUser
                                                        : Flags();
    for (Event &event : record.events | std::views::drop(first))
        event.flags |= whose;
}

} // namespace sq::copilot
