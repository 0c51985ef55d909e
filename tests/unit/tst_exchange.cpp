#include "support/remote.h"

using namespace sq;
using namespace sq::test;

/// A shift's work as one file, between two homes.
class TestExchange : public QObject
{
    Q_OBJECT

private slots:
    void init();
    void cleanup();

    void twoHomesExchangeAShift();
    void aFileAsMailLeavesItStillImports();
    void likelySecretsArePointedOutFirst();
    void secretsAreSoughtInMergesAndOpaqueFiles();
    void theSenderHearsWhatStaysBehind();
    void aDamagedFileLeavesNothing();
    void aSmallFileCannotFillTheDisk();
    void anotherRepositoryIsRefused();
    void importingRunsNothing();
    void whatTheFirstReleaseExportedImports();
    void workThatWasExportedEarlierImports();

private:
    Ran exported(const QStringList &flags = {}) const;
    /// As the teammate, who has a home of their own with a clone of the remote.
    Ran teammate(const QStringList &arguments) const;

    std::unique_ptr<Sandbox> m_box;
    QString m_handoff;
};

void TestExchange::init()
{
    m_box = std::make_unique<Sandbox>();
    m_box->sh(
        m_box->project(),
        "git clone -q --bare . ../remote.git; git remote add origin ../remote.git; git fetch -q; git clone -q --no-local ../remote.git ../theirs");
    m_handoff = m_box->ok({"handoff", "send", sourceWithWork(*m_box), "--new", "--offline"})["id"];
    teammate({"project", "add", "theirs"});
}

void TestExchange::cleanup()
{
    m_box.reset();
}

Ran TestExchange::exported(const QStringList &flags) const
{
    return m_box->cli(QStringList{"handoff", "export", m_handoff, "shift.md", "--with-work"}
                      + flags);
}

Ran TestExchange::teammate(const QStringList &arguments) const
{
    const QByteArray own = qgetenv("SIDEQUEST_HOME");
    qputenv("SIDEQUEST_HOME", m_box->path("their-home").toUtf8());
    Ran ran = m_box->cli(arguments + QStringList("--json"));
    qputenv("SIDEQUEST_HOME", own);
    return ran;
}

void TestExchange::twoHomesExchangeAShift()
{
    const Sandbox &box = *m_box;
    QCOMPARE(exported().exitCode, 0);
    const Ran imported = teammate({"handoff", "import", "shift.md", "--project", "theirs"});
    const Ran quest = teammate({"quest", "show", imported["target"]});
    QCOMPARE(quest["state"] + ' ' + quest["type"] + ' ' + quest["base"], "backlog worktree main");
    QCOMPARE(treeOf(box, quest["directory"]), treeOf(box, box.project()));
    QVERIFY(!QFile::exists(quest["directory"] + "/.env"));
    CHECK_HAS(textOf(imported["file"]), "Never edit the nginx config.");
    CHECK_LACKS(textOf(imported["file"]), "sidequest-work");
    QCOMPARE(box.git(box.path("theirs"), {"status", "--short", "--branch"}),
             "## main...origin/main");
    QCOMPARE(teammate({"quest", "changes", imported["target"]}).json()["files"].toArray().size(),
             2);
}

void TestExchange::aFileAsMailLeavesItStillImports()
{
    exported();
    must(writeFile(m_box->path("shift.md"),
                   "\xEF\xBB\xBF" + must(readFile(m_box->path("shift.md"))).replace("\n", "\r\n")
                       + "\r\n\r\n"));
    // Among two projects, it finds its repository.
    m_box->sh(m_box->path(""), "mkdir plain");
    teammate({"project", "add", "plain"});
    const Ran quest =
        teammate({"quest", "show", teammate({"handoff", "import", "shift.md"})["target"]});
    QCOMPARE(quest["project"], "theirs");
    QCOMPARE(treeOf(*m_box, quest["directory"]), treeOf(*m_box, m_box->project()));
}

void TestExchange::likelySecretsArePointedOutFirst()
{
    const QString token = "ghp_" + QString("a1B2c3").repeated(6);
    m_box->sh(
        m_box->project(),
        "echo 'token = \"" + token
            + "\"' > once.py; git add once.py; git commit -qm Oops; git rm -q once.py; git commit -qm Undo;"
              "echo DB_PASSWORD=hunter2hunter2 > settings.ini");
    const Ran refused = exported();
    QCOMPARE(refused.exitCode, 1);
    CHECK_HAS(refused.err, "once.py");
    CHECK_HAS(refused.err, "settings.ini (DB_PASSWORD)");
    CHECK_LACKS(refused.err, "hunter2");
    QVERIFY(!QFile::exists(m_box->path("shift.md")));
    CHECK_HAS(exported({"--allow-secrets"}).err, "settings.ini");
    QCOMPARE(teammate({"handoff", "import", "shift.md"}).exitCode, 0);
}

