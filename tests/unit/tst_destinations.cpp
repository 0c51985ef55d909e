#include "base/process.h"
#include "desk/desk.h"
#include "net/keychain.h"
#include "support/bus.h"
#include "support/chat.h"
#include "support/models.h"

using namespace sq;
using namespace sq::test;

/// A key and a conversation go only to the server that the user meant.
class TestDestinations : public QObject
{
    Q_OBJECT

private slots:
    void aVariablesKeyGoesOnlyWhereItCameFrom();
    void theSettingWinsOverTheVariable();
    void aSavedKeyStaysWithItsServer();
    void autoKeepsToTheAgentsProvider_data();
    void autoKeepsToTheAgentsProvider();
    void autoKeepsToTheSessionsProvider();
    void autoKeepsToAManagedProvider();
    void doctorSaysWhatIsInForce();
    void consentIsForOneServer();
};

namespace {

/// It answers only to `apiKey`.
Response guarded(const Request &request)
{
    if (!request.headers["authorization"].endsWith(apiKey)
        && request.headers["x-api-key"] != apiKey)
        return anthropicError(401, "authentication_error", "Who are you?");
    return request.path.endsWith("/messages") ? Response{.body = anthropicStream(modelSummary())}
                                              : chatStream(modelSummary());
}

bool gotKey(const Server &server)
{
    return std::ranges::any_of(server.requests(), [](const Request &request) {
        return request.headers.values().join(' ').contains(apiKey);
    });
}

Ran summarized(const Sandbox &box)
{
    return box.cli({"summarize", recorded("claude/plain.jsonl")});
}

QString writerLine(const Sandbox &box)
{
    return box.cli({"doctor"}).out.split('\n').filter(" Writer ").value(0);
}

} // namespace

void TestDestinations::aVariablesKeyGoesOnlyWhereItCameFrom()
{
    const Sandbox box;
    const Server server(guarded);
    useChat(box, server);
    qputenv("OPENAI_API_KEY", apiKey);
    const Ran refused = summarized(box);
    QVERIFY(!gotKey(server));
    CHECK_HAS(refused.err, "OPENAI_API_KEY is for https://api.openai.com");

    qputenv("OPENAI_BASE_URL", server.url().toUtf8() + "/v1/");
    QCOMPARE(summarized(box).exitCode, 0);
}

void TestDestinations::theSettingWinsOverTheVariable()
{
    const Sandbox box;
    const Server chosen(chatInTurn({chatStream(modelSummary())}));
    const Server other(guarded);
    useChat(box, chosen);
    qputenv("OPENAI_API_KEY", apiKey);
    qputenv("OPENAI_BASE_URL", other.url().toUtf8() + "/v1");
    QCOMPARE(summarized(box).exitCode, 0);
    QVERIFY(other.requests().isEmpty());
    QVERIFY(!gotKey(chosen));

    box.ok({"config", "set", "openai.base-url", ""});
    QCOMPARE(summarized(box).exitCode, 0);
    QVERIFY(gotKey(other));
    qputenv("OPENAI_BASE_URL", "localhost:8080");
    CHECK_HAS(summarized(box).err, "OPENAI_BASE_URL must be an address");
}

