#include "support/handoffs.h"

using namespace sq;
using namespace sq::test;

/// What the record proves of commits, statuses and conflicts.
class TestHistory : public RecordTest
{
    Q_OBJECT

private slots:
    void aTurnsGitCommandsKeepTheirOrder();
    void onlyTheProjectsCommitsCount();
    void editsAreCountedUntilTheTreeIsClean();
    void aStatusTellsWhichEditsAreStillOpen_data();
    void aStatusTellsWhichEditsAreStillOpen();
    void aCallWithNoResultMayHaveWorked();
    void whatHoldsACommitBackIsTold();
    void anUndoneCommitSaysSo();
    void aRebasedCommitSaysSo();
    void onlyTheLatestStatusHolds();
    void aCommitsOutcomeIsNeverHidden();
    void aConflictBlocksUntilItEnds();
    void escapeDoesNotTellWhetherACommandRan();
};

void TestHistory::aTurnsGitCommandsKeepTheirOrder()
{
    m_session->shell("git pull", "Updating 1111111..2222222")
        .edit("a.c")
        .shell("git checkout -b mend", "Switched to a new branch 'mend'")
        .shell("git commit -am Mend", "[mend 3333333] Mend")
        .shell("git push", "To host:app\n   2222222..3333333  mend -> mend");
    CHECK_HAS(written()[Part::Standing],
              "git pull; edited a.c; git checkout -b; commit 3333333; git push");
}

void TestHistory::onlyTheProjectsCommitsCount()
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

void TestHistory::editsAreCountedUntilTheTreeIsClean()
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

void TestHistory::aStatusTellsWhichEditsAreStillOpen_data()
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

void TestHistory::aStatusTellsWhichEditsAreStillOpen()
{
    QFETCH(const QString, output);
    QFETCH(const QString, open);
    m_session->shell("git commit -m One", "").edit("src/pay.c").edit("docs/new/tax.md");
    m_session->shell(QTest::currentDataTag(), output);
    CHECK_HAS(written()[Part::NextSteps], "shown afterwards: " + open);
}

void TestHistory::aCallWithNoResultMayHaveWorked()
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

void TestHistory::whatHoldsACommitBackIsTold()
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

void TestHistory::anUndoneCommitSaysSo()
{
    m_session->shell("git commit -m Oops", "[main 1111111] Oops")
        .shell("git reset --soft HEAD~1", "")
        .shell("git push", "error: failed to push some refs", true);
    CHECK_HAS(
        written()[Part::Abstract],
        "“Oops” (L3, undone at L5); then `git reset --soft HEAD~1` (L5); then a push that failed (L7)");
}

void TestHistory::aRebasedCommitSaysSo()
{
    m_session->shell("git commit -m One", "[main 1111111] One")
        .shell("git pull --rebase && git push", "   0000000..2222222  main -> main");
    CHECK_HAS(
        written()[Part::Abstract],
        "(L3, before a rebase at L5); then `git pull --rebase` (L5); then a push of 2222222 (L5)");
}

void TestHistory::onlyTheLatestStatusHolds()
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

void TestHistory::aCommitsOutcomeIsNeverHidden()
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

void TestHistory::aConflictBlocksUntilItEnds()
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

void TestHistory::escapeDoesNotTellWhetherACommandRan()
{
    m_session->tool("Bash", {{"command", "git push"}},
                    "The user doesn't want to proceed with this tool use.", true);
    const QString document = written().document;
    CHECK_HAS(document, "`git push` (declined or interrupted)");
    CHECK_HAS(document, "a `git push` that was declined or interrupted");
}

QTEST_GUILESS_MAIN(TestHistory)
#include "tst_history.moc"
