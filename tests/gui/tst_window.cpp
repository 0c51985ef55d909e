#include "document/documentview.h"
#include "document/highlight.h"
#include "gui/driver.h"
#include "history/sessionrow.h"
#include "quest/questdialog.h"
#include "questlog/sidebar.h"
#include "review/diffview.h"
#include "search/journaldialog.h"
#include "search/resultlist.h"
#include "search/searchpage.h"
#include "search/switcher.h"
#include "settings/settingsdialog.h"
#include "support/models.h"
#include "window/questpane.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QTextBlock>
#include <QToolButton>
#include <QTreeWidget>

using namespace sq;
using namespace sq::test;

class TestWindow : public QObject
{
    Q_OBJECT

private slots:
    void aDamagedDatabaseIsExplained();
    void checkMarkGoesThroughItsStates();
    void createsAQuestAndShowsItsChanges();
    void completeCanBeUndoneAndDeleteAsks();
    void questsMoveByDraggingAndAreFoundByTyping();
    void layoutFitsTheScreenAndIsRemembered();
    void sampleNeedsNoMouseNoAgentAndNoRepository();
    void storageSettingsPrune();
    void journalIsWrittenAndSearched();
    void viewerHighlightsAndLoadsNothing();
};

void TestWindow::checkMarkGoesThroughItsStates()
{
    const Sandbox box;
    PausingApi api;
    box.ok({"config", "set", "privacy.approved-seats", "anthropic"});
    box.ok({"config", "set", "memory.quiet-minutes", "999"});
    const QString quest = box.source();
    std::atomic<qint64> hours = 0;
    Installation environment = box.installation();
    environment.clock = [&] { return QDateTime::currentDateTimeUtc().addSecs(hours * 3600); };
    Driver driver(environment);
    driver.select(quest);
    driver.openTab(2);
    auto *row = shown<SessionRow>(&driver.window);
    const auto *mark = row->findChild<NoteMark *>();
    auto *button = row->findChild<QToolButton *>();
    const auto comesTo = [&](const QString &tip) {
        return eventually([&] { return mark->toolTip() == tip; });
    };
    QVERIFY(!mark->isVisible() && button->isVisible());
    QCOMPARE(button->toolTip(), "Hand off — write the note the next session starts from");

    QTest::mouseClick(button, Qt::LeftButton);
    QVERIFY(comesTo("Handing off…"));
    QVERIFY(eventually([&] { return mark->opacity() < 0.5; })
            && eventually([&] { return mark->opacity() > 0.6; }));
    QVERIFY(mark->isVisible() && !button->isVisible());
    api.released = true;
    QVERIFY(
        comesToSay(&driver.window, "Session 1 handed off — this session is saved for next time."));
    hours = 2;
    QVERIFY(comesTo("Handed off 2h ago"));
    QVERIFY(mark->opacity() == 1 && !button->isVisible());

    SessionWriter(box.path("source.jsonl")).user("One more thing.").agent("Done.");
    QVERIFY(comesTo("Handed off 2h ago, but you talked after — hand it off again"));
    QVERIFY(mark->opacity() < 0.5 && button->isVisible());
    QTest::mouseClick(button, Qt::LeftButton);
    QVERIFY(comesTo("Handed off just now"));
    QVERIFY(mark->opacity() == 1 && !button->isVisible());
}

