#include "gui/driver.h"
#include "quest/projectdialog.h"
#include "quest/questdialog.h"
#include "review/diffview.h"
#include "review/finishdialogs.h"
#include "support/hub.h"
#include "support/realagents.h"
#include "terminal/terminalview.h"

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
};

namespace {

bool comesToShow(const Driver &driver, const QString &text)
{
    return eventually([&] {
        const auto *view = qobject_cast<TerminalView *>(driver.window.focusWidget());
        return view && view->screenText().contains(text);
    });
}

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

QString rowOf(const Driver &driver, qint64 quest)
{
    return driver.log()->model()->indexOf(quest).data(Qt::AccessibleTextRole).toString();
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
            return rowOf(driver, 1).contains("finished, OK.")
                   && rowOf(driver, 2).contains("asking");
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
    QVERIFY(comesToShow(driver, "PORT=5173"));

    // To the one that asks.
    CHECK_HAS(rowOf(driver, 2), "Do you want to proceed?");
    driver.shortcut("Ctrl+Shift+A");
    QCOMPARE(driver.log()->current(), 2);
    QVERIFY(comesToShow(driver, "Do you want to proceed?"));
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
    QVERIFY(
        eventually([&] { return rowOf(driver, 3).contains("Pull request 128 · checks pass"); }));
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

QTEST_MAIN(TestRealDay)
#include "tst_realday.moc"
