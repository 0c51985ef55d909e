#include "base/process.h"
#include "delivery/typing.h"
#include "support/sandbox.h"

#include <QSqlRecord>

using namespace sq;
using namespace sq::test;

/// The home, a project and the program can each move, and a database can be put back.
class TestHome : public QObject
{
    Q_OBJECT

private slots:
    void movesWhileASessionRuns_data();
    void movesWhileASessionRuns();
    void noStoredPathNamesTheHome();
    void whatFormat3StoredOpensWhole();
    void whatFormat4StoredOpensWhole();
    void whatFormat5StoredOpensWhole();
    void submodulesMoveAlong();
    void aCopyLeavesTheOriginalAlone();
    void aProjectIsFollowed();
    void hooksSurviveAMoveOfTheProgram();
    void journalFilesAreRediscovered();
    void idsNeverReturn();
    void aBrokenDatabaseIsNamed_data();
    void aBrokenDatabaseIsNamed();
    void aJobThatMissedAMoveWithdrawsNothing();
};

namespace {

Ran runOther(const Sandbox &box, const QString &program, const QStringList &arguments)
{
    const Finished finished = must(run({.program = program,
                                        .arguments = arguments + QStringList("--json"),
                                        .directory = box.path("app")}));
    return {finished.exitCode, finished.output, finished.errors};
}

Quest stoppedWorktree(const Sandbox &box)
{
    const QString id = box.running("Work", {"--type", "worktree"});
    box.ok({"quest", "stop", id});
    must(writeFile(box.stored(id).directory + "/README.md", "edited\n"));
    return box.stored(id);
}

QString finding(const Sandbox &box, const QString &subject)
{
    return box.cli({"doctor"}).out.split('\n').filter(' ' + subject + ' ').join('\n');
}

} // namespace

void TestHome::movesWhileASessionRuns_data()
{
    QTest::addColumn<QString>("maker");
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    const QString own = builtProgram("sidequest-cli");
    const QString tooLongForASocket(100, 'x');
    QTest::newRow("plain") << own << "sq" << "moved";
    QTest::newRow("to a long path") << own << "sq" << tooLongForASocket;
    QTest::newRow("from a long path") << own << tooLongForASocket << "moved";
    QTest::newRow("of an earlier release") << qEnvironmentVariable("PREVIOUS") << "sq" << "moved";
}

void TestHome::movesWhileASessionRuns()
{
    QFETCH(const QString, maker);
    QFETCH(const QString, from);
    QFETCH(const QString, to);
    if (maker.isEmpty())
        QSKIP("Set PREVIOUS to an earlier release's sidequest-cli.");
    Sandbox box(from);
    box.useScriptedAgents();
    box.sh(box.path({}), "git init -q app; cd app; git commit -qm Begin --allow-empty");
    const QString program = box.path("home/sidequest-cli");
    QVERIFY(QFile::copy(maker, program));
    runOther(box, program, {"project", "add", "."});
    for (const char *title : {"Source", "Target"}) {
        const QString id = runOther(box, program,
                                    {"quest", "create", "--title", title, "--type", "worktree",
                                     "--active", "--description", "Build it."})["id"];
        QVERIFY(eventually(
            [&] { return runOther(box, program, {"quest", "show", id})["activity"] == "idle"; }));
    }
    box.type("2", "a draft");
    const Ran sent = runOther(box, program, {"handoff", "send", "1", "--to", "2"});
    QCOMPARE(sent["delivery"], "held");
    QVERIFY(QFile::remove(program) && QFile::copy(builtProgram("sidequest-cli"), program));
    QCOMPARE(box.activity("2"), "idle");

    box.moveHome(to);
    QCOMPARE(box.activity("2"), "idle");
    box.press("2", "C-u");
    QVERIFY(eventually([&] { return box.delivery(sent["id"]) == "confirmed"; }));
    // Its hook confirms before it notes the prompt.
    QVERIFY(eventually([&] { return box.prompts("2").size() > 1; }));
    QCOMPARE(box.prompts("2").filter(box.path(to + "/handoffs/")).size(), 1);
    const QString folder = box.stored("1").directory;
    QCOMPARE(folder, box.path(to + "/worktrees/1"));
    CHECK_HAS(box.git(box.path("app"), {"worktree", "list"}), folder);
    // Its hook still has the old path.
    box.say("1", "/handoff GO_ON");
    QVERIFY(eventually(
        [&] { return !box.prompts("1").filter("GO_ON").filter("Read the handoff").isEmpty(); }));
    QCOMPARE(box.agentLog("1", "launch").last()["directory"].toString(), folder);
    QVERIFY(!QFile::exists(box.path(from + "/sidequest.db")));
}

