#include "support/handoffs.h"

using namespace sq;
using namespace sq::test;

/// What the record proves of tests, linters and builds.
class TestChecks : public RecordTest
{
    Q_OBJECT

private slots:
    void verdicts_data();
    void verdicts();
    void aFailureBlocksUntilItsKindRuns_data();
    void aFailureBlocksUntilItsKindRuns();
    void oneTestDoesNotClearASuite();
    void assertionsComeBeforeLogs();
    void aCommentOnAFailureKeepsItsEnd();
    void oneFailureIsToldOnce();
    void aCutListOfFailuresSaysSo();
    void aRunOfNoTestsIsNoPass_data();
    void aRunOfNoTestsIsNoPass();
};

void TestChecks::verdicts_data()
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

void TestChecks::verdicts()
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

void TestChecks::aFailureBlocksUntilItsKindRuns_data()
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

void TestChecks::aFailureBlocksUntilItsKindRuns()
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

void TestChecks::oneTestDoesNotClearASuite()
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

void TestChecks::assertionsComeBeforeLogs()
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

void TestChecks::aCommentOnAFailureKeepsItsEnd()
{
    m_session->shell("pytest", "FAILED test_a", true)
        .agent(QString("The lock could be held for longer. ").repeated(12) + "No, use a QUEUE.")
        .edit("a.py")
        .agent("Edited.");
    CHECK_HAS(written()[Part::Blockers], "No, use a QUEUE.");
}

void TestChecks::oneFailureIsToldOnce()
{
    const QString why = QString("The helper is unused since the rewrite, and can go. ").repeated(2);
    for (const char *command : {"make lint", "eslint src"})
        m_session->shell(command, "a.js:3:1: UNUSED helper", true).agent(why);
    m_session->edit("a.js").shell("eslint src", "").shell("make lint", "").agent("Clean.");
    m_session->user("Good, what else?").agent("Nothing.");
    QCOMPARE(written()[Part::Findings].count("UNUSED"), 1);
}

void TestChecks::aCutListOfFailuresSaysSo()
{
    m_session->shell("go test ./...", "--- FAIL: TestA\n--- FAIL: TestB", true)
        .edit("a.go")
        .agent("Done.");
    CHECK_HAS(written()[Part::Abstract], "failed: `--- FAIL: TestA` […]");
}

void TestChecks::aRunOfNoTestsIsNoPass_data()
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

void TestChecks::aRunOfNoTestsIsNoPass()
{
    QFETCH(const QString, output);
    m_session->shell("make test", "1 failed", true).shell(QTest::currentDataTag(), output);
    const Written record = written();
    CHECK_HAS(record[Part::Blockers], "`make test`");
    CHECK_LACKS(record[Part::Checks], QTest::currentDataTag());
}

QTEST_GUILESS_MAIN(TestChecks)
#include "tst_checks.moc"
