#include "desk/desk.h"
#include "support/sandbox.h"

#include <QRandomGenerator>

using namespace sq;
using namespace sq::test;

/// Repositories as people have them, and no byte of work lost in any.
class TestRepositories : public QObject
{
    Q_OBJECT

private slots:
    void randomWorkIsNeverLost_data();
    void randomWorkIsNeverLost();
    void eachKindOfWorkKeepsTheWorktree_data();
    void eachKindOfWorkKeepsTheWorktree();
    void anyRepositoryWorks_data();
    void anyRepositoryWorks();
    void submodulesAreFilledOrNamed();
    void carryingTakesAllThatItCan();
    void aFailingHookIsToldOf();
    void gitsRefusalIsPassedOn();
    void aWorktreeDeletedByHandIsForgotten();
    void changesAreTheQuestsOwnAfterARebase();
    void largeFilesAreNotRead();
    void aSummaryRunsNoFilter();
    void handoversAreNotUntracked();
};

namespace {

/// A piece of work, in which %1 is its only copy of some text.
struct Work
{
    const char *name;
    const char *script;
    const char *carriedIn = nullptr; ///< The file that has it after a carry, if it can be carried.
};

const Work works[] = {
    {"edit", "echo %1 >> a.txt", "a.txt"},
    {"new file", "mkdir -p 'new dir'; echo %1 >> 'new dir/ü*.txt'", "new dir/ü*.txt"},
    {"name that is not UTF-8", "echo %1 >> \"$(printf 'caf\\351')\""},
    {"other letter case", "git config core.ignoreCase true; echo %1 >> A.TXT", "A.TXT"},
    {"staged", "echo %1 >> staged.txt; git add staged.txt", "staged.txt"},
    {"only staged", "echo %1 >> once.txt; git add once.txt; rm once.txt"},
    {"skip-worktree", "git update-index --skip-worktree b.txt; echo %1 >> b.txt", "b.txt"},
    {"assume-unchanged", "git update-index --assume-unchanged c.txt; echo %1 >> c.txt", "c.txt"},
    {"same size and time",
     "git config core.checkStat minimal; git config core.trustCtime false; grep -q WORK d.txt && exit; "
     "touch -d 2001-01-01 d.txt; git status; echo %1 > d.txt; touch -d 2001-01-01 d.txt"},
    {"behind a filter", "echo 'output: %1' >> book.nb; git add book.nb"},
    {"commit", "echo %1 > %1; git add %1; git commit -qm x %1"},
    {"stash", "echo %1 > %1; git stash -qu -- %1"},
    {"commit left behind",
     "at=$(git rev-parse --abbrev-ref HEAD); git checkout -q --detach; echo %1 > %1; git add %1; git commit -qm x %1; git checkout -q $at"},
    {"in a submodule", "echo %1 >> vendor/lib/README.md", "vendor/lib/README.md"},
    {"new in a submodule",
     "git config submodule.vendor/lib.ignore all; echo %1 >> vendor/lib/new.txt",
     "vendor/lib/new.txt"},
    {"hidden in a submodule",
     "cd vendor/lib; git update-index --skip-worktree .gitignore; echo %1 >> .gitignore",
     "vendor/lib/.gitignore"},
    {"submodule's commit",
     "cd vendor/lib; echo %1 > %1; git add %1; git commit -qm x %1; cd ../..; git commit -qm y vendor/lib"},
    {"submodule's branch",
     "cd vendor/lib; at=$(git rev-parse HEAD); git checkout -qb %1; echo %1 > %1; git add %1; git commit -qm x %1; git checkout -q $at"},
    {"submodule's stash", "cd vendor/lib; echo %1 > %1; git stash -qu -- %1"},
    {"closed submodule",
     "[ -e vendor/spare/.git ] || exit 0; cd vendor/spare; echo %1 > %1; git stash -qu -- %1; rm -rf .git .gitignore README.md"},
    {"in an empty submodule", "cd vendor/spare; rm -rf .git .gitignore README.md; echo %1 > %1"},
    {"nested, with no commit", "git init -q n%1; echo %1 > n%1/file"},
    {"nested and ignored",
     "mkdir -p cache; git init -q cache/%1; cd cache/%1; echo %1 > file; git add file; git commit -qm x"},
    {"bare and ignored",
     "mkdir -p cache; git init -q %1; cd %1; echo %1 > file; git add file; git commit -qm x; cd ..; git clone -q --bare %1 cache/%1; rm -rf %1"},
    {"nested over tracked files",
     "cd docs; git init -q; echo %1 > %1; git add %1; git commit -qm x; rm %1"},
};

/// The project "app", with two submodules, a filter and an ignored folder.
void furnish(const Sandbox &box)
{
    box.useScriptedAgents();
    box.sh(
        box.project(),
        QString(
            "git config --global protocol.file.allow always; git config filter.strip.clean 'sed /^output:/d';"
            "for name in a b c; do echo $name > $name.txt; done; echo 12345678 > d.txt; echo cell > book.nb; mkdir docs; echo x > docs/x;"
            "echo '*.nb filter=strip' > .gitattributes; echo cache/ >> .gitignore;"
            "git submodule -q add %1 vendor/lib; git submodule -q add %1 vendor/spare; git add -A; git commit -qm Furnish")
            .arg(box.project("lib")));
}

/// A stopped quest with a worktree and a conversation.
Quest worktreeQuest(const Sandbox &box, const QStringList &flags = {})
{
    const QString id = box.running(
        "Work", QStringList{"--type", "worktree", "--description", "Do the work."} + flags);
    box.ok({"quest", "stop", id});
    return box.stored(id);
}

/// All that can still be had: the files, and of every repository what a ref, a log or an index
/// reaches.
QString everythingIn(const Sandbox &box)
{
    return box.sh(box.path({}), R"(
        grep -rh --exclude-dir=.git WORK . || true
        for head in $(find . -name HEAD -not -path '*/logs/*' -not -path '*/refs/*'); do
            in="git --git-dir=${head%/HEAD} --work-tree=."
            { $in rev-list --objects --all --reflog; $in ls-files -s | cut -d' ' -f2; } | cut -c1-40 | $in cat-file --batch | grep -a '^WORK\|^output' || true
        done)");
}

/// Each file's path, remark and added lines.
QString changesOf(const Sandbox &box, const Quest &quest)
{
    const Desk desk(box.installation());
    const ChangeList changes = must(desk.changesOf(quest));
    QString text;
    for (const ChangedFile &file : changes.files) {
        const FileDiff diff = must(desk.diffOf(changes.root, file));
        text += "b/" + file.path + '\n' + diff.remark;
        for (const ShownLine &line : diff.lines)
            text += line.kind == ShownLine::Kind::Added ? '+' + line.text + '\n' : QString();
    }
    return text;
}

} // namespace

