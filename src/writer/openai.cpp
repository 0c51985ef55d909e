#include "net/services.h"
#include "writer/contextsize.h"
#include "writer/ollama.h"
#include "writer/refusal.h"
#include "writer/streaming.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {
namespace {

/// Reasoning in a field of its own (`reasoning`, `reasoning_content`) or in a part is left out.
QString textOf(const QJsonValue &content)
{
    QString text = content.toString();
    for (const QJsonValue part : content.toArray()) {
        if (part["type"] == "text")
            text += part["text"].toString();
    }
    return text;
}

void readEvent(const QByteArray &data, Stream &stream)
{
    const QJsonDocument chunk = QJsonDocument::fromJson(data);
    const QJsonValue choice = chunk["choices"][0];
    stream.text += textOf(choice["delta"]["content"]) + textOf(choice["message"]["content"]);
    if (const QString reason = choice["finish_reason"].toString(); !reason.isEmpty()) {
        stream.stopReason = reason;
        stream.mayEnd = true;
    }
    stream.promptTokens = chunk["usage"]["prompt_tokens"].toInteger(stream.promptTokens);
    stream.answerTokens = chunk["usage"]["completion_tokens"].toInteger(stream.answerTokens);
    stream.ended = stream.ended || data.trimmed() == "[DONE]";
    for (const QJsonObject &holder : {chunk.object(), choice.toObject()}) {
        if (stream.error.isEmpty())
            stream.error = errorIn(holder);
    }
}

/// Local models think aloud. Where their template opens the tag, the text has only its end; and a
/// summary may speak of that tag.
QString withoutReasoning(const QString &text)
{
    static const QRegularExpression opening(R"(\A\s*(<think(ing)?>|\[THINK\]))");
    static const QRegularExpression closing(R"((?<!`)(</think(ing)?>|\[/THINK\])(?!`))");
    static const QRegularExpression heading(R"((?m)^#+ )");
    static const QRegularExpression title(
        R"(\A\s*## Abstract|(\A|\A[ \t]*\n(?s:.*?)(?<=\n)|\A\s+)# )");
    const bool isOpened = text.contains(opening);
    qsizetype start = -1;
    for (const QRegularExpressionMatch &tag : closing.globalMatch(text)) {
        const bool isFirstEnd =
            start < 0 && (isOpened || !text.first(tag.capturedStart()).contains(heading));
        if (isFirstEnd || text.sliced(tag.capturedEnd()).contains(title))
            start = tag.capturedEnd();
    }
    return start >= 0 ? text.sliced(start) : isOpened ? QString() : text;
}

class OpenAiCompatible final : public Model
{
public:
    OpenAiCompatible(Endpoint endpoint, QString model, qsizetype most, bool localOnly)
        : m_endpoint(std::move(endpoint)), m_model(std::move(model)), m_most(most),
          m_localOnly(localOnly)
    {
    }

    Result<ModelAnswer> ask(const Question &question) override;
    qsizetype budget(const Cancel &cancel) override;
    bool isLocal() const override
    {
        return http::isLoopback(QUrl(m_endpoint.address)) && m_endpoint.relaysTo.isEmpty();
    }

private:
    Result<Stream> post(const Question &question) const;
    std::unexpected<Error> tooLong(const QString &cause) const;

