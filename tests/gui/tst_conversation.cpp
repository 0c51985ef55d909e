#include "conversation/conversationview.h"
#include "conversation/messagelist.h"
#include "conversation/promptlist.h"
#include "courier/courierdialog.h"
#include "gui/driver.h"
#include "history/sessionrow.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QLineEdit>
#include <QScrollBar>

using namespace sq;
using namespace sq::test;

class TestConversation : public QObject
{
    Q_OBJECT

private slots:
    void readsLikeAChat();
    void opensAtALineOfMany();
    void findsAndJumps();
    void aHugeMessageIsLaidOutInPieces();
    void textCanBeSelectedAndCopied();
    void aStoppedQuestShowsItsConversation();
    void handsOffFromAMessageInHistory();
    void aDeletedTranscriptSaysSo();
};

namespace {

bool comesInSight(const MessageList *messages, const QString &text)
{
    return eventually([&] { return messages->textInSight().contains(text); });
}

/// The view alone, on a transcript that no quest has.
struct Reader
{
    Reader(const Sandbox &box, const QString &transcript, const QString &where = {},
           const QStringList &marked = {})
        : backend(box.installation()), view(backend)
    {
        view.resize(800, 600);
        view.show();
        std::ignore = QTest::qWaitForWindowActive(&view);
        view.showConversation({.transcript = transcript}, where, marked);
        messages = shown<MessageList>(&view, [](MessageList *list) { return list->current(); });
    }

    Backend backend;
    ConversationView view;
    MessageList *messages = nullptr;
};

/// Turn N is in the lines 2N-1 and 2N.
QString manyTurns(const Sandbox &box, int turns)
{
    SessionWriter session(box.path("s.jsonl"), box.project());
    for (int turn = 1; turn <= turns; ++turn)
        session.user(QString("Question %1?").arg(turn)).agent(QString("Answer %1.").arg(turn));
    return session.path();
}

} // namespace

void TestConversation::readsLikeAChat()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Fix __init__.py, **now** <b>please</b>.")
        .tool("Edit", {{"file_path", "a.py"}, {"old_string", "x = 1"}, {"new_string", "x = 2"}},
              "ok")
        .shell("pytest", "DB_PASSWORD=Vx7qLm29zRt refused", true)
        .agent(
            "It is **fixed**, with Vx7qLm29zRt.\n\n1. One\n```py\nx = 2\n```\n2. Two ![](/etc/a.png)");
    const Reader reader(box, session.path());
    const QString text = reader.messages->textInSight();
    for (const char *part : {"Fix __init__.py, **now** <b>please</b>.",
                             "L2 · Edit a.py · done\nL4 · $ pytest · failed\nL6",
                             "It is fixed, with [REDACTED].", "2. Two"})
        CHECK_HAS(text, part);
    CHECK_LACKS(text, "```");

    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Return, Qt::Key_Up, Qt::Key_Return})
        QTest::keyClick(reader.messages, key);
    CHECK_HAS(reader.messages->textInSight(), "-x = 1\n+x = 2");
    CHECK_HAS(reader.messages->textInSight(), "DB_PASSWORD=[REDACTED] refused");
    QTest::keyClick(reader.messages, Qt::Key_Space);
    CHECK_LACKS(reader.messages->textInSight(), "x = 1");
}

void TestConversation::opensAtALineOfMany()
{
    const Sandbox box;
    const Reader reader(box, manyTurns(box, 2000), "L1401");
    MessageList *messages = reader.messages;
    QCOMPARE(messages->current()->text, "Question 701?");
    QVERIFY(comesInSight(messages, "Answer 700."));
    // A key that only brings the rest of a row in sight does not go on to the next.
    for (int step = 0; step < 60 && messages->current()->text != "Question 716?"; ++step)
        QTest::keyClick(messages, Qt::Key_Down);
    QCOMPARE(messages->current()->text, "Question 716?");
    CHECK_HAS(messages->textInSight(), "Question 716?");

    QTest::keyClick(messages, Qt::Key_Home);
    QVERIFY(comesInSight(messages, "Question 1?"));
    QScrollBar *bar = messages->verticalScrollBar();
    QCOMPARE(bar->value(), 0);
    bar->setValue(bar->maximum() / 2);
    QVERIFY(comesInSight(messages, "Question 1001?"));
    bar->setValue(bar->maximum());
    QVERIFY(comesInSight(messages, "Answer 2000."));
    QCOMPARE(bar->value(), bar->maximum());
}

