#include "conversation/messagelist.h"
#include "courier/courierdialog.h"
#include "document/documentview.h"
#include "gui/driver.h"
#include "history/sessionrow.h"
#include "memory/notes.h"
#include "quest/cycledialog.h"
#include "quest/questdialog.h"
#include "quest/whydialog.h"
#include "support/models.h"
#include "terminal/terminalview.h"
#include "window/questpane.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QScopeGuard>

#include <future>

using namespace sq;
using namespace sq::test;

/// The handoff through the real window.
class TestCourier : public QObject
{
    Q_OBJECT

private slots:
    void toBacklogInAnotherWorkspace();
    void toALiveQuest();
    void toANewQuest_data();
    void toANewQuest();
    void sampleNeedsNothingButTheKeyboard();
    void heldMessageSaysWhy();
    void streamsAndCanBeCancelled();
    void failureKeepsEveryChoice();
    void reviewedTextIsWhatGoes();
    void theReviewMarksWhatWasRemoved();
    void racesWithSendersHooksSweepAndPruning();
    void theHeldBadgeExplainsAndSendsNow();
    void autoClearsTheModelOfACycle();
    void quittingCancelsAModelsCall();
};

namespace {

const char *const delivered = "The handoff scroll has been delivered!";

CourierDialog *openCourier(const Driver &driver, const QString &source)
{
    driver.choose(source, "Handoff Quest");
    return shown<CourierDialog>(&driver.window);
}

QString onlyFile(const Sandbox &box)
{
    return box.handoffFiles().size() == 1
               ? box.installation().home.handoffs() + '/' + box.handoffFiles().first()
               : "(not one file)";
}

} // namespace

void TestCourier::toBacklogInAnotherWorkspace()
{
    const Sandbox box;
    const QString source = box.source();
    const QString target =
        box.ok({"quest", "create", "--title", "Far <b>away</b>", "--description", "Mine."},
               box.project("site", "Home"))["id"];
    box.quest("Decoy");
    Driver driver(box.installation());
    const QPointer courier = openCourier(driver, source);
    QVERIFY(comesToSay(courier, "Writer: Built-in"));
    QTest::keyClicks(shown<QuestList>(courier)->searchBox(), "home far");
    click(courier, "Complete this quest after handoff");
    click(courier, "Send Handoff");
    QVERIFY(comesToSay(courier, delivered));
    QVERIFY(eventually([&] { return courier.isNull(); }));
    CHECK_HAS(textOf(onlyFile(box)), "Never edit the nginx config.");
    QCOMPARE(box.description(target), "Read the handoff first: " + onlyFile(box) + "\n\nMine.");
    QCOMPARE(box.stored(source).state, QuestState::Completed);

    click(&driver.window, "Go to Quest");
    driver.openTab(3);
    auto *document = shown<DocumentView>(&driver.window, [](DocumentView *view) {
        return view->toPlainText().contains("Initial Goals");
    });
    emit document->anchorClicked(QUrl("line:L1"));
    shown<MessageList>(&driver.window, [](MessageList *messages) {
        return messages->textInSight().contains("Never edit the nginx config.");
    });
    click(&driver.window, "Back");
    shown<QAbstractButton>(&driver.window, [](QAbstractButton *node) {
        return node->text().startsWith("Raise the");
    })->click();
    QCOMPARE(driver.log()->current(), source.toLongLong());
}

void TestCourier::toALiveQuest()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString source = box.source();
    const QString target = box.quest("Live", {"--active"});
    QVERIFY(box.becomes(target, "idle"));
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, source);
    click(courier, "Send Handoff");
    QVERIFY(comesToSay(courier, delivered));
    driver.select(target);
    shown<TerminalView>(&driver.window, [](TerminalView *view) {
        return view->screenText().contains("Got: Read the handoff @");
    });
    CHECK_HAS(box.agentLog(target, "prompt").value(0).toString(), onlyFile(box));
    QCOMPARE(box.description(target), "");
    QCOMPARE(box.stored(source).state, QuestState::Active);
}

void TestCourier::toANewQuest_data()
{
    QTest::addColumn<bool>("active");
    QTest::newRow("Backlog") << false;
    QTest::newRow("Active") << true;
}