void TestHome::noStoredPathNamesTheHome()
{
    Sandbox box;
    box.useScriptedAgents();
    box.ok({"sample"});
    box.ok({"account", "add", "spare"});
    const Ran entry = box.ok({"journal", "write", "Lore", "--body", "Old lessons."}, box.project());
    const QString quest = box.quest("All", {"--type", "worktree", "--account", "spare", "--attach",
                                            box.path("app/README.md"), "--journal", entry["id"],
                                            "--context", "Sample shop"});
    const Ran sent = box.ok({"handoff", "send", "1", "--to", quest});
    box.ok({"quest", "start", quest});
    QVERIFY(box.becomes(quest, "idle"));
    box.ok({"quest", "stop", quest});
    const QString before = box.ok({"quest", "show", quest}).out;
    QVERIFY(before.count(box.path("sq/")) >= 5);

    box.moveHome("moved");
    QCOMPARE(box.ok({"quest", "show", quest}).out,
             QString(before).replace(box.path("sq/"), box.path("moved/")));
    CHECK_HAS(box.ok({"search", "lessons"}).json()[0]["file"].toString(),
              box.path("moved/journal/"));
    for (const char *table : {"projects", "accounts", "quests", "briefs", "sessions", "meters",
                              "journals", "handoffs"}) {
        for (QSqlQuery rows = must(box.db().query(QString("SELECT * FROM ") + table));
             rows.next();) {
            for (int column = 0; column < rows.record().count(); ++column) {
                // What a handoff says of the past stays as it was said.
                if (rows.record().fieldName(column) != "carry")
                    CHECK_LACKS(rows.value(column).toString(), box.path("sq/"));
            }
        }
    }
}

void TestHome::whatFormat3StoredOpensWhole()
{
    const Sandbox box;
    const Home home = box.installation().home;
    must(writeFile(home.database(), must(readFile(recorded("home-format-3/sidequest.db")))));
    QCOMPARE(box.stored("1").directory, home.path("sample"));
    CHECK_HAS(box.description("2"), "Read the handoff first: " + home.handoffs() + "/retry-lost");
    QCOMPARE(must(box.store().get<JournalEntry>(1)).file,
             home.path("journal/sample-shop/retry-lost-payment-webhooks.md"));
}

