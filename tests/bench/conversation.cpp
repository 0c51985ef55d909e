#include "transcript/conversation.h"
#include "bench/bench.h"
#include "bench/stallmeter.h"
#include "conversation/conversationview.h"
#include "conversation/messagelist.h"
#include "gui/driver.h"

#include <QScrollBar>

namespace sq::bench {

using namespace test;

namespace {

constexpr int turns = 25'000;

/// Four messages a turn, in five lines. The reply in the middle has half a megabyte.
QString longConversation(const Sandbox &box)
{
    const QString reply =
        "## Step %1\n\nThe **parser** now keeps `offset` for each record, so a reader can seek.\n\n"
        "- It reads less.\n- It holds no text.\n\n```cpp\nint step = seek(file, %1);\n```\n";
    SessionWriter session(box.path("long.jsonl"));
    for (int turn = 0; turn < turns; ++turn) {
        session.user(QString("Go on with step %1, and keep the tests passing.").arg(turn))
            .agent("I will run the tests first.")
            .shell("ctest -R parser", QString("a line of the output\n").repeated(20))
            .agent(reply.arg(turn).repeated(turn == turns / 2 ? 3000 : 1));
    }
    return session.path();
}

} // namespace

void conversation()
{
    const Sandbox box;
    const QString path = longConversation(box);
    Backend backend(box.installation());
    ConversationView view(backend);
    view.resize(900, 700);
    view.show();
    auto *messages = shown<MessageList>(&view);
    const auto open = [&](int line) {
        view.showConversation({.transcript = path}, QString("L%1").arg(line));
        runLoop(1, [&] { return messages->current() != nullptr; });
    };
    const double counting = timeOf([&] { spawn({"wc", "-l", path}); });
    const double skimming = timeOf([&] { must(Conversation::read(must(findConversation(path)))); });
    open(1); // Loads the fonts.
    const auto rest = [] { runLoop(200); };
    rest();

    const StallMeter opening;
    QList<double> times;
    for (int line = 10'001; line < 5 * turns; line += 17'000) {
        QElapsedTimer timer;
        timer.start();
        open(line);
        times << double(timer.nsecsElapsed()) / 1e6;
        rest();
    }
    std::ranges::sort(times);
    const double time = times[times.size() / 2];
    report("100,000 messages: open at a line / skim", time / skimming, "x", 2,
           QString("%1 ms / %2 ms; wc -l takes %3 ms")
               .arg(time, 0, 'f', 0)
               .arg(skimming, 0, 'f', 0)
               .arg(counting, 0, 'f', 0));
    report("100,000 messages: longest stall while opening", opening.longest(), " ms", 16);

    const StallMeter scrolling;
    QScrollBar *bar = messages->verticalScrollBar();
    open(5 * ((turns / 2) - 200));
    int ticks = 0;
    runLoop(16, [&] {
        bar->triggerAction(QScrollBar::SliderPageStepAdd);
        return ++ticks == 200;
    });
    runLoop(16, [&] {
        bar->setValue(bar->maximum() / 200 * --ticks);
        return ticks == 0;
    });
    report("100,000 messages: longest stall while scrolling", scrolling.longest(), " ms", 16);
}

} // namespace sq::bench
