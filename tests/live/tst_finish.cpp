#include "desk/desk.h"
#include "support/hub.h"

#include <QTest>

using namespace sq;
using namespace sq::test;

/// A quest's changes, and their way into its base.
class TestFinish : public QObject
{
    Q_OBJECT

private slots:
    void noFileHidesTheOthers();
    void changedWordsAndLineEndsAreShown();
    void commentsGoOnceWithTheLinesThatTheyAreOnNow();
    void aRefusedCommitLeavesTheIndex();
    void workIsUpdatedMergedAndCleanedUp();
    void aBaseThatIsNotCheckedOutIsMergedToo();
    void aSquashCountsAsMerged();
    void aSuccessorMergesIntoTheFirstBase();
    void soDoesOneThatTookTheChangesAlong();
    void anUpdateMindsOnlyTheEditsInItsWay();
    void aRefusedMergeChangesNothing_data();
    void aRefusedMergeChangesNothing();
    void submodulesFollowAMerge();
    void aBaseCanBeMovedBackOrRenamed();
    void whatGitLeavesOutIsNamed();
    void aConflictCanBeSentToTheAgent();
    void aPushIsNeverForced();
    void anUpdateFetchesWhatOthersHavePushed();
    void aPullRequestIsDraftedOpenedAndFollowed();
};

namespace {

/// A running worktree quest.
struct Worked
{
    explicit Worked(const Sandbox &box, const QStringList &flags = {})
        : id(box.running("Fix the cart", QStringList{"--type", "worktree"} + flags)),
          quest(box.stored(id)), folder(quest.directory), m_box(box)
    {
    }
    Ran cli(const QString &verb, const QStringList &more = {}) const
    {
        return m_box.cli(QStringList{"quest", verb, id, "--json"} + more);
    }
    void commit(const QString &script) const
    {
        m_box.sh(folder, script);
        m_box.ok({"quest", "commit", id, "-m", "Work"});
    }
    /// "path +added -removed" for each file.
    QStringList files() const
    {
        QStringList lines;
        for (const auto &listed : m_box.ok({"quest", "changes", id}).json()["files"].toArray()) {
            const QJsonValue file = listed;
            lines << file["path"].toString()
                         + QString(" +%1 -%2")
                               .arg(file["added"].toInt())
                               .arg(file["removed"].toInt());
        }
        return lines;
    }
    bool isMerged() const { return cli("changes").json()["merged"].toBool(); }
    /// Every branch, stash, index entry and change, here and in the project.
    QString everything() const
    {
        const QString look =
            "git for-each-ref; git status --porcelain=v2 --branch; git diff; git rev-parse -q --verify MERGE_HEAD || true";
        return m_box.sh(folder, look) + m_box.sh(m_box.project(), look);
    }

