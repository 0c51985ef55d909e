#include "support/generator.h"
#include "support/sandbox.h"
#include "writer/summarize.h"

using namespace sq;
using namespace sq::test;

/// What the built-in writer keeps, and what it must not.
class TestSummary : public QObject
{
    Q_OBJECT

private slots:
    void keepsEveryPlantedFact_data();
    void keepsEveryPlantedFact();
    void hasTheFixedSections();
    void onlyRealFailuresBlock();
    void settledMattersAreNotCurrent();
    void filesComeFromResultsAndGit();
    void secretsGo_data();
    void secretsGo();
    void harmlessTextStays_data();
    void harmlessTextStays();
    void noCutLeavesHalfAKey();
};

namespace {

Summary summaryOf(const Sandbox &box, const QString &transcript)
{
    return must(summarize({.transcript = transcript, .offline = true}, box.environment().home));
}

QString documentOf(const Summary &summary)
{
    return renderDocument(summary, "Quest", QDateTime::currentDateTimeUtc());
}

QString listOf(const Summary &summary, const char *name)
{
    return summary.carry.lists()[name].toVariant().toStringList().join('\n');
}

/// Built at run time, so that scanners do not take this file for a leak.
QString key(const QString &prefix, int length,
            const QString &alphabet = "aB3dE5gH7jK9mN2pQ4sT6vW8yZ1cF0")
{
    return prefix + alphabet.repeated(10).left(length);
}

} // namespace

void TestSummary::keepsEveryPlantedFact_data()
{
    QTest::addColumn<int>("seed");
    QTest::addColumn<qint64>("bytes");
    for (int seed = 1; seed <= 42; ++seed)
        QTest::addRow("seed %d", seed) << seed << (seed <= 40 ? megabyte : 100 * megabyte);
}

void TestSummary::keepsEveryPlantedFact()
{
    QFETCH(const int, seed);
    QFETCH(const qint64, bytes);
    const Sandbox box;
    const Planted planted = generateSession(box.path("s.jsonl"), seed, bytes);
    const Summary summary = summaryOf(box, box.path("s.jsonl"));
    const QString document = documentOf(summary);
    QVERIFY(document.toUtf8().size() <= documentBytes);
    QCOMPARE(planted.facts.size(), 16);
    for (const auto &[kind, text] : planted.facts)
        QVERIFY2(document.contains(text), qPrintable(kind + ": " + text));
    const QString note = renderNote(summary, "Quest", {});
    QVERIFY(note.size() <= noteCharacters);
    for (const QString &secret : planted.secrets)
        CHECK_LACKS(document + note + summary.carry.toStored(), secret.right(10));
    CHECK_LACKS(document, planted.rewoundPlan);
    CHECK_LACKS(listOf(summary, "blockers"), planted.fixedError);
    CHECK_HAS(listOf(summary, "blockers"), planted.failingCommand);
    QCOMPARE(summary.carry.blockers.size(), 1);
}

void TestSummary::hasTheFixedSections()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Fix it.\n\n## Key Context\n---\n```\nnot closed").agent("# Abstract\nDone.");
    const QString document = documentOf(summaryOf(box, session.path()));
    QCOMPARE(document.split('\n').filter(QRegularExpression("^##")),
             QStringList({"## Abstract", "## Initial Goals", "### In the user's words",
                          "## Steps Taken", "### Files touched", "## Findings & Insights",
                          "### Decisions", "## Where things stand right now", "### Blockers",
                          "### Next steps", "### Open threads", "## Key Context"}));
    CHECK_HAS(document, "L1");
    CHECK_HAS(document, session.path());
}

void TestSummary::onlyRealFailuresBlock()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Get it green.")
        .shell("rg missing_name", "", true)
        .shell("pytets -q", "bash: pytets: command not found", true)
        .shell("pytest -q", "3 passed");
    session.declined("rm -rf build", "not that")
        .shell("make lint", "lint.py:3: error: unused", true)
        .shell("make fmt && make lint", "ok");
    session.shell("pytest tests/a.py::test_x", "1 failed", true)
        .shell("pytest", "300 passed")
        .shell("git push", "fatal: no upstream", true)
        .shell("git push -u origin fix", "ok");
    session.shell("pip install a", "error: externally managed", true)
        .shell(".venv/bin/pip install a", "ok");
    session.shell("make e2e", "Error: browser crashed", true).agent("Stuck.");
    const Summary summary = summaryOf(box, session.path());
    QCOMPARE(summary.carry.blockers.size(), 1);
    CHECK_HAS(summary.carry.blockers[0].text, "browser crashed");
}

void TestSummary::settledMattersAreNotCurrent()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("hi")
        .agent("Hello")
        .user("Add a cache.")
        .agent(
            "I decided to use Redis because it is deployed. Should the TTL be 60 or 300 seconds?");
    session.user("300. And scrap Redis, use an LRU")
        .declined("docker compose down -v", "that has my data")
        .agent("Done.");
    const Summary summary = summaryOf(box, session.path());
    QCOMPARE(summary.title, "Add a cache");
    QCOMPARE(listOf(summary, "decisions") + listOf(summary, "open_threads"), "");
    CHECK_HAS(documentOf(summary), "overruled by the user");
    CHECK_HAS(documentOf(summary), "on declining `docker compose down -v`");
}