void TestDestinations::aSavedKeyStaysWithItsServer()
{
    const Sandbox box;
    if (!findProgram("gnome-keyring-daemon") || !findProgram("dbus-daemon"))
        QSKIP("gnome-keyring is not installed.");
    Bus bus(box);
    bus.addKeychain();
    QVERIFY(eventually([&] { return box.cli({"config", "key", "openai"}).exitCode == 0; }, 20));
    const Server own(guarded);
    const Server other(guarded);
    useChat(box, own);

    for (const QString &seat : QStringList{"openai", "anthropic"}) {
        const QString setting = seat + ".base-url";
        const auto saveAsTheFirstRelease = [&] {
            box.ok({"config", "key", seat});
            must(run({.program = QCoreApplication::applicationFilePath(),
                      .arguments = {"--save-key", seat}}));
        };
        const auto staysWithItsServer = [&] {
            const bool isWithheld = summarized(box).err.contains("keychain is for " + own.url());
            box.ok({"config", "set", setting, own.url()});
            return isWithheld && !gotKey(other) && summarized(box).exitCode == 0;
        };
        box.ok({"config", "set", "seats.primary", seat});
        box.ok({"config", "set", setting, own.url()});

        QCOMPARE(box.cli({"config", "key", seat}, {}, apiKey).exitCode, 0);
        must(box.installation().settings.set(setting, other.url()));
        QVERIFY(staysWithItsServer());

        saveAsTheFirstRelease();
        box.ok({"config", "set", setting, other.url()});
        QVERIFY(staysWithItsServer());

        saveAsTheFirstRelease();
        QCOMPARE(summarized(box).exitCode, 0);
        must(box.installation().settings.set(setting, other.url()));
        QVERIFY(staysWithItsServer());
    }

    box.git(box.project(), {"remote", "add", "origin", "https://github.com/o/r"});
    const auto issueError = [&](const Server &server) {
        box.ok({"config", "set", "github.api-url", server.url()});
        return box.cli({"quest", "create", "--title", "Bug", "--issue", "7"}, box.project()).err;
    };
    box.ok({"config", "set", "github.api-url", own.url()});
    QCOMPARE(box.cli({"config", "key", "github"}, {}, apiKey).exitCode, 0);
    CHECK_HAS(issueError(other), "keychain is for " + own.url());
    QVERIFY(!gotKey(other));
    issueError(own);
    CHECK_HAS(own.requests("/issues").value(0).headers["authorization"], apiKey);
}

void TestDestinations::autoKeepsToTheAgentsProvider_data()
{
    QTest::addColumn<QString>("variable");
    QTest::addColumn<QString>("settings");
    QTest::addColumn<QString>("provider");
    QTest::newRow("Bedrock") << "CLAUDE_CODE_USE_BEDROCK=1" << "" << "Amazon Bedrock";
    QTest::newRow("Foundry") << "CLAUDE_CODE_USE_FOUNDRY=True" << "" << "Microsoft Foundry";
    QTest::newRow("Vertex in the settings")
        << "" << R"({"env": {"CLAUDE_CODE_USE_VERTEX": 1}})" << "Google Vertex AI";
    QTest::newRow("a gateway in the settings")
        << "" << R"({"env": {"ANTHROPIC_BASE_URL": "https://gateway.invalid"}})"
        << "https://gateway.invalid";
    QTest::newRow("switched off") << "CLAUDE_CODE_USE_BEDROCK=0" << "" << "";
    QTest::newRow("switched off in the settings")
        << "CLAUDE_CODE_USE_BEDROCK=1" << R"({"env": {"CLAUDE_CODE_USE_BEDROCK": ""}})" << "";
}

void TestDestinations::autoKeepsToTheAgentsProvider()
{
    QFETCH(const QString, variable);
    QFETCH(const QString, settings);
    QFETCH(const QString, provider);
    const Sandbox box;
    const Server api(guarded);
    useApi(api);
    if (!variable.isEmpty())
        qputenv(qPrintable(variable.section('=', 0, 0)), variable.section('=', 1).toUtf8());
    qputenv("CLAUDE_CONFIG_DIR", box.path("account").toUtf8());
    must(writeFile(box.path("account/settings.json"), settings.toUtf8()));
    QCOMPARE(summarized(box).exitCode, 0);
    QCOMPARE(api.requests().isEmpty(), !provider.isEmpty());
    if (provider.isEmpty())
        return;
    CHECK_HAS(writerLine(box), "Built-in writer, as your agent is set up for " + provider);
    box.link("claude", builtProgram("scripted-agent"));
    CHECK_HAS(writerLine(box), "Claude Code: Uses " + provider);

    box.ok({"config", "set", "seats.primary", "anthropic"});
    QCOMPARE(summarized(box).exitCode, 0);
    QVERIFY(gotKey(api));
}

