#include "support/chat.h"
#include "support/models.h"

using namespace sq;
using namespace sq::test;

/// The OpenAI-compatible seat, against what Ollama, LM Studio, vLLM and llama.cpp do.
class TestChatServers : public QObject
{
    Q_OBJECT

private slots:
    void aLongSessionFitsASmallContext_data();
    void aLongSessionFitsASmallContext();
    void aLargeContextIsUsed();
    void aCutPromptIsNeverSaved();
    void anOverflowIsRetriedSmaller_data();
    void anOverflowIsRetriedSmaller();
    void faultsAreRetriedOnlyIfTheyPass_data();
    void faultsAreRetriedOnlyIfTheyPass();
    void reasoningIsLeftOut_data();
    void reasoningIsLeftOut();
    void aFinishedStreamNeedsNoDone();
    void localOnlyRefusesCloudModels_data();
    void localOnlyRefusesCloudModels();
};

Q_DECLARE_METATYPE(Response)

namespace {

/// It cuts a prompt that is too long without a word, and then writes of a cut prompt.
struct Ollama
{
    qint64 context = 4096;
    bool tellsContext = true;
    bool cutsToHalf = true;
    bool isLoaded = false;

    Response operator()(const Request &request)
    {
        if (request.path.endsWith("/chat/completions")) {
            const qint64 tokens = promptOf(request).toUtf8().size() * 10 / 36;
            return tokens > context ? chatStream("# Cut\n\n## Abstract\nOf a cut prompt.", "stop",
                                                 cutsToHalf ? context / 2 + 2 : context, 20)
                                    : chatStream(modelSummary(), "stop", tokens, 300);
        }
        isLoaded = isLoaded || request.path == "/api/generate";
        const QJsonObject model{{"name", "small:latest"}, {"context_length", context}};
        return jsonResponse(QJsonObject{{"models", isLoaded ? QJsonArray{model} : QJsonArray()}},
                            tellsContext ? 200 : 404);
    }
};

QString longSession(const Sandbox &box, const QString &words = "Some words. ")
{
    SessionWriter session(box.path("long.jsonl"));
    session.user("Raise the upload limit. Never edit the nginx config.");
    for (int turn = 0; turn < 40; ++turn)
        session.agent(words.repeated(70)).user("Go on.");
    session.agent("THE_LAST_WORD");
    return session.path();
}

Response plain(const QByteArray &json, int status)
{
    return {status, json, "content-type: application/json\r\n"};
}

Response inStream(const QByteArray &json)
{
    return {.body = "event: error\ndata: " + json + "\n\n"};
}

} // namespace

void TestChatServers::aLongSessionFitsASmallContext_data()
{
    QTest::addColumn<Ollama>("ollama");
    QTest::addColumn<QString>("words");
    QTest::addColumn<int>("requests");
    QTest::newRow("it tells") << Ollama() << "Some words. " << 1;
    QTest::newRow("a token a character") << Ollama() << "上传限制已经提高。" << 1;
    QTest::newRow("cut to half") << Ollama{.tellsContext = false} << "Some words. " << 2;
    QTest::newRow("cut to all") << Ollama{.tellsContext = false, .cutsToHalf = false}
                                << "Some words. " << 2;
}

void TestChatServers::aLongSessionFitsASmallContext()
{
    QFETCH(const Ollama, ollama);
    QFETCH(const QString, words);
    const Sandbox box;
    const Server server(ollama);
    useChat(box, server);
    const Ran ran = box.cli({"summarize", longSession(box, words)});
    CHECK_HAS(ran.out + ran.err, "# Upload Limit Handoff");
    QTEST(int(server.requests("/chat").size()), "requests");
    for (const char *part : {"Never edit the nginx config.", "THE_LAST_WORD"})
        CHECK_HAS(promptOf(server.requests("/chat").last()), part);
}

