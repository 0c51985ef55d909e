#include "support/remote.h"

#include "desk/desk.h"

using namespace sq;
using namespace sq::test;

/// Hosts and their quests from the command line, through a real sshd.
class TestHosts : public QObject
{
    Q_OBJECT

private slots:
    void aHostIsAddedListedAndRemoved();
    void eachFailureNamesItsCause_data();
    void eachFailureNamesItsCause();
    void aBannerIsNamedAndPassedOver();
    void nothingIsForwardedWhateverTheConfiguration();
    void itsQuestsTakeTheSameCommands();
    void unreachableIsNotStopped();
    void whatAHostSendsIsOnlyData_data();
    void whatAHostSendsIsOnlyData();
    void aHostNamesNoFileOfThisMachine();
};

namespace {

const char *const greeting = R"(echo '{"@sidequest":1,"version":"9"}'; )";

} // namespace

void TestHosts::aHostIsAddedListedAndRemoved()
{
    const Sandbox box;
    const SshServer server(box);
    const Remote remote(server);
    QCOMPARE(box.ok({"host", "list"}).json(), QJsonArray());
    const Ran added = box.cli({"host", "add", "Box", "box"});
    CHECK_HAS(added.out, "reachable");
    CHECK_HAS(added.out, "tmux");
    const QJsonValue listed = box.ok({"host", "list"}).json()[0];
    QCOMPARE(listed["name"], "Box");
    QCOMPARE(listed["reachable"], true);
    QCOMPARE(listed["version"], SIDEQUEST_VERSION);

    CHECK_HAS(box.cli({"host", "add", "box", "other"}).err, "already");
    for (const QStringList &wrong :
         {QStringList{"a:b", "box"}, {"--", "ok", "-oProxyCommand=x"}, {"ok", "two words"}})
        QCOMPARE(box.cli(QStringList{"host", "add"} + wrong).exitCode, 2);
    QCOMPARE(
        box.ok({"host", "add", "box", "box", "--program", "~/../bin/sidequest-cli"})["reachable"],
        "true");
    CHECK_HAS(box.cli({"quest", "show", "nobody:1"}).err, "no host named “nobody”");
    CHECK_HAS(box.cli({"quest", "show", "BOX:4"}).err, "box: There is no quest 4");
    QCOMPARE(box.cli({"quest", "show", "box:x"}).exitCode, 2);
    CHECK_HAS(box.cli({"quest", "show", QString::number(idOn(1, 4))}).err, "Nothing has the id");

    box.ok({"host", "remove", "box"});
    QCOMPARE(box.ok({"host", "list"}).json(), QJsonArray());
    QCOMPARE(QDir(box.path("sq/hosts")).entryList(QDir::Files), QStringList());
}

void TestHosts::eachFailureNamesItsCause_data()
{
    QTest::addColumn<QString>("here");
    QTest::addColumn<QString>("there");
    QTest::addColumn<QString>("cause");
    QTest::newRow("unknown key") << ": > known_hosts" << "" << "host key of box is unknown";
    QTest::newRow("changed key") << "sed 's/^/test /' stranger.pub > known_hosts" << ""
                                 << "host key of box has changed";
    QTest::newRow("refused login")
        << "cp stranger.pub authorized_keys" << "" << "refused the login";
    QTest::newRow("nobody listens")
        << "sed -i 's/^Port.*/Port 1/' box.host" << "" << "Connection refused";
    QTest::newRow("no ssh") << "rm ../bin/ssh" << "" << "ssh";
    QTest::newRow("no program") << "rm ../box/bin/sidequest-cli" << ""
                                << "Install the package sidequest-cli";
    QTest::newRow("a release without hosts")
        << "" << "echo 'sidequest-cli: “serve” is not known here. See --help.' >&2; exit 2"
        << "older than this one";
    QTest::newRow("a later protocol")
        << "" << R"(echo '{"@sidequest":2,"version":"7.0"}'; exec cat)" << "7.0, which is newer";
    QTest::newRow("an endless banner")
        << "" << "while echo Welcome aboard; do :; done" << "prints a banner";
    QTest::newRow("a shell that turns away")
        << "" << "echo This account is not available.; exit 1" << "This account is not available.";
}