void TestExchange::secretsAreSoughtInMergesAndOpaqueFiles()
{
    m_box->sh(
        m_box->project(),
        R"(echo '*.cfg -diff' > .gitattributes; echo DB_PASSWORD=hunter2hunter2 > opaque.cfg; git add -A; git commit -qm Opaque
git checkout -qb side; git commit -q --allow-empty -m Side; git checkout -q main; git merge -q --no-ff --no-commit side
echo API_PASSWORD=letmein99letmein > merged.ini; git add -A; git commit -qm Merge)");
    const Ran refused = exported();
    CHECK_HAS(refused.err, "opaque.cfg");
    CHECK_HAS(refused.err, "merged.ini");
}

void TestExchange::aSmallFileCannotFillTheDisk()
{
    // One megabyte under 2,500 names, none of which is checked out here.
    m_box->sh(m_box->project(),
              R"(blob=$(/usr/bin/head -c 1000000 /dev/zero | git hash-object -w --stdin)
/usr/bin/seq 2500 | sed "s,.*,100644 $blob 0\tzeros/&," | git update-index --index-info; git commit -qm Zeros
git ls-files zeros | git update-index --skip-worktree --stdin)");
    QCOMPARE(exported().exitCode, 0);
    CHECK_HAS(teammate({"handoff", "import", "shift.md"}).err, "would unpack to more than");
    QCOMPARE(teammate({"quest", "list"}).json(), QJsonArray());
}

void TestExchange::theSenderHearsWhatStaysBehind()
{
    m_box->sh(m_box->project(), "git init -q nested; git -C nested commit -q --allow-empty -m Own");
    CHECK_HAS(exported().err, "stayed behind: nested");
    CHECK_HAS(teammate({"handoff", "import", "shift.md"}).err, "stayed behind: nested");
}

void TestExchange::aDamagedFileLeavesNothing()
{
    exported();
    const QByteArray whole = must(readFile(m_box->path("shift.md")));
    for (const QByteArray &damaged :
         {whole.chopped(200), whole.left(whole.indexOf("<!-- sidequest-work")),
          QByteArray(whole).replace(whole.size() - 300, 4, "AAAB")}) {
        must(writeFile(m_box->path("shift.md"), damaged));
        CHECK_HAS(teammate({"handoff", "import", "shift.md"}).err, "cut short or altered");
    }
    QCOMPARE(teammate({"quest", "list"}).json(), QJsonArray());
}

void TestExchange::anotherRepositoryIsRefused()
{
    exported();
    m_box->sh(m_box->path(""), "git init -q other; git -C other commit -q --allow-empty -m Other");
    teammate({"project", "add", "other"});
    const Ran imported = teammate({"handoff", "import", "shift.md", "--project", "other"});
    QCOMPARE(imported.exitCode, 1);
    CHECK_HAS(imported.err, "is another");
    QCOMPARE(teammate({"quest", "list"}).json(), QJsonArray());
    QCOMPARE(m_box->git(m_box->path("other"), {"branch", "--format=%(refname:short)"}), "main");
}

void TestExchange::importingRunsNothing()
{
    const Sandbox &box = *m_box;
    box.sh(box.project(), R"(mkdir hooks; printf '#!/bin/sh\ntouch %s\n' )" + box.path("ran")
                              + R"( > hooks/post-checkout; /bin/chmod +x hooks/*
cp hooks/post-checkout hooks/reference-transaction; cp hooks/post-checkout hooks/post-index-change
echo '* filter=spy' > .gitattributes; git add -A; git commit -qm Hooks; echo more >> upload.py)");
    exported();
    box.sh(box.path("theirs"),
           R"(git config core.hooksPath hooks; git config core.fsmonitor hooks/post-checkout
for way in smudge clean; do git config filter.spy.$way 'sh hooks/post-checkout; cat'; done)");
    teammate({"project", "set", "theirs", "--setup", "sh hooks/post-checkout"});
    const Ran imported = teammate({"handoff", "import", "shift.md"});
    QCOMPARE(imported.exitCode, 0);
    CHECK_HAS(textOf(teammate({"quest", "show", imported["target"]})["directory"] + "/upload.py"),
              "more");
    QVERIFY(!QFile::exists(box.path("ran")));
}

void TestExchange::whatTheFirstReleaseExportedImports()
{
    const Ran imported =
        teammate({"handoff", "import", recorded("exported-0.1.md"), "--project", "theirs"});
    QCOMPARE(imported["delivery"], "stored");
    QCOMPARE(teammate({"quest", "show", imported["target"]})["type"], "checkout");
    QCOMPARE(textOf(imported["file"]), textOf(recorded("exported-0.1.md")));
}

void TestExchange::workThatWasExportedEarlierImports()
{
    // The same first commit as that work's.
    m_box->sh(
        m_box->path(""),
        "git init -q same; export GIT_AUTHOR_DATE='@1000000000 +0000' GIT_COMMITTER_DATE='@1000000000 +0000'; git -C same commit -q --allow-empty -m Begin");
    teammate({"project", "add", "same"});
    const Ran imported = teammate({"handoff", "import", recorded("exported-0.2.md")});
    QCOMPARE(textOf(teammate({"quest", "show", imported["target"]})["directory"] + "/retry.py"),
             "one\ntwo\n");
}

QTEST_GUILESS_MAIN(TestExchange)
#include "tst_exchange.moc"