void TestChatServers::aLargeContextIsUsed()
{
    const Sandbox box;
    const Server server(Ollama{.context = 32'768});
    useChat(box, server);
    box.ok({"summarize", longSession(box)});
    QCOMPARE(server.requests("/chat").size(), 1);
    QVERIFY(promptOf(server.requests("/chat").first()).size() > 20'000);
}

void TestChatServers::aCutPromptIsNeverSaved()
{
    const Sandbox box;
    for (const bool tells : {true, false}) {
        const Server server(Ollama{.context = 1024, .tellsContext = tells, .cutsToHalf = false});
        useChat(box, server);
        for (const QString &session : {longSession(box), recorded("claude/tools.jsonl")}) {
            const Ran ran = box.cli({"summarize", session});
            QCOMPARE(ran.exitCode, 1);
            CHECK_HAS(ran.err, "OLLAMA_CONTEXT_LENGTH");
        }
    }
    const Server odd(Ollama{.context = 1300, .tellsContext = false, .cutsToHalf = false});
    useChat(box, odd);
    CHECK_LACKS(box.cli({"summarize", longSession(box)}).out, "Of a cut prompt");
}

void TestChatServers::anOverflowIsRetriedSmaller_data()
{
    QTest::addColumn<Response>("response");
    const QByteArray studio =
        "Trying to keep the first 6547 tokens when context the overflows. However, the model is "
        "loaded with context length of only 4096 tokens";
    const QByteArray vllm = R"({"object": "error", "type": "BadRequestError", "code": 400,
        "message": "This model's maximum context length is 4096 tokens."})";
    QTest::newRow("LM Studio") << plain(R"({"error": ")" + studio + "\"}", 400);
    QTest::newRow("LM Studio, in the stream")
        << inStream(R"({"error": {"message": ")" + studio + "\"}}");
    QTest::newRow("LM Studio, silent") << chatStream({});
    QTest::newRow("vLLM, in the stream") << inStream(vllm.simplified());
    QTest::newRow("vLLM's engine") << plain(
        R"({"error": {"message": "The prompt is longer than the maximum model length of 4096."}})",
        400);
    QTest::newRow("llama.cpp, while it writes")
        << plain(R"({"error": {"code": 500, "message": "Context size has been exceeded."}})", 500);
    QTest::newRow("an older llama.cpp") << Response{
        .body =
            R"(error: {"code": 400, "message": "the request exceeds the available context size"})"
            "\n\ndata: [DONE]\n\n"};
    QTest::newRow("only a code") << inStream(
        R"({"error": {"message": "No.", "code": "context_length_exceeded"}})");
    QTest::newRow("no room for the answer") << chatStream("# Upl", "length", 5900, 100);
}

void TestChatServers::anOverflowIsRetriedSmaller()
{
    QFETCH(const Response, response);
    const Sandbox box;
    const Server server(chatInTurn({response, chatStream(modelSummary())}));
    useChat(box, server);
    QCOMPARE(box.cli({"summarize", longSession(box)}).exitCode, 0);
    const QList<Request> sent = server.requests("/chat");
    QCOMPARE(sent.size(), 2);
    QVERIFY(sent[1].body.size() < sent[0].body.size() * 2 / 3);
}

void TestChatServers::faultsAreRetriedOnlyIfTheyPass_data()
{
    QTest::addColumn<Response>("response");
    QTest::addColumn<QString>("cause");
    const auto passing = [](const char *name, const QByteArray &json) {
        QTest::newRow(name) << inStream(json) << QString();
    };
    passing("time-out", R"({"error": {"type": "timeout_error", "message": "It took too long"}})");
    passing("rate limit", R"({"error": {"code": "rate_limit_exceeded", "message": "Slow down"}})");
    passing("a status", R"({"error": {"code": 503, "message": "Loading model"}})");
    passing(
        "in a choice",
        R"({"choices": [{"finish_reason": "error", "error": {"code": 502, "message": "Gone"}}]})");
    const QByteArray quota = R"({"error": {"code": "insufficient_quota", "message": "Used up"}})";
    QTest::newRow("quota") << plain(quota, 429) << "billing";
    QTest::newRow("quota in the stream") << inStream(quota) << "Used up";
    QTest::newRow("vLLM's flat error")
        << plain(R"({"object": "error", "message": "No model small", "code": 404})", 404)
        << "404): No model small";
    QTest::newRow("LM Studio at a wrong path")
        << plain(R"({"error": "Unexpected endpoint or method."})", 200) << "Unexpected endpoint";
}

void TestChatServers::faultsAreRetriedOnlyIfTheyPass()
{
    QFETCH(const Response, response);
    QFETCH(const QString, cause);
    const Sandbox box;
    const Server server(chatInTurn({response, chatStream(modelSummary())}));
    useChat(box, server);
    const Ran ran = box.cli({"summarize", longSession(box)});
    const QList<Request> sent = server.requests("/chat");
    QCOMPARE(ran.exitCode, cause.isEmpty() ? 0 : 1);
    QCOMPARE(sent.size(), cause.isEmpty() ? 2 : 1);
    QCOMPARE(sent.last().body, sent.first().body);
    CHECK_HAS(ran.err, cause);
}