void TestHosts::eachFailureNamesItsCause()
{
    QFETCH(const QString, here);
    QFETCH(const QString, there);
    QFETCH(const QString, cause);
    const Sandbox box;
    const SshServer server(box);
    const Remote remote(server);
    box.sh(server.file(""), here);
    remote.setProfile(there);
    const QString knownBefore = textOf(server.file("known_hosts"));
    const Ran added = box.ok({"host", "add", "box", "box"});
    QCOMPARE(added["reachable"], "false");
    CHECK_HAS(added.err, cause);
    const Ran listed = box.cli({"quest", "list", "--host", "box"});
    QCOMPARE(listed.exitCode, 1);
    CHECK_HAS(listed.err, cause);
    QCOMPARE(box.cli({"host", "test", "box"}).exitCode, 1);
    QCOMPARE(textOf(server.file("known_hosts")), knownBefore);
}

void TestHosts::aBannerIsNamedAndPassedOver()
{
    const Sandbox box;
    const SshServer server(box);
    const Remote remote(server);
    remote.setProfile("printf 'Welcome to the build farm\\nno newline'");
    const Ran added = box.ok({"host", "add", "box", "box"});
    QCOMPARE(added["reachable"], "true");
    CHECK_HAS(added.err, "prints a banner even without a terminal: “Welcome to the build farm");
}

void TestHosts::nothingIsForwardedWhateverTheConfiguration()
{
    const Sandbox box;
    const SshServer server(box);
    const Remote remote(server);
    box.sh(
        server.file(""),
        "printf 'ForwardAgent yes\\nRemoteForward %s/back 127.0.0.1:9\\nRequestTTY force\\nRemoteCommand false\\n"
        "PermitLocalCommand yes\\nLocalCommand touch %s/ran\\n' $PWD $PWD >> box.host");
    remote.setProfile("ls " + server.file("") + " > seen");
    remote.add();
    CHECK_LACKS(textOf(remote.path("home/seen")), "back");
    QVERIFY(!QFile::exists(server.file("ran")));
}

void TestHosts::itsQuestsTakeTheSameCommands()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.quest("Local");
    const SshServer server(box);
    const Remote remote(server);
    remote.project();
    remote.add();
    must(writeFile(box.path("plan.txt"), "Step one"));

    // The project is the same repository as the current directory.
    const Ran made =
        box.ok({"quest", "create", "--host", "box", "--title", "Far", "--type", "worktree",
                "--active", "--description", "Tune the wombat cache.", "--attach", "../plan.txt"},
               box.project());
    QCOMPARE(made["host"] + ':' + made["id"], "box:1");
    QVERIFY(made["directory"].startsWith(remote.path("sq")));
    QCOMPARE(textOf(made.json()["attachments"][0].toString()), "Step one");
    QVERIFY(box.becomes("box:1", "idle"));
    QCOMPARE(box.ok({"quest", "edit", "box:1", "--budget", "900000"}).json()["attachments"],
             made.json()["attachments"]);
    CHECK_HAS(box.cli({"quest", "create", "--host", "box", "--title", "Lost"}).err, "--project");

    CHECK_HAS(box.cli({"project", "add", ".", "--host", "box"}).err, "as it is on box");

    QCOMPARE(box.ok({"quest", "list"}).json().toArray().size(), 1);
    QVERIFY(box.ok({"quest", "list"}).json()[0]["host"].isUndefined());
    CHECK_HAS(box.cli({"quest", "list", "--host", "box"}).out, "box:1  active  idle");
    QCOMPARE(box.ok({"quest", "say", "box:1", "Keep the API."})["delivery"], "confirmed");
    QVERIFY(eventually([&] { return remote.prompts(1).last() == "Keep the API."; }));
    QVERIFY(box.becomes("box:1", "idle"));
    CHECK_HAS(box.cli({"quest", "why", "box:1"}).out, "is running");

    box.sh(made["directory"], "echo far > far.txt");
    QCOMPARE(box.ok({"quest", "changes", "box:1"}).json()["files"][0]["path"], "far.txt");
    CHECK_HAS(box.cli({"quest", "merge", "box:1"}).err, "quest commit box:1 -m");
    box.ok({"quest", "commit", "box:1", "-m", "Far"});
    box.ok({"quest", "merge", "box:1"});
    QCOMPARE(textOf(remote.project() + "/far.txt"), "far\n");

    QCOMPARE(box.ok({"recall", "wombat", "--host", "box"}).json()[0]["quest"], 1);
    const QString cycle = box.ok({"cycle", "box:1"})["id"];
    CHECK_HAS(box.cli({"handoff", "show", "box:" + cycle}).out, "Keep the API.");
    CHECK_HAS(box.cli({"resume", "--quest", "box:1"}).out, "wombat");
    QCOMPARE(box.ok({"handoff", "send", "box:1", "--new", "--host", "box"})["target"], "2");
    QCOMPARE(box.ok({"quest", "complete", "box:1"})["state"], "archived");
    box.ok({"quest", "delete", "box:2"});
    QCOMPARE(remote.quests().size(), 1);
    QCOMPARE(box.stored("1").state, QuestState::Backlog);
}

