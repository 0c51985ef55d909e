#include "support/handoffs.h"

using namespace sq;
using namespace sq::test;

/// What the record proves of the work: checks, git, files and edits.
class TestWork : public QObject
{
    Q_OBJECT

private slots:
    void init();
    void cleanup();
    void verdicts_data();
    void verdicts();
    void aFailureBlocksUntilItsKindRuns_data();
    void aFailureBlocksUntilItsKindRuns();
    void oneTestDoesNotClearASuite();
    void assertionsComeBeforeLogs();
    void aCommentOnAFailureKeepsItsEnd();
    void oneFailureIsToldOnce();
    void aCutListOfFailuresSaysSo();
    void aStepIsDatedByItsFirstCallShown();
    void aTurnsGitCommandsKeepTheirOrder();
    void aCommentNamesNothing();
    void onlyTheProjectsCommitsCount();
    void editsAreCountedUntilTheTreeIsClean();
    void aStatusTellsWhichEditsAreStillOpen_data();
    void aStatusTellsWhichEditsAreStillOpen();
    void aCallWithNoResultMayHaveWorked();
    void whatHoldsACommitBackIsTold();
    void aRunOfNoTestsIsNoPass_data();
    void aRunOfNoTestsIsNoPass();
    void anUndoneCommitSaysSo();
    void aRebasedCommitSaysSo();
    void onlyTheLatestStatusHolds();
    void aCommitsOutcomeIsNeverHidden();
    void aFailedLineWritesNothing();
    void theFileAsLastSeenHasTheLastWord();
    void aConflictBlocksUntilItEnds();
    void filesComeFromResultsAndGit();
    void movedAndRemovedFilesSaySo();
    void changesOutsideEditCallsAreOwnedUpTo();
    void anUntrackedFolderIsOneItem();
    void aRepositoryForDotfilesIsNotTheProjects();
    void definitionsChangeOnlyWithTheirLines_data();
    void definitionsChangeOnlyWithTheirLines();
    void aDiffIsWholeOrAbsent();
    void outputShowsOnlyForFailuresAndTheLastCalls();
    void everyAgentsEditsAreRead_data();
    void everyAgentsEditsAreRead();
    void workInAnotherFolderSaysWhere();

private:
    Written written() const { return {*m_box, m_session->path()}; }
    void replace(const QString &file, const QString &before, const QString &after,
                 const QString &original = {});
    void dropLastRecord() const;

    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<SessionWriter> m_session;
};

void TestWork::init()
{
    m_box = std::make_unique<Sandbox>();
    m_session = std::make_unique<SessionWriter>(m_box->path("s.jsonl"));
    m_session->user("Get it green.");
}

void TestWork::cleanup()
{
    m_session.reset();
    m_box.reset();
}

void TestWork::replace(const QString &file, const QString &before, const QString &after,
                       const QString &original)
{
    m_session->tool(
        "Edit", {{"file_path", "/work/app/" + file}, {"old_string", before}, {"new_string", after}},
        "Updated.", false, {{"originalFile", original}});
}

void TestWork::dropLastRecord() const
{
    QFile file(m_session->path());
    QVERIFY(file.resize(must(readFile(file.fileName())).chopped(1).lastIndexOf('\n') + 1));
}

