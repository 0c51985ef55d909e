#include "document/documentview.h"
#include "firstrun/foundmodel.h"
#include "firstrun/importdialog.h"
#include "firstrun/sessionpicker.h"
#include "gui/driver.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>

using namespace sq;
using namespace sq::test;

namespace {

void leaveSession(const Sandbox &box, const QString &folder, const QString &request,
                  bool isOld = false)
{
    const QString path = box.path("home/.claude/projects/p/" + request + ".jsonl");
    SessionWriter(path, folder).user(request).agent("Finished: " + request);
    if (isOld)
        must(
            writeFile(path, textOf(path)
                                .replace(QRegularExpression(R"("\d{4}(-\d\d-\d\dT))"), R"("2020\1)")
                                .toUtf8()));
}

QString consent(const Sandbox &box)
{
    return must(Desk(box.installation()).setting("privacy.index"));
}

/// Backlog quests, whose rows run from the last down to the first.
void addQuests(const Sandbox &box, const QStringList &titles)
{
    for (const QString &title : titles)
        box.quest(title);
}

void clickRow(const Driver &driver, const QString &quest, Qt::KeyboardModifiers keys,
              Qt::MouseButton button = Qt::LeftButton)
{
    QTest::mouseClick(driver.log()->view()->viewport(), button, keys, driver.placeOf(quest));
}

/// Their ids, if the rows that look selected are the ones that would be acted on.
QString selection(const Driver &driver)
{
    QStringList ids;
    const QItemSelectionModel *rows = driver.log()->view()->selectionModel();
    for (const Quest &quest : driver.log()->selected())
        ids << (rows->isSelected(driver.log()->model()->indexOf(quest.id))
                    ? QString::number(quest.id)
                    : "unmarked");
    return ids.size() == rows->selectedIndexes().size() ? ids.join(' ') : "more are marked";
}

bool comeToBe(const Driver &driver, const QList<qint64> &quests, QuestState state)
{
    return eventually([&] {
        return std::ranges::all_of(
            quests, [&](qint64 id) { return driver.backend.overview().quest(id).state == state; });
    });
}

void dropOn(const Driver &driver, int row)
{
    QuestModel *model = driver.log()->model();
    const std::unique_ptr<QMimeData> dragged(
        model->mimeData(driver.log()->view()->selectionModel()->selectedIndexes()));
    model->dropMimeData(dragged.get(), Qt::CopyAction, -1, -1, model->index(row));
}

} // namespace

/// Choosing sessions to import, and several quests to act on.
class TestChoosing : public QObject
{
    Q_OBJECT

private slots:
    void firstRunOffersSessionsByProject();
    void theDialogNamesBadFilesAndImportsNothingTwice();
    void theIndexIsDecidedOnlyByGoingOn();
    void selectionFollowsMouseAndKeys();
    void selectionSurvivesReloadsButHidesNothing();
    void severalAreCompletedWithOneUndo();
    void severalAreDragged();
    void severalAreDeletedWithOneQuestion();
};

void TestChoosing::firstRunOffersSessionsByProject()
{
    const Sandbox box;
    leaveSession(box, "/gone/shop", "An old task", true);
    leaveSession(box, "/gone/forks/shop", "An old fork", true);
    leaveSession(box, "/gone/shop/.worktrees/x", "A recent task");
    Driver driver(box.installation());
    auto *picker = shown<SessionPicker>(&driver.window);
    auto *view = shown<QTreeView>(picker);
    const QAbstractItemModelTester tester(view->model());
    const auto previews = [&](const QString &text) {
        return eventually(
            [&] { return shown<DocumentView>(picker)->toPlainText().contains(text); });
    };
    QCOMPARE(view->model()->rowCount(), 2);
    QCOMPARE(view->model()->index(0, 0).data(), "gone/shop  (2)");
    QVERIFY(says(picker, "active quests (1 selected), and older ones completed quests (0"));
    QVERIFY(previews("Finished: A recent task"));

    QTest::keyClicks(shown<QLineEdit>(picker), "OLD task");
    QVERIFY(previews("Finished: An old task"));
    click(picker, "Select None");
    QVERIFY(says(picker, "The filter hides 1 of those selected."));
    click(picker, "Select All");
    view->setCurrentIndex(view->currentIndex().siblingAtColumn(FoundModel::Ended));
    QTest::keyClick(view, Qt::Key_Space);
    QVERIFY(says(picker, "completed quests (0"));
    QTest::keyClick(view, Qt::Key_Space);
    click(&driver.window, "Import 2 Selected");
    QVERIFY(eventually([&] { return driver.log()->model()->matches() == 2; }));
    QCOMPARE(box.stored("1").state, QuestState::Completed);
    QCOMPARE(box.stored("2").state, QuestState::Active);
    QCOMPARE(driver.backend.overview().projects.size(), 1);
    QCOMPARE(driver.backend.overview().projects.first().name, "gone/shop");
    CHECK_HAS(driver.log()->model()->indexOf(1).data(Qt::AccessibleTextRole).toString(), "2020");
    QVERIFY(eventually([&] { return consent(box) == "true"; }));
}

void TestChoosing::theDialogNamesBadFilesAndImportsNothingTwice()
{
    const Sandbox box;
    box.project();
    leaveSession(box, box.path("app"), "A recent task");
    for (const QString name : {"a", "b", "c", "d"})
        must(writeFile(box.path("home/.claude/projects/p/" + name + ".jsonl"), "junk"));
    Driver driver(box.installation());
    driver.shortcut("Ctrl+Shift+I");
    auto *dialog = shown<ImportDialog>(&driver.window);
    QVERIFY(comesToSay(dialog, "a.jsonl is not a transcript"));
    click(dialog, "Show All");
    CHECK_HAS(shown<QPlainTextEdit>(dialog)->toPlainText(), "d.jsonl");
    click(dialog, "Close");
    click(dialog, "Import 1 Selected");
    QVERIFY(comesToSay(&driver.window, "Imported 1"));
    driver.shortcut("Ctrl+Shift+I");
    QVERIFY(comesToSay(&driver.window, "Nothing to import"));
}

void TestChoosing::theIndexIsDecidedOnlyByGoingOn()
{
    const Sandbox box;
    leaveSession(box, "/gone/shop", "A recent task");
    Driver driver(box.installation());
    driver.shortcut("Ctrl+Shift+I");
    auto *dialog = shown<ImportDialog>(&driver.window);
    QVERIFY(says(dialog, "Settings › Privacy"));
    click(dialog, "Cancel");
    shown<SessionPicker>(driver.window.centralWidget());
    QCOMPARE(consent(box), "ask");

    shown<QCheckBox>(driver.window.centralWidget())->click();
    click(&driver.window, "Try a Sample Session");
    QVERIFY(eventually([&] { return consent(box) == "false"; }));
    driver.shortcut("Ctrl+Shift+I");
    QVERIFY(!says(shown<ImportDialog>(&driver.window), "Settings › Privacy"));
    click(&driver.window, "Import 1 Selected");
    QVERIFY(comesToSay(&driver.window, "Imported 1"));
    QCOMPARE(consent(box), "false");
}

void TestChoosing::selectionFollowsMouseAndKeys()
{
    const Sandbox box;
    addQuests(box, {"One", "Two", "Three", "Four"});
    const Driver driver(box.installation());
    QTreeView *view = driver.log()->view();
    driver.select("4");
    clickRow(driver, "2", Qt::ShiftModifier);
    QCOMPARE(selection(driver), "4 3 2");
    clickRow(driver, "3", Qt::ControlModifier);
    clickRow(driver, "4", {}, Qt::RightButton);
    QCOMPARE(selection(driver), "4 2");
    QVERIFY(says(&driver.window, "2 quests are selected"));
    QVERIFY(!driver.window.findChild<QAction *>("edit")->isEnabled());
    QVERIFY(!driver.window.findChild<QAction *>("restore")->isEnabled());
    clickRow(driver, "4", Qt::ControlModifier);
    QCOMPARE(driver.log()->current(), 2);
    clickRow(driver, "2", Qt::ControlModifier);
    QCOMPARE(selection(driver), "2");
    QVERIFY(driver.window.findChild<QAction *>("edit")->isEnabled());

    clickRow(driver, "3", {}, Qt::RightButton);
    QTest::keyClick(view, Qt::Key_Down, Qt::ShiftModifier);
    QCOMPARE(selection(driver), "3 2");
    QTest::keyClick(view, Qt::Key_A, Qt::ControlModifier);
    QCOMPARE(selection(driver), "4 3 2 1");
    QTest::keyClick(view, Qt::Key_Escape);
    QCOMPARE(selection(driver), "2");
}

void TestChoosing::selectionSurvivesReloadsButHidesNothing()
{
    const Sandbox box;
    addQuests(box, {"Red fox", "Red hen", "Blue jay", "Red ant"});
    const Driver driver(box.installation());
    QTreeView *view = driver.log()->view();
    const auto clickHeading = [&](int row) {
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(view->model()->index(row, 0)).center());
    };
    driver.select("1");
    clickRow(driver, "3", Qt::ShiftModifier);
    box.quest("Red elk");
    box.ok({"quest", "complete", "2"});
    QVERIFY(comeToBe(driver, {2}, QuestState::Completed));
    QCOMPARE(selection(driver), "3 1 2");
    clickHeading(0);
    QCOMPARE(selection(driver), "3 1 2");

