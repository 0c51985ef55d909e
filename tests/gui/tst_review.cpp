#include "common/banner.h"
#include "courier/courierdialog.h"
#include "gui/driver.h"
#include "quest/questdialog.h"
#include "questlog/sidebar.h"
#include "review/diffview.h"
#include "review/filelist.h"
#include "review/finishdialogs.h"
#include "settings/settingsdialog.h"
#include "terminal/terminalview.h"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QScrollBar>

using namespace sq;
using namespace sq::test;

/// Reviewing and finishing a quest's work, and the window around it.
class TestReview : public QObject
{
    Q_OBJECT

private slots:
    void changesFollowEditsFoldAndAreSearched();
    void longLinesWrapAndCanBeReadToTheirEnd();
    void commentsAreKeptUntilTheyAreSent();
    void aRefusalOffersTheNextStepAndMovesNothing();
    void whatWouldBeRefusedIsNotTypedFirst();
    void aMessageIsAsTallAsItsText();
    void thoseThatNeedYouComeFirstAndAreCounted();
    void aFailedSetUpShowsItsOutputAndBothWaysOn();
    void whatWasTypedOutlastsItsDialog();
    void aNewQuestsPromptOutlastsTheWindow();
    void startingKeepsThePlaceAndTheProject();
    void theCourierTakesTheChangesAlong();
    void aFolderThatHasGoneCannotBeResumed();
    void theWindowFitsASmallScreenAndItsFontIsChosen();
};

namespace {

DiffView *viewOf(const Driver &driver, const QString &path)
{
    return shown<DiffView>(
        &driver.window, [&](DiffView *view) { return view->path() == path; }, path);
}

qsizetype rowsOf(const DiffView *view, DiffRow::Kind kind)
{
    return std::ranges::count(view->rows(), kind, &DiffRow::kind);
}

QByteArray numberedLines(int count)
{
    QByteArray text;
    for (int number = 1; number <= count; ++number)
        text += "const line" + QByteArray::number(number) + " = 0;\n";
    return text;
}

} // namespace

void TestReview::changesFollowEditsFoldAndAreSearched()
{
    const Sandbox box;
    must(writeFile(box.project() + "/src/a.js", numberedLines(60)));
    box.sh(box.project(), "git add .; git commit -qm Source");
    const QString quest = box.running("Work", {"--type", "worktree"});
    const QString folder = box.stored(quest).directory;
    Driver driver(box.installation());
    driver.select(quest);
    driver.shortcut("Ctrl+Shift+G");
    QVERIFY(comesToSay(&driver.window, "No changes to show"));
    shown<TerminalView>(&driver.window);

    box.sh(folder, "sed -i s/line30/walrus/ src/a.js");
    DiffView *view = viewOf(driver, "src/a.js");
    QCOMPARE(rowsOf(view, DiffRow::Kind::Fold), 2);
    QCOMPARE(rowsOf(view, DiffRow::Kind::Code), 8);
    // Beside the terminal there is no room for two columns.
    driver.trigger("side-by-side");
    QCOMPARE(rowsOf(view, DiffRow::Kind::Code), 8);
    driver.openTab(4);
    QVERIFY(eventually([&] { return rowsOf(view, DiffRow::Kind::Code) == 7; }));
    QVERIFY(comesToSay(&driver.window, "1 not committed"));

    // In place, and in a folder that was empty when it was last looked at.
    box.sh(folder, "mkdir later; echo '// The end.' >> src/a.js");
    QVERIFY(eventually([&] { return view->diff().lines.last().text == "// The end."; }));
    QTest::qWait(1500);
    must(writeFile(folder + "/later/package-lock.json", "{\"LINE50\": 1}\n"));
    auto *files =
        shown<FileList>(&driver.window, [](FileList *list) { return list->count() == 2; });
    QCOMPARE(files->current().path, "src/a.js");

    auto *search = shown<QLineEdit>(&driver.window, [](QLineEdit *one) {
        return one->placeholderText() == "Search the changes";
    });
    search->setText("line30");
    QVERIFY(eventually([&] { return files->count() == 1 && view->currentLine() == 29; }));
    search->setText("line50");
    QVERIFY(eventually([&] { return files->count() == 2 && view->currentLine() == 50; }));
    QTest::keyClick(search, Qt::Key_Return);
    QVERIFY(comesToSay(&driver.window, "A generated file"));
    click(&driver.window, "Show It");
    viewOf(driver, "later/package-lock.json");
}