void TestWork::verdicts_data()
{
    QTest::addColumn<QString>("output");
    QTest::addColumn<bool>("failed");
    QTest::addColumn<QString>("verdict");
    QTest::newRow("make test") << "ValueError: on purpose" << false << ": passed";
    QTest::newRow("npx --yes yamllint@latest a.yml") << "" << false << ": passed";
    QTest::newRow("quietly test bun test") << "" << false << ": passed";
    QTest::newRow("set -o pipefail; make test | tail") << "" << false << ": passed";
    QTest::newRow("make test | tail")
        << "noise\n8 passed" << false << "exit status hidden; the output says `8 passed`";
    QTest::newRow("go test ./... | tail")
        << "ok  \tshop/pay\t1s\nok  \tshop/tax\t2s [no tests to run]" << false
        << "says `ok shop/pay 1s`";
    QTest::newRow("make lint | tail")
        << "a.py:1:2: unused" << false
        << "exit status hidden; the output shows failure: `a.py:1:2: unused`";
    QTest::newRow("forgiving test bun test")
        << "7 pass\n 2 fail\nRan 9 tests." << false << "the output shows failure: `2 fail`";
    QTest::newRow("go test ./... | tail -2")
        << "PASS\nFAIL" << false << "the output shows failure: `FAIL`";
    QTest::newRow("pytest plugin")
        << "== 1 failed in 1s ==\n== 4 passed in 2s ==" << false << ": passed";
    QTest::newRow("make build && make test | tail")
        << "a.c:1:2: error: no" << true << "): failed: `a.c:1:2";
    QTest::newRow("make lint; echo done")
        << "done" << false << "exit status hidden; the output ends `done`";
    QTest::newRow("make lint\ngit status") << "" << false << "exit status hidden; no output";
    QTest::newRow("make test && git push")
        << "fatal: no remote" << true << "the command line failed";
    QTest::newRow("npm test") << "Command timed out and was moved to the background (ID: b1)."
                              << false << "moved to the background; no result recorded";
}

void TestWork::verdicts()
{
    QFETCH(const QString, output);
    QFETCH(const bool, failed);
    QFETCH(const QString, verdict);
    m_session->shell(QTest::currentDataTag(), output, failed);
    const Written record = written();
    CHECK_HAS(record[Part::Checks] + record[Part::Blockers], verdict);
    QCOMPARE(record.summary.carry.blockers.size(),
             verdict.contains("failure") || verdict.contains(": failed") ? 1 : 0);
}

void TestWork::aFailureBlocksUntilItsKindRuns_data()
{
    QTest::addColumn<QString>("failing");
    QTest::addColumn<QString>("next");
    QTest::addColumn<QString>("output");
    QTest::addColumn<bool>("blocks");
    QTest::newRow("a build hides no test") << "go test ./..." << "go build ./..." << "" << true;
    QTest::newRow("a test sets a build aside")
        << "go build ./..." << "go test ./..." << "ok" << false;
    QTest::newRow("rerun in another order")
        << "go test ./a -run X" << "go test -v -run X ./a | tail" << "PASS" << false;
    QTest::newRow("rerun that hangs")
        << "npm test" << "npm test" << "Command running in background with ID: b1" << true;
    QTest::newRow("rerun without the work")
        << "npm test" << "git stash && npm test && git stash pop" << "" << true;
    QTest::newRow("a probe") << "git config core.editor" << "ls" << "" << false;
}

void TestWork::aFailureBlocksUntilItsKindRuns()
{
    QFETCH(const QString, failing);
    QFETCH(const QString, next);
    QFETCH(const QString, output);
    QFETCH(const bool, blocks);
    m_session->shell(failing, "it broke", true)
        .edit("a.go")
        .shell("eslint .", "sh: eslint: command not found", true)
        .shell(next, output);
    const Written record = written();
    QCOMPARE(record.list("blockers"), blocks ? '`' + failing + "` fails: it broke" : "");
    QCOMPARE(record[Part::Blockers].contains("1 edit call since"), blocks);
}

void TestWork::oneTestDoesNotClearASuite()
{
    m_session->shell("DB=pg pytest", "3 failed", true)
        .shell("DB=pg pytest a.py", "1 passed")
        .shell("DB=lite pytest", "9 passed");
    const Written record = written();
    QCOMPARE(record.list("blockers"), "");
    CHECK_HAS(record[Part::Checks], "failed: `3 failed` (not run again in this form");
    CHECK_HAS(record[Part::Blockers], "Latest checks has an earlier failure (L3)");
    m_session->shell("DB=pg pytest -q", "9 passed");
    CHECK_LACKS(written()[Part::Checks], "3 failed");
    m_session->shell("go test ./pay -run TestOne", "--- FAIL: TestOne", true)
        .shell("just test", "ok");
    CHECK_LACKS(written()[Part::Checks], "TestOne");
}