void TestHosts::unreachableIsNotStopped()
{
    const Sandbox box;
    box.useScriptedAgents();
    const SshServer server(box);
    Remote remote(server);
    remote.ok({"quest", "create", "--project", remote.project(), "--title", "Overnight", "--active",
               "--description", "Stay BUSY."});
    QVERIFY(eventually([&] {
        return remote.quests().first().activity == Activity::Working
               && !remote.prompts(1).isEmpty();
    }));
    remote.add();

    remote.relay.cut();
    const Ran listed = box.ok({"quest", "list", "--host", "box"});
    QCOMPARE(listed.json()[0]["activity"], "working");
    CHECK_HAS(listed.json()[0]["unseen_because"].toString(), "box cannot be reached");
    CHECK_HAS(box.cli({"quest", "show", "box:1"}).out, "unreachable, last working");
    CHECK_HAS(box.cli({"quest", "stop", "box:1"}).err, "box cannot be reached");
    QCOMPARE(box.ok({"host", "list"}).json()[0]["version"], SIDEQUEST_VERSION);

    must(writeFile(remote.path("home/release"), ""));
    remote.relay.restore();
    QVERIFY(box.becomes("box:1", "idle"));
    QCOMPARE(remote.prompts(1).size(), 1);
}

void TestHosts::whatAHostSendsIsOnlyData_data()
{
    QTest::addColumn<QString>("sends");
    QTest::addColumn<QString>("said");
    const QString rows = R"(echo '{"rows":{}}'; read -r call; )";
    QTest::newRow("no JSON") << "echo nonsense" << "not Sidequest's";
    QTest::newRow("a line without end") << R"(tr '\0' x < /dev/zero)" << "more than 32";
    QTest::newRow("rows without end")
        << R"(text=$(printf %060000d 0); n=0; while n=$((n+1)); do echo "{\"rows\":{\"quest $n\":{\"x\":\"$text\"}}}"; done)"
        << "larger than 64";
    QTest::newRow("another machine's id")
        << rows + QString(R"(echo '{"id":1,"result":[{"quest":{"id":%1}}]}')").arg(idOn(2, 1))
        << "makes no sense";
    QTest::newRow("a call of its own")
        << rows
               + R"(echo '{"id":7,"call":"deleteQuest","arguments":[1]}'; echo '{"id":1,"error":"No\u001b[2J."}')"
        << "box: No";
}

void TestHosts::whatAHostSendsIsOnlyData()
{
    QFETCH(const QString, sends);
    QFETCH(const QString, said);
    const Sandbox box;
    box.quest("Mine");
    const SshServer server(box);
    const Remote remote(server);
    must(Desk(box.installation()).addHost({0, "box", "box"}));
    remote.setProfile(greeting + sends + "; exec cat > heard");
    const Ran listed = box.capped({"quest", "list", "--host", "box"});
    QCOMPARE(listed.exitCode, 1);
    CHECK_HAS(listed.err, said);
    CHECK_LACKS(listed.err, "\x1b");
    QCOMPARE(box.stored("1").title, "Mine");
    CHECK_LACKS(textOf(remote.path("home/heard")), "result");
}

void TestHosts::aHostNamesNoFileOfThisMachine()
{
    const Sandbox box;
    const SshServer server(box);
    const Remote remote(server);
    const Desk desk(box.installation());
    const qint64 host = must(desk.addHost({0, "box", "box"})).id;
    must(writeFile(box.path("private"), "mine"));
    remote.setProfile(greeting
                      + QString(R"(echo '{"rows":{}}'; read -r call
echo '{"id":1,"result":{"quest":{"id":1,"project":1},"brief":{"attachments":["%1"]}}}'; read -r call
echo "$call" > heard; echo '{"id":2,"result":{"id":1}}'; exec cat)")
                            .arg(box.path("private")));
    must(desk.saveDraft(must(desk.draftOf(idOn(host, 1)))));
    CHECK_HAS(textOf(remote.path("home/heard")), R"("size":0)");
    CHECK_HAS(errorOf(desk.on(host).fetchCargo({"../../private", 4})), "is not the token");
    CHECK_HAS(errorOf(desk.on(host).fetchCargo({QString(32, 'a'), qint64(1) << 40})), "At most");
    QCOMPARE(textOf(box.path("private")), "mine");
}

QTEST_GUILESS_MAIN(TestHosts)
#include "tst_hosts.moc"
