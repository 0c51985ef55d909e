#include "support/chat.h"

namespace sq::test {

QByteArray chatEvent(const QJsonObject &chunk)
{
    return "data: " + QJsonDocument(chunk).toJson(QJsonDocument::Compact) + "\n\n";
}

Response chatStream(const QString &text, const QString &finishReason, qint64 promptTokens,
                    qint64 answerTokens)
{
    const auto choice = [](const QJsonObject &delta, const QJsonValue &reason) {
        return chatEvent(
            {{"choices", QJsonArray{QJsonObject{{"delta", delta}, {"finish_reason", reason}}}}});
    };
    QByteArray body = ": hello\n\n" + choice({{"content", text}}, {}) + choice({}, finishReason);
    if (promptTokens > 0)
        body += chatEvent({{"choices", QJsonArray()},
                           {"usage", QJsonObject{{"prompt_tokens", promptTokens},
                                                 {"completion_tokens", answerTokens}}}});
    return {.body = body + "data: [DONE]\n\n"};
}

Server::Handler chatInTurn(const QList<Response> &responses)
{
    return [responses, next = std::make_shared<qsizetype>(0)](const Request &request) {
        if (!request.path.endsWith("/chat/completions"))
            return jsonResponse(QJsonObject(), 404);
        Response response = responses[std::min((*next)++, responses.size() - 1)];
        response.headers += "retry-after-ms: 1\r\n";
        return response;
    };
}

void useChat(const Sandbox &box, const Server &server)
{
    const Settings settings = box.installation().settings;
    must(settings.set("seats.primary", "openai"));
    must(settings.set("openai.base-url", server.url() + "/v1"));
    must(settings.set("openai.model", "small"));
}

QString promptOf(const Request &request)
{
    QString prompt;
    for (const QJsonValue message : QJsonDocument::fromJson(request.body)["messages"].toArray())
        prompt += message["content"].toString();
    return prompt;
}

} // namespace sq::test