void TestRepositories::randomWorkIsNeverLost_data()
{
    QTest::addColumn<int>("seed");
    for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("SOAK"), 18); ++seed)
        QTest::addRow("%d", seed) << seed;
}

void TestRepositories::randomWorkIsNeverLost()
{
    QFETCH(const int, seed);
    const Sandbox box;
    furnish(box);
    const Quest quest = worktreeQuest(box);
    const QString id = QString::number(quest.id);
    QRandomGenerator chance(seed);
    QList<std::pair<QString, Work>> done;
    for (int step = chance.bounded(1, 5); step > 0; --step) {
        const Work &work = works[chance.bounded(int(std::size(works)))];
        const QString text = QString("WORK%1").arg(1000 + step);
        box.sh(quest.directory, QString(work.script).replace("%1", text));
        done.append({text, work});
    }
    const QString before = everythingIn(box);
    done.removeIf([&](const auto &one) { return !before.contains(one.first); });
    QVERIFY(!done.isEmpty());

    if (seed % 3 == 0) {
        const Ran sent = box.ok({"handoff", "send", id, "--new", "--active", "--carry"});
        for (const auto &[text, work] : done) {
            if (work.carriedIn)
                CHECK_HAS(textOf(box.stored(sent["target"]).directory + '/' + work.carriedIn),
                          text);
            if (QString(work.name) == "nested, with no commit")
                CHECK_HAS(sent.err, 'n' + text);
        }
        box.ok({"quest", "delete", sent["target"], "--yes"});
    }
    if (seed % 3 == 1) {
        box.ok({"quest", "complete", id});
        const Desk desk(box.installation());
        must(desk.removeWorktrees(must(desk.finishedWorktrees())));
    } else {
        box.ok({"quest", "delete", id, "--yes"});
    }
    const QString after = everythingIn(box);
    for (const auto &[text, work] : done)
        QVERIFY2(after.contains(text), work.name);
}

