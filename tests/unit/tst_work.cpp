#include "support/handoffs.h"

using namespace sq;
using namespace sq::test;

/// What the record proves of files, edits and calls.
class TestWork : public RecordTest
{
    Q_OBJECT

private slots:
    void aStepIsDatedByItsFirstCallShown();
    void aCommentNamesNothing();
    void aFailedLineWritesNothing();
    void theFileAsLastSeenHasTheLastWord();
    void anEditThatALaterReadLacksIsUndone_data();
    void anEditThatALaterReadLacksIsUndone();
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
};

void TestWork::aStepIsDatedByItsFirstCallShown()
{
    m_session->tool("Read", {{"file_path", "/work/app/a.c"}}, "x").edit("a.c");
    for (int step = 0; step < 8; ++step)
        m_session->agent("On to the next.").edit("b.c");
    CHECK_HAS(written()[Part::Standing], "- L4 → edit `a.c`");
}

void TestWork::aCommentNamesNothing()
{
    replace("a.c", "total = oldCount;",
            "// No more oldCount.\n"
                + QString("total = newCount; // Nor spareCount.\n").repeated(99));
    CHECK_HAS(written()[Part::Edits],
              "the added lines name newCount; the removed lines name oldCount.");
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

void TestWork::anEditThatALaterReadLacksIsUndone_data()
{
    QTest::addColumn<QString>("after");
    QTest::addColumn<QStringList>("reads");
    QTest::addColumn<bool>("isUndone");
    const QString old = "func dailyTotal() int {\n\treturn sum(orders)\n}";
    const QString listed = "    7→func dailyTotal() int {\n    8→\treturn sum(orders)\n    9→}";
    const QString other = "func weeklyTotal() int { return 0 }";
    QTest::newRow("replaced") << other << QStringList{listed} << true;
    QTest::newRow("removed") << "" << QStringList{listed} << true;
    QTest::newRow("then read elsewhere") << other << QStringList{listed, "1\tpackage a"} << true;
    QTest::newRow("in place") << other << QStringList{other} << false;
    QTest::newRow("put back") << other << QStringList{listed, other} << false;
    QTest::newRow("only added to") << old + '\n' + other << QStringList{listed} << false;
    QTest::newRow("reformatted") << old.simplified() << QStringList{listed} << false;
}

void TestWork::anEditThatALaterReadLacksIsUndone()
{
    QFETCH(QString, after);
    QFETCH(QStringList, reads);
    QFETCH(bool, isUndone);
    const QString old = "func dailyTotal() int {\n\treturn sum(orders)\n}";
    const QJsonObject file{{"file_path", "/work/app/a.go"}};
    m_session->tool("Read", file, old);
    replace("a.go", old, after);
    for (const QString &listing : std::as_const(reads))
        m_session->tool("Read", file, listing);
    const Written record = written();
    QCOMPARE(record[Part::Files].contains("replaced, in `a.go` (edited at L4, read at L7)"),
             isUndone);
    if (isUndone)
        CHECK_LACKS(record.document, "dailyTotal");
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
    for (int number = 0; number < 1200; ++number) {
        const QString package = folder + QString("/env/p%1").arg(number % 300);
        QVERIFY(QDir().mkpath(package)
                && QFile(package + QString("/m%1.py").arg(number)).open(QFile::WriteOnly));
    }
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