void TestCourier::toANewQuest()
{
    QFETCH(const bool, active);
    const Sandbox box;
    box.useScriptedAgents();
    const QString source = box.source();
    must(writeFile(box.project() + "/draft.txt", "uncommitted"));
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, source);
    click(courier, "New Quest");
    click(courier, QTest::currentDataTag());
    QVERIFY(comesToSay(courier, "No prompt"));
    click(courier, "Configure Quest…");
    auto *dialog = shown<QuestDialog>(courier);
    QCOMPARE(dialog->windowTitle(), "New Quest for Handoff");
    dialog->findChild<QLineEdit *>("title")->setText("Successor");
    QTest::keyClicks(dialog->findChild<QPlainTextEdit *>("prompt"), "Find the second limit.");
    dialog->findChild<QComboBox *>("type")->setCurrentIndex(0);
    dialog->findChild<QComboBox *>("model")->setCurrentText("opus");
    dialog->findChild<QComboBox *>("effort")->setCurrentText("high");
    dialog->findChild<QComboBox *>("base")->setCurrentText("nowhere");
    click(dialog, "Done");
    QVERIFY(comesToSay(dialog, "nowhere"));
    dialog->findChild<QComboBox *>("base")->setCurrentText("main");
    click(dialog, "Take my changes along");
    click(dialog, "Done");
    QVERIFY(comesToSay(courier, "Find the second limit."));
    click(courier, "Complete this quest after handoff");
    click(courier, "Send Handoff");
    QVERIFY(comesToSay(courier, delivered));

    const Quest target = box.stored("2");
    QCOMPARE(target.title + target.model + target.effort + target.base, "Successoropushighmain");
    QCOMPARE(target.state, active ? QuestState::Active : QuestState::Backlog);
    QCOMPARE(box.stored(source).state, QuestState::Completed);
    QVERIFY(eventually([&] { return !active || !box.agentLog("2", "prompt").isEmpty(); }));
    const QString told =
        active ? box.agentLog("2", "prompt").value(0).toString() : box.description("2");
    CHECK_HAS(told.section("\n\n", 0, 0), onlyFile(box));
    QVERIFY(told.endsWith("\n\nFind the second limit."));
    QCOMPARE(QFile::exists(target.directory + "/draft.txt"), active);
}

void TestCourier::sampleNeedsNothingButTheKeyboard()
{
    const Sandbox box;
    box.link("tmux", {});
    Driver driver(box.installation());
    QVERIFY(comesToSay(&driver.window, "No sessions"));
    QTest::keyClick(shown<QAbstractButton>(
                        &driver.window,
                        [](QAbstractButton *one) { return one->text() == "Try a Sample Session"; }),
                    Qt::Key_Space);
    QVERIFY(eventually([&] { return driver.log()->current() == 1; }));
    driver.shortcut("Ctrl+Shift+H");
    auto *courier = shown<CourierDialog>(&driver.window);
    QTest::keyClick(courier->focusWidget(), Qt::Key_Return);
    QVERIFY(comesToSay(courier, delivered));
    QVERIFY(says(courier, "1 secret"));
    CHECK_HAS(box.description("2"), onlyFile(box));
}

void TestCourier::heldMessageSaysWhy()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString source = box.source();
    const QString target = box.quest("Live", {"--active"});
    QVERIFY(box.becomes(target, "idle"));
    box.type(target, "half a thought");
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, source);
    click(courier, "Send Handoff");
    QVERIFY(comesToSay(courier, "held: there is a draft"));
    QVERIFY(!says(courier, delivered));
    const auto badge = [&] { return driver.log()->model()->badgeOf(box.stored(target)); };
    QVERIFY(eventually([&] { return badge() == "held"; }));
    box.press(target, "C-u");
    QVERIFY(eventually([&] { return badge().isEmpty(); }));
}