void TestChatServers::reasoningIsLeftOut_data()
{
    QTest::addColumn<Response>("response");
    QTest::addColumn<QString>("kept");
    const QString draft = "A draft:\n# THOUGHT\n## Abstract\nTHOUGHT\n";
    const QString answer = "# Tags\n\n## Abstract\nThe parser is done.";
    const auto row = [](const char *name, const QString &text, const QString &kept = "is done") {
        QTest::newRow(name) << chatStream(text) << kept;
    };
    row("both tags", "<think>" + draft + "</think>" + answer);
    row("a lone end", "THOUGHT\n</think>\n\n" + answer);
    row("a lone end after a draft", draft + "</think>\nHere it is.\n\n" + answer);
    row("Mistral's", "[THINK]" + draft + "[/THINK]" + answer);
    row("the tag is the subject", answer + " It drops `</think>`, and a bare </think> too.");
    for (const char *field : {"reasoning", "reasoning_content"}) {
        const QJsonObject choice{{"delta", QJsonObject{{field, draft}}}, {"finish_reason", ""}};
        QTest::newRow(field) << Response{.body = chatEvent({{"choices", QJsonArray{choice}}})
                                                 + chatStream(answer).body}
                             << "is done";
    }
}

void TestChatServers::reasoningIsLeftOut()
{
    QFETCH(const Response, response);
    QFETCH(const QString, kept);
    const Sandbox box;
    const Server server(chatInTurn({response}));
    useChat(box, server);
    const QString document = box.cli({"summarize", recorded("claude/plain.jsonl")}).out;
    CHECK_HAS(document, "# Tags");
    CHECK_HAS(document, kept);
    CHECK_LACKS(document, "THOUGHT");
}

void TestChatServers::aFinishedStreamNeedsNoDone()
{
    const Sandbox box;
    const Server server(
        chatInTurn({{.body = chatStream(modelSummary()).body.replace("data: [DONE]", "")}}));
    useChat(box, server);
    QCOMPARE(box.cli({"summarize", recorded("claude/plain.jsonl")}).exitCode, 0);
}

void TestChatServers::localOnlyRefusesCloudModels_data()
{
    QTest::addColumn<QString>("model");
    QTest::addColumn<bool>("isRefused");
    for (const char *model :
         {"gpt-oss:120b-cloud", "glm-5:cloud", "GLM-5:Cloud", "Listed", "shown"})
        QTest::newRow(model) << model << true;
    for (const char *model : {"word-cloud:7b", "cloudy"})
        QTest::newRow(model) << model << false;
}

void TestChatServers::localOnlyRefusesCloudModels()
{
    QFETCH(const QString, model);
    QFETCH(const bool, isRefused);
    const Sandbox box;
    const Server server([](const Request &request) {
        const QJsonObject remote{{"name", "listed:latest"},
                                 {"remote_host", "https://ollama.com:443"}};
        if (request.path == "/api/tags")
            return jsonResponse(QJsonObject{{"models", QJsonArray{remote}}});
        if (request.path == "/api/show" && request.body.contains("shown"))
            return jsonResponse(remote);
        return request.path == "/v1/messages" ? Response{.body = anthropicStream(modelSummary())}
                                              : chatStream(modelSummary());
    });
    useChat(box, server);
    useApi(server);
    const Installation installation = box.installation();
    must(installation.settings.set("openai.model", model));
    must(writeFile(installation.home.routerRules(), "handoff = \"" + model.toUtf8() + '"'));
    must(installation.settings.set("privacy.local-only", "true"));
    for (const char *seat : {"openai", "anthropic"}) {
        must(installation.settings.set("seats.primary", seat));
        const Ran ran = box.cli({"summarize", recorded("claude/plain.jsonl")});
        QCOMPARE(ran.exitCode, isRefused ? 1 : 0);
        QCOMPARE(ran.err.contains("Local only"), isRefused);
    }
    QCOMPARE(server.requests("/v1/").size(), isRefused ? 0 : 2);

    must(installation.settings.set("privacy.local-only", "false"));
    QCOMPARE(box.cli({"summarize", recorded("claude/plain.jsonl")}).exitCode, 0);
}

QTEST_GUILESS_MAIN(TestChatServers)
#include "tst_chatservers.moc"