    Endpoint m_endpoint;
    QString m_model;
    qsizetype m_most;
    bool m_localOnly;
    bool m_hasAskedForContext = false;
    ContextSize m_context;
    QString m_complaint; ///< The server's latest of an overflow.
};

qsizetype OpenAiCompatible::budget(const Cancel &cancel)
{
    if (!std::exchange(m_hasAskedForContext, true))
        m_context = ContextSize(ollama::contextOf(m_endpoint, m_model, cancel));
    return m_context.budget(m_most);
}

Result<Stream> OpenAiCompatible::post(const Question &question) const
{
    if (m_localOnly)
        TRY(ollama::checkRunsHere(m_endpoint, m_model, question.cancel));
    http::Request request{.url = http::join(m_endpoint.address, "/chat/completions")};
    if (!m_endpoint.key.isEmpty())
        request.headers["authorization"] = "Bearer " + m_endpoint.key.toUtf8();
    const QJsonObject body{
        {"model", m_model},
        {"stream", true},
        {"stream_options", QJsonObject{{"include_usage", true}}},
        {"messages",
         QJsonArray{QJsonObject{{"role", "system"}, {"content", question.instructions}},
                    QJsonObject{{"role", "user"}, {"content", question.material.text()}}}}};
    return streamAnswer(m_endpoint, request, body, question, readEvent);
}

std::unexpected<Error> OpenAiCompatible::tooLong(const QString &cause) const
{
    return fail(
        cause + ' '
            + Tr::tr("Give the model “%1” more context; for Ollama, set OLLAMA_CONTEXT_LENGTH.")
                  .arg(m_model),
        Error::Kind::TooLong);
}

Result<ModelAnswer> OpenAiCompatible::ask(const Question &question)
{
    const QString prompt = question.instructions + question.material.text();
    if (!m_context.mayHold(prompt))
        return tooLong(
            (m_complaint + ' '
             + Tr::tr("A context of %1 tokens is too small for a summary.").arg(m_context.tokens()))
                .trimmed());
    Result<Stream> posted = post(question);
    if (failedAs(posted, Error::Kind::TooLong)) {
        m_complaint = posted.error().message;
        m_context.noteOverflow(m_complaint);
    }
    Stream stream = TRY(std::move(posted));

    // As the request sets no limit, an answer that is cut this early has met the end of the
    // context.
    constexpr qint64 smallestContext = 2000;
    constexpr qint64 ampleAnswer = 4000;
    const qint64 written = std::max(stream.answerTokens, tokensIn(stream.text));
    const bool hasNoRoom = stream.stopReason == "length" && written < ampleAnswer
                           && tokensIn(prompt) + written > smallestContext;
    // LM Studio answers some overflows with a stream of nothing.
    const bool isSilent = stream.text.isEmpty() && stream.answerTokens == 0
                          && stream.stopReason == "stop" && tokensIn(prompt) > smallestContext;
    const bool sawAll = m_context.noteUsage(prompt, stream.promptTokens, stream.answerTokens);
    stream.text = withoutReasoning(stream.text);
    const Result<> complete = checkComplete(stream, {"stop", "eos", "eos_token"});
    if (!complete && (hasNoRoom || isSilent))
        return tooLong(complete.error().message);
    if (!sawAll)
        return tooLong(
            Tr::tr(
                "The server kept only a part of the %1 characters that it was sent, and counted %2 tokens, so its summary cannot be trusted.")
                .arg(prompt.size())
                .arg(stream.promptTokens));
    TRY(Result<>(complete));
    return ModelAnswer{stream.text, m_model};
}

} // namespace

Result<Endpoint> openAiEndpoint(const Installation &installation, const Cancel &cancel)
{
    Endpoint endpoint = TRY(services::openAi(installation, cancel));
    if (http::isLoopback(QUrl(endpoint.address))
        && ollama::isCloudModel(TRY(installation.settings.text("openai.model"))))
        endpoint.relaysTo = "https://ollama.com";
    return endpoint;
}

Result<std::unique_ptr<Model>> openAiModel(const Installation &installation, const Cancel &cancel)
{
    const Settings &settings = installation.settings;
    constexpr qsizetype smallestBudget = 4000;
    const QString model = TRY(settings.text("openai.model"));
    if (model.isEmpty())
        return fail(Tr::tr(
            "The OpenAI-compatible seat has no model. Name one in Settings › Writers (openai.model)."));
    const qsizetype most = TRY(settings.number("openai.max-characters"));
    const bool localOnly = TRY(settings.flag("privacy.local-only"));
    const Endpoint endpoint = TRY(openAiEndpoint(installation, cancel));
    if (localOnly && !endpoint.relaysTo.isEmpty())
        TRY(ollama::checkRunsHere(endpoint, model, cancel));
    return std::make_unique<OpenAiCompatible>(
        endpoint, model, std::clamp(most, smallestBudget, windowCharacters), localOnly);
}

} // namespace sq