void TestCourier::streamsAndCanBeCancelled()
{
    const Sandbox box;
    PausingApi api;
    const QString source = box.source();
    box.quest("Next");
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, source);
    click(courier, "Send Handoff");
    auto *question = shown<QMessageBox>(courier);
    QVERIFY(api.server.requests().isEmpty());
    CHECK_HAS(question->text(), api.server.url());
    click(question, "Allow");
    QVERIFY(comesToSay(courier, "Summarizing key moments"));
    shown<QPlainTextEdit>(courier, [](QPlainTextEdit *text) {
        return text->toPlainText().startsWith("# Upload Limit");
    });
    click(courier, "Cancel");
    QVERIFY(comesToSay(courier, "Where shall I"));
    QVERIFY(box.handoffFiles().isEmpty());

    click(courier, "Send Handoff");
    click(courier, "Go On in Background");
    api.released = true;
    QVERIFY(comesToSay(&driver.window, delivered));
    CHECK_HAS(textOf(onlyFile(box)), "writer: claude-sonnet-5-6");
}

void TestCourier::failureKeepsEveryChoice()
{
    const Sandbox box;
    const Server server(
        [](const Request &) { return anthropicError(401, "authentication_error", "invalid key"); });
    useApi(server);
    box.ok({"config", "set", "privacy.approved-seats", "anthropic"});
    const QString source = box.source();
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, source);
    click(courier, "Backlog");
    QTest::keyClicks(courier->findChild<QLineEdit *>("focus"), "only the proxy");
    click(courier, "Complete this quest after handoff");
    click(courier, "Send Handoff");
    click(courier, "Retry");
    QVERIFY(eventually(
        [&] { return server.requests("/messages").size() == 2 && says(courier, "invalid key"); }));
    QCOMPARE(must(box.db().number("SELECT count(*) FROM quests WHERE state = 'active'")),
             must(box.db().number("SELECT count(*) FROM quests")));
    click(courier, "Send without a model");
    QVERIFY(comesToSay(courier, delivered));
    CHECK_HAS(textOf(onlyFile(box)), "only the proxy");
    QCOMPARE(box.stored(source).state, QuestState::Completed);
}

void TestCourier::reviewedTextIsWhatGoes()
{
    const Sandbox box;
    const QString source = box.source();
    box.quest("Next");
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, source);
    click(courier, "Review before sending");
    click(courier, "Send Handoff");
    auto *editor =
        shown<QPlainTextEdit>(courier, [](QPlainTextEdit *text) { return !text->isReadOnly(); });
    QVERIFY(box.handoffFiles().isEmpty());
    editor->setPlainText(editor->toPlainText().replace("413", "999")
                         + "\nMY_EDIT with API_TOKEN=hunter2Xy9Lmq4Zt\n");
    click(courier, "Send Handoff");
    QVERIFY(comesToSay(courier, delivered));
    CHECK_HAS(textOf(onlyFile(box)), "MY_EDIT");
    CHECK_LACKS(textOf(onlyFile(box)), "hunter2");
    CHECK_LACKS(box.ok({"primer", source})["text"], "assert 413");
}

void TestCourier::theReviewMarksWhatWasRemoved()
{
    const Sandbox box;
    box.ok({"sample"});
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, "1");
    click(courier, "Review before sending");
    click(courier, "Send Handoff");
    auto *editor =
        shown<QPlainTextEdit>(courier, [](QPlainTextEdit *text) { return !text->isReadOnly(); });
    QVERIFY(eventually([&] { return !editor->extraSelections().isEmpty(); }));
    QCOMPARE(editor->extraSelections().size(), editor->toPlainText().count("[REDACTED]"));
    QCOMPARE(editor->extraSelections().first().cursor.selectedText(), "[REDACTED]");
    QVERIFY(says(courier, "1 secret"));
}

