#include "support/generator.h"
#include "support/handoffs.h"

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

    void secretsGo_data();
    void secretsGo();
    void harmlessTextStays_data();
    void harmlessTextStays();
    void noCutLeavesHalfAKey();
};

namespace {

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
    const int seeds = qEnvironmentVariableIsEmpty("SOAK") ? 10 : 42;
    for (int seed = 1; seed <= seeds; ++seed)
        QTest::addRow("seed %d", seed) << seed << (seed <= 40 ? megabyte : 100 * megabyte);
}

void TestSummary::keepsEveryPlantedFact()
{
    QFETCH(const int, seed);
    QFETCH(const qint64, bytes);
    const Sandbox box;
    const Planted planted = generateSession(box.path("s.jsonl"), seed, bytes);
    const Written written(box, box.path("s.jsonl"));
    const Summary &summary = written.summary;
    const QString &document = written.document;
    QVERIFY(document.toUtf8().size() <= documentBytes);
    QCOMPARE(planted.facts.size(), 16);
    const QMap<QString, Part> places{
        {"goal", Part::Goals},
        {"definition of done", Part::Goals},
        {"prohibition", Part::Words},
        {"correction", Part::Words},
        {"declined", Part::Words},
        {"mid-turn", Part::Words},
        {"last prompt", Part::Words},
        {"decision", Part::Decisions},
        {"dead end", Part::Findings},
        {"edited file", Part::Files},
        {"shell edit", Part::Files},
        {"to-do", Part::NextSteps},
        {"failing command", Part::Blockers},
        {"error", Part::Blockers},
        // Later prompts have followed it, so it is not known to be open.
        {"question", Part::Steps}};
    for (const auto &[kind, text] : planted.facts)
        QVERIFY2(written[places.value(kind, Part::Edits)].contains(text),
                 qPrintable(kind + ": " + text + document));
    const QString note = renderNote(summary, QDateTime::currentDateTimeUtc());
    QVERIFY(note.size() <= noteCharacters);
    for (const QString &secret : planted.secrets)
        CHECK_LACKS(document + note + summary.carry.toStored(), secret.right(10));
    CHECK_LACKS(document, planted.rewoundPlan);
    CHECK_LACKS(written.list("blockers"), planted.fixedError);
    CHECK_HAS(written.list("blockers"), planted.failingCommand);
    QCOMPARE(summary.carry.blockers.size(), 1);
}

void TestSummary::hasTheFixedSections()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Fix it.\n\n## Key Context\n---\n```\nnot closed").agent("# Abstract\nDone.");
    const QString document = Written(box, session.path()).document;
    QCOMPARE(document.split('\n').filter(QRegularExpression("^##")),
             QStringList({"## Abstract", "## Initial Goals", "### In the user's words",
                          "## Steps Taken", "### Files touched", "## Findings & Insights",
                          "### Decisions", "## Where things stand right now", "### Blockers",
                          "### Next steps", "### Open threads", "## Key Context"}));
    CHECK_HAS(document, "L1");
    CHECK_HAS(document, session.path());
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