void TestRepositories::eachKindOfWorkKeepsTheWorktree_data()
{
    QTest::addColumn<QString>("script");
    QTest::addColumn<bool>("stays");
    // These two are in the project's own repository.
    for (const Work &work : works)
        QTest::newRow(work.name) << QString(work.script).replace("%1", "WORK1000")
                                 << !QStringList{"commit", "stash"}.contains(work.name);
    QTest::newRow("none") << "true" << false;
    QTest::newRow("flag without an edit")
        << "git update-index --assume-unchanged a.txt; touch a.txt" << false;
    QTest::newRow("ignored clone")
        << "git clone -q . cache/copy; mkdir cache/tool; touch cache/tool/.git" << false;
    QTest::newRow("locked") << "git worktree lock ." << true;
    QTest::newRow("damaged index") << "echo x > \"$(git rev-parse --git-path index)\"" << true;
}

void TestRepositories::eachKindOfWorkKeepsTheWorktree()
{
    QFETCH(const QString, script);
    QFETCH(const bool, stays);
    const Sandbox box;
    furnish(box);
    const Quest quest = worktreeQuest(box);
    box.sh(quest.directory, script);
    const Ran deleted = box.ok({"quest", "delete", QString::number(quest.id), "--yes"});
    QVERIFY2(QFile::exists(quest.directory) == stays, qPrintable(deleted.err));
    QCOMPARE(deleted.err.contains("stays, because"), stays);
}

void TestRepositories::anyRepositoryWorks_data()
{
    QTest::addColumn<QString>("script");
    QTest::addColumn<QString>("project");
    QTest::newRow("settings")
        << "for pair in diff.context=0 diff.noprefix=true diff.external=false diff.suppressBlankEmpty=true color.ui=always "
           "apply.whitespace=error core.splitIndex=true core.ignoreStat=true status.showUntrackedFiles=no; "
           "do git config --global ${pair%=*} ${pair#*=}; done"
        << "app";
    QTest::newRow("sparse") << "git sparse-checkout set --sparse-index src" << "app";
    QTest::newRow("bare") << "git clone -q --bare . ../bare.git" << "bare.git";
    QTest::newRow("beside a bare one")
        << "git clone -q --bare . ../bare.git; git -C ../bare.git worktree add -q ../main main"
        << "main";
    QTest::newRow("LFS")
        << "git lfs install; git lfs track 'src/*'; git add --renormalize .; git add .; git commit -qm LFS"
        << "app";
}