    QTest::keyClicks(driver.log()->searchBox(), "red");
    driver.log()->searchBox()->clear();
    QCOMPARE(selection(driver), "1 2");
    clickHeading(driver.log()->model()->indexOf(2).row() - 1);
    QCOMPARE(selection(driver), "1");
    QTest::keyClick(view, Qt::Key_A, Qt::ControlModifier);
    QCOMPARE(selection(driver), "5 4 3 1");
}

void TestChoosing::severalAreCompletedWithOneUndo()
{
    const Sandbox box;
    box.source();
    addQuests(box, {"Blocked", "Three"});
    // Its lock cannot be made.
    must(writeFile(box.installation().home.runFolder(2), "in the way"));
    Driver driver(box.installation());
    driver.select("3");
    driver.log()->view()->selectAll();
    driver.shortcut("Ctrl+Shift+D");
    QVERIFY(comesToSay(&driver.window, "2 quests are completed.\n“Blocked”: "));
    QVERIFY(comeToBe(driver, {1, 3}, QuestState::Completed));
    click(&driver.window, "Undo");
    QVERIFY(comeToBe(driver, {1}, QuestState::Active)
            && comeToBe(driver, {3}, QuestState::Backlog));

    driver.shortcut("Ctrl+Shift+D");
    QVERIFY(comeToBe(driver, {1, 3}, QuestState::Completed));
    driver.shortcut("Ctrl+Shift+Z");
    QVERIFY(comeToBe(driver, {1}, QuestState::Active)
            && comeToBe(driver, {3}, QuestState::Backlog));
    driver.shortcut("Ctrl+Shift+B");
    QVERIFY(comeToBe(driver, {1, 2, 3}, QuestState::Backlog));
}