void TestWork::assertionsComeBeforeLogs()
{
    QString output;
    for (int line = 0; line < 20; ++line)
        output += QString("ERROR pool: connection %1 closed\n").arg(line);
    m_session->shell("go test ./...",
                     output + "    sum_test.go:9: got 3, want 4\n--- FAIL: TestSum (0.00s)\nFAIL",
                     true);
    CHECK_HAS(written()[Part::Blockers],
              "failed: `sum_test.go:9: got 3, want 4`, `--- FAIL: TestSum (0.00s)`");
}

void TestWork::aCommentOnAFailureKeepsItsEnd()
{
    m_session->shell("pytest", "FAILED test_a", true)
        .agent(QString("The lock could be held for longer. ").repeated(12) + "No, use a QUEUE.")
        .edit("a.py")
        .agent("Edited.");
    CHECK_HAS(written()[Part::Blockers], "No, use a QUEUE.");
}

void TestWork::aCutListOfFailuresSaysSo()
{
    m_session->shell("go test ./...", "--- FAIL: TestA\n--- FAIL: TestB", true)
        .edit("a.go")
        .agent("Done.");
    CHECK_HAS(written()[Part::Abstract], "failed: `--- FAIL: TestA` […]");
}

void TestWork::aStepIsDatedByItsFirstCallShown()
{
    m_session->tool("Read", {{"file_path", "/work/app/a.c"}}, "x").edit("a.c");
    for (int step = 0; step < 8; ++step)
        m_session->agent("On to the next.").edit("b.c");
    CHECK_HAS(written()[Part::Standing], "- L4 → edit `a.c`");
}

void TestWork::oneFailureIsToldOnce()
{
    const QString why = QString("The helper is unused since the rewrite, and can go. ").repeated(2);
    for (const char *command : {"make lint", "eslint src"})
        m_session->shell(command, "a.js:3:1: UNUSED helper", true).agent(why);
    m_session->edit("a.js").shell("eslint src", "").shell("make lint", "").agent("Clean.");
    m_session->user("Good, what else?").agent("Nothing.");
    QCOMPARE(written()[Part::Findings].count("UNUSED"), 1);
}

void TestWork::aTurnsGitCommandsKeepTheirOrder()
{
    m_session->shell("git pull", "Updating 1111111..2222222")
        .edit("a.c")
        .shell("git checkout -b mend", "Switched to a new branch 'mend'")
        .shell("git commit -am Mend", "[mend 3333333] Mend")
        .shell("git push", "To host:app\n   2222222..3333333  mend -> mend");
    CHECK_HAS(written()[Part::Standing],
              "git pull; edited a.c; git checkout -b; commit 3333333; git push");
}

void TestWork::aCommentNamesNothing()
{
    replace("a.c", "total = oldCount;",
            "// No more oldCount.\n"
                + QString("total = newCount; // Nor spareCount.\n").repeated(99));
    CHECK_HAS(written()[Part::Edits],
              "the added lines name newCount; the removed lines name oldCount.");
}

void TestWork::onlyTheProjectsCommitsCount()
{
    m_session
        ->shell("git commit -am Real && git push",
                "[main 1111111] Real\n   0000000..1111111  main -> main")
        .shell("cd /tmp/toy && git commit -m Toy", "[main 2222222] Toy")
        .shell("mkdir t && cd t && git init && git commit -m Fresh", "[main 3333333] Fresh")
        .agent("Done.");
    const Written record = written();
    CHECK_HAS(record[Part::Abstract],
              "the last commit shown, 1111111 “Real” (L3); then a push (L3)");
    CHECK_LACKS(record[Part::Context], "2222222");
    CHECK_LACKS(record[Part::Context], "3333333");
}