void TestRepositories::anyRepositoryWorks()
{
    QFETCH(const QString, script);
    QFETCH(const QString, project);
    const Sandbox box;
    box.sh(
        box.project(),
        "mkdir src far; printf 'one\\n\\ntwo\\nthree\\n' > src/list; echo x > far/x; git add .; git commit -qm More;"
            + script);
    box.ok({"project", "add", box.path(project)});
    const Quest source = worktreeQuest(box, {"--project", project});
    const QString edited = "one\n\nand a half \ntwo\nthree\n";
    must(writeFile(source.directory + "/src/list", edited.toUtf8()));
    must(writeFile(source.directory + "/other/new", "new\n"));
    const QString changes = changesOf(box, source);
    QCOMPARE(changes.count("b/"), 2);
    CHECK_HAS(changes, "\n+new\n");

    const Quest target = box.stored(box.ok(
        {"handoff", "send", QString::number(source.id), "--new", "--active", "--carry"})["target"]);
    QCOMPARE(textOf(target.directory + "/src/list") + textOf(target.directory + "/other/new"),
             edited + "new\n");
    const Quest clean = worktreeQuest(box, {"--project", project});
    box.ok({"quest", "delete", QString::number(clean.id)});
    QVERIFY(!QFile::exists(clean.directory));
}

void TestRepositories::submodulesAreFilledOrNamed()
{
    const Sandbox box;
    furnish(box);
    box.sh(
        box.project(),
        "git config --global --unset protocol.file.allow; git submodule -q deinit vendor/spare; mv ../lib ../away");
    const Ran made = box.ok(
        {"quest", "create", "--title", "Work", "--type", "worktree", "--active"}, box.project());
    QCOMPARE(textOf(made["directory"] + "/vendor/lib/README.md"), "# App\n");
    QCOMPARE(box.git(made["directory"] + "/vendor/lib", {"remote", "get-url", "origin"}),
             box.path("lib"));
    CHECK_HAS(made.err, "empty in the worktree: vendor/spare.");
    QCOMPARE(box.git(made["directory"], {"status", "--porcelain"}), "");
}

void TestRepositories::carryingTakesAllThatItCan()
{
    const Sandbox box;
    furnish(box);
    box.git(box.project(), {"sparse-checkout", "set", "vendor"});
    const QString hook = box.project() + "/.git/hooks/post-checkout";
    must(writeFile(hook, "#!/bin/sh\necho made > local.cfg\n"));
    QFile::setPermissions(hook, QFile::ReadOwner | QFile::ExeOwner);
    const Quest source = worktreeQuest(box);
    box.sh(
        source.directory,
        "(cd vendor/lib; echo one > f; git add f; git commit -qm One; echo two > f); git commit -qam Bump;"
        "echo mine > local.cfg; mkdir docs; echo far > docs/x; echo 'output: 1' >> book.nb;"
        "git submodule -q add "
            + box.path("lib") + " vendor/extra");
    const Ran sent =
        box.ok({"handoff", "send", QString::number(source.id), "--new", "--active", "--carry"});
    QCOMPARE(box.sh(box.stored(sent["target"]).directory, "cat vendor/lib/f local.cfg docs/x"),
             "two\nmine\nfar");
    CHECK_HAS(sent.err, "stay with the source: book.nb, vendor/extra.");
}

void TestRepositories::aFailingHookIsToldOf()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString hook = box.project() + "/.git/hooks/post-checkout";
    must(writeFile(hook, "#!/bin/sh\necho 'no husky here' >&2\nexit 3\n"));
    QFile::setPermissions(hook, QFile::ReadOwner | QFile::ExeOwner);
    const Ran made = box.ok(
        {"quest", "create", "--title", "Work", "--type", "worktree", "--active"}, box.project());
    CHECK_HAS(made.err, "no husky here");
    QVERIFY(box.becomes(made["id"], "idle"));
}

void TestRepositories::gitsRefusalIsPassedOn()
{
    const Sandbox box;
    const Quest checkout = box.stored(box.quest("Here"));
    box.wrap("git", "echo 'fatal: propriétaire douteux' >&2; exit 128");
    CHECK_HAS(box.cli({"quest", "create", "--title", "W", "--type", "worktree"}, box.project()).err,
              "propriétaire douteux");
    QVERIFY(QDir(box.project() + "/.git").removeRecursively());
    CHECK_HAS(errorOf(Desk(box.installation()).changesOf(checkout)), "git init");
}

