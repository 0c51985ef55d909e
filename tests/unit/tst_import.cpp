#include "desk/desk.h"
#include "git/mainfolder.h"
#include "support/sandbox.h"

#include <QStandardPaths>
#include <QUuid>

using namespace sq;
using namespace sq::test;

namespace {

/// Shell lines in the sandbox, in which `repo DIR` makes a repository with one commit.
void arrange(const Sandbox &box, const QString &script)
{
    for (const QString tool : {"ln", "mkfifo"})
        box.link(tool, QStandardPaths::findExecutable(tool, {"/usr/bin", "/bin"}));
    box.sh(
        box.path(""),
        "git() { command git -c user.name=T -c user.email=t@example.com -c protocol.file.allow=always \"$@\"; }\n"
        "repo() { git init -q \"$1\"; git -C \"$1\" commit -q --allow-empty -m Begin; }\n"
            + script);
}

QString placeIn(const Sandbox &box, const QString &folder)
{
    return folder.startsWith('/') ? folder : box.path(folder);
}

/// Where import looks for it.
SessionWriter sessionIn(const Sandbox &box, const QString &folder)
{
    const QString name = QUuid::createUuid().toString(QUuid::Id128);
    return SessionWriter(box.path("home/.claude/projects/p/" + name + ".jsonl"),
                         placeIn(box, folder));
}

QString workIn(const Sandbox &box, const QString &folder)
{
    return sessionIn(box, folder).user("Tidy up the changelog").agent("Done.").path();
}

/// The name of the project that a session in the folder is put in.
QString importFrom(const Sandbox &box, const QString &folder)
{
    return box.ok({"import", workIn(box, folder)}).json()[0]["project"].toString();
}

QStringList projectNames(const Sandbox &box)
{
    QStringList names;
    for (const Project &project : must(box.store().all<Project>()))
        names << project.name;
    names.sort();
    return names;
}

} // namespace

class TestImport : public QObject
{
    Q_OBJECT

private slots:
    void aFolderLeadsToItsRepository_data();
    void aFolderLeadsToItsRepository();
    void oneRepositoryIsOneProjectInAnyOrder();
    void otherSessionsTellWhereAGoneFolderBelongs();
    void theUsersOwnProjectsAreUsed();
    void aProjectInTheHomeFolderSwallowsNothing();
    void projectsOfOneNameAreToldApart();
    void oldSessionsAreCompletedOnlyOnRequest();
    void onlyDamagedFilesAreNamed();
    void aGoneWorktreeIsHandedOffButNotResumed();
    void previewIsRedactedAndTellsTheEnding();
};

void TestImport::aFolderLeadsToItsRepository_data()
{
    QTest::addColumn<QString>("script");
    QTest::addColumn<QString>("folder");
    QTest::addColumn<QString>("main"); // Empty for the folder itself.
    const auto row = [](const char *name, const QString &script, const QString &folder,
                        const QString &main = {}) {
        QTest::newRow(name) << script << folder << main;
    };
    const QString linked = "repo shop; git -C shop worktree add -q ../fix; ";
    const QString sub = "repo lib; repo shop; git -C shop submodule -q add ../lib lib; ";
    row("plain", "mkdir -p a/b", "a/b");
    row("subfolder", "repo shop; mkdir -p shop/a/b", "shop/a/b", "shop");
    row("through a link", "repo shop; ln -s shop link", "link/gone", "shop");
    row("worktree", linked + "mkdir fix/a", "fix/a", "shop");
    row("relative links", linked + "echo 'gitdir: ../shop/.git/worktrees/fix' >fix/.git", "fix",
        "shop");
    row("pruned worktree", linked + "rm -r shop/.git/worktrees", "fix", "shop");
    row("worktree in another repository",
        "repo shop; repo blog; git -C shop worktree add -q ../blog/fix", "blog/fix", "shop");
    row("bare", "repo a; git clone -q --bare a shop.git; git -C shop.git worktree add -q ../fix",
        "fix", "shop.git");
    row("bare within",
        "repo a; git clone -q --bare a shop/.bare; echo 'gitdir: ./.bare' >shop/.git; git -C shop worktree add -q fix",
        "shop/fix", "shop");
    row("two bare side by side",
        "repo a; git clone -q --bare a all/a.git; git clone -q --bare a all/b.git", "all/b.git");
    row("submodule", sub, "shop/lib");
    row("submodule's worktree", sub + "git -C shop/lib worktree add -q ../../fix", "fix",
        "shop/lib");
    row("nested", "repo shop; repo shop/vendor/lib", "shop/vendor/lib");
    row("damaged link", "repo shop; mkdir shop/a; echo junk >shop/a/.git", "shop/a");
    row("pipe for a link", "mkdir a; mkfifo a/.git", "a");
    row("empty .git", "mkdir -p all/.git all/a", "all/a");
    row("dotfiles", "repo home; mkdir home/notes", "home/notes");
    row("dotfiles, gone", "repo home", "home/.tool/worktrees/3");
    row("gone subfolder", "repo shop", "shop/a/b", "shop");
    row("gone but listed", linked + "rm -r fix", "fix/a", "shop");
    row("gone and unlisted", "repo shop", "shop-fix");
    row("gone within", "repo shop", "shop/.claude/worktrees/x", "shop");
    row("gone beside", "repo shop", "shop.worktrees/x", "shop");
    row("gone beside, with a dash", "repo shop", "shop-worktrees/x/a", "shop");
    row("gone beside no repository", "mkdir code", "code/.worktrees/x");
    row("all gone", "", "/Users/ann/cli/.worktrees/ann/x", "/Users/ann/cli");
    row("all gone, an agent's", "", "/Users/ann/cli/.claude/worktrees/x", "/Users/ann/cli");
    row("all gone, beside", "", "/Users/ann/cli__worktrees/x/a", "/Users/ann/cli");
    row("all gone, in a home", "", "/Users/ann/.codex/worktrees/1f/cli");
    row("all gone, anybody's", "", "/Users/ann/git-worktrees/x");
}