void TestWindow::createsAQuestAndShowsItsChanges()
{
    const Sandbox box;
    box.project();
    Driver driver(box.installation());
    click(&driver.window, "New Quest");
    const QPointer dialog = shown<QuestDialog>(&driver.window);
    QTest::keyClicks(dialog->findChild<QLineEdit *>("title"), "<i>Mine</i>");
    dialog->findChild<QComboBox *>("agent")->setCurrentText("Gemini");
    QVERIFY(!dialog->findChild<QComboBox *>("effort")->isEnabled());
    CHECK_HAS(dialog->findChild<QComboBox *>("effort")->currentText(),
              "Gemini has no such setting");
    dialog->findChild<QComboBox *>("agent")->setCurrentIndex(0);
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(box.project() + "/README.md")});
    QDragEnterEvent enter({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(dialog, &enter);
    QApplication::sendEvent(dialog, &drop);
    click(dialog, "Start Quest");
    QVERIFY(comesToSay(dialog, "“claude” was not found"));
    box.useScriptedAgents();
    click(dialog, "Start Quest");
    QVERIFY(eventually([&] { return dialog.isNull(); }));
    QVERIFY(comesToSay(driver.window.centralWidget(), "<i>Mine</i>"));
    QCOMPARE(box.ok({"quest", "show", "1"}).json()["attachments"].toArray().size(), 1);

    must(writeFile(box.stored("1").directory + "/new.txt", "a new line\n"));
    driver.openTab(4);
    shown<DiffView>(&driver.window, [](DiffView *view) {
        return view->diff().lines.value(0).text == "a new line";
    });
}

void TestWindow::completeCanBeUndoneAndDeleteAsks()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString quest = box.quest("Work", {"--active", "--type", "worktree"});
    const QString folder = box.stored(quest).directory;
    must(writeFile(folder + "/.env", "A=1"));
    const Driver driver(box.installation());
    driver.choose(quest, "Complete");
    QVERIFY(comesToSay(&driver.window, "is completed."));
    QCOMPARE(box.activity(quest), "stopped");
    click(&driver.window, "Undo");
    QVERIFY(box.becomes(quest, "idle"));

    QVERIFY(
        eventually([&] { return driver.window.findChild<QAction *>("complete")->isEnabled(); }));
    driver.choose(quest, "Complete");
    QVERIFY(comesToSay(&driver.window, "is completed."));
    QVERIFY(eventually([&] { return driver.window.findChild<QAction *>("restore")->isEnabled(); }));
    driver.choose(quest, "Restore");
    QVERIFY(!says(&driver.window, "is completed."));

    driver.choose(quest, "Delete");
    auto *question = shown<QMessageBox>(&driver.window);
    CHECK_HAS(question->text(), ".env");
    QVERIFY(QFile::exists(folder));
    click(question, "Delete Quest");
    QVERIFY(comesToSay(&driver.window, "No quests yet"));
    QVERIFY(!QFile::exists(folder));
}

void TestWindow::questsMoveByDraggingAndAreFoundByTyping()
{
    const Sandbox box;
    const QString source = box.source();
    Driver driver(box.installation());
    driver.select(source);
    const QString other = box.quest("Walrus census");
    box.quest("Continue: Walrus census");
    QuestModel *model = driver.log()->model();
    QVERIFY(eventually([&] { return model->matches() == 3; }));
    const std::unique_ptr<QMimeData> dragged(
        model->mimeData({model->indexOf(source.toLongLong())}));
    model->dropMimeData(dragged.get(), Qt::CopyAction, -1, -1, model->indexOf(other.toLongLong()));
    QVERIFY(eventually([&] { return box.stored(source).state == QuestState::Backlog; }));

    driver.shortcut("Ctrl+Shift+P");
    auto *field = shown<QLineEdit>(shown<Switcher>(&driver.window));
    QTest::keyClicks(field, "walr\r");
    QCOMPARE(driver.log()->current(), other.toLongLong());
    QTest::keyClicks(driver.log()->searchBox(), "UPLOAD app");
    QCOMPARE(model->matches(), 1);
    QCOMPARE(driver.log()->current(), source.toLongLong());
}

void TestWindow::layoutFitsTheScreenAndIsRemembered()
{
    const Sandbox box;
    const QString quest = box.quest("Work");
    {
        Backend backend(box.installation());
        const MainWindow first(backend);
        QVERIFY(first.width() < first.screen()->availableSize().width());
        QVERIFY(first.height() < first.screen()->availableSize().height());
    }
    {
        Driver driver(box.installation());
        driver.select(quest);
        auto *sidebar = shown<Sidebar>(&driver.window);
        sidebar->setCurrentItem(sidebar->topLevelItem(1)->child(0));
        driver.log()->model()->toggleGroup(QuestState::Completed);
        driver.window.close();
    }
    const Driver driver(box.installation());
    QCOMPARE(driver.log()->model()->filter().project, box.stored(quest).project);
    QVERIFY(driver.log()->model()->isCollapsed(QuestState::Completed));
    QVERIFY(!driver.log()->model()->isCollapsed(QuestState::Backlog));
}

void TestWindow::sampleNeedsNoMouseNoAgentAndNoRepository()
{
    const Sandbox box;
    Driver driver(box.installation());
    QTest::keyClick(
        shown<QPushButton>(&driver.window,
                           [](QPushButton *one) { return one->text() == "Try a Sample Session"; }),
        Qt::Key_Return);
    QVERIFY(comesToSay(&driver.window, "choose Handoff Quest"));
    QVERIFY(eventually([&] { return driver.log()->current() != 0; }));
    driver.openTab(int(QuestPane::Tab::Changes) + 1);
    QVERIFY(comesToSay(&driver.window, "is not a git repository."));

    driver.shortcut("Ctrl+Shift+H");
    auto *courier = shown<QDialog>(&driver.window);
    click(courier, "New Quest");
    const auto *backlog = shown<QAbstractButton>(
        courier, [](QAbstractButton *one) { return one->text() == "Backlog"; });
    QVERIFY(eventually([&] { return backlog->isChecked(); }));
}