    const QString id;
    const Quest quest;
    const QString folder;

private:
    const Sandbox &m_box;
};

void addHook(const Sandbox &box, const QString &name, const QByteArray &script)
{
    const QString file = box.project() + "/.git/hooks/" + name;
    must(writeFile(file, "#!/bin/sh\n" + script + '\n'));
    QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

FileDiff diffOf(const Sandbox &box, const Quest &quest, const QString &path)
{
    const Desk desk(box.installation());
    const ChangeList changes = must(desk.changesOf(quest));
    const auto file = std::ranges::find(changes.files, path, &ChangedFile::path);
    return must(desk.diffOf(changes.root, file == changes.files.end() ? ChangedFile() : *file));
}

} // namespace

void TestFinish::noFileHidesTheOthers()
{
    const Sandbox box;
    box.sh(box.project(),
           R"(printf 'one\ntwo\nthree\nfour\n' > old; echo x > gone; echo x > touched; echo x > big
        printf 'a\0' > image; git add .; git commit -qm More
        git config diff.noprefix true; git config color.ui always; git config diff.external false)");
    const Worked worked(box);
    box.sh(
        worked.folder,
        R"(git mv old new; echo five >> new; rm gone; touch -d 2001-01-01 touched image; printf 'b\0' > blob
        echo x > 'a b	c'; echo x > -rf; echo x > ':(glob)*'; printf x > 'line
break'; echo x > $(printf 'latin\351'); echo x > yarn.lock; ln -s /etc/passwd link; git init -q nested)");
    QVERIFY(QFile::resize(worked.folder + "/big", 300 * megabyte));
    QCOMPARE(worked.files(),
             QStringList({"-rf +1 -0", ":(glob)* +1 -0", "a b\tc +1 -0", "big +0 -0", "blob +0 -0",
                          "gone +0 -1", "latin\ufffd +1 -0", "line\nbreak +1 -0", "link +1 -0",
                          "nested +0 -0", "new +1 -0", "yarn.lock +1 -0"}));
    for (const char *path : {"-rf", ":(glob)*", "latin\ufffd", "line\nbreak"})
        QCOMPARE(diffOf(box, worked.quest, path).lines.value(0).text, "x");
    QCOMPARE(diffOf(box, worked.quest, "link").lines.value(0).text, "/etc/passwd");
    QCOMPARE(diffOf(box, worked.quest, "new").remark, "Renamed from old.");
    QCOMPARE(diffOf(box, worked.quest, "new").lines.last().newNumber, 5);
    QCOMPARE(diffOf(box, worked.quest, "gone").lines.value(0).kind, ShownLine::Kind::Removed);
    CHECK_HAS(diffOf(box, worked.quest, "big").remark, "300 MB");

    QFile::remove(worked.folder + "/big");
    QCOMPARE(worked.cli("commit", {"-m", "All of them"}).exitCode, 0);
    QCOMPARE(box.git(worked.folder, {"status", "--porcelain"}), "?? nested/");
}

void TestFinish::changedWordsAndLineEndsAreShown()
{
    const Sandbox box;
    box.sh(
        box.project(),
        R"(printf 'sum += price;\nunlike\n' > a; echo same > ends; git add .; git commit -qm More)");
    const Worked worked(box);
    box.sh(
        worked.folder,
        R"(printf '// Total.\nsum += price * count;\n-- other\n' > a; printf 'same\r\n' > ends)");
    QStringList marked;
    for (const ShownLine &line : diffOf(box, worked.quest, "a").lines) {
        for (const ShownLine::Span &word : line.words)
            marked << line.text.mid(word.start, word.length);
    }
    QCOMPARE(marked, QStringList(" * count"));
    QCOMPARE(diffOf(box, worked.quest, "a").lines.last().text, "-- other");
    CHECK_HAS(diffOf(box, worked.quest, "ends").remark, "line ends");
}

void TestFinish::commentsGoOnceWithTheLinesThatTheyAreOnNow()
{
    const Sandbox box;
    const Worked worked(box);
    const Desk desk(box.installation());
    must(writeFile(worked.folder + "/README.md", "moved down\nAPI_TOKEN=q8Zr4Tn2Vx7Lp9Ws3Kd6\n"));
    for (ReviewComment comment : QList<ReviewComment>{
             {.path = "README.md",
              .line = 1,
              .code = "API_TOKEN=q8Zr4Tn2Vx7Lp9Ws3Kd6",
              .text = "Not in git."},
             {.path = "README.md",
              .line = 1,
              .isOnRemoved = true,
              .code = "# App",
              .text = "Keep this."},
             {.path = "gone.txt", .line = 9, .code = "was here", .text = "Where is it?"}}) {
        comment.quest = worked.quest.id;
        must(desk.saveComment(comment));
    }
    box.say(worked.id, "ASK");
    QVERIFY(box.becomes(worked.id, "waiting"));
    QCOMPARE(must(desk.sendComments(worked.quest.id, 0)).delivery, Delivery::Held);
    CHECK_HAS(errorOf(desk.sendComments(worked.quest.id, 0)), "no comment");
    box.press(worked.id, "n");
    QVERIFY(eventually([&] { return box.prompts(worked.id).size() == 2; }));
    const QString prompt = box.prompts(worked.id).last();
    CHECK_HAS(prompt, "README.md:2\n> API_TOKEN=[REDACTED]\nNot in git.");
    CHECK_HAS(prompt, "README.md:1 (a line that was removed");
    CHECK_HAS(prompt, "gone.txt:9 (the line has changed since)");
    QVERIFY(box.agentLog(worked.id, "approved").isEmpty());
}

void TestFinish::aRefusedCommitLeavesTheIndex()
{
    const Sandbox box;
    const Worked worked(box);
    CHECK_HAS(worked.cli("commit", {"-m", "None"}).err, "nothing to commit");
    box.sh(worked.folder,
           "echo staged > README.md; git add .; echo later >> README.md; echo x > fresh");
    addHook(box, "pre-commit", "echo lint failed; exit 1");
    const QString before = worked.everything();
    CHECK_HAS(worked.cli("commit", {"-m", "Work"}).err, "lint failed");
    QCOMPARE(worked.everything(), before);
    addHook(box, "pre-commit", "exit 0");
    QCOMPARE(worked.cli("commit", {"-m", "#12 is $(fixed)"}).exitCode, 0);
    QCOMPARE(box.sh(worked.folder, "git log -1 --format=%s; git status --porcelain"),
             "#12 is $(fixed)");
}

void TestFinish::workIsUpdatedMergedAndCleanedUp()
{
    const Sandbox box;
    const Worked worked(box);
    QVERIFY(!worked.isMerged());
    box.sh(worked.folder, "echo x > ours");
    CHECK_HAS(worked.cli("merge").err, "quest commit");
    worked.commit("true");
    box.sh(box.project(), "echo x > theirs; git add .; git commit -qm Theirs; echo x > untracked");
    QCOMPARE(worked.cli("changes")["behind"], "1");
    QCOMPARE(worked.cli("update").exitCode, 0);
    QVERIFY(QFile::exists(worked.folder + "/theirs") && !worked.isMerged());

    QCOMPARE(worked.cli("merge").exitCode, 0);
    QVERIFY(QFile::exists(box.project() + "/ours") && worked.isMerged());
    QCOMPARE(worked.files(), QStringList("ours +1 -0"));
    box.sh(worked.folder, "git update-index --assume-unchanged ours; echo hidden > ours");
    QVERIFY(!worked.isMerged());
    box.sh(worked.folder, "echo x > ours");

    CHECK_HAS(worked.cli("complete").err, "--remove-worktree");
    QVERIFY(QFile::exists(worked.folder));
    QCOMPARE(worked.cli("complete", {"--remove-worktree"}).exitCode, 0);
    QVERIFY(!QFile::exists(worked.folder));
    QCOMPARE(must(Desk(box.installation()).overview()).glances.value(worked.quest.id).files, 0);
}

void TestFinish::aBaseThatIsNotCheckedOutIsMergedToo()
{
    const Sandbox box;
    const Worked worked(box);
    worked.commit("echo x > ours");
    box.sh(
        box.project(),
        "echo x > theirs; git add .; git commit -qm Theirs; git switch -qc other; echo dirty > README.md");
    QCOMPARE(worked.cli("merge").exitCode, 0);
    QCOMPARE(box.sh(box.project(),
                    "git ls-tree --name-only main | grep -c 'ours\\|theirs'; git status -sb"),
             "2\n## other\n M README.md");
}

void TestFinish::aSquashCountsAsMerged()
{
    const Sandbox box;
    const Worked worked(box);
    worked.commit("echo x > ours");
    worked.commit("echo y > ours");
    box.sh(box.project(),
           "git merge -q --squash " + worked.quest.branch + "; git commit -qm Squashed");
    QVERIFY(worked.isMerged());
    box.sh(box.project(), "echo z > ours; git commit -qam Later");
    QVERIFY(worked.isMerged());
}

void TestFinish::aSuccessorMergesIntoTheFirstBase()
{
    const Sandbox box;
    const Worked first(box);
    first.commit("echo x > first");
    const Worked second(box, {"--base", first.quest.branch});
    second.commit("echo x > second");
    QCOMPARE(second.files(), QStringList("second +1 -0"));
    first.cli("complete");
    QCOMPARE(second.files(), QStringList({"first +1 -0", "second +1 -0"}));
    QCOMPARE(second.cli("merge").exitCode, 0);
    QVERIFY(QFile::exists(box.project() + "/second") && second.isMerged());
}

void TestFinish::soDoesOneThatTookTheChangesAlong()
{
    const Sandbox box;
    const Worked first(box, {"--description", "Begin."});
    first.commit("echo x > first");
    box.sh(first.folder, "echo x > half");
    const QString second =
        box.ok({"handoff", "send", first.id, "--new", "--active", "--carry"})["target"];
    box.ok({"quest", "commit", second, "-m", "Work"});
    box.ok({"quest", "merge", second});
    QVERIFY(QFile::exists(box.project() + "/first") && QFile::exists(box.project() + "/half"));
}

void TestFinish::anUpdateMindsOnlyTheEditsInItsWay()
{
    const Sandbox box;
    const Worked worked(box);
    box.sh(worked.folder, "echo ours > README.md");
    box.sh(box.project(), "echo x > theirs; git add .; git commit -qm Theirs");
    QCOMPARE(worked.cli("update").exitCode, 0);
    box.sh(box.project(), "echo theirs > README.md; git commit -qam Theirs");
    const QString before = worked.everything();
    CHECK_HAS(worked.cli("update").err, "commit the changes in README.md first");
    QCOMPARE(worked.everything(), before);
}

void TestFinish::aRefusedMergeChangesNothing_data()
{
    QTest::addColumn<QString>("inProject");
    QTest::addColumn<QString>("hook");
    QTest::addColumn<QString>("reason");
    QTest::newRow("a conflict") << "echo theirs > README.md; git commit -qam Theirs" << ""
                                << "conflicts with main in README.md";
    QTest::newRow("a dirty base") << "git config merge.autoStash true; echo dirty >> .gitignore"
                                  << "" << "uncommitted changes in .gitignore";
    QTest::newRow("an untracked file in the way") << "echo mine > ours" << "" << "ours";
    QTest::newRow("an ignored file in the way") << "echo mine > .env" << "" << ".env";
    const QString theirs = "git commit -q --allow-empty -m Theirs; ";
    QTest::newRow("that, with no fast-forward") << theirs + "echo mine > .env" << "" << ".env";
    QTest::newRow("an ignored folder in the way")
        << theirs + "mkdir ours; echo '*' > ours/.gitignore" << "" << "ours/.gitignore";
    QTest::newRow("a locked index") << theirs + "touch .git/index.lock" << "" << "index.lock";
    QTest::newRow("only fast-forwards, elsewhere")
        << theirs + "git config merge.ff only; git switch -qc other" << "" << "merge.ff";
    QTest::newRow("a hook, elsewhere") << theirs + "git switch -qc other" << "exit 1" << "hooks";
    QTest::newRow("a hook") << "git commit -q --allow-empty -m Theirs" << "echo not today; exit 1"
                            << "not today";
}

void TestFinish::aRefusedMergeChangesNothing()
{
    QFETCH(const QString, inProject);
    QFETCH(const QString, hook);
    QFETCH(const QString, reason);
    const Sandbox box;
    const Worked worked(box);
    worked.commit("echo ours > README.md; echo x > ours; echo x > .env; git add -f .env");
    box.sh(box.project(), inProject);
    addHook(box, "pre-merge-commit", hook.toUtf8());
    const QString before = worked.everything() + textOf(box.project() + "/.env");
    const Ran merged = worked.cli("merge");
    QCOMPARE(merged.exitCode, 1);
    CHECK_HAS(merged.err, reason);
    QCOMPARE(worked.everything() + textOf(box.project() + "/.env"), before);
}

void TestFinish::submodulesFollowAMerge()
{
    const Sandbox box;
    box.sh(box.project(), "git -c protocol.file.allow=always submodule -q add " + box.project("lib")
                              + "; git commit -qm Library");
    const Worked worked(box);
    worked.commit("echo x > ours");
    box.sh(box.project(),
           "cd lib; echo x > bump; git add .; git commit -qm Bump; cd ..; git commit -qam Bump");
    QCOMPARE(worked.cli("update").exitCode, 0);
    QVERIFY(QFile::exists(worked.folder + "/lib/bump"));

    worked.commit("cd lib; echo x > own; git add .; git commit -qm Own");
    QCOMPARE(worked.cli("merge").exitCode, 0);
    QVERIFY(QFile::exists(box.project() + "/lib/own"));
    QCOMPARE(box.git(box.project(), {"status", "--porcelain"}), "");
}

void TestFinish::aBaseCanBeMovedBackOrRenamed()
{
    const Sandbox box;
    box.sh(box.project(), "echo x > regretted; git add .; git commit -qm Regretted");
    const Worked worked(box, {"--branch", "named"});
    worked.commit("echo x > ours");
    box.sh(box.project(), "git reset -q --hard HEAD~");
    QCOMPARE(worked.files(), QStringList({"ours +1 -0", "regretted +1 -0"}));

    box.sh(box.project(), "git branch -m trunk");
    CHECK_HAS(worked.cli("merge").err, "no longer exists");
    CHECK_HAS(worked.cli("edit", {"--base", "trnuk"}).err, "trnuk");
    QCOMPARE(worked.cli("edit", {"--base", "trunk"}).err, "");
    QCOMPARE(worked.cli("merge").exitCode, 0);
    QVERIFY(QFile::exists(box.project() + "/ours"));
}

void TestFinish::whatGitLeavesOutIsNamed()
{
    const Sandbox box;
    const Worked worked(box);
    box.sh(
        worked.folder,
        "echo x > ours; git init -q vendor; git update-index --skip-worktree README.md; echo x > README.md");
    CHECK_HAS(box.cli({"quest", "commit", worked.id, "-m", "Work"}).out,
              "Still uncommitted: README.md, vendor");
    CHECK_HAS(box.cli({"quest", "changes", worked.id}).out, "git leaves out README.md");
}

void TestFinish::aConflictCanBeSentToTheAgent()
{
    const Sandbox box;
    const Worked worked(box);
    worked.commit("echo ours > README.md");
    box.sh(box.project(), "echo theirs > README.md; git commit -qam Theirs");
    const QString before = worked.everything();
    CHECK_HAS(worked.cli("update").err, "quest resolve");
    QCOMPARE(worked.everything(), before);
    QCOMPARE(worked.cli("changes").json()["conflicts"][0], "README.md");
    QCOMPARE(worked.cli("resolve")["delivery"], "confirmed");
    CHECK_HAS(box.prompts(worked.id).last(), "conflicts with main in: README.md");

    box.sh(worked.folder, "git merge -q main || true");
    CHECK_HAS(worked.cli("commit", {"-m", "With the markers"}).err, "unfinished");
}

void TestFinish::aPushIsNeverForced()
{
    const Sandbox box;
    const Hub hub(box);
    const Worked worked(box);
    box.git(box.project(), {"config", "remote.origin.push", "+refs/heads/*:refs/heads/*"});
    box.git(box.project(), {"remote", "set-branches", "origin", "main"});
    worked.commit("echo x > ours");
    addHook(box, "pre-push", "echo 3 tests failed; exit 1");
    CHECK_HAS(worked.cli("push").err, "3 tests failed");
    addHook(box, "pre-push", "exit 0");
    QCOMPARE(worked.cli("changes")["unpushed"], "1");
    QCOMPARE(worked.cli("push").exitCode, 0);
    QCOMPARE(worked.cli("changes")["unpushed"], "0");

    box.git(worked.folder, {"commit", "-q", "--amend", "-m", "Rewritten"});
    const QString before = worked.everything() + box.git(hub.repository(), {"for-each-ref"});
    CHECK_HAS(worked.cli("push").err, "git pull");
    QCOMPARE(worked.everything() + box.git(hub.repository(), {"for-each-ref"}), before);
    QCOMPARE(worked.cli("resolve", {"--rejected"})["delivery"], "confirmed");
    CHECK_HAS(box.prompts(worked.id).last(), "My push was rejected");
}

void TestFinish::anUpdateFetchesWhatOthersHavePushed()
{
    const Sandbox box;
    const Hub hub(box);
    const Worked worked(box);
    worked.commit("echo x > ours");
    box.sh(
        box.path(""),
        "git clone -q hub.git mate; cd mate; echo x > theirs; git add .; git commit -qm Theirs; git push -q");
    QCOMPARE(worked.cli("update").exitCode, 0);
    QVERIFY(QFile::exists(worked.folder + "/theirs") && !QFile::exists(box.project() + "/theirs"));
    QCOMPARE(worked.files(), QStringList("ours +1 -0"));
    QCOMPARE(worked.cli("merge").exitCode + worked.cli("push", {"--base"}).exitCode, 0);
    QCOMPARE(box.git(hub.repository(), {"rev-parse", "main"}),
             box.git(worked.folder, {"rev-parse", "HEAD"}));

    box.sh(box.path("mate"), "git pull -q; git commit -q --allow-empty -m More; git push -q");
    box.sh(box.project(), "git commit -q --allow-empty -m Local");
    CHECK_HAS(box.cli({"quest", "update", worked.id}).out, "origin/main has other commits");
}

void TestFinish::aPullRequestIsDraftedOpenedAndFollowed()
{
    const Sandbox box;
    Hub hub(box);
    const Worked worked(
        box, {"--description", "Count quantities, with API_TOKEN=q8Zr4Tn2Vx7Lp9Ws3Kd6."});
    SessionWriter(must(box.store().get<Session>(worked.quest.session)).transcript, worked.folder)
        .user("Multiply each price.")
        .edit(worked.folder + "/ours")
        .agent("The total is right now.")
        .endTurn()
        .user("Commit it.")
        .agent("Committed.")
        .endTurn();
    CHECK_HAS(worked.cli("pr").err, "no commit yet");
    worked.commit("echo x > ours");

    const QByteArray token = qgetenv("GH_ENTERPRISE_TOKEN");
    const QString before = box.git(hub.repository(), {"for-each-ref"});
    for (const char *wrong : {"expired", ""}) {
        qputenv("GH_ENTERPRISE_TOKEN", wrong);
        CHECK_HAS(worked.cli("pr").err, "config key github");
        QCOMPARE(box.git(hub.repository(), {"for-each-ref"}), before);
    }
    qputenv("GH_ENTERPRISE_TOKEN", token);

    const QJsonValue pull = worked.cli("pr").json()["pr"];
    QCOMPARE(pull["state"].toString() + ' ' + pull["checks"].toString(), "open passing");
    QCOMPARE(worked.cli("pr").exitCode, 0);
    QCOMPARE(hub.pullRequests().size(), 1);
    const QJsonObject asked = hub.pullRequests().first();
    QCOMPARE(asked["title"].toString() + ' ' + asked["base"].toString(), "Fix the cart main");
    CHECK_HAS(asked["body"].toString(), "> Count quantities, with API_TOKEN=[REDACTED]");
    CHECK_HAS(asked["body"].toString(), "reported\n\nThe total is right now.");
    CHECK_LACKS(asked["body"].toString(), "Committed.");
    CHECK_LACKS(asked["body"].toString(), box.path(""));

    hub.checksFail = true;
    for (int time = 0; time < 2; ++time)
        QCOMPARE(worked.cli("pr", {"--status"}).json()["pr"]["checks"], "failing");
    QCOMPARE(box.cli({"quest", "show", worked.id, "--json"}).out.count(" fail: lint."), 1);
    hub.hidesCheckRuns = true;
    QCOMPARE(worked.cli("pr", {"--status"}).json()["pr"]["checks"], "none");
    hub.isMerged = true;
    Installation later = box.installation();
    later.clock = [] { return QDateTime::currentDateTimeUtc().addSecs(120); };
    must(Desk(later).keepHouse());
    QVERIFY(worked.isMerged());
}

QTEST_GUILESS_MAIN(TestFinish)
#include "tst_finish.moc"