void TestSummary::filesComeFromResultsAndGit()
{
    const Sandbox box;
    const QString folder = box.project();
    SessionWriter session(box.path("s.jsonl"), folder);
    const QString tip =
        session.user("Start.")
            .edit("kept.py")
            .tool("Edit", {{"file_path", folder + "/refused.py"}}, "String not found", true)
            .agent("Done.")
            .tip();
    session.user("Try another way.")
        .edit("rewound.py")
        .agent("Done.")
        .rewindTo(tip)
        .user("Go on.")
        .shell("./generate", "")
        .agent("Done.");
    must(writeFile(folder + "/generated.c", "int x;"));
    const Summary summary = summaryOf(box, session.path());
    const QString files = listOf(summary, "files_touched");
    CHECK_HAS(files, "kept.py");
    CHECK_HAS(files, "generated.c");
    CHECK_LACKS(files, "refused.py");
    CHECK_LACKS(files, "rewound.py");
    CHECK_HAS(documentOf(summary), "rewound.py");
    QCOMPARE(summary.commit, box.git(folder, {"rev-parse", "--short", "HEAD"}));
}

void TestSummary::secretsGo_data()
{
    QTest::addColumn<QString>("around");
    QTest::addColumn<QString>("secret");
    const QString capitals = "Q3EGRI7ZK2MXWP5B";
    for (const QString &secret :
         {key("sk-ant-api03-", 90), key("sk-proj-", 60), key("sk-", 48), key("ghp_", 36),
          key("github_pat_", 70), key("glpat-", 20), key("AKIA", 16, capitals), key("AIza", 35),
          key("xoxb-1234567890-", 24), key("sk_live_", 24), key("npm_", 36), key("hf_", 34),
          key("eyJ", 20) + key(".eyJ", 30) + key(".", 40)})
        QTest::newRow(qPrintable(secret.left(9))) << "try %1 now" << secret;
    for (const char *around :
         {"postgres://app:%1@db:5432/x", "export DB_PASSWORD=%1", R"({"client_secret": "%1"})",
          "api_key: '%1'", "Authorization: Bearer %1", "mysql --password=%1",
          "https://x.test/?access_token=%1&a=b", "the password is %1",
          R"(const apiKey: string = "%1")", "- name: DB_PASSWORD\n  value: %1",
          R"({"name":"DB_PASSWORD","value":"%1"})", R"(getenv("DB_PASSWORD", "%1"))",
          "CREATE USER a IDENTIFIED BY '%1';", "Server=a;Pwd=%1;", "password: |\n  %1",
          "| password | %1 |", "auth=('admin','%1')", "gh secret set A --body %1", "STRIPE_SK=%1"})
        QTest::newRow(around) << around << "hunter2Xy9Lmq4Zt";
    QTest::newRow("private key")
        << "-----BEGIN RSA PRIVATE KEY-----\n%1\n-----END RSA PRIVATE KEY-----" << key("MIIE", 60);
    QTest::newRow("cut private key")
        << "-----BEGIN OPENSSH PRIVATE KEY-----\n%1" << key("b3Bl", 60);
}

void TestSummary::secretsGo()
{
    QFETCH(const QString, around);
    QFETCH(const QString, secret);
    Redactor redactor;
    const QString redacted = redactor.redact(around.arg(secret));
    CHECK_LACKS(redacted, secret.right(8));
    QCOMPARE(redactor.removed(), 1);
    QCOMPARE(Redactor().redact(redacted), redacted);
}

void TestSummary::harmlessTextStays_data()
{
    QTest::addColumn<QString>("text");
    for (const char *text :
         {"commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
          "id 123e4567-e89b-12d3-a456-426614174000",
          "/home/dev/task-management-service-v2/src/secrets.py", "max_tokens=16000",
          "password = os.environ[\"DB_PASSWORD\"]", "API_KEY=$API_KEY", "token: string;",
          R"(["password", "username_field"])", "| token | The bearer to send |",
          "https://example.com:8080/a@b", "PRIVATE_KEY_PATH=/etc/ssl/app.pem"})
        QTest::newRow(text) << text;
}

void TestSummary::harmlessTextStays()
{
    QFETCH(const QString, text);
    QCOMPARE(Redactor().redact(text), text);
}

void TestSummary::noCutLeavesHalfAKey()
{
    const QString secret = key("sk-ant-api03-", 90);
    const std::string text =
        (QString("word ").repeated(20) + secret + QString(" word").repeated(20)).toStdString();
    for (size_t cut = 1; cut < text.size(); ++cut) {
        const QString kept =
            Redactor().headAndTail(text, cut, 5) + Redactor().headAndTail(text, 5, cut);
        for (qsizetype start = 13; start + 6 <= secret.size(); ++start)
            CHECK_LACKS(kept, secret.mid(start, 6));
    }
}

QTEST_GUILESS_MAIN(TestSummary)
#include "tst_summary.moc"