void TestRepositories::aWorktreeDeletedByHandIsForgotten()
{
    const Sandbox box;
    furnish(box);
    const Quest plain = worktreeQuest(box);
    const Quest worked = worktreeQuest(box);
    box.sh(worked.directory, "cd vendor/lib; git commit -qm x --allow-empty");
    for (const Quest &quest : {plain, worked}) {
        QVERIFY(QDir(quest.directory).removeRecursively());
        box.ok({"quest", "delete", QString::number(quest.id)});
    }
    CHECK_LACKS(box.git(box.project(), {"worktree", "list"}), plain.directory);
    CHECK_HAS(box.git(box.project(), {"worktree", "list"}), worked.directory);
}

void TestRepositories::changesAreTheQuestsOwnAfterARebase()
{
    const Sandbox box;
    Quest quest = worktreeQuest(box);
    QCOMPARE(quest.base, "main");
    box.sh(box.project(), "echo x > theirs; git add .; git commit -qm Theirs");
    box.sh(quest.directory, "git rebase -q main; echo x > ours");
    for (const char *base : {"main", ""}) {
        quest.base = base;
        CHECK_HAS(changesOf(box, quest), "b/ours");
        CHECK_LACKS(changesOf(box, quest), "b/theirs");
    }
    box.sh(quest.directory, "git add ours; git commit -qm Ours");
    box.git(box.project(), {"merge", "-q", quest.branch});
    QCOMPARE(changesOf(box, quest).section('\n', 0, 0), "b/ours");
    CHECK_LACKS(changesOf(box, quest), "b/theirs");
}

void TestRepositories::largeFilesAreNotRead()
{
    const Sandbox box;
    const Quest quest = worktreeQuest(box);
    box.sh(
        quest.directory,
        "git config filter.spy.clean 'touch ../read; cat'; echo '*.csv filter=spy' > .gitattributes; echo x > small; touch rows.csv");
    QVERIFY(QFile::resize(quest.directory + "/rows.csv", 300 * megabyte));
    CHECK_HAS(changesOf(box, quest), "b/rows.csv\nNot read: it has 300 MB.");
    CHECK_HAS(changesOf(box, quest), "b/small\n");
    CHECK_HAS(box.cli({"handoff", "send", QString::number(quest.id), "--new", "--carry"}).err,
              "rows.csv has 300 MB");
    QVERIFY(!QFile::exists(quest.directory + "/../read"));
    QCOMPARE(box.handoffFiles(), QStringList());
}

void TestRepositories::aSummaryRunsNoFilter()
{
    const Sandbox box;
    furnish(box);
    box.source();
    const QString spy = "git config filter.a=b.clean 'touch " + box.path("ran")
                        + "; cat'; git config filter.a=b.required true;"
                          "echo '* filter=a=b' >> .gitattributes; touch -d 2001-01-01 README.md";
    box.sh(box.project(), spy);
    box.sh(box.project() + "/vendor/lib", spy);
    CHECK_HAS(box.ok({"summarize", "--offline", box.path("source.jsonl")})["markdown"],
              "branch: main");
    QCOMPARE(must(Repository(box.project()).state()).uncommitted,
             QStringList({".gitattributes", "vendor/lib"}));
    QVERIFY(!QFile::exists(box.path("ran")));
}

void TestRepositories::handoversAreNotUntracked()
{
    const Sandbox box;
    const Ran written =
        box.ok({"handover", "write", "Done", "--summary", "It works.", "--next", "Ship it."},
               box.project());
    QVERIFY(QFile::exists(written["file"]));
    QCOMPARE(box.git(box.project(), {"status", "--porcelain"}), "");
}

QTEST_GUILESS_MAIN(TestRepositories)
#include "tst_repositories.moc"
