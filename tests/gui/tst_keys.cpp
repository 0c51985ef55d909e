#include "gui/driver.h"
#include "questlog/sidebar.h"
#include "terminal/terminalview.h"
#include "window/questpane.h"

#include <QDialog>
#include <QRandomGenerator>

using namespace sq;
using namespace sq::test;

/// No key reaches a quest that is not shown.
class TestKeys : public QObject
{
    Q_OBJECT

private slots:
    void typingAfterChoosingGoesToThatQuest_data();
    void typingAfterChoosingGoesToThatQuest();
    void aQuestThatGoesLeavesTheKeysToNobody();
    void randomClicksKeysAndReorderings_data();
    void randomClicksKeysAndReorderings();
};

namespace {

QString keysOf(const Sandbox &box, const QString &quest)
{
    QByteArray bytes;
    for (const QJsonValue &keys : box.agentLog(quest, "keys"))
        bytes += QByteArray::fromHex(keys.toString().toLatin1());
    return QString::fromUtf8(bytes);
}

/// By the heading that the user sees over the terminal, which in these tests ends in its id.
QString shownQuest(const Driver &driver)
{
    for (const QLabel *label : driver.window.findChild<QuestPane *>()->findChildren<QLabel *>()) {
        if (label->isVisible() && label->text().startsWith("Task "))
            return label->text().section(' ', -1);
    }
    return {};
}

bool hasLiveTerminal(const Driver &driver)
{
    return eventually([&] {
        const auto *view = qobject_cast<TerminalView *>(driver.window.focusWidget());
        return view && view->screenText().contains("❯");
    });
}

} // namespace

void TestKeys::typingAfterChoosingGoesToThatQuest_data()
{
    QTest::addColumn<QString>("way");
    for (const char *way : {"click", "go to", "arrows", "next"})
        QTest::newRow(way) << way;
}

void TestKeys::typingAfterChoosingGoesToThatQuest()
{
    QFETCH(const QString, way);
    const Sandbox box;
    const QString chosen = box.running("Cart");
    const QString other = box.running("Run the tests");
    Driver driver(box.installation());
    driver.select(other);
    if (way == "click") {
        driver.select(chosen);
    } else if (way == "go to") {
        driver.shortcut("Ctrl+Shift+P");
        QTest::keyClicks(shown<QDialog>(&driver.window)->focusWidget(), "cart\r");
        driver.shortcut("Shift");
    } else if (way == "arrows") {
        driver.shortcut("F6");
        QTest::keyClick(driver.window.windowHandle(), Qt::Key_Down);
    } else {
        box.say(chosen, "Hello");
        QVERIFY(eventually([&] { return driver.window.windowTitle() == "(1) Sidequest"; }));
        driver.shortcut("Ctrl+Shift+A");
    }
    driver.type("run the tests\nsecond line\n");
    QVERIFY(eventually([&] { return box.prompts(chosen).contains("second line"); }));
    QVERIFY(box.prompts(chosen).contains("run the tests"));
    QCOMPARE(keysOf(box, other), "");
}

void TestKeys::aQuestThatGoesLeavesTheKeysToNobody()
{
    const Sandbox box;
    const QString other = box.running("Task 1");
    const QString going = box.running("Task 2");
    Driver driver(box.installation());
    driver.select(going);
    QVERIFY(hasLiveTerminal(driver));
    box.ok({"quest", "delete", going});
    QVERIFY(comesToSay(&driver.window, "No quest is selected"));
    driver.type("the rest of a line\nand another\n");

    // So it is while a quest that was asked for has yet to be listed.
    driver.select(other);
    driver.window.goTo(3);
    driver.type("too early\n");
    const QString fresh = box.running("Task 3");
    QVERIFY(hasLiveTerminal(driver));
    driver.type("now\n");
    QVERIFY(eventually([&] { return box.prompts(fresh) == QStringList("now"); }));
    QCOMPARE(keysOf(box, other), "");

    // And when only one of several that were selected is left.
    QTest::mouseClick(driver.log()->view()->viewport(), Qt::LeftButton, Qt::ControlModifier,
                      driver.placeOf(other));
    QVERIFY(comesToSay(&driver.window, "2 quests are selected"));
    box.ok({"quest", "delete", fresh});
    QVERIFY(comesToSay(&driver.window, "No quest is selected"));
}

