#include "courier/courierdialog.h"
#include "gui/driver.h"
#include "quest/projectdialog.h"
#include "quest/questdialog.h"
#include "review/diffview.h"
#include "review/finishdialogs.h"
#include "support/hub.h"
#include "support/realagents.h"
#include "support/remote.h"

#include <QComboBox>
#include <QMessageBox>
#include <QPlainTextEdit>

using namespace sq;
using namespace sq::test;

/// A day's work in the window, with the real Claude Code.
class TestRealDay : public QObject
{
    Q_OBJECT

private slots:
    void fromThreeWorktreesToAMergeAndAPullRequest();
    void toAHostWithTheWorkAndBack();
};

namespace {

void setProjectUp(Driver &driver)
{
    driver.trigger("project-settings");
    const QPointer dialog = shown<ProjectDialog>(&driver.window);
    auto *included = dialog->findChild<QPlainTextEdit *>("included");
    eventually([&] { return included->isEnabled(); });
    QTest::keyClicks(included, ".env");
    QTest::keyClicks(dialog->findChild<QPlainTextEdit *>("setup"),
                     "mkdir deps; cp .env deps/built");
    QTest::keyClicks(dialog->findChild<QLineEdit *>("pattern"), "day/{title}");
    click(dialog, "Save");
    eventually([&] { return dialog.isNull(); });
}

void startQuest(Driver &driver, const QString &title, const QString &prompt)
{
    click(&driver.window, "New Quest");
    const QPointer dialog = shown<QuestDialog>(&driver.window);
    QTest::keyClicks(dialog->findChild<QLineEdit *>("title"), title);
    QTest::keyClicks(dialog->findChild<QPlainTextEdit *>("prompt"), prompt);
    click(dialog, "Start Quest");
    eventually([&] { return dialog.isNull(); });
}

void commit(Driver &driver)
{
    click(&driver.window, "Commit…");
    click(shown<CommitDialog>(&driver.window), "Commit");
    comesToSay(&driver.window, "Committed ");
}

/// To a new quest, as the Courier offers it, and completing the source.
void handOff(Driver &driver, qint64 source, const QString &machine)
{
    driver.choose(QString::number(source), "Handoff Quest");
    const QPointer courier = shown<CourierDialog>(&driver.window);
    click(courier, "New Quest");
    courier->findChild<QComboBox *>("machine")->setCurrentText(machine);
    click(courier, "Complete this quest after handoff");
    click(courier, "Send Handoff");
    eventually([&] { return courier.isNull(); }, 90);
}

} // namespace