void TestReview::longLinesWrapAndCanBeReadToTheirEnd()
{
    const Sandbox box;
    const QString quest = box.running("Work", {"--type", "worktree"});
    const QString file = box.stored(quest).directory + "/a.md";
    must(writeFile(file, "One.\n" + QByteArray("word ").repeated(60) + "\nThree.\n"));
    Driver driver(box.installation());
    driver.select(quest);
    driver.openTab(4);
    DiffView *view = viewOf(driver, "a.md");
    const auto heightOf = [&](int line) {
        return view->numberRect(line + 1).top() - view->numberRect(line).top();
    };
    QVERIFY(heightOf(1) >= 3 * heightOf(0));
    QCOMPARE(view->horizontalScrollBar()->maximum(), 0);

    must(writeFile(file, "One.\n" + QByteArray("word ").repeated(990) + "\nThree.\n"));
    QVERIFY(eventually([&] { return view->horizontalScrollBar()->maximum() > 0; }));
    QVERIFY(heightOf(1) > 0 && heightOf(1) < view->viewport()->height());
}

void TestReview::commentsAreKeptUntilTheyAreSent()
{
    const Sandbox box;
    const QString other = box.quest("Other");
    const QString quest = box.running("Work", {"--type", "worktree"});
    const QString file = box.stored(quest).directory + "/a.js";
    must(writeFile(file, numberedLines(3)));
    {
        Driver driver(box.installation());
        driver.select(quest);
        driver.openTab(4);
        viewOf(driver, "a.js");
        driver.type("\n");
        for (int row = 0; row < 2; ++row)
            QTest::keyClick(driver.window.windowHandle(), Qt::Key_Down);
        driver.type("\nRename it.");
        // Neither an edit under it nor leaving loses what is being typed.
        must(writeFile(file, "// New.\n" + numberedLines(3)));
        QVERIFY(eventually([&] { return viewOf(driver, "a.js")->diff().lines.size() == 4; }));
        driver.type(" Please.");
        driver.select(other);
    }
    Driver driver(box.installation());
    driver.select(quest);
    driver.openTab(4);
    QVERIFY(
        eventually([&] { return rowsOf(viewOf(driver, "a.js"), DiffRow::Kind::Comment) == 1; }));
    click(&driver.window, "Send 1 Comment(s) to the Agent");
    QVERIFY(comesToSay(&driver.window, "has confirmed"));
    QVERIFY(eventually([&] { return !box.prompts(quest).isEmpty(); }));
    QCOMPARE(box.prompts(quest).size(), 1);
    CHECK_HAS(box.prompts(quest).first(), "a.js:3\n> const line2 = 0;\nRename it. Please.");
    QVERIFY(
        eventually([&] { return rowsOf(viewOf(driver, "a.js"), DiffRow::Kind::Comment) == 0; }));
}

void TestReview::aRefusalOffersTheNextStepAndMovesNothing()
{
    const Sandbox box;
    const QString quest = box.running("Work", {"--type", "worktree"});
    box.sh(box.stored(quest).directory, "echo ours > README.md; git config user.name ''");
    Driver driver(box.installation());
    driver.select(quest);
    const auto *terminal = shown<TerminalView>(&driver.window);
    QVERIFY(eventually([&] { return terminal->screenText().contains("❯"); }));
    const QSize before = terminal->size();

    driver.trigger("merge");
    click(&driver.window, "Commit…");
    auto *dialog = shown<CommitDialog>(&driver.window);
    QTest::keyClicks(dialog->focusWidget(), "My words");
    click(dialog, "Commit");
    QVERIFY(comesToSay(&driver.window, "Nothing was committed."));
    QCOMPARE(terminal->size(), before);
    box.sh(box.project(),
           "git config --unset user.name; echo theirs > README.md; git commit -qam Theirs");
    click(&driver.window, "Try Again…");
    click(shown<CommitDialog>(&driver.window), "Commit");
    QVERIFY(comesToSay(&driver.window, "Committed "));
    QCOMPARE(box.git(box.stored(quest).directory, {"log", "-1", "--format=%s"}), "My words");

    driver.trigger("merge");
    click(&driver.window, "Send to the Agent");
    QVERIFY(
        eventually([&] { return box.prompts(quest).filter("conflicts with main").size() == 1; }));
}

void TestReview::whatWouldBeRefusedIsNotTypedFirst()
{
    const Sandbox box;
    const QString quest = box.running("Work", {"--type", "worktree"});
    const QString folder = box.stored(quest).directory;
    box.sh(folder, "echo x > ours");
    Driver driver(box.installation());
    driver.select(quest);
    driver.trigger("pull");
    QVERIFY(comesToSay(&driver.window, "Work\nThe quest has no commit yet."));

    click(&driver.window, "Commit…");
    auto *dialog = shown<CommitDialog>(&driver.window);
    QTest::keyClick(dialog->focusWidget(), Qt::Key_Delete);
    click(dialog, "Commit");
    QVERIFY(dialog->isVisible() && says(dialog, "needs a message"));
    dialog->reject();

    box.sh(folder, "git switch -q --detach");
    driver.trigger("commit");
    QVERIFY(comesToSay(&driver.window, "on no branch"));
    box.sh(folder, "git switch -q -; git add .; git commit -qm Work");
    driver.trigger("pull");
    QVERIFY(comesToSay(&driver.window, "no git remote"));
    QVERIFY(!driver.window.findChild<PullDialog *>());
}