void TestHome::whatFormat4StoredOpensWhole()
{
    const Sandbox box;
    const Home home = box.installation().home;
    must(writeFile(home.database(), must(readFile(recorded("home-format-4/sidequest.db")))));
    QCOMPARE(box.stored("1").directory, home.path("sample"));
    QCOMPARE(box.delivery("1"), "stored");
    const Session session = must(box.store().get<Session>(box.stored("1").session));
    QCOMPARE(must(box.store().spentWith(session, {})), 31'200);
}

void TestHome::whatFormat5StoredOpensWhole()
{
    const Sandbox box;
    const Home home = box.installation().home;
    must(writeFile(home.database(), must(readFile(recorded("home-format-5/sidequest.db")))));
    const Store &store = box.store();
    const ProjectSettings settings = must(store.findOrNew<ProjectSettings>(1));
    QCOMPARE(settings.setUp, "npm ci");
    QCOMPARE(settings.branchPattern, "me/{title}");
    QCOMPARE(box.stored("3").wantedBranch, "me/named");
    QCOMPARE(must(store.findOrNew<SetUp>(2)).state, SetUpState::Failed);
    QCOMPARE(must(store.findOrNew<Glance>(2)).need(), Attention::Failed);
    QCOMPARE(must(store.findOrNew<PullRequest>(1)).checks, CheckState::Passing);
    QCOMPARE(must(store.findOrNew<ReviewComment>(1)).text, "Stop after five.");
}

void TestHome::submodulesMoveAlong()
{
    Sandbox box;
    box.sh(box.project(), "git -c protocol.file.allow=always submodule -q add " + box.project("lib")
                              + "; git commit -qm Library");
    const QString id = QString::number(stoppedWorktree(box).id);
    QVERIFY(QDir().mkpath(box.path("far/down")));
    box.moveHome("far/down/moved");
    CHECK_HAS(finding(box, "Home"), "It has moved from " + box.path("sq") + ". 1 worktree");
    box.sh(box.stored(id).directory, "echo x > lib/new");
    QCOMPARE(box.git(box.stored(id).directory + "/lib", {"status", "--porcelain"}), "?? new");
}

void TestHome::aCopyLeavesTheOriginalAlone()
{
    Sandbox box;
    const Quest original = stoppedWorktree(box);
    const QString id = QString::number(original.id);
    box.moveHome("copy", true);
    CHECK_HAS(finding(box, "Worktrees"), "starting the quest mends that");
    CHECK_HAS(box.ok({"quest", "start", id}).err, "as after a copy");
    const Quest copy = box.stored(id);
    QCOMPARE(copy.directory, box.path("copy/worktrees/1"));
    box.git(copy.directory, {"commit", "-qam", "In the copy"});
    QCOMPARE(box.git(copy.directory, {"show", "--format=%D", "--name-only"}),
             "HEAD -> " + copy.branch + "\n\nREADME.md");
    QCOMPARE(box.git(original.directory, {"status", "--short", "--branch"}),
             "## " + original.branch + "\n M README.md");
    CHECK_HAS(box.git(box.project(), {"worktree", "list"}), original.directory);
}

void TestHome::aProjectIsFollowed()
{
    const Sandbox box;
    const Quest apart = stoppedWorktree(box);
    const QString within = box.quest("Within", {"--context", "app"});
    const Ran written =
        box.ok({"handover", "write", "Done", "--summary", "It works.", "--next", "Ship it."},
               box.project());
    QVERIFY(QDir().rename(box.project(), box.path("renamed")));
    CHECK_HAS(box.cli({"quest", "start", within}).err, "project set --path");
    CHECK_HAS(finding(box, "Projects"), "project set");
    CHECK_HAS(box.cli({"project", "set", "app", "--path", box.project("other")}).err, "already");

    QCOMPARE(box.ok({"project", "set", "app", "--path", "renamed"})["path"], box.path("renamed"));
    QCOMPARE(box.ok({"quest", "start", within})["directory"], box.path("renamed"));
    QCOMPARE(must(box.store().get<Brief>(within.toLongLong())).contextProjects,
             {box.path("renamed")});
    QCOMPARE(box.git(apart.directory, {"status", "--short"}), "M README.md");
    CHECK_HAS(box.ok({"handoff", "show", written["id"]}).out, "Ship it.");
}

void TestHome::hooksSurviveAMoveOfTheProgram()
{
    Sandbox box;
    box.useScriptedAgents();
    box.project();
    const QString program = box.path("first/sidequest-cli");
    QVERIFY(QDir().mkpath(box.path("first"))
            && QFile::copy(builtProgram("sidequest-cli"), program));
    const QString quest = runOther(
        box, program,
        {"quest", "create", "--title", "T", "--active", "--description", "Build it."})["id"];
    QVERIFY(eventually(
        [&] { return runOther(box, program, {"quest", "show", quest})["activity"] == "idle"; }));
    // As earlier releases wrote it.
    const QString settings = box.path("home/.claude/settings.json");
    const QString command =
        QString("SIDEQUEST_HOME='%1' '%2' hook --outside").arg(box.path("sq"), program);
    must(writeFile(settings, QString(R"({"hooks":{"SessionStart":[{"hooks":[{"command":"%1"}]}]}})")
                                 .arg(command)
                                 .toUtf8()));
    QVERIFY(QDir(box.path("first")).removeRecursively());

    CHECK_HAS(finding(box, "Home"), "hooks now use this one");
    box.say(quest, "/handoff --note");
    QVERIFY(eventually([&] {
        return box.screen(quest).contains("writing this session's note")
               || must(box.store().noteOf(1)).has_value();
    }));
    box.ok({"quest", "stop", quest});
    box.moveHome("moved");
    box.ok({"quest", "list"});
    const QString mended = QJsonDocument::fromJson(must(
        readFile(settings)))["hooks"]["SessionStart"][0]["hooks"][0]["command"]
                               .toString();
    const QString event =
        QString(R"({"hook_event_name":"SessionStart","cwd":"%1"})").arg(box.project());
    CHECK_HAS(box.sh(box.project(), "echo " + shellQuote(event) + " | " + mended),
              "This is session 2.");
}

void TestHome::journalFilesAreRediscovered()
{
    const Sandbox box;
    const Ran entry =
        box.ok({"journal", "write", "Lore", "--body", "About zebras."}, box.project());
    const auto found = [&](const QString &word) {
        return box.ok({"search", word}).json().toArray();
    };
    QVERIFY(QFile::rename(entry["file"], box.path("away.md")));
    QCOMPARE(found("zebras").size(), 0);
    QCOMPARE(box.ok({"journal", "list"}).json().toArray().size(), 0);
    CHECK_HAS(finding(box, "Journal"), "lore.md");
    QVERIFY(box.ok({"journal", "write", "Lore", "--body", "Other."}, box.project())["file"]
            != entry["file"]);
    QVERIFY(QFile::rename(box.path("away.md"), entry["file"]));
    QCOMPARE(found("zebras").at(0)["id"].toVariant().toString(), entry["id"]);

    const QString folder = QFileInfo(entry["file"]).path();
    must(writeFile(folder + "/by hand.MD",
                   "\xef\xbb\xbf---\r\nTitle: Bug #42\r\n---\r\nAbout okapis.\r\n"));
    must(writeFile(folder + "/latin.md", "Caf\xe9"));
    QCOMPARE(found("okapis").at(0)["title"].toString(), "Bug #42");
    const Ran listed = box.ok({"journal", "list", "--project", "app"});
    QCOMPARE(listed.json().toArray().size(), 3);
    CHECK_HAS(listed.err, "latin.md, line 1: this is not UTF-8");
}

void TestHome::idsNeverReturn()
{
    Sandbox box;
    const QString source = box.source();
    must(box.db().run("VACUUM INTO ?", {box.path("backup")}));
    const Ran lost = box.ok({"handoff", "send", source, "--new", "--offline"});
    const qint64 worker = stoppedWorktree(box).id;
    for (const bool hasMarks : {true, false}) {
        box.moveHome(hasMarks ? "a" : "b");
        const Home home = box.installation().home;
        box.sh(home.root(), QString("rm sidequest.db*; cp ../backup sidequest.db; rm -rf ")
                                + (hasMarks ? "" : "ids"));
        const Ran sent = box.ok({"handoff", "send", source, "--new", "--offline"});
        QVERIFY(sent["target"].toLongLong() > worker);
        QVERIFY(!hasMarks || sent["id"].toLongLong() > lost["id"].toLongLong());
        QCOMPARE(must(readFile(home.database()))[18], 2); // WAL
        CHECK_HAS(finding(box, "Worktrees"), "belongs to no quest");
    }
}

void TestHome::aBrokenDatabaseIsNamed_data()
{
    QTest::addColumn<int>("kept");
    QTest::addColumn<int>("garbage");
    QTest::addColumn<QString>("told");
    QTest::newRow("empty") << 0 << 0 << "is empty";
    QTest::newRow("no database") << 0 << 9000 << "is damaged";
    QTest::newRow("cut") << 30'000 << 0 << "is damaged";
    QTest::newRow("overwritten") << 8192 << 200'000 << "is damaged";
}

void TestHome::aBrokenDatabaseIsNamed()
{
    QFETCH(const int, kept);
    QFETCH(const int, garbage);
    QFETCH(const QString, told);
    const Sandbox box;
    const QString file = box.ok({"handoff", "send", box.source(), "--new", "--offline"})["file"];
    backdate(file, 100);
    const QString database = box.installation().home.database();
    const QByteArray broken = must(readFile(database)).left(kept) + QByteArray(garbage, 'x');
    must(writeFile(database, broken));
    for (const QStringList &command : {QStringList{"quest", "list"}, {"doctor"}}) {
        const Ran ran = box.cli(command);
        QCOMPARE(ran.exitCode, 1);
        CHECK_HAS(ran.out + ran.err, told);
        CHECK_HAS(ran.out + ran.err, "a backup in its place");
    }
    box.cli({"prune"});
    QVERIFY(QFile::exists(file));
    QCOMPARE(must(readFile(database)), broken);
}

void TestHome::aJobThatMissedAMoveWithdrawsNothing()
{
    // With a path too long for a socket, tmux stays in reach of the former home.
    Sandbox box(QString(100, 'x'));
    const QString target = box.running("Target");
    box.type(target, "a draft");
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", target});
    {
        const Context job = must(Context::open(box.installation()));
        const QuestLock lock = must(QuestLock::take(job, target.toLongLong()));
        box.moveHome("moved");
        QVERIFY(failedAs(flushOutbox(job, lock), Error::Kind::Unseen));
    }
    QCOMPARE(box.delivery(sent["id"]), "held");
}

QTEST_GUILESS_MAIN(TestHome)
#include "tst_home.moc"