void TestWork::editsAreCountedUntilTheTreeIsClean()
{
    m_session->edit("a.c");
    CHECK_HAS(written()[Part::NextSteps], "No commit of the edits is shown");
    m_session->shell("git status", "nothing to commit, working tree clean").edit("a.c");
    CHECK_HAS(written()[Part::Abstract], "“working tree clean” (L5); 1 edit call followed");
    m_session->shell("git commit -m One", "").shell("make test", "ok").edit("a.c").edit("a.c");
    const Written before = written();
    CHECK_HAS(before[Part::Checks], "2 edit calls since");
    CHECK_HAS(before[Part::NextSteps], "no commit shown afterwards: a.c");
    m_session->shell("git status", "nothing to commit, working tree clean")
        .shell("make test", "ok")
        .shell("sed -i s/a/b/ b.c", "");
    const Written after = written();
    CHECK_LACKS(after.document, "no commit shown");
    CHECK_LACKS(after[Part::Checks], "no edit call since");
    m_session->shell("make test", "ok").shell("npm run lint:fix", "");
    QCOMPARE(written()[Part::Checks].count("no edit call since"), 1);
}

void TestWork::aStatusTellsWhichEditsAreStillOpen_data()
{
    QTest::addColumn<QString>("output");
    QTest::addColumn<QString>("open");
    QTest::newRow("git status --short") << " M src/pay.c" << "pay.c.";
    QTest::newRow("git status") << "Untracked files:\n\tdocs/\n" << "tax.md.";
    QTest::newRow("git status -s && git diff --stat")
        << " M src/pay.c\n?? docs/" << "tax.md, pay.c.";
    QTest::newRow("git status -s src") << " M src/pay.c" << "tax.md, pay.c.";
    QTest::newRow("git status -suno") << " M src/pay.c" << "tax.md, pay.c.";
    QTest::newRow("git status -s | head -1") << " M src/pay.c" << "tax.md, pay.c.";
    QTest::newRow("git status -s") << " M src/pay.c\n[40 lines truncated]" << "tax.md, pay.c.";
}

void TestWork::aStatusTellsWhichEditsAreStillOpen()
{
    QFETCH(const QString, output);
    QFETCH(const QString, open);
    m_session->shell("git commit -m One", "").edit("src/pay.c").edit("docs/new/tax.md");
    m_session->shell(QTest::currentDataTag(), output);
    CHECK_HAS(written()[Part::NextSteps], "shown afterwards: " + open);
}

void TestWork::whatHoldsACommitBackIsTold()
{
    m_session->edit("a.c")
        .shell(
            "git status",
            "Your branch is up to date with 'origin/main'.\nChanges not staged for commit:\n a.c")
        .declined("git commit -am One", "Wait, is it right?");
    const QString abstract = written()[Part::Abstract];
    CHECK_HAS(abstract, "'origin/main'” and “Changes not staged for commit”");
    CHECK_HAS(abstract, "a `git commit` that was not allowed to run");
}

void TestWork::aCallWithNoResultMayHaveWorked()
{
    m_session->shell("git commit -m One", "").edit("a.c").shell("make test", "1 failed", true);
    m_session->shell("git commit -am Two", "");
    dropLastRecord();
    CHECK_LACKS(written().document, "no commit shown");

    cleanup();
    init();
    m_session->shell("make test", "1 failed", true).edit("a.c");
    dropLastRecord();
    CHECK_HAS(written()[Part::Blockers], "1 edit call since");
}

void TestWork::aRunOfNoTestsIsNoPass_data()
{
    QTest::addColumn<QString>("output");
    QTest::newRow("go test -run Tax ./pay")
        << "testing: warning: no tests to run\nPASS\nok  \tshop/pay\t1s [no tests to run]";
    QTest::newRow("cargo test tax | tail")
        << "running 0 tests\ntest result: ok. 0 passed; 0 failed";
    QTest::newRow("go test ./slow | tail")
        << "# shop/slow\npackage shop/slow: build constraints exclude all Go files in /x\nFAIL\tshop/slow [setup failed]";
    QTest::newRow("python -m unittest") << "Ran 0 tests in 0.000s\n\nOK";
}

void TestWork::aRunOfNoTestsIsNoPass()
{
    QFETCH(const QString, output);
    m_session->shell("make test", "1 failed", true).shell(QTest::currentDataTag(), output);
    const Written record = written();
    CHECK_HAS(record[Part::Blockers], "`make test`");
    CHECK_LACKS(record[Part::Checks], QTest::currentDataTag());
}