void TestReview::aMessageIsAsTallAsItsText()
{
    QWidget host;
    host.resize(340, 600);
    host.show();
    Banner banner(&host);
    const auto *label = banner.findChild<QLabel *>();
    for (const int words : {2, 60, 2}) {
        banner.showError(QString("word ").repeated(words));
        QTest::qWait(20);
        const int needed = label->heightForWidth(label->width());
        QVERIFY(label->height() >= needed && label->height() < needed + 16);
    }
}

void TestReview::thoseThatNeedYouComeFirstAndAreCounted()
{
    const Sandbox box;
    const QString limited = box.running("Limited", {"--description", "LIMIT"});
    const QString finished = box.running("Finished", {"--description", "SAY It works."});
    const QString quiet = box.running("Quiet");
    Driver driver(box.installation());
    QuestModel *model = driver.log()->model();
    driver.window.showQuest(quiet.toLongLong());
    QVERIFY(eventually([&] { return driver.window.windowTitle() == "(2) Sidequest"; }));
    QCOMPARE(model->index(0).data(), "Needs you");
    CHECK_HAS(model->index(1).data(Qt::AccessibleTextRole).toString(),
              "limit, You've hit your usage limit.");
    CHECK_HAS(model->index(2).data(Qt::AccessibleTextRole).toString(), "finished, It works.");
    CHECK_HAS(shown<Sidebar>(&driver.window)
                  ->topLevelItem(1)
                  ->child(0)
                  ->data(0, Qt::AccessibleDescriptionRole)
                  .toString(),
              "2 quest");

    driver.select(finished);
    QVERIFY(eventually([&] { return driver.window.windowTitle() == "(1) Sidequest"; }));
    QCOMPARE(model->indexOf(finished.toLongLong()).row(), 2);
    QCOMPARE(model->rowAt(model->index(0)).count, 1);
    driver.select(quiet);
    QVERIFY(
        eventually([&] { return !model->rowAt(model->indexOf(finished.toLongLong())).isNeedy; }));

    box.ok({"account", "add", "spare"});
    driver.shortcut("Ctrl+Shift+A");
    click(&driver.window, "Carry On as spare");
    QVERIFY(eventually([&] { return box.stored(limited).account == "spare"; }));
    QVERIFY(eventually([&] { return box.prompts(limited).filter("/handoffs/").size() == 1; }));
}

void TestReview::aFailedSetUpShowsItsOutputAndBothWaysOn()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.ok({"project", "set", box.project(), "--setup",
            "echo try >> ~/tries; echo no such package; false"});
    const QString quest = box.quest("Work", {"--type", "worktree"});
    Driver driver(box.installation());
    driver.select(quest);
    click(&driver.window, "Start");
    shown<QPlainTextEdit>(&driver.window, [](QPlainTextEdit *text) {
        return text->toPlainText().contains("\nno such package");
    });
    click(&driver.window, "Retry");
    QVERIFY(eventually([&] { return textOf(box.path("home/tries")).count("try") == 2; }));
    click(&driver.window, "Start Anyway");
    QVERIFY(box.becomes(quest, "idle"));
}

void TestReview::whatWasTypedOutlastsItsDialog()
{
    const Sandbox box;
    box.useScriptedAgents();
    QDir().mkpath(box.path("notes"));
    box.ok({"project", "add", box.path("notes")});
    const QString source = box.source();
    Driver driver(box.installation());
    driver.select(source);
    for (const char *name : {"new", "cycle", "handoff", "edit", "project-settings"}) {
        driver.trigger(name);
        auto *dialog = shown<QDialog>(&driver.window);
        QVERIFY(eventually([&] { return QApplication::activeWindow() == dialog; }));
        QTest::keyClicks(dialog->focusWidget(), "Sort the walruses. By weight.");
        QTest::keyClick(dialog, Qt::Key_Escape);
        QTest::qWait(20);
        driver.trigger(name);
        dialog = shown<QDialog>(&driver.window);
        const QWidget *field = dialog->focusWidget();
        CHECK_HAS(field->property("text").toString() + field->property("plainText").toString(),
                  "walruses");
        dialog->reject();
    }

    driver.trigger("new");
    auto *dialog = shown<QuestDialog>(&driver.window);
    auto *type = dialog->findChild<QComboBox *>("type");
    dialog->findChild<QComboBox *>("project")->setCurrentText("notes");
    QVERIFY(eventually([&] { return type->currentText().startsWith("Checkout"); }));
    dialog->findChild<QComboBox *>("project")->setCurrentText("app");
    QVERIFY(type->currentText().startsWith("Worktree"));
    click(dialog, "Add to Backlog");
    QVERIFY(eventually(
        [&] { return driver.backend.overview().quest(2).title == "Sort the walruses"; }));
    driver.trigger("new");
    QCOMPARE(shown<QuestDialog>(&driver.window)->draft().brief.description, "");
}

