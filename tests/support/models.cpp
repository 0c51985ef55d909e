#include "support/models.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUuid>

namespace sq::test {
namespace {

const char *const toolCommand = "touch approved.txt";

QString compact(const QJsonObject &object)
{
    return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

QString newId(const char *prefix)
{
    return prefix + QUuid::createUuid().toString(QUuid::Id128);
}

QByteArray anthropicBlock(int index, const QJsonObject &start, const QList<QJsonObject> &deltas)
{
    QByteArray stream = event("content_block_start", {{"index", index}, {"content_block", start}});
    for (const QJsonObject &delta : deltas)
        stream += event("content_block_delta", {{"index", index}, {"delta", delta}});
    return stream + event("content_block_stop", {{"index", index}});
}

QByteArray anthropicMessage(const QByteArray &blocks, const QString &stopReason)
{
    const QJsonObject message{{"id", newId("msg_")},
                              {"type", "message"},
                              {"role", "assistant"},
                              {"model", "claude-sonnet-5-6"},
                              {"content", QJsonArray()},
                              {"usage", QJsonObject{{"input_tokens", 100},
                                                    {"cache_read_input_tokens", 3000},
                                                    {"output_tokens", 1}}}};
    return event("message_start", {{"message", message}}) + event("ping") + blocks
           + event("message_delta", {{"delta", QJsonObject{{"stop_reason", stopReason}}},
                                     {"usage", QJsonObject{{"output_tokens", 50}}}})
           + event("message_stop");
}

QByteArray anthropicCall(const QJsonObject &input, const QString &tool = "Bash")
{
    return anthropicMessage(
        anthropicBlock(0,
                       {{"type", "tool_use"},
                        {"id", newId("toolu_")},
                        {"name", tool},
                        {"input", QJsonObject()}},
                       {{{"type", "input_json_delta"}, {"partial_json", compact(input)}}}),
        "tool_use");
}

QByteArray responsesStream(const QString &text, bool calls)
{
    const QJsonObject message{
        {"type", "message"},
        {"id", newId("msg_")},
        {"role", "assistant"},
        {"content", QJsonArray{QJsonObject{{"type", "output_text"}, {"text", text}}}}};
    const QJsonObject call{{"type", "custom_tool_call"},
                           {"call_id", newId("call_")},
                           {"name", "exec"},
                           {"input", "await tools.exec_command("
                                         + compact({{"cmd", toolCommand},
                                                    {"sandbox_permissions", "require_escalated"},
                                                    {"justification", "May I?"}})
                                         + ')'}};
    const QJsonObject response{
        {"id", newId("resp_")},
        {"usage",
         QJsonObject{{"input_tokens", 3100}, {"output_tokens", 50}, {"total_tokens", 3150}}}};
    return event("response.created", {{"response", response}})
           + event("response.output_item.done",
                   {{"output_index", 0}, {"item", calls ? call : message}})
           + event("response.completed", {{"response", response}});
}

QJsonObject geminiCandidate(const QString &text, bool calls)
{
    const QJsonObject part =
        calls ? QJsonObject{{"functionCall",
                             QJsonObject{{"name", "run_shell_command"},
                                         {"args", QJsonObject{{"command", toolCommand}}}}}}
              : QJsonObject{{"text", text}};
    return {{"candidates",
             QJsonArray{QJsonObject{
                 {"index", 0},
                 {"finishReason", "STOP"},
                 {"content", QJsonObject{{"role", "model"}, {"parts", QJsonArray{part}}}}}}},
            {"usageMetadata", QJsonObject{{"promptTokenCount", 3100},
                                          {"candidatesTokenCount", 50},
                                          {"totalTokenCount", 3150}}}};
}

/// The name under which a Chat Completions request offers a shell.
QString shellToolOf(const QJsonObject &body)
{
    static const QRegularExpression shell(R"re("name":"(bash|run_shell_command)")re");
    return shell.match(compact({{"tools", body["tools"]}})).captured(1);
}

QByteArray chatStream(const QString &text, const QString &tool, const QJsonObject &arguments)
{
    const QString id = newId("chatcmpl-");
    const auto chunk = [&](QJsonObject fields) -> QByteArray {
        fields["id"] = id;
        fields["object"] = "chat.completion.chunk";
        fields["created"] = QDateTime::currentSecsSinceEpoch();
        fields["model"] = "mock-1";
        return "data: " + compact(fields).toUtf8() + "\n\n";
    };
    const auto choice = [&](const QJsonObject &delta, const QJsonValue &reason) {
        return chunk(
            {{"choices",
              QJsonArray{QJsonObject{{"index", 0}, {"delta", delta}, {"finish_reason", reason}}}}});
    };
    const QJsonObject call{
        {"index", 0},
        {"id", newId("call_")},
        {"type", "function"},
        {"function", QJsonObject{{"name", tool}, {"arguments", compact(arguments)}}}};
    return choice({{"role", "assistant"}, {"content", ""}}, {})
           + choice(tool.isEmpty() ? QJsonObject{{"content", text}}
                                   : QJsonObject{{"tool_calls", QJsonArray{call}}},
                    {})
           + choice({}, tool.isEmpty() ? "stop" : "tool_calls")
           + chunk({{"choices", QJsonArray()},
                    {"usage", QJsonObject{{"prompt_tokens", 3100},
                                          {"completion_tokens", 50},
                                          {"total_tokens", 3150}}}})
           + "data: [DONE]\n\n";
}

/// Or for something else that is no turn of the conversation.
bool wantsTitle(const QJsonObject &body)
{
    if (body["model"].toString().startsWith("mock-") && shellToolOf(body).isEmpty())
        return true;
    return compact(
               {{"a", body["output_config"]}, {"b", body["text"]}, {"c", body["generationConfig"]}})
        .contains("\"title\"");
}

/// What has been said since the model last spoke.
QString latestWords(const QJsonObject &body)
{
    QString words;
    for (const char *list : {"messages", "input", "contents"}) {
        for (const auto &value : body[list].toArray()) {
            const QJsonObject item = value.toObject();
            const bool byModel = item["role"] == "assistant" || item["role"] == "model"
                                 || item["type"] == "custom_tool_call";
            words = byModel ? QString() : words + compact(item);
        }
    }
    return words;
}

} // namespace

QByteArray event(const QString &type, QJsonObject data)
{
    data["type"] = type;
    return ("event: " + type + "\ndata: " + compact(data) + "\n\n").toUtf8();
}

QByteArray anthropicStream(const QString &text, const QString &stopReason)
{
    QList<QJsonObject> deltas;
    for (const QString &line : text.split('\n'))
        deltas << QJsonObject{{"type", "text_delta"},
                              {"text", deltas.isEmpty() ? line : '\n' + line}};
    return anthropicMessage(
        anthropicBlock(0, {{"type", "thinking"}, {"thinking", ""}, {"signature", ""}},
                       {{{"type", "thinking_delta"}, {"thinking", "PRIVATE_THOUGHT"}},
                        {{"type", "signature_delta"}, {"signature", "bW9jaw=="}}})
            + anthropicBlock(1, {{"type", "text"}, {"text", ""}}, deltas),
        stopReason);
}

Response anthropicError(int status, const QString &type, const QString &message,
                        const QByteArray &headers)
{
    return jsonResponse(QJsonObject{{"type", "error"},
                                    {"error", QJsonObject{{"type", type}, {"message", message}}}},
                        status, "request-id: req_42\r\n" + headers);
}

QString modelSummary()
{
    return "# Upload Limit Handoff\n\n## Abstract\nThe upload limit is being raised — 上传 is half done.\n\n## Initial Goals\nAllow larger files.\n\n"
           "## Steps Taken\n- Changed `upload.py`.\n- Read `src/invented/helper.py`.\n\n## Findings & Insights\n- The proxy has a limit of its own.\n\n"
           "## Where things stand right now\nOne test fails.\n\n### Next steps\n- Find the second limit.\n\n## Key Context\nRun pytest from the root.\n";
}

PausingApi::PausingApi()
    : server([this](const Request &request) {
          return request.body.isEmpty() ? Response{404}
                                        : Response{.body = anthropicStream(modelSummary()),
                                                   .heldUntil = [this] { return released.load(); }};
      })
{
    useApi(server);
}

void useApi(const Server &server)
{
    qputenv("ANTHROPIC_BASE_URL", server.url().toUtf8());
    qputenv("ANTHROPIC_API_KEY", apiKey);
}

AgentModel::AgentModel() : m_server([this](const Request &request) { return answer(request); }) {}

Response AgentModel::answer(const Request &request)
{
    if (request.body.isEmpty())
        return jsonResponse(QJsonObject(), 404);
    if (request.path.contains("count", Qt::CaseInsensitive))
        return jsonResponse(QJsonObject{{"input_tokens", 100}, {"totalTokens", 100}});
    const QJsonObject body = QJsonDocument::fromJson(request.body).object();
    const QString words = wantsTitle(body) ? QString() : latestWords(body);
    const QString text = wantsTitle(body)                  ? R"({"title": "A title"})"
                         : words.contains("</transcript>") ? modelSummary()
                                                           : "OK.";
    const bool calls = words.contains("RUN_TOOL") && !std::exchange(m_called, true);
    Response response;
    if (request.path.contains("/messages")) {
        if (words.contains("RUN_LIMIT"))
            return anthropicError(429, "rate_limit_error", "You have reached your usage limit.",
                                  "x-should-retry: false\r\n");
        response.body = calls ? anthropicCall({{"command", toolCommand}}) : anthropicStream(text);
        if (words.contains("RUN_SERVER") && !std::exchange(m_called, true))
            response.body = anthropicCall(
                {{"command", "touch serving.txt; sleep 120"}, {"run_in_background", true}});
        if (const std::scoped_lock lock(m_mutex); words.contains("RUN_NAMED") && m_namedCall)
            response.body = std::apply(anthropicCall, *std::exchange(m_namedCall, {}));
    } else if (request.path.contains("/chat/completions")) {
        if (words.contains("RUN_LIMIT"))
            return jsonResponse(
                QJsonObject{
                    {"error", QJsonObject{{"code", "insufficient_quota"},
                                          {"type", "insufficient_quota"},
                                          {"message", "You exceeded your current quota."}}}},
                429, "x-should-retry: false\r\n");
        response.body = chatStream(text, calls ? shellToolOf(body) : QString(),
                                   {{"command", toolCommand}, {"description", "Make a file"}});
        const QString file = QRegularExpression(R"(RUN_WRITE ([\w/.-]+))").match(words).captured(1);
        if (!file.isEmpty() && !std::exchange(m_called, true))
            response.body = chatStream({}, "write", {{"filePath", file}, {"content", "Changed"}});
    } else if (request.path.contains("/responses")) {
        response.body = responsesStream(text, calls);
    } else if (request.path.contains("stream")) {
        response.body = "data: " + compact(geminiCandidate(text, calls)).toUtf8() + "\n\n";
    } else {
        return jsonResponse(geminiCandidate(text, false));
    }
    if (words.contains("RUN_SLOW"))
        response.heldUntil = [this] { return m_released.load(); };
    return response;
}

void AgentModel::nameCall(const QString &tool, const QJsonObject &input)
{
    const std::scoped_lock lock(m_mutex);
    m_namedCall = {input, tool};
}

QStringList AgentModel::turns() const
{
    QStringList bodies;
    for (const Request &request : m_server.requests()) {
        const QJsonObject body = QJsonDocument::fromJson(request.body).object();
        if (!body.isEmpty() && !wantsTitle(body)
            && !request.path.contains("count", Qt::CaseInsensitive))
            bodies << compact(body);
    }
    return bodies;
}

QString AgentModel::firstWith(const QString &text) const
{
    return turns().filter(text).value(0);
}

} // namespace sq::test
