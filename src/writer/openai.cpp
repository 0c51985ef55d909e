#include "net/keychain.h"
#include "writer/streaming.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace sq {
namespace {

void readEvent(const QByteArray &data, Stream &stream)
{
    const QJsonDocument chunk = QJsonDocument::fromJson(data);
    const QJsonValue choice = chunk["choices"][0];
    const QJsonValue error = chunk["error"];
    stream.text += choice["delta"]["content"].toString();
    stream.stopReason = choice["finish_reason"].toString(stream.stopReason);
    stream.promptTokens = chunk["usage"]["prompt_tokens"].toInteger(stream.promptTokens);
    stream.ended = stream.ended || data.trimmed() == "[DONE]";
    if (error.isObject() || error.isString())
        stream.error = error.toObject({{"message", error}});
}

class OpenAiCompatible final : public Model
{
public:
    OpenAiCompatible(http::Request request, QString model, qsizetype budget)
        : m_request(std::move(request)), m_model(std::move(model)), m_budget(budget)
    {
    }

    Result<ModelAnswer> ask(const Question &question) override;
    qsizetype budget() const override { return m_budget; }
    bool isLocal() const override { return http::isLoopback(m_request.url); }

private:
    http::Request m_request;
    QString m_model;
    qsizetype m_budget;
};

Result<ModelAnswer> OpenAiCompatible::ask(const Question &question)
{
    const QJsonObject body{
        {"model", m_model},
        {"stream", true},
        {"stream_options", QJsonObject{{"include_usage", true}}},
        {"messages", QJsonArray{QJsonObject{{"role", "system"}, {"content", question.instructions}},
                                QJsonObject{{"role", "user"}, {"content", question.material}}}}};
    Stream stream = TRY(streamAnswer(m_request, body, question, readEvent));
    // Local reasoning models think aloud.
    if (stream.text.trimmed().startsWith("<think>"))
        stream.text = stream.text.section("</think>", 1);
    TRY(checkComplete(stream, {"stop"}));

    // Ollama cuts a long prompt without a word. No real text has this many characters a token.
    constexpr qsizetype charactersPerToken = 6;
    constexpr qsizetype smallestContext = 2048;
    const qsizetype sent = question.instructions.size() + question.material.size();
    if (stream.promptTokens > 0
        && sent > charactersPerToken * std::max<qsizetype>(stream.promptTokens, smallestContext)) {
        return fail(
            Tr::tr(
                "The server read only %1 tokens of the %2 characters that it was sent, so its summary "
                "cannot be trusted. Raise its context (OLLAMA_CONTEXT_LENGTH), or lower openai.max-characters.")
                .arg(stream.promptTokens)
                .arg(sent));
    }
    return ModelAnswer{stream.text, m_model};
}

} // namespace

Result<std::unique_ptr<Model>> openAiModel(const Installation &installation, const Cancel &cancel)
{
    const Settings &settings = installation.settings;
    constexpr qsizetype smallestBudget = 4000;
    const QString model = TRY(settings.text("openai.model"));
    if (model.isEmpty())
        return fail(Tr::tr(
            "The OpenAI-compatible seat has no model. Name one in Settings › Writers (openai.model)."));
    QString base = installation.environment.value("OPENAI_BASE_URL").trimmed();
    if (base.isEmpty())
        base = TRY(settings.text("openai.base-url"));
    http::Request request{.url = http::join(base, "/chat/completions")};
    QString key = installation.environment.value("OPENAI_API_KEY").trimmed();
    if (key.isEmpty())
        key = keychain::read(keychain::openai, cancel).value_or(QString());
    if (!key.isEmpty())
        request.headers["authorization"] = "Bearer " + key.toUtf8();
    const qsizetype budget = TRY(settings.number("openai.max-characters"));
    return std::make_unique<OpenAiCompatible>(request, model,
                                              std::clamp(budget, smallestBudget, windowCharacters));
}

} // namespace sq