void TestConversation::findsAndJumps()
{
    const Sandbox box;
    const Reader reader(box, manyTurns(box, 400), "L1");
    QTest::keySequence(reader.messages, QKeySequence::Find);
    auto *field = shown<QLineEdit>(&reader.view, [](QLineEdit *one) { return one->hasFocus(); });
    QTest::keyClicks(field, "ANSWER 39");
    QVERIFY(comesToSay(&reader.view, "1 of 11") && comesInSight(reader.messages, "Answer 39."));
    QTest::keyClick(field, Qt::Key_Return);
    QVERIFY(says(&reader.view, "2 of 11") && comesInSight(reader.messages, "Answer 390."));
    QTest::keyClick(field, Qt::Key_Return, Qt::ShiftModifier);
    QTest::keyClick(field, Qt::Key_Return, Qt::ShiftModifier);
    QVERIFY(says(&reader.view, "11 of 11"));

    auto *prompts = shown<PromptList>(&reader.view);
    const QAbstractItemModelTester tester(prompts->model());
    QVERIFY(eventually([&] { return prompts->currentIndex().data() == "Question 399?"; }));
    QTest::keyClick(prompts, Qt::Key_Home, Qt::ControlModifier);
    QVERIFY(comesInSight(reader.messages, "Question 1?"));
}

void TestConversation::aHugeMessageIsLaidOutInPieces()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const QString filler = QString("Some words of a long reply. ").repeated(8000);
    session.user("Go.").agent(filler + "\n\nThe needle.\n\n" + filler + "The end.");
    const Reader reader(box, session.path(), "L2", {"NEEDLE"});
    CHECK_HAS(reader.messages->textInSight(), "The needle.");
    QVERIFY(reader.messages->textInSight().size() < 12'000);
    QTest::keyClick(reader.messages, Qt::Key_End);
    CHECK_HAS(reader.messages->textInSight(), "The end.");
}

void TestConversation::textCanBeSelectedAndCopied()
{
    const Sandbox box;
    const Reader reader(box, manyTurns(box, 1));
    QTest::keySequence(reader.messages, QKeySequence::Copy);
    QCOMPARE(QApplication::clipboard()->text(), "Answer 1.");
    QWidget *viewport = reader.messages->viewport();
    QTest::mousePress(viewport, Qt::LeftButton, {}, {100, 2});
    QTest::mouseMove(viewport, {700, 400});
    QTest::mouseRelease(viewport, Qt::LeftButton, {}, {700, 400});
    QTest::keySequence(reader.messages, QKeySequence::Copy);
    QCOMPARE(QApplication::clipboard()->text(), "L1 · User\nQuestion 1?\nL2 · Agent\nAnswer 1.");
}

void TestConversation::aStoppedQuestShowsItsConversation()
{
    const Sandbox box;
    const QString path = manyTurns(box, 100);
    const QString quest = box.ok({"import", path}).json()[0]["id"].toVariant().toString();
    const QString unstarted = box.quest("Unstarted");
    Driver driver(box.installation());
    driver.select(unstarted);
    QVERIFY(comesToSay(&driver.window, "This quest has not started"));
    driver.select(quest);
    auto *messages = shown<MessageList>(&driver.window);
    QVERIFY(comesInSight(messages, "Answer 100.") && says(&driver.window, "stopped"));

    QTest::keyClick(messages, Qt::Key_Home);
    box.ok({"quest", "complete", quest});
    QVERIFY(eventually([&] {
        return driver.backend.overview().quest(quest.toLongLong()).state == QuestState::Completed;
    }));
    QVERIFY(says(&driver.window, "completed") && comesInSight(messages, "Question 1?"));
    SessionWriter(path).user("Said elsewhere.");
    driver.openTab(2);
    driver.openTab(1);
    const QAbstractItemModel *prompts = shown<PromptList>(&driver.window)->model();
    QVERIFY(eventually([&] { return prompts->rowCount() == 101; }));
    QVERIFY(comesInSight(messages, "Question 1?"));
    click(&driver.window, "Restore");
    QVERIFY(eventually([&] { return box.stored(quest).state != QuestState::Completed; }));
}

void TestConversation::handsOffFromAMessageInHistory()
{
    const Sandbox box;
    const QString source = box.source();
    box.quest("Target");
    Driver driver(box.installation());
    driver.select(source);
    driver.openTab(2);
    shown<SessionRow>(&driver.window)->click();
    auto *messages = shown<MessageList>(&driver.window);
    QVERIFY(comesInSight(messages, "test_large still fails"));
    QTest::keyClick(messages, Qt::Key_Up);
    QTest::keyClick(messages, Qt::Key_Up);
    click(&driver.window, "Hand Off from Here");
    const QPointer courier = shown<CourierDialog>(&driver.window);
    QVERIFY(says(courier, "up to L3. What came later is left out."));
    click(courier, "Send Handoff");
    QVERIFY(eventually([&] { return courier.isNull(); }));
    const QString document = textOf(must(box.store().get<Handoff>(1)).file);
    CHECK_HAS(document, "upload.py");
    CHECK_LACKS(document, "test_large");

    QTest::keyClick(messages, Qt::Key_Escape);
    QVERIFY(!messages->isVisible() && shown<SessionRow>(&driver.window));
}

void TestConversation::aDeletedTranscriptSaysSo()
{
    const Sandbox box;
    const QString path = manyTurns(box, 400);
    const Reader reader(box, path);
    QFile::remove(path);
    QTest::keyClick(reader.messages, Qt::Key_Home);
    QVERIFY(comesToSay(&reader.view, "has been deleted"));
}

QTEST_MAIN(TestConversation)
#include "tst_conversation.moc"
