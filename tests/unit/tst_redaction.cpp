#include "desk/desk.h"
#include "support/handoffs.h"
#include "support/sandbox.h"
#include "transcript/lookup.h"

#include <QDirIterator>
#include <QRandomGenerator>

using namespace sq;
using namespace sq::test;

/// Secrets go by every way out, and ordinary code stays.
class TestRedaction : public QObject
{
    Q_OBJECT

private slots:
    void secretsGo_data();
    void secretsGo();
    void harmlessTextStays_data();
    void harmlessTextStays();
    void noCutLeavesHalfAKey();
    void everyFormIsJudgedRightly();
    void aWordDoesNotSpread();
    void aBareSecretIsInNoFile_data();
    void aBareSecretIsInNoFile();
    void aSecretIsLearntFromAnyFile_data();
    void aSecretIsLearntFromAnyFile();
    void wordsAreFoundAcrossBlocks();
    void theUsersOwnGoToo();
    void aMistakeInTheUsersOwnStopsTheHandoff();
    void aTitleAndABranchAreRedacted();
    void aBurstOfMarksKeepsTheSize();
};

namespace {

/// Built at run time, so that scanners do not take this file for a leak.
QString key(const QString &prefix, int length,
            const QString &alphabet = "aB3dE5gH7jK9mN2pQ4sT6vW8yZ1cF0")
{
    return prefix + alphabet.repeated(10).left(length);
}

/// With each <kind> in it made up.
QString invented(QString value, QRandomGenerator &chance)
{
    const auto pick = [&](const QString &letters, int count) {
        QString picked;
        while (picked.size() < count)
            picked += letters[chance.bounded(int(letters.size()))];
        return picked;
    };
    const QString lower = "abcdefghijklmnopqrstuvwxyz";
    const QString digits = "0123456789";
    const QString hex = digits + "abcdef";
    const QHash<QString, QString> kinds{
        {"<password>",
         pick(lower, 4) + pick(digits, 3) + pick(lower.toUpper(), 2) + pick(lower, 4)},
        {"<hex>", pick(hex, 40)},
        {"<uuid>", pick(hex, 32).insert(20, '-').insert(16, '-').insert(12, '-').insert(8, '-')},
        {"<random>", pick(lower + lower.toUpper() + digits, 40)}};
    for (const auto &[kind, made] : kinds.asKeyValueRange())
        value.replace(kind, made);
    return value;
}

QStringList filesHolding(const QString &folder, const QString &secret)
{
    QStringList holders;
    const QByteArray wanted = secret.toLower().toUtf8();
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden | QDir::NoSymLinks,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString path = files.next();
        if ((path.toUtf8() + must(readFile(path))).toLower().contains(wanted))
            holders << path;
    }
    return holders;
}

} // namespace

void TestRedaction::secretsGo_data()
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

void TestRedaction::secretsGo()
{
    QFETCH(const QString, around);
    QFETCH(const QString, secret);
    Redactor redactor = plainRedactor();
    const QString redacted = redactor.redact(around.arg(secret));
    CHECK_LACKS(redacted, secret.right(8));
    QCOMPARE(redactor.removed(), 1);
    QCOMPARE(plainRedactor().redact(redacted).text(), redacted);
}

void TestRedaction::harmlessTextStays_data()
{
    QTest::addColumn<QString>("text");
    for (const char *text :
         {"commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
          "id 123e4567-e89b-12d3-a456-426614174000",
          "/home/dev/task-management-service-v2/src/secrets.py", "max_tokens=16000",
          "password = os.environ[\"DB_PASSWORD\"]", "API_KEY=$API_KEY", "token: string;",
          R"(["password", "username_field"])", "| token | The bearer to send |",
          "https://example.com:8080/a@b", "MOCKED_GATEWAY_TOKEN=mocked-gateway",
          "PRIVATE_KEY_PATH=/etc/ssl/app.pem"})
        QTest::newRow(text) << text;
}

void TestRedaction::harmlessTextStays()
{
    QFETCH(const QString, text);
    QCOMPARE(plainRedactor().redact(text).text(), text);
}

void TestRedaction::noCutLeavesHalfAKey()
{
    const QString secret = key("sk-ant-api03-", 90);
    const std::string text =
        (QString("word ").repeated(20) + secret + QString(" word").repeated(20)).toStdString();
    for (size_t cut = 1; cut < text.size(); ++cut) {
        const QString kept =
            plainRedactor().headAndTail(text, cut, 5) + plainRedactor().headAndTail(text, 5, cut);
        for (qsizetype start = 13; start + 6 <= secret.size(); ++start)
            CHECK_LACKS(kept, secret.mid(start, 6));
    }
}