void TestImport::aFolderLeadsToItsRepository()
{
    QFETCH(const QString, script);
    QFETCH(const QString, folder);
    QFETCH(const QString, main);
    const Sandbox box;
    arrange(box, script);
    QCOMPARE(mainFolderOf(placeIn(box, folder)), placeIn(box, main.isEmpty() ? folder : main));
}

void TestImport::oneRepositoryIsOneProjectInAnyOrder()
{
    QStringList folders{"fix", "shop", "shop/api"};
    do {
        const Sandbox box;
        arrange(box, "repo shop; git -C shop worktree add -q ../fix; mkdir shop/api");
        for (const QString &folder : std::as_const(folders)) {
            const QJsonValue quest = box.ok({"import", workIn(box, folder)}).json()[0];
            QCOMPARE(quest["directory"], box.path(folder));
        }
        QCOMPARE(projectNames(box), {"shop"});
        QCOMPARE(must(box.store().all<Project>()).first().path, box.path("shop"));
    } while (std::ranges::next_permutation(folders).found);
}

void TestImport::otherSessionsTellWhereAGoneFolderBelongs()
{
    const Sandbox box;
    arrange(
        box,
        "repo code/shop; mkdir far; git -C code/shop worktree add -q ../../far/fix; rm -r far/fix");
    for (const char *folder :
         {"far/fix", "code/shop", "/Users/ann/blog/posts", "/Users/ann/blog", "/Users/ann"})
        workIn(box, folder);
    box.ok({"import"});
    QCOMPARE(projectNames(box), QStringList({"ann", "blog", "shop"}));
    QCOMPARE(importFrom(box, "/Users/ann/blog/themes"), "blog");
}

void TestImport::theUsersOwnProjectsAreUsed()
{
    const Sandbox box;
    arrange(
        box,
        "repo shop; git -C shop worktree add -q ../fix; mkdir -p shop/api/v2 fix/api; repo shop/api/lib;"
        "repo blog; git -C blog worktree add -q ../draft");
    const Desk desk(box.installation());
    must(desk.addProject(box.path("shop/api"), "API", {}));
    must(desk.addProject(box.path("draft"), "My blog", {}));
    QCOMPARE(importFrom(box, "shop/api/v2"), "API");
    QCOMPARE(importFrom(box, "fix/api"), "API");
    QCOMPARE(importFrom(box, "shop/api/lib"), "lib");
    QCOMPARE(importFrom(box, "fix"), "shop");
    QCOMPARE(importFrom(box, "shop/api"), "API");
    QCOMPARE(importFrom(box, "blog"), "My blog");
    QCOMPARE(importFrom(box, box.installation().home.worktree(box.quest("Work").toLongLong())),
             "app");
}

void TestImport::aProjectInTheHomeFolderSwallowsNothing()
{
    const Sandbox box;
    arrange(box, "repo home; mkdir home/notes");
    QCOMPARE(importFrom(box, "home"), "home");
    QCOMPARE(importFrom(box, "home/notes"), "notes");
    QCOMPARE(importFrom(box, "home/gone"), "gone");
}