void TestChoosing::severalAreDragged()
{
    const Sandbox box;
    box.source("first");
    box.source("second");
    const Driver driver(box.installation());
    driver.select("1");
    clickRow(driver, "2", Qt::ControlModifier);
    dropOn(driver, 3);
    QVERIFY(comeToBe(driver, {1, 2}, QuestState::Backlog));
    dropOn(driver, 0);
    CHECK_HAS(shown<QMessageBox>(&driver.window)->text(), "Start the agents of 2 quests?");
}

void TestChoosing::severalAreDeletedWithOneQuestion()
{
    const Sandbox box;
    box.useScriptedAgents();
    const auto worktree = [&](const QString &title, const QString &file) {
        const QString folder =
            box.stored(box.quest(title, {"--active", "--type", "worktree"})).directory;
        must(writeFile(folder + '/' + file, "A=1"));
        return folder;
    };
    const QString clean = worktree("Clean", ".env");
    const QString dirty = worktree("Dirty", "work.txt");
    addQuests(box, {"Plain", "Kept"});
    Driver driver(box.installation());
    driver.select("1");
    clickRow(driver, "2", Qt::ControlModifier);
    clickRow(driver, "3", Qt::ControlModifier);
    driver.shortcut("Ctrl+Shift+Del");
    auto *question = shown<QMessageBox>(&driver.window);
    for (const QString &part : QStringList{clean + " goes", ".env", dirty + " stays", "“Plain”"}) {
        CHECK_HAS(question->text(), part);
    }
    click(question, "Delete 3 Quests");
    QVERIFY(eventually([&] { return driver.log()->model()->matches() == 1; }));
    QCOMPARE(selection(driver), ""); // Only the user chooses another.
    QVERIFY(!QFile::exists(clean) && QFile::exists(dirty + "/work.txt"));
}

QTEST_MAIN(TestChoosing)
#include "tst_choosing.moc"