void TestRedaction::everyFormIsJudgedRightly()
{
    const QJsonDocument forms =
        QJsonDocument::fromJson(must(readFile(recorded("secret-forms.json"))));
    QVERIFY(forms["remove"].toArray().size() > 200);
    QRandomGenerator chance(1);
    QStringList wrong;
    for (const QJsonValue form : forms["remove"].toArray()) {
        const QString secret = invented(form[1].toString(), chance);
        const QString clean =
            plainRedactor().redact(form[0].toString().replace("{secret}", secret));
        if (clean.contains(secret.right(8)) || plainRedactor().redact(clean).text() != clean)
            wrong << clean;
    }
    for (const QJsonValue form : forms["keep"].toArray()) {
        if (const QString clean = plainRedactor().redact(form.toString()); clean != form.toString())
            wrong << clean;
    }
    QVERIFY2(wrong.isEmpty(), qPrintable(wrong.join('\n')));
}

void TestRedaction::aWordDoesNotSpread()
{
    Redactor redactor = plainRedactor();
    QCOMPARE(
        redactor
            .redact(QString("POSTGRES_PASSWORD: postgres\nseed: Uint8Array\nsecret: Uint8Array"))
            .text(),
        "POSTGRES_PASSWORD: [REDACTED]\nseed: Uint8Array\nsecret: Uint8Array");
    const QString rule = "Always use Uint8Array, and start postgres before you connect.";
    QCOMPARE(redactor.redact(rule).text(), rule);
    QCOMPARE(redactor.removedNames(), {"POSTGRES_PASSWORD"});
}

void TestRedaction::aBareSecretIsInNoFile_data()
{
    QTest::addColumn<QString>("shown");
    QTest::addColumn<QString>("secret");
    QTest::addColumn<QString>("said");
    QTest::newRow("generated") << "    MYSQL_PASSWORD: %1" << "hq7Zr41Kd0vm" << "It takes %1 now.";
    QTest::newRow("chosen") << "{\"password\": \"%1\"}" << "Summer2031!" << "It takes %1 now.";
    QTest::newRow("named only at its second use")
        << "trying %1 first\nDB_PASSWORD=%1" << "Summer2031!"
        << "It takes %1 now.";
    QTest::newRow("signs") << "DB_PASS=%1" << "n4<Gt\\z82&kq/Wx55p" << "It takes %1 now.";
    QTest::newRow("hash") << "api_token = %1" << "5d41402abc4b2a76b9719d911017c592"
                          << "It takes %1 now.";
    QTest::newRow("words") << "DB_PASSWORD=%1" << "GreenTigerLadder" << "It takes %1 now.";
    QTest::newRow("digits") << "DB_PASSWORD=%1" << "73019482" << "It takes %1 now.";
    QTest::newRow("accents") << "DB_PASSWORD=%1" << "grüßDich47" << "It takes %1 now.";
    QTest::newRow("in a file's name")
        << "DB_PASSWORD=%1" << "hq7Zr41Kd0vm" << "It is in dump_%1.sql now.";
    QTest::newRow("in a table") << "name | password\n-----+-----\nshop | %1" << "hq7Zr41Kd0vm"
                                << "It takes %1 now.";
    QTest::newRow("address") << "url: amqp://shop:%1@queue/" << "marmalade"
                             << "I logged in with `%1`.";
}

void TestRedaction::aBareSecretIsInNoFile()
{
    QFETCH(const QString, shown);
    QFETCH(const QString, secret);
    QFETCH(const QString, said);
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"), box.project());
    session.user(said.arg(secret) + " Does it?");
    for (int step = 0; step < 60; ++step)
        session.shell(QString("cat part%1.env").arg(step),
                      QString("line\n").repeated(600) + (step == 40 ? shown.arg(secret) : "")
                          + QString("\nline").repeated(600));
    session.agent("Yes. " + said.arg(secret));
    const QString source =
        box.ok({"import", session.path()}).json()[0]["id"].toVariant().toString();
    const Ran sent = box.ok({"handoff", "send", source, "--new", "--offline"});
    CHECK_HAS(textOf(sent["file"]), "Yes. " + said.arg("[REDACTED]"));
    QCOMPARE(filesHolding(box.installation().home.root(), secret.right(7)), QStringList());
    CHECK_LACKS(box.ok({"transcript", session.path()}).out, secret.right(7));
    const Desk desk(box.installation());
    ConversationRows rows = must(desk.conversation({.session = 1}, {})).rows;
    QCOMPARE(must(desk.rowsHolding(rows, secret)), QList<qsizetype>());
    for (const ConversationRow &row : {rows.list.first(), rows.list[41], rows.list.last()}) {
        ConversationRows alone = rows;
        alone.list = {row};
        const Passage passage = must(desk.passages({alone})).first();
        CHECK_LACKS(passage.headline + passage.text + passage.output, secret.right(7));
    }
}

void TestRedaction::aSecretIsLearntFromAnyFile_data()
{
    QTest::addColumn<QString>("file");
    QTest::newRow("a sub-agent's") << "s/subagents/agent-1.jsonl";
    QTest::newRow("a saved output") << "s/tool-results/a.txt";
    QTest::newRow("an output that is nothing else") << "";
}

