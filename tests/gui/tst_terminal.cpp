#include "gui/driver.h"
#include "session/tmux.h"
#include "terminal/pseudoterminal.h"
#include "terminal/terminalview.h"

#include <QClipboard>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSignalSpy>

using namespace sq;
using namespace sq::test;

class TestTerminal : public QObject
{
    Q_OBJECT

private slots:
    void drawsColoursAndWideCharacters();
    void splitBytesReadAsWhole();
    void keysBecomeBytes_data();
    void keysBecomeBytes();
    void mouseOnlyWhenAskedFor();
    void keysTypedAheadArriveAsTheyAre();
    void worksThroughTmux();
};

namespace {

QByteArray outputOf(Emulator &emulator, const std::function<void()> &action)
{
    QByteArray bytes;
    const QObject receiver;
    QObject::connect(&emulator, &Emulator::output, &receiver,
                     [&](const QByteArray &more) { bytes += more; });
    action();
    return bytes;
}

} // namespace

void TestTerminal::drawsColoursAndWideCharacters()
{
    Emulator emulator({40, 5});
    emulator.feed(
        "\x1b[38;2;2;22;2;1mA\x1b[0;2mB\x1b[22m字😀é\r\nsee https://example.com/a?b=1. \x1b["
        + QByteArray("1;").repeated(40) + "m");
    QCOMPARE(emulator.cell({0, 0}).foreground, 0x021602);
    QVERIFY(emulator.cell({0, 0}).bold && !emulator.cell({0, 0}).dim && emulator.cell({1, 0}).dim
            && !emulator.cell({2, 0}).dim);
    QCOMPARE(emulator.cell({2, 0}).width, 2);
    QCOMPARE(emulator.cell({4, 0}).text, "😀");
    QCOMPARE(emulator.cell({6, 0}).text, "é");
    QCOMPARE(emulator.linkAt({10, 1}), "https://example.com/a?b=1");
    QCOMPARE(emulator.linkAt({1, 1}), "");
    const QSignalSpy copied(&emulator, &Emulator::copied);
    emulator.feed("\x1b]52;c;" + QByteArray("copied").toBase64() + "\a");
    QCOMPARE(copied.value(0).value(0).toString(), "copied");
}

void TestTerminal::splitBytesReadAsWhole()
{
    const QByteArray all = must(readFile(recorded("claude-terminal-output.bin")));
    const QByteArray bytes = all.left(all.lastIndexOf("\x1b[?1049l"));
    Emulator whole({120, 40});
    Emulator split({120, 40});
    whole.feed(bytes);
    for (const char byte : bytes)
        split.feed(QByteArray(1, byte));
    CHECK_HAS(whole.text({0, 0}, {120, 39}), "❯");
    QCOMPARE(split.text({0, 0}, {120, 39}), whole.text({0, 0}, {120, 39}));
}

void TestTerminal::keysBecomeBytes_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QByteArray>("bytes");
    const auto row = [](const char *keys, const char *text, const char *bytes) {
        QTest::newRow(keys) << text << QByteArray(bytes);
    };
    row("Return", "\r", "\r");
    row("Shift+Return", "\r", "\x1b\r");
    row("Ctrl+C", "", "\x03");
    row("Ctrl+J", "", "\n");
    row("Alt+X", "x", "\x1bx");
    row("Shift+Backtab", "", "\x1b[Z");
    row("Ctrl+Left", "", "\x1b[1;5D");
    row("Shift+Space", " ", " ");
    row("Backspace", "\b", "\x7f");
}

void TestTerminal::keysBecomeBytes()
{
    QFETCH(const QString, text);
    QFETCH(const QByteArray, bytes);
    const QKeyCombination keys = QKeySequence(QTest::currentDataTag())[0];
    Emulator emulator({40, 5});
    QCOMPARE(
        outputOf(emulator, [&] { emulator.pressKey(keys.key(), keys.keyboardModifiers(), text); }),
        bytes);
}

void TestTerminal::mouseOnlyWhenAskedFor()
{
    Emulator emulator({40, 5});
    const auto press = [&] { emulator.useMouse({2, 1}, 1, true, {}); };
    QCOMPARE(outputOf(emulator, press), "");
    emulator.feed("\x1b[?1000h\x1b[?1006h\x1b[?2004h");
    QCOMPARE(outputOf(emulator, press), "\x1b[<0;3;2M");
    QCOMPARE(outputOf(emulator, [&] { emulator.paste("a\r\nb\x1b[201~\x03"); }),
             "\x1b[200~a\rb\x1b[201~");
}

void TestTerminal::keysTypedAheadArriveAsTheyAre()
{
    Pty pty;
    QByteArray printed;
    connect(&pty, &Pty::received, this, [&](const QByteArray &bytes) { printed += bytes; });
    must(pty.start("sh", {"-c", "sleep 0.3; stty raw; od -An -tx1 -N3"},
                   QProcessEnvironment::systemEnvironment(), {80, 24}));
    pty.write("a\r\x03");
    QVERIFY(eventually([&] { return printed.trimmed() == "61 0d 03"; }));
}

void TestTerminal::worksThroughTmux()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString quest = box.quest("Live", {"--active"});
    auto driver = std::make_unique<Driver>(box.installation());
    auto *view = shown<TerminalView>(
        &driver->window, [](TerminalView *one) { return one->screenText().contains("❯"); });
    const auto shows = [&](const QString &text) {
        return eventually([&] { return view->screenText().contains(text); });
    };
    view->setFocus();
    QTest::keyClicks(view, "one ");
    QInputMethodEvent composed;
    composed.setCommitString("你好 ");
    QApplication::sendEvent(view, &composed);
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile("/a b")});
    QDragEnterEvent enter({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(view, &enter);
    QApplication::sendEvent(view, &drop);
    QVERIFY(shows("❯ one 你好 '/a b'"));

    const int row = view->emulator().cursor().y();
    QTest::mouseDClick(view, Qt::LeftButton, {}, view->cellRect({6, row}).center());
    QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(QApplication::clipboard()->text(), "你好");
    QTest::keyClick(view, Qt::Key_U, Qt::ControlModifier);
    QTest::keyClick(view, Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
    QVERIFY(shows("❯ 你好"));
    QTest::keyClick(view, Qt::Key_Return);
    QVERIFY(shows("Got: 你好"));

    const int columns = view->emulator().size().width();
    QTest::keyClick(view, Qt::Key_Plus, Qt::ControlModifier);
    QTest::keyClick(view, Qt::Key_Plus, Qt::ControlModifier);
    QVERIFY(view->emulator().size().width() < columns);
    QVERIFY(eventually([&] {
        return must(Tmux(box.installation()).look(quest.toLongLong()))
                   .value_or(Pane())
                   .screen.columns
               == view->emulator().size().width();
    }));

    QTest::keyClick(view, Qt::Key_PageUp, Qt::ShiftModifier);
    const auto *history = shown<QPlainTextEdit>(&driver->window);
    QTest::keyClicks(shown<QLineEdit>(history->parentWidget()), "got:");
    QCOMPARE(history->textCursor().selectedText(), "Got:");
    driver.reset();
    QCOMPARE(box.activity(quest), "idle");
}

QTEST_MAIN(TestTerminal)
#include "tst_terminal.moc"