void TestWindow::storageSettingsPrune()
{
    const Sandbox box;
    const Ran sent = box.ok({"handoff", "send", box.source(), "--new"});
    box.ok({"quest", "complete", sent["target"]});
    backdate(sent["file"], 10);
    Driver driver(box.installation());
    driver.shortcut("Ctrl+,");
    auto *dialog = shown<SettingsDialog>(&driver.window);
    auto *pages = dialog->findChild<QListWidget *>();
    for (int page = 0; page < pages->count(); ++page)
        pages->setCurrentRow(page);
    QCOMPARE(pages->currentItem()->text(), "Storage");
    QVERIFY(comesToSay(dialog, "Handoff Retention") && comesToSay(dialog, "in all"));
    dialog->findChild<QComboBox *>("storage.retention")->setCurrentText("7 days");
    click(dialog, "Clean Up Now");
    QVERIFY(eventually([&] { return !QFile::exists(sent["file"]); }));
    dialog->findChild<QComboBox *>("window.theme")->setCurrentText("Dark");
    QVERIFY(isDark());
}

void TestWindow::journalIsWrittenAndSearched()
{
    const Sandbox box;
    const QString source = box.source();
    box.ok({"handoff", "send", source, "--new"});
    Driver driver(box.installation());
    driver.select(source);
    driver.openTab(3);
    click(&driver.window, "Keep as Journal Entry");
    QVERIFY(comesToSay(&driver.window, "is in the journal"));
    driver.shortcut("Ctrl+Shift+J");
    auto *search = shown<SearchPage>(&driver.window);
    click(search, "New Journal Entry…");
    auto *editor = shown<JournalDialog>(search);
    QTest::keyClicks(editor->findChild<QLineEdit *>("title"), "Proxy lore");
    QTest::keyClicks(editor->findChild<QPlainTextEdit *>(), "nginx reloads slowly");
    click(editor, "Save");
    shown<DocumentView>(
        search, [](DocumentView *view) { return view->toPlainText().contains("reloads slowly"); });
    QTest::keyClicks(search->focusProxy(), "nginx");
    const ResultModel &results = shown<ResultList>(search)->results();
    QVERIFY(eventually([&] { return results.rowAt(results.index(0)).details == "4"; }));
}

void TestWindow::viewerHighlightsAndLoadsNothing()
{
    const Sandbox box;
    const Server server([](const Request &) { return Response(); });
    QImage picture(300, 300, QImage::Format_RGB32);
    picture.fill(Qt::red);
    QVERIFY(picture.save(box.path("red.png")));
    Backend backend(box.installation());
    DocumentView view(backend);
    view.show();
    view.showDocument(
        QString(
            "![a](%1) ![b](%2/b.png) <img src=\"%1\"> <b>text</b>\n\n```python\nif a < b: return \"&\"\n```\n")
            .arg(box.path("red.png"), server.url()));
    QVERIFY(eventually(
        [&] { return view.document()->find("return").block().layout()->formats().size() > 1; }));
    CHECK_HAS(view.toPlainText(), "<b>text</b>");
    QVERIFY(!view.toPlainText().contains(QChar::ObjectReplacementCharacter));
    QVERIFY(server.requests().isEmpty());

    const QString typed = R"(see __init__.py, src/*.c and lib/*.c, [a](b) ~~c~~ &amp; C:\_d)";
    view.showDocument("- (L1) “" + typed
                      + "”\n\n> ## Where\n> It is in __init__.py\n> and `a_b` is **bold**\n");
    CHECK_HAS(view.toPlainText(), typed);
    CHECK_HAS(view.toPlainText(), "Where\nIt is in __init__.py\nand a_b is bold");

    view.showDocument(
        "- one\n  > said\n  > 1. listed\n  > more\n- two\n  ```diff\n  -a\n   b\n  ```\n- three\n");
    QStringList items;
    for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next()) {
        if (block.textList())
            items << block.text();
    }
    QCOMPARE(items, QStringList({"one", "listed", "two", "three"}));
    CHECK_HAS(view.toPlainText(), "listed\nmore\ntwo\n-a\n b\n");

    const QList<Highlight> spans = highlight("x = '<&😀'; return\n", "python", true);
    QVERIFY(!spans.isEmpty());
    QCOMPARE(spans.last().column + spans.last().length, 18);
}

void TestWindow::aDamagedDatabaseIsExplained()
{
    const Sandbox box;
    must(writeFile(box.installation().home.database(), QByteArray(9000, 'x')));
    Backend backend(box.installation());
    MainWindow window(backend);
    window.show();
    QVERIFY(comesToSay(&window, "Your quests cannot be opened"));
    QVERIFY(says(&window, "a backup in its place"));
}

QTEST_MAIN(TestWindow)
#include "tst_window.moc"