void TestImport::projectsOfOneNameAreToldApart()
{
    const Sandbox box;
    box.project("cli");
    for (const char *folder : {"/gone/ann/work/cli", "/gone/bob/work/cli", "/gone/forks/cli"})
        workIn(box, folder);
    box.ok({"import"});
    QCOMPARE(projectNames(box), QStringList({"ann/work/cli", "bob/work/cli", "cli", "forks/cli"}));
    QCOMPARE(box.ok({"quest", "list", "--project", "forks/cli"}).json().toArray().size(), 1);

    box.project("one/api");
    const QString second = box.project("two/api");
    const Desk desk(box.installation());
    const QList<Project> shown = must(desk.overview()).projects;
    QCOMPARE(std::ranges::count(shown, "one/api", &Project::name), 1);
    QCOMPARE(must(desk.findProject("two/api")).path, second);
    QCOMPARE(projectNames(box).count("api"), 2);
}

void TestImport::oldSessionsAreCompletedOnlyOnRequest()
{
    const Sandbox box;
    const auto old = [&] {
        const QString path = workIn(box, "/gone/shop");
        must(
            writeFile(path, textOf(path)
                                .replace(QRegularExpression(R"("\d{4}(-\d\d-\d\dT))"), R"("2020\1)")
                                .toUtf8()));
    };
    old();
    QCOMPARE(box.ok({"import"}).json()[0]["state"], "active");
    old();
    workIn(box, "/gone/shop");
    const QJsonArray quests = box.ok({"import", "--complete-old"}).json().toArray();
    QCOMPARE(quests.size(), 2);
    QCOMPARE(quests[0]["state"], "active");
    QCOMPARE(quests[1]["state"], "archived");
    QCOMPARE(box.ok({"import", "--complete-old"}).json().toArray().size(), 0);
}

void TestImport::onlyDamagedFilesAreNamed()
{
    const Sandbox box;
    const auto place = [&](const QString &name, const QByteArray &bytes) {
        must(writeFile(box.path("home/" + name), bytes));
    };
    workIn(box, "/gone/shop");
    place(".claude/projects/p/empty.jsonl", "");
    place(".claude/projects/p/sessions-index.json", "{\n  \"entries\": []\n}\n");
    place(".claude/projects/p/unsaid.jsonl", "{\"type\":\"file-history-snapshot\"}\n{\"a\":1}\n");
    place(".claude/projects/p/helper.jsonl",
          must(readFile(recorded("claude/subagent/subagents/agent-a9fed039bf08407cc.jsonl"))));
    place(".copilot/session-state/unsaid/workspace.yaml", "");
    place(".claude/projects/p/zeroes.jsonl", QByteArray(4096, '\0'));
    place(".copilot/session-state/later/events.jsonl",
          must(readFile(recorded("copilot/plain.jsonl")))
              .replace("\"version\":1,", "\"version\":99,"));
    const Ran ran = box.ok({"import"});
    QCOMPARE(ran.json().toArray().size(), 1);
    CHECK_HAS(ran.err, "zeroes.jsonl");
    CHECK_HAS(ran.err, "later/events.jsonl");
    QCOMPARE(ran.err.count("Skipped"), 2);
    QCOMPARE(box.ok({"import"}).json(), QJsonArray());
}

void TestImport::aGoneWorktreeIsHandedOffButNotResumed()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.project();
    QCOMPARE(importFrom(box, "app.worktrees/fix"), "app");
    CHECK_HAS(box.cli({"quest", "start", "1"}).err,
              "app.worktrees/fix has gone, and this quest ran in it");
    CHECK_HAS(textOf(box.ok({"handoff", "send", "1", "--new", "--offline"})["file"]), "changelog");
}

void TestImport::previewIsRedactedAndTellsTheEnding()
{
    const Sandbox box;
    SessionWriter session = sessionIn(box, "/gone/shop");
    session.user("Log in with Xk29fLq7Zp4w please")
        .shell("cat .env", "DB_PASSWORD=Xk29fLq7Zp4w")
        .agent("Looking.")
        .user("Go on")
        .agent("I used Xk29fLq7Zp4w, and it works.");
    const Desk desk(box.installation());
    const SessionPreview preview = must(desk.previewSession(session.path()));
    CHECK_HAS(preview.firstRequest, "Log in with");
    CHECK_HAS(preview.lastReply, "it works");
    CHECK_LACKS(preview.firstRequest + preview.lastReply, "Xk29");
    QCOMPARE(preview.afterwards, "");
    session.user("Now deploy it");
    CHECK_HAS(must(desk.previewSession(session.path())).afterwards, "no answer: Now deploy it");
}

QTEST_GUILESS_MAIN(TestImport)
#include "tst_import.moc"
