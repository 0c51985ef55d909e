#include "base/process.h"
#include "bench/bench.h"
#include "bench/stallmeter.h"
#include "courier/courierdialog.h"
#include "gui/driver.h"
#include "quest/draft.h"
#include "session/locks.h"
#include "session/tmux.h"
#include "store/projects.h"
#include "terminal/terminalview.h"

#include <QElapsedTimer>
#include <QLineEdit>

#include <unistd.h>

namespace sq::bench {

using namespace test;

double cpuSeconds(qint64 pid)
{
    const QStringList fields =
        textOf(QString("/proc/%1/stat").arg(pid)).section(") ", -1).split(' ');
    double ticks = 0;
    for (const QString &field : fields.mid(11, 4))
        ticks += field.toDouble();
    return ticks / double(::sysconf(_SC_CLK_TCK));
}

double slowestKey(QuestList *list)
{
    double slowest = 0;
    for (const QChar key : QString("task 77\b\b\b\b\b\b\b")) {
        QElapsedTimer timer;
        timer.start();
        QTest::keyClick(list->searchBox(), key.toLatin1());
        QApplication::processEvents();
        slowest = std::max(slowest, double(timer.nsecsElapsed()) / 1e6);
    }
    return slowest;
}

void terminal()
{
    const Sandbox box;
    const QByteArray line =
        "\x1b[32mok\x1b[0m the quick brown fox jumps over the lazy dog, and then does so once more\n";
    must(writeFile(box.path("text"), line.repeated(50 * megabyte / line.size())));
    must(writeFile(box.path("print.sh"), ("cd " + shellQuote(box.path(""))
                                          + "; while read -r x; do cat text; touch done; done")
                                             .toUtf8()));
    const Tmux tmux(box.installation());
    must(tmux.start(1, {.session = 1, .script = box.path("print.sh")}));
    const auto print = [&] {
        box.press("1", "Enter");
        runLoop(5, [&] { return QFile::remove(box.path("done")); });
    };
    TerminalView view;
    view.resize(1000, 700);
    view.show();
    const double bare = [&] {
        Pty pty;
        QProcessEnvironment environment = withoutMarks(QProcessEnvironment::systemEnvironment());
        environment.insert("TERM", "xterm-256color");
        must(pty.start("tmux", must(tmux.attachCommand(1)).arguments, environment,
                       view.emulator().size()));
        runLoop(300);
        return timeOf(print, 3);
    }();

    must(view.run(must(tmux.attachCommand(1))));
    runLoop(300);
    const StallMeter stalls;
    reportRatio("print 50 MB, shown / bare PTY", timeOf(print, 3), bare, 1.5);
    report("print 50 MB, longest stall of the GUI thread", stalls.longest(), " ms", 50);
}

void idle()
{
    const Sandbox box;
    box.useScriptedAgents();
    for (int number = 0; number < 10; ++number)
        box.quest("Idle", {"--active", "--description", "Say hello."});
    Driver driver(box.installation());
    driver.trigger("changes-beside");
    runLoop(8000);
    const qint64 watcher =
        platform::processesHolding(watcherLockFile(box.installation().home)).value(0);
    const qint64 server = box.tmux({"display-message", "-p", "#{pid}"}).out.toLongLong();
    const auto used = [&] {
        return cpuSeconds(QCoreApplication::applicationPid()) + cpuSeconds(watcher)
               + cpuSeconds(server);
    };
    const double before = used();
    constexpr int seconds = 30;
    runLoop(seconds * 1000);
    report("ten idle sessions: window, watcher and tmux", (used() - before) * 100 / seconds,
           "% of a core", 1);
}

void questLog()
{
    const Sandbox box;
    const QString source = box.source();
    must(box.store().transaction([&]() -> Result<> {
        for (int number = 0; number < 10'000; ++number) {
            const qint64 project =
                TRY(ensureProject(box.context(), box.path(QString("project-%1").arg(number % 200))))
                    .id;
            const qint64 id =
                TRY(storeDraft(box.context(),
                               {{.project = project,
                                 .title = QString("Task %1 of the long list").arg(number),
                                 .agent = "claude"}}))
                    .id;
            TRY(box.store().update(Quest{.id = id, .state = QuestState(number % 3)},
                                   &Quest::state));
        }
        return {};
    }));
    const auto starting = [](const char *flag) {
        return timeOf([&] { spawn({QCoreApplication::applicationFilePath(), flag}); }, 15);
    };
    reportRatio("10,000 quests: first paint / empty window", starting("--our-window"),
                starting("--empty-window"), 2);

    Driver driver(box.installation());
    QuestList *log = driver.log();
    runLoop(1000);
    report("10,000 quests: slowest key in the search", slowestKey(log), " ms", 16);
    auto *courier = new CourierDialog(driver.backend, source.toLongLong(), log);
    courier->show();
    runLoop(500);
    report("10,000 quests: slowest key in the Courier's picker",
           slowestKey(shown<QuestList>(courier)), " ms", 16);
    report("10,000 quests: resident memory", memoryMiB(), " MiB", 150);
}

void soak()
{
    const Sandbox box;
    const QString source = box.source();
    box.quest("Target");
    Driver driver(box.installation());
    driver.select(source);
    driver.openTab(2);
    const auto handOff = [&](int times) {
        for (; times > 0; --times) {
            driver.window.findChild<QAction *>("handoff")->trigger();
            auto *courier = shown<CourierDialog>(&driver.window);
            click(courier, "Send Handoff");
            runLoop(2, [&] { return says(courier, "delivered!"); });
            courier->reject();
            runLoop(1);
        }
        runLoop(2000);
        return std::pair(
            memoryMiB(),
            double(QDir("/proc/self/fd").entryList(QDir::AllEntries | QDir::System).size()));
    };
    const auto [memoryBefore, filesBefore] = handOff(100);
    const auto [memory, files] = handOff(1000);
    report("1,000 handoffs in the window: memory after / before", memory / memoryBefore, "x", 1.25,
           QString("%1 MiB").arg(memory, 0, 'f', 0));
    report("1,000 handoffs in the window: files after / before", files / filesBefore, "x", 1.25,
           QString("%1 open").arg(files));
}

} // namespace sq::bench