void TestWork::anUndoneCommitSaysSo()
{
    m_session->shell("git commit -m Oops", "[main 1111111] Oops")
        .shell("git reset --soft HEAD~1", "")
        .shell("git push", "error: failed to push some refs", true);
    CHECK_HAS(
        written()[Part::Abstract],
        "“Oops” (L3, undone at L5); then `git reset --soft HEAD~1` (L5); then a push that failed (L7)");
}

void TestWork::aRebasedCommitSaysSo()
{
    m_session->shell("git commit -m One", "[main 1111111] One")
        .shell("git pull --rebase && git push", "   0000000..2222222  main -> main");
    CHECK_HAS(
        written()[Part::Abstract],
        "(L3, before a rebase at L5); then `git pull --rebase` (L5); then a push of 2222222 (L5)");
}

void TestWork::onlyTheLatestStatusHolds()
{
    m_session->shell(
        "git status",
        "Your branch is ahead of 'origin/main' by 1 commit.\nnothing to commit, working tree clean");
    CHECK_HAS(written()[Part::Abstract],
              "“ahead of 'origin/main' by 1 commit” and “working tree clean”");
    m_session->shell("git status", "Your branch is up to date with 'origin/main'.\nmodified: a.c")
        .agent("Done.");
    CHECK_HAS(written()[Part::Abstract],
              "**Git:** a status of “up to date with 'origin/main'” (L5).");
}

void TestWork::aCommitsOutcomeIsNeverHidden()
{
    m_session->shell("bun test", "2 fail", true)
        .shell("git commit -m One",
               "a.ts:3:4: logged on purpose\n\n\n41 pass\n0 fail\n[main 1111111] One");
    CHECK_HAS(written()[Part::Abstract], "`git commit` (L5): its hooks printed `41 pass`");
    m_session->shell("git commit -m Two", "error: the signer did not answer", true);
    QCOMPARE(
        written()[Part::Blockers],
        "- The last command line with a `git commit` failed (L7): `error: the signer did not answer`");
    m_session->shell("git add" + QString(" some/long/path.c").repeated(12)
                         + " && git commit -m Two && git push",
                     "");
    dropLastRecord();
    const Written record = written();
    CHECK_HAS(record[Part::Standing], "with git commit, git push in it (no result recorded)");
    CHECK_HAS(record[Part::Abstract], "a `git push` with no result recorded");
}

void TestWork::aFailedLineWritesNothing()
{
    m_session->shell("cd nowhere && sed -i s/a/b/ a.c && make",
                     "sh: cd: nowhere: no such file or directory", true);
    QCOMPARE(written()[Part::Files], "None shown.");
}

void TestWork::theFileAsLastSeenHasTheLastWord()
{
    replace("a.go", "// end", "func kept() {}\nfunc lost() {}", "// end\n");
    replace("a.go", "// top", "// Top.", "// top\nfunc kept() {}\n");
    QCOMPARE(written()[Part::Files], "- `a.go` (L4): adds kept");
}

void TestWork::aConflictBlocksUntilItEnds()
{
    m_session->shell("git merge main", "CONFLICT (content): Merge conflict in a.txt", true);
    replace("a.txt", "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main", "ours\ntheirs");
    const Written record = written();
    CHECK_HAS(record[Part::Blockers], "Merge conflict in a.txt` (L3; 1 edit call followed)");
    CHECK_HAS(record[Part::Edits], "resolved a conflict");
    CHECK_HAS(record[Part::Edits], "ours\n   theirs");
    CHECK_LACKS(record.document, "<<<<");
    m_session->shell("git commit --no-edit", "[main 1111111] Merge");
    QCOMPARE(written()[Part::Blockers], "None shown by a check or by git.");
}