void TestRedaction::aSecretIsLearntFromAnyFile()
{
    QFETCH(const QString, file);
    const Sandbox box;
    const QString secret = "hq7Zr41Kd0vm";
    SessionWriter session(box.path("s.jsonl"), box.project());
    session.user("See if " + secret + " still works.");
    if (file.isEmpty())
        session.shell("printenv DB_PASSWORD", secret);
    else
        must(writeFile(box.path(file), "{\"output\":\"DB_PASSWORD=" + secret.toUtf8() + "\"}\n"));
    session.agent("It does, on the branch try-" + secret.toLower() + '.');
    box.ok({"import", session.path()});
    box.ok({"handoff", "send", "1", "--new", "--offline"});
    QCOMPARE(filesHolding(box.installation().home.root(), secret), QStringList());
}

void TestRedaction::wordsAreFoundAcrossBlocks()
{
    const Sandbox box;
    for (const qsizetype boundary : {256 * 1024, 4 * 1024 * 1024}) {
        for (qsizetype before = 0; before <= 9; ++before) {
            QFile file(box.path("bytes"));
            QVERIFY(file.open(QFile::WriteOnly) && file.seek(boundary - before - 7));
            file.write("\nkey=\\\"r2d2c3po\\\"\n");
            QVERIFY(file.flush());
            const SessionFile source{
                .path = file.fileName(), .format = allFormats().first(), .size = file.size()};
            const std::vector<Sighting> found = lookUp(source, {"absent", "r2d2c3po"}, 200);
            QCOMPARE(found.size(), 1);
            QCOMPARE(found[0].word, 1);
            QCOMPARE(found[0].passage, "key=\"r2d2c3po\"");
        }
    }
}

void TestRedaction::theUsersOwnGoToo()
{
    const Sandbox box;
    const QString source = box.source();
    must(writeFile(box.installation().home.ownSecrets(),
                   "\xef\xbb\xbf# Ours\r\n\r\n  nginx config # old\r\n/\\b4[01]\\d\\b|red/i\r\n"));
    const QString document =
        textOf(box.ok({"handoff", "send", source, "--new", "--offline"})["file"]);
    CHECK_HAS(document, "Never edit the [REDACTED].");
    CHECK_HAS(document, "assert [REDACTED] == 200");
    CHECK_LACKS(box.ok({"primer", "2"}).out + box.ok({"search", "never"}).out, "nginx");
}

void TestRedaction::aMistakeInTheUsersOwnStopsTheHandoff()
{
    const Sandbox box;
    const QString source = box.source();
    CHECK_HAS(errorOf(Desk(box.installation()).saveOwnSecrets("fine value\nab")), "line 2");
    must(writeFile(box.installation().home.ownSecrets(), "fine value\n/(open/\n"));
    CHECK_HAS(box.cli({"handoff", "send", source, "--new", "--offline"}).err,
              "secrets.txt, line 2");
    QCOMPARE(box.handoffFiles(), QStringList());
}

void TestRedaction::aTitleAndABranchAreRedacted()
{
    const Sandbox box;
    const QString secret = key("ghp_", 36);
    box.git(box.project(), {"checkout", "-qb", secret});
    const QString target = box.quest("Revoke " + secret);
    QCOMPARE(box.stored(target).title, "Revoke [REDACTED]");
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", target, "--offline"});
    CHECK_HAS(textOf(sent["file"]), "branch: \"[REDACTED]\"");
    CHECK_LACKS(textOf(sent["file"]), secret);

    // As an earlier release stored it.
    must(box.db().run("UPDATE quests SET title = ?", {"Revoke " + secret}));
    must(box.db().run("UPDATE sessions SET title = ?", {"Revoke " + secret}));
    const QString listed =
        box.cli({"mcp"}, {},
                R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_quests"}})")
            .out;
    for (const QString &text : {listed, box.ok({"primer", target}).out}) {
        CHECK_HAS(text, "Revoke [REDACTED]");
        CHECK_LACKS(text, secret.left(12));
    }
}

void TestRedaction::aBurstOfMarksKeepsTheSize()
{
    const Sandbox box;
    must(writeFile(box.installation().home.ownSecrets(), "/\\bL\\d/"));
    SessionWriter session(box.path("s.jsonl"), box.project());
    for (int turn = 0; turn < 200; ++turn)
        session
            .user(QString("Now look into the case number %1 as well.")
                      .arg(key("", turn % 9 + 3, "abcdefgh") + QString::number(turn)))
            .agent("It is handled.");
    const QString document = box.ok({"summarize", "--offline", session.path()})["markdown"];
    QVERIFY(document.count("[REDACTED]") > 20);
    QVERIFY(document.toUtf8().size() <= documentBytes);
}

QTEST_GUILESS_MAIN(TestRedaction)
#include "tst_redaction.moc"