void TestRealDay::fromThreeWorktreesToAMergeAndAPullRequest()
{
    RealAgents box;
    qputenv("SHELL", box.path("bin/sh").toUtf8());
    box.sh(box.project(), "echo deps >> .gitignore; git commit -qam Ignore; echo PORT=5173 > .env");
    const Hub hub(box);
    box.ok({"agent", "set", "claude", "--arguments", "--permission-mode default"});
    Driver driver(box.installation());
    MainWindow &window = driver.window;
    QVERIFY(comesToSay(&window, "No quests yet"));

    // Three worktrees that are ready to run.
    setProjectUp(driver);
    startQuest(driver, "Cart", "Say hello.");
    startQuest(driver, "Coupons", "Please RUN_TOOL now.");
    startQuest(driver, "Search", "Say hello.");
    QVERIFY(eventually(
        [&] {
            return driver.rowOf(1).contains("finished, OK.") && driver.rowOf(2).contains("asking");
        },
        120));
    for (const char *quest : {"1", "2", "3"})
        QCOMPARE(textOf(box.stored(quest).directory + "/deps/built"), "PORT=5173\n");

    // A command in the shell.
    driver.select("1");
    driver.shortcut("Ctrl+Shift+T");
    QVERIFY(eventually(
        [&] { return window.focusWidget() && window.focusWidget()->accessibleName() == "Shell"; }));
    driver.type("printf 'let sum = 0;\\nsum += price;\\n' > cart.js; cat .env\n");
    QVERIFY(driver.comesToShow("PORT=5173"));

    // To the one that asks.
    CHECK_HAS(driver.rowOf(2), "Do you want to proceed?");
    driver.shortcut("Ctrl+Shift+A");
    QCOMPARE(driver.log()->current(), 2);
    QVERIFY(driver.comesToShow("Do you want to proceed?"));
    driver.type("\n");
    QVERIFY(box.becomes("2", "idle"));

    // A comment on a line.
    driver.select("1");
    driver.openTab(4);
    auto *diff = shown<DiffView>(&window, [](DiffView *view) { return view->path() == "cart.js"; });
    QTest::mouseClick(diff->viewport(), Qt::LeftButton, {}, diff->numberRect(1).center());
    driver.type("Multiply by the quantity.");
    click(&window, "Keep Comment");
    click(&window, "Send 1 Comment(s) to the Agent");
    QVERIFY(
        eventually([&] { return !box.model.firstWith("Multiply by the quantity.").isEmpty(); }));
    CHECK_HAS(box.model.firstWith("Multiply by the quantity."),
              R"(cart.js:2\n> sum += price;\nMultiply by the quantity.)");
    QVERIFY(eventually([&] { return must(box.store().outbox(1)).isEmpty(); })
            && box.becomes("1", "idle"));

    // A commit and a merge.
    commit(driver);
    click(&window, "Merge into main…");
    click(shown<QMessageBox>(&window), "Merge");
    QVERIFY(comesToSay(&window, "merged into main"));
    QCOMPARE(textOf(box.project() + "/cart.js"), "let sum = 0;\nsum += price;\n");
    click(&window, "Push main");
    QVERIFY(comesToSay(&window, "Pushed main to origin."));

    // A pull request.
    must(writeFile(box.stored("3").directory + "/search.js", "index();\n"));
    driver.select("3");
    commit(driver);
    driver.trigger("pull");
    click(shown<PullDialog>(&window), "Create Pull Request");
    QVERIFY(eventually([&] { return driver.rowOf(3).contains("Pull request 128 · checks pass"); }));
    QCOMPARE(hub.pullRequests().size(), 1);
    QCOMPARE(hub.pullRequests().first()["head"], "day/search");
    CHECK_HAS(hub.pullRequests().first()["body"].toString(), "> Say hello.");

    // Clean-up.
    const QString folder = box.stored("1").directory;
    driver.select("1");
    click(&window, "Complete Quest");
    auto *question = shown<QMessageBox>(&window);
    CHECK_HAS(question->text(), ".env");
    click(question, "Remove");
    QVERIFY(comesToSay(&window, "Removed 1 worktree"));
    QVERIFY(!QFile::exists(folder));
    QCOMPARE(box.git(box.project(), {"branch", "--list", "day/cart"}), "");
    QCOMPARE(box.model.turns().filter("Multiply by the quantity.").size(), 1);
    QCOMPARE(box.model.firstWith("Multiply by the quantity.").count("Multiply by the quantity."),
             1);
}

void TestRealDay::toAHostWithTheWorkAndBack()
{
    if (textOf("/proc/self/uid_map").simplified() != "0 0 4294967295")
        QSKIP("sshd cannot run as a root that is only mapped.");
    RealAgents box;
    const SshServer server(box);
    const Remote remote(server);
    remote.project();
    remote.add();
    const QString source =
        box.ok({"quest", "create", "--title", "Cart", "--type", "worktree", "--active",
                "--description", "Fix the cart. Never touch the tax table."},
               box.project())["id"];
    const QString folder = box.stored(source).directory;
    box.sh(folder, "echo one > cart.js; git add .; git commit -qm Unpushed; echo two >> cart.js");
    Driver driver(box.installation());
    QVERIFY(eventually([&] { return driver.rowOf(1).contains("finished, OK."); }, 120));

    handOff(driver, 1, "box");
    const qint64 far = idOn(1, 1);
    QVERIFY(eventually([&] { return driver.rowOf(far).contains("finished, OK."); }, 120));
    const QString there = remote.quests().first().directory;
    QCOMPARE(treeOf(box, there), treeOf(box, folder));
    const QString request = box.model.firstWith("The work came with it");
    CHECK_HAS(request, "Never touch the tax table.");
    CHECK_HAS(request, there);
    QVERIFY(eventually([&] { return box.stored(source).state == QuestState::Completed; }));
    driver.window.goTo(far);
    QVERIFY(driver.comesToShow("OK."));

    box.sh(there, "git commit -qam Overnight; echo three > coupon.js");
    handOff(driver, far, "This machine");
    QVERIFY(eventually([&] { return driver.rowOf(2).contains("OK."); }, 120));
    QCOMPARE(treeOf(box, box.stored("2").directory), treeOf(box, there));
    CHECK_HAS(box.model.firstWith(box.stored("2").directory), "Never touch the tax table.");
    QVERIFY(eventually([&] { return remote.quests().first().state == QuestState::Completed; }));
}

QTEST_MAIN(TestRealDay)
#include "tst_realday.moc"