void TestWork::filesComeFromResultsAndGit()
{
    const QString folder = m_box->project();
    SessionWriter session(m_box->path("own.jsonl"), folder);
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
        .agent("I wrote " + folder + "/generated.c.");
    must(writeFile(folder + "/generated.c", "int x;"));
    const Written record(*m_box, session.path());
    QCOMPARE(record.list("files_touched"), folder + "/kept.py\ngenerated.c");
    CHECK_HAS(record[Part::Files], "`rewound.py` (edited on a rewound branch");
    CHECK_LACKS(record.document, folder + '/');
    QCOMPARE(record.summary.commit, m_box->git(folder, {"rev-parse", "--short", "HEAD"}));
}

void TestWork::movedAndRemovedFilesSaySo()
{
    for (const char *file : {"old.py", "scratch/probe.py", "a.tmp"})
        m_session->tool("Write", {{"file_path", QString("/work/app/") + file}, {"content", "x"}},
                        "Created.", false, {{"type", "create"}});
    m_session->shell("git mv old.py new.py && rm -rf scratch *.tmp", "");
    m_session->edit("merged.py").shell("git checkout --theirs merged.py", "");
    const QString files = written()[Part::Files];
    CHECK_LACKS(files, "restored");
    for (const char *line : {"`old.py` (moved to `new.py`", "`new.py` (new",
                             "`scratch/probe.py` (removed", "`a.tmp` (removed"})
        CHECK_HAS(files, line);
}

void TestWork::changesOutsideEditCallsAreOwnedUpTo()
{
    m_session->edit("a.c")
        .shell("sed -i s/x/y/ b.c", "")
        .shell("git add a.c art/logo.svg docs", "");
    QCOMPARE(
        written()[Part::Files],
        "- `art/logo.svg` (staged by name, L6)\n- `b.c` (by a shell command, L4)\n- `a.c` (L2)");
    m_session->shell("for f in *.h; do sed -i s/x/y/ \"$f\"; done", "")
        .shell("grep -rl x . | xargs sed -i s/x/y/", "")
        .shell("find . -iname '*.c' -exec sed -n 1p {} +", "");
    CHECK_HAS(written()[Part::Files],
              "Commands at L8, L10 edit files in place that they do not name");
}

void TestWork::anUntrackedFolderIsOneItem()
{
    const QString folder = m_box->project();
    for (int number = 0; number < 1200; ++number)
        must(writeFile(folder + QString("/env/p%1/m%2.py").arg(number % 300).arg(number), {}));
    must(writeFile(folder + "/tools/wanted.py", {}));
    SessionWriter session(m_box->path("own.jsonl"), folder);
    session.user("Set it up.").agent("Done.");
    const Written record(*m_box, session.path());
    CHECK_HAS(record[Part::Files], "`env/` (1200 untracked files)");
    QCOMPARE(record.summary.carry.filesTouched, QStringList({"tools/wanted.py", "env/"}));
}

void TestWork::aRepositoryForDotfilesIsNotTheProjects()
{
    const QString home = QDir::homePath();
    for (const char *file : {"/.profile", "/PRIVATE-letter.txt", "/sketch/a.py"})
        must(writeFile(home + file, "x"));
    m_box->git(home, {"init", "-q"});
    m_box->git(home, {"add", ".profile"});
    m_box->git(home, {"commit", "-qm", "Dotfiles"});
    for (const QString &folder : {home, home + "/sketch"}) {
        SessionWriter session(m_box->path(QString::number(folder.size())), folder);
        session.user("Sketch it.").edit("a.py").agent("Done.");
        const Written record(*m_box, session.path());
        CHECK_LACKS(record.document, "PRIVATE");
        QCOMPARE(record.summary.commit.isEmpty(), folder != home);
    }
}