void TestKeys::randomClicksKeysAndReorderings_data()
{
    QTest::addColumn<int>("seed");
    for (const int seed : {1, 2, qEnvironmentVariableIntValue("QT_KEYS_SEED")})
        QTest::addRow("seed %d", seed) << seed;
}

/// Each character is typed once in the whole run, so where it arrives tells when it was typed.
void TestKeys::randomClicksKeysAndReorderings()
{
    QFETCH(const int, seed);
    const Sandbox box;
    box.useScriptedAgents();
    box.wrap("noting-shell", "[ $# = 0 ] && SIDEQUEST_QUEST=$SIDEQUEST_CONSOLE_OF exec claude");
    qputenv("SHELL", box.path("bin/noting-shell").toUtf8());
    QStringList quests;
    for (int number = 1; number <= 5; ++number)
        quests << box.running(QString("Task %1").arg(number),
                              {"--project", box.project(number % 2 ? "app" : "lib")});
    Driver driver(box.installation());
    MainWindow &window = driver.window;
    driver.select(quests.first());

    QRandomGenerator random(seed);
    const auto oneOf = [&](const auto &choices) {
        return choices[random.bounded(int(choices.size()))];
    };
    const auto clickIn = [&](const QWidget *widget, int height) {
        const QPoint place(random.bounded(20, widget->width() / 2), random.bounded(height));
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton,
                          oneOf(QList<Qt::KeyboardModifiers>{
                              {}, {}, {}, {}, Qt::ControlModifier, Qt::ShiftModifier}),
                          widget->mapTo(&window, place));
    };
    QHash<QChar, QString> meantFor;
    const auto typeLine = [&](const QString &shown) {
        for (int count = random.bounded(1, 4); count > 0; --count) {
            const QChar character(0x4e00 + int(meantFor.size()));
            meantFor[character] = shown;
            driver.type(character);
        }
        driver.type(oneOf(QStringList{"\n", "t\n", " ", ""}));
    };
    const auto reorder = [&] {
        const QString quest = oneOf(quests);
        if (box.stored(quest).activity == Activity::Stopped) {
            box.cli({"quest", "restore", quest});
            box.ok({"quest", "start", quest});
        } else if (random.bounded(4) == 0) {
            box.ok({"quest", oneOf(QStringList{"stop", "backlog", "complete"}), quest});
        } else {
            box.tmux({"send-keys", "-t", "quest-" + quest, oneOf(QStringList{"ASK", "n", "LIMIT"}),
                      "Enter"});
        }
    };

    for (int step = 0; step < 400; ++step) {
        const QString before = shownQuest(driver);
        const int kind = random.bounded(20);
        const bool mayChoose = kind >= 11;
        if (kind < 8)
            typeLine(before);
        else if (kind < 11)
            reorder();
        else if (kind < 15)
            clickIn(driver.log()->view()->viewport(), 450);
        else if (kind < 16)
            clickIn(shown<Sidebar>(&window)->viewport(), 130);
        else if (kind < 17)
            QTest::keyClick(window.windowHandle(), oneOf(QList{Qt::Key_Up, Qt::Key_Down}));
        else
            QTest::keySequence(
                window.windowHandle(),
                QKeySequence(oneOf(QStringList{"F6", "F6", "Ctrl+Shift+A", "Ctrl+Shift+T", "Ctrl+1",
                                               "Ctrl+1", "Ctrl+4", "Ctrl+Shift+G"})));
        QTest::qWait(random.bounded(8) == 0 ? 120 : random.bounded(10));
        for (QDialog *dialog : window.findChildren<QDialog *>()) {
            if (dialog->isVisible() && (dialog->reject(), true))
                driver.shortcut("Shift");
        }
        const QString after = shownQuest(driver);
        QVERIFY2(mayChoose || after == before || after.isEmpty(),
                 qPrintable(QString("Step %1, of kind %2, went from quest %3 to %4 by itself")
                                .arg(step)
                                .arg(kind)
                                .arg(before, after)));
    }

    QTest::qWait(300);
    int arrived = 0;
    for (const QString &quest : std::as_const(quests)) {
        for (const QChar character : keysOf(box, quest)) {
            arrived += int(meantFor.contains(character));
            QCOMPARE(meantFor.value(character, quest), quest);
        }
    }
    QVERIFY2(arrived > 20, qPrintable(QString::number(arrived)));
}

QTEST_MAIN(TestKeys)
#include "tst_keys.moc"