void TestCourier::racesWithSendersHooksSweepAndPruning()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString source = box.source();
    const QString quiet = box.source("quiet");
    const Ran expired = box.ok({"handoff", "send", source, "--new"});
    box.ok({"quest", "complete", expired["target"]});
    const QString target = box.quest("Live", {"--active"});
    box.ok({"config", "set", "memory.quiet-minutes", "0"});
    const Driver driver(box.installation());
    CourierDialog *courier = openCourier(driver, source);
    QTest::keyClicks(shown<QuestList>(courier)->searchBox(), "Live");

    backdate(expired["file"], 40);
    SessionWriter(box.path("quiet.jsonl")).user("One more thing.").agent("Done.");
    std::atomic_bool over = false;
    const auto repeat = [&](auto chore) {
        return std::async(std::launch::async, [&over, chore] {
            for (; !over; QThread::msleep(100))
                chore();
        });
    };
    const QJsonDocument start(
        QJsonObject{{"hook_event_name", "SessionStart"}, {"cwd", box.project()}});
    const std::array chores{repeat([&] { box.ok({"prune"}); }),
                            repeat([&] { must(sweep(must(Context::open(box.installation())))); }),
                            repeat([&] { box.cli({"hook", "--outside"}, {}, start.toJson()); })};
    const auto endChores = qScopeGuard([&] { over = true; });
    std::vector<std::future<Ran>> senders(20);
    for (auto &sender : senders)
        sender = std::async(std::launch::async, [&] {
            return box.ok({"handoff", "send", source, "--to", target, "--wait", "0"});
        });
    click(courier, "Send Handoff");

    const auto confirmed = [&] {
        return must(box.db().select<Handoff>("WHERE delivery = 'confirmed'"));
    };
    QVERIFY2(
        eventually(
            [&] { return confirmed().size() == 21 && box.agentLog(target, "prompt").size() == 21; },
            180),
        qPrintable(box.cli({"handoff", "list"}).out));
    for (qsizetype index = 0; const Handoff &handoff : confirmed()) {
        CHECK_HAS(box.agentLog(target, "prompt")[index++].toString(), handoff.file);
        CHECK_HAS(textOf(handoff.file), "### Open threads");
    }
    QCOMPARE(box.handoffFiles().size(), 21);
    QVERIFY(must(box.store().get<Handoff>(expired["id"].toLongLong())).pruned);
    QCOMPARE(box.cli({"quest", "show", quiet}).out.count("saved for next time"), 1);
    QCOMPARE(must(box.db().number("SELECT count(*) FROM quest_log WHERE kind = 'problem'")), 0);
}

void TestCourier::theHeldBadgeExplainsAndSendsNow()
{
    const Sandbox box;
    const QString source = box.source();
    const QString target = box.running("Live");
    box.say(target, "Go MUTE.");
    const Ran sent = box.ok({"handoff", "send", source, "--to", target, "--wait", "0"});
    const Driver driver(box.installation());
    QVERIFY(
        eventually([&] { return driver.log()->model()->badgeOf(box.stored(target)) == "held"; }));
    QWidget *rows = driver.log()->view()->viewport();
    QTest::mouseClick(rows, Qt::LeftButton, {},
                      {rows->width() - 20, driver.placeOf(target).y() + 10});
    auto *why = shown<WhyDialog>(&driver.window);
    QVERIFY(comesToSay(why, "cannot tell whether the agent is ready. Look at its terminal"));
    QVERIFY(says(why, "No status file was found"));
    click(why, "Send It Now");
    QVERIFY(comesToSay(why, "No message is waiting."));
    QCOMPARE(box.delivery(sent["id"]), "confirmed");
}

void TestCourier::autoClearsTheModelOfACycle()
{
    const Sandbox box;
    const QString quest = box.running("Long", {"--model", "opus", "--description", "Build it."});
    const Driver driver(box.installation());
    driver.choose(quest, "Cycle Session");
    auto *dialog = shown<CycleDialog>(&driver.window);
    dialog->findChild<QComboBox *>("model")->setCurrentText({});
    click(dialog, "Cycle Session");
    QVERIFY(comesToSay(&driver.window, "taken over"));
    QCOMPARE(box.stored(quest).model, "");
}

void TestCourier::quittingCancelsAModelsCall()
{
    const Sandbox box;
    const PausingApi api;
    box.ok({"config", "set", "privacy.approved-seats", "anthropic"});
    const QString source = box.source();
    {
        const Driver driver(box.installation());
        driver.select(source);
        driver.window.findChild<QuestPane *>()->setTab(QuestPane::Tab::History);
        emit shown<SessionRow>(&driver.window)->noteRequested();
        QVERIFY(eventually([&] { return !api.server.requests("/messages").isEmpty(); }));
        // The model never ends its answer, so only a cancelled job lets the window go.
    }
    QCOMPARE(box.ok({"quest", "show", source}).json()["sessions"][0]["note"].toString(), "none");
}

QTEST_MAIN(TestCourier)
#include "tst_courier.moc"