void TestWork::definitionsChangeOnlyWithTheirLines_data()
{
    QTest::addColumn<QString>("before");
    QTest::addColumn<QString>("after");
    QTest::addColumn<QString>("said");
    QTest::newRow("a body") << "return 1" << "return 2" << ": changes first";
    QTest::newRow("a signature") << "func last() {" << "func last(x int) {" << ": changes last";
    QTest::newRow("appending") << "\tdone()\n}" << "\tdone()\n}\n\nfunc added() {\n\tgo()\n}"
                               << ": adds added";
    QTest::newRow("removing") << "func last() {\n\tdone()\n}" << "" << ": removes last";
    QTest::newRow("a comment") << "\treturn 1" << "\t// One.\n\treturn 1" << "";
    QTest::newRow("realigning") << "func last() {" << "func last()   {" << "";
    QTest::newRow("every place") << "log()" << "trace()" << ": changes other, first";
    QTest::newRow("inside a literal") << "func quoted() {}" << "func renamed() {}" << "";
}

void TestWork::definitionsChangeOnlyWithTheirLines()
{
    QFETCH(const QString, before);
    QFETCH(const QString, after);
    QFETCH(const QString, said);
    replace(
        "a.go", before, after,
        "func first() int {\n\tlog()\n\treturn 1\n}\n\n// Text.\nshow(`\nfunc quoted() {}\n`)\n\nfunc last() {\n\tdone()\n}\nfunc other() {\n\tlog()\n}\n");
    replace("a.sh", "", "function script() {");
    QCOMPARE(written()[Part::Files], "- `a.sh` (L4)\n- `a.go` (L2)" + said);
}

void TestWork::aDiffIsWholeOrAbsent()
{
    replace("b.c", "int limit = OLD_LIMIT;", "int limit = FIRST_TRY;");
    replace("b.c", "int limit = FIRST_TRY;", "int limit = SECOND_TRY;");
    replace("a.c", "x",
            "if (isRare)\n" + QString("    callThePlumber(with, many, arguments);\n").repeated(99));
    const QString edits = written()[Part::Edits];
    CHECK_HAS(edits, "-int limit = FIRST_TRY;\n  +int limit = SECOND_TRY;");
    CHECK_LACKS(edits, "+int limit = FIRST_TRY;");
    CHECK_HAS(edits, "+100 −1 lines; the added lines name isRare, callThePlumber.");
}

void TestWork::outputShowsOnlyForFailuresAndTheLastCalls()
{
    m_session->shell("./one", "EARLY")
        .shell("./two", "banner\nfatal: BROKEN", true)
        .shell("./three", "3")
        .shell("./four", "4")
        .shell("./five", "LATE");
    const QString open = written()[Part::Standing];
    CHECK_HAS(open, "`./two` (exit status not 0), which printed `fatal: BROKEN`");
    CHECK_HAS(open, "LATE");
    CHECK_LACKS(open, "EARLY");
    m_session->agent("Done.").endTurn();
    CHECK_LACKS(written().document, "LATE");
}

void TestWork::everyAgentsEditsAreRead_data()
{
    QTest::addColumn<QString>("transcript");
    for (const char *agent : {"claude", "codex", "gemini"})
        QTest::newRow(agent) << recorded(QString(agent) + "/tools.jsonl");
}

void TestWork::everyAgentsEditsAreRead()
{
    QFETCH(const QString, transcript);
    const Written record(*m_box, transcript);
    QVERIFY2(record[Part::Files].contains(QRegularExpression("`calc.py` .*: changes add")),
             qPrintable(record.document));
    CHECK_HAS(record[Part::Edits], "a + b");
    CHECK_HAS(record[Part::Standing], "_FINAL");
}

void TestWork::workInAnotherFolderSaysWhere()
{
    m_session
        ->tool("Edit",
               {{"file_path", "/work/trees/fix/a.c"}, {"old_string", "a"}, {"new_string", "b"}},
               "Updated.")
        .shell("cd /work/trees/fix && git status -sb",
               "## fix...origin/fix [ahead 1]\n M a.c\n?? b.c");
    const Written record = written();
    CHECK_HAS(record[Part::Files], "In another folder, `/work/trees/fix`:\n\n- `a.c`");
    CHECK_HAS(
        record[Part::Context],
        "In `/work/trees/fix`, git last named the branch with `## fix...origin/fix [ahead 1]` (L5), and listed 2 changed or untracked paths.");
}

QTEST_GUILESS_MAIN(TestWork)
#include "tst_work.moc"