void TestReview::aNewQuestsPromptOutlastsTheWindow()
{
    const Sandbox box;
    const QString quest = box.quest("Work");
    const QString typed = "Sort, walruses.";
    for (int start = 0; start < 4; ++start) {
        Driver driver(box.installation());
        driver.select(quest);
        driver.trigger("new");
        auto *dialog = shown<QuestDialog>(&driver.window);
        QCOMPARE(dialog->draft().brief.description, start == 1 || start == 2 ? typed : "");
        if (start == 0)
            QTest::keyClicks(dialog->findChild<QWidget *>("prompt"), typed);
        dialog->reject();
        if (start == 2) {
            driver.trigger("new");
            click(dialog, "Start Afresh");
            QTest::qWait(20);
        }
        driver.window.close();
    }
}

void TestReview::startingKeepsThePlaceAndTheProject()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString first = box.quest("The oldest");
    for (int number = 0; number < 30; ++number)
        must(Desk(box.installation())
                 .saveDraft({{.project = 1, .title = "Filler", .agent = "claude"}}));
    Driver driver(box.installation());
    auto *sidebar = shown<Sidebar>(&driver.window);
    sidebar->setCurrentItem(sidebar->topLevelItem(1)->child(0));
    const auto isInSight = [&](const QString &quest) {
        return driver.log()->view()->viewport()->rect().contains(driver.placeOf(quest));
    };

    driver.window.showQuest(first.toLongLong());
    driver.trigger("start");
    QVERIFY(
        eventually([&] { return driver.log()->model()->indexOf(first.toLongLong()).row() == 1; }));
    QVERIFY(isInSight(first));
    driver.window.showQuest(32);
    const QString fresh = box.running("New");
    QVERIFY(eventually([&] { return driver.log()->current() == 32; }));
    QVERIFY(isInSight(fresh));
    QCOMPARE(driver.log()->model()->filter().project, 1);
}

void TestReview::theCourierTakesTheChangesAlong()
{
    const Sandbox box;
    const QString source = box.running("Work", {"--type", "worktree", "--description", "Begin."});
    must(writeFile(box.stored(source).directory + "/half-done", "x"));
    Driver driver(box.installation());
    driver.choose(source, "Handoff Quest");
    auto *courier = shown<CourierDialog>(&driver.window);
    QVERIFY(eventually([&] { return courier->findChild<QCheckBox *>("carry")->isChecked(); }));
    courier->findChild<QComboBox *>("agent")->setCurrentText("Gemini");
    click(courier, "Backlog");
    click(courier, "Send Handoff");
    QVERIFY(comesToSay(&driver.window, "To “Continue: Work”."));
    QCOMPARE(box.stored("2").agent, "gemini");
    QVERIFY(QFile::exists(box.ok({"quest", "start", "2"})["directory"] + "/half-done"));
}

void TestReview::aFolderThatHasGoneCannotBeResumed()
{
    const Sandbox box;
    const QString quest = box.source();
    QVERIFY(QDir(box.project()).removeRecursively());
    Driver driver(box.installation());
    driver.select(quest);
    shown<QPushButton>(&driver.window, [](QPushButton *one) {
        return one->text() == "Resume" && !one->isEnabled();
    });
    QVERIFY(!driver.window.findChild<QAction *>("start")->isEnabled());
    QVERIFY(driver.window.findChild<QAction *>("handoff")->isEnabled());
}

void TestReview::theWindowFitsASmallScreenAndItsFontIsChosen()
{
    const Sandbox box;
    const QString quest =
        box.running(QString("A long title, ").repeated(12), {"--type", "worktree"});
    box.ok({"config", "set", "window.terminal-font", "DejaVu Serif"});
    Driver driver(box.installation());
    driver.select(quest);
    driver.window.resize(800, 600);
    const auto *terminal = shown<TerminalView>(&driver.window);
    QVERIFY(eventually([&] { return driver.window.width() == 800 && terminal->height() > 470; }));
    QCOMPARE(QFontInfo(terminal->cellFont()).family(), "DejaVu Serif");
    driver.shortcut("Ctrl+,");
    shown<SettingsDialog>(&driver.window)
        ->findChild<QComboBox *>("window.terminal-font")
        ->setCurrentIndex(0);
    QVERIFY(QFontInfo(terminal->cellFont()).fixedPitch());
}

QTEST_MAIN(TestReview)
#include "tst_review.moc"