void TestDestinations::autoKeepsToTheSessionsProvider()
{
    const Sandbox box;
    const Server api(guarded);
    useApi(api);
    // It would run in an empty folder, where the project's settings do not hold.
    box.link("claude", builtProgram("scripted-agent"));
    box.source();
    const QByteArray bedrock = R"({"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}})";
    must(writeFile(box.project() + "/.claude/settings.local.json", bedrock));
    QCOMPARE(box.ok({"summarize", box.path("source.jsonl")})["writer"], "built-in");

    const QString ofAccount = box.path("account/projects/app/session.jsonl");
    SessionWriter(ofAccount).user("Hello.").agent("Hello.");
    must(writeFile(box.path("account/settings.json"), bedrock));
    QCOMPARE(box.ok({"summarize", ofAccount})["writer"], "built-in");

    must(writeFile(box.path("home/.claude/settings.json"), bedrock.chopped(1)));
    QCOMPARE(box.ok({"summarize", recorded("claude/plain.jsonl")})["writer"], "built-in");
    CHECK_HAS(writerLine(box), "settings.json is not valid JSON");
    QVERIFY(api.requests().isEmpty());
}

void TestDestinations::autoKeepsToAManagedProvider()
{
    const QString unshare = findProgram("unshare").value_or(QString());
    const QString mount = findProgram("mount").value_or(QString());
    const Sandbox box;
    box.link("unshare", unshare);
    box.link("mount", mount);
    const Server api(guarded);
    useApi(api);
    must(writeFile(box.path("home/.claude/settings.json"),
                   R"({"env": {"CLAUDE_CODE_USE_VERTEX": "0"}})"));
    must(writeFile(box.path("etc/claude-code/managed-settings.d/10-cloud.json"),
                   R"({"env": {"CLAUDE_CODE_USE_VERTEX": "1"}})"));
    // Only this one process sees the sandbox's folder as /etc.
    const Finished doctor =
        run({.program = "unshare",
             .arguments = {"--mount", "--map-root-user", "sh", "-c",
                           R"(mount --bind "$0" /etc && echo mounted && exec "$1" doctor)",
                           box.path("etc"), builtProgram("sidequest-cli")}})
            .value_or(Finished());
    if (!doctor.output.startsWith("mounted"))
        QSKIP("This system does not allow mount namespaces.");
    CHECK_HAS(doctor.output, "set up for Google Vertex AI");
}

void TestDestinations::doctorSaysWhatIsInForce()
{
    const Sandbox box;
    const Server server(guarded);
    useChat(box, server);
    box.ok({"config", "set", "seats.secondary", "anthropic"});
    qputenv("OPENAI_API_KEY", apiKey);
    qputenv("ANTHROPIC_AUTH_TOKEN", apiKey);
    qputenv("ANTHROPIC_BASE_URL", "https://me:hunter2@gateway.invalid/api?key=hunter2");
    const QString line = writerLine(box);
    CHECK_HAS(line, server.url() + "/v1, from the setting openai.base-url. No key is sent.");
    CHECK_HAS(line, "OPENAI_API_KEY is for https://api.openai.com");
    CHECK_HAS(line, "https://gateway.invalid/api, from ANTHROPIC_BASE_URL");
    CHECK_HAS(line, "key comes from ANTHROPIC_AUTH_TOKEN");
    CHECK_LACKS(line, apiKey);
    CHECK_LACKS(line, "hunter2");
    QVERIFY(server.requests().isEmpty());
}

void TestDestinations::consentIsForOneServer()
{
    const Sandbox box;
    const Desk desk(box.installation());
    const auto asked = [&] { return must(desk.unapprovedSeats()).value(0).server; };
    must(desk.setSetting("seats.primary", "openai"));
    // As the first release stored it.
    must(desk.setSetting("privacy.approved-seats", "openai"));
    QCOMPARE(asked(), QString());
    must(desk.setSetting("openai.base-url", "https://models.invalid/v1"));
    QCOMPARE(asked(), "https://models.invalid");
    must(desk.approveSeats(must(desk.unapprovedSeats())));
    QCOMPARE(asked(), QString());
    must(desk.setSetting("openai.base-url", ""));
    QCOMPARE(asked(), QString());
    must(desk.setSetting("openai.model", "glm-5:cloud"));
    QCOMPARE(asked(), "https://ollama.com");
}

/// libsecret ends a process whose bus goes away, so a bare key is saved by a process of its own.
int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QStringList given = QCoreApplication::arguments(); given.value(1) == "--save-key")
        return keychain::write(given.value(2), apiKey) ? 0 : 1;
    TestDestinations test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_destinations.moc"
