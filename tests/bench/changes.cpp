#include "bench/bench.h"
#include "bench/stallmeter.h"
#include "gui/driver.h"
#include "review/diffview.h"
#include "review/filelist.h"

#include <QScrollBar>

namespace sq::bench {

using namespace test;

namespace {

constexpr int files = 2000;
const char *const longFile = "src/zz/long.js";

/// Every so many lines has the word, and so differs between two versions.
QByteArray sourceOf(int lines, int every, const QByteArray &word)
{
    QByteArray text;
    for (int line = 0; line < lines; ++line)
        text += "export const value" + QByteArray::number(line) + " = compute("
                + (line % every == 0 ? word : "input") + ");\n";
    return text;
}

void writeSources(const QString &folder, const QByteArray &word)
{
    const auto write = [&](const QString &path, const QByteArray &text) {
        QFile file(folder + '/' + path);
        if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QFile::WriteOnly)
            || file.write(text) < 0)
            qFatal("Cannot write %s", qPrintable(path));
    };
    for (int number = 1; number < files; ++number)
        write(QString("src/%1/file%2.js").arg(number % 40).arg(number),
              "// " + QByteArray::number(number) + '\n' + sourceOf(100, 20, word));
    write(longFile, sourceOf(100'000, 4, word));
}

} // namespace

void changes()
{
    const Sandbox box;
    writeSources(box.project(), "before");
    box.sh(box.project(), "git add .; git commit -qm Sources");
    const QString other = box.quest("Other", {"--type", "worktree"});
    const QString quest = box.running("Large", {"--type", "worktree"});
    const QString folder = box.stored(quest).directory;
    box.ok({"quest", "stop", quest});
    writeSources(folder, "after");

    Driver driver(box.installation());
    driver.select(other);
    driver.openTab(4);
    auto *list = driver.window.findChild<FileList *>();
    auto *view = driver.window.findChild<DiffView *>();
    const auto open = [&] {
        driver.window.showQuest(other.toLongLong());
        runLoop(700); // For git to be done with the one before.
        QElapsedTimer timer;
        timer.start();
        driver.window.showQuest(quest.toLongLong());
        runLoop(1, [&] { return list->count() == files; });
        const double time = double(timer.nsecsElapsed()) / 1e6;
        runLoop(300, [&] { return !view->path().isEmpty(); });
        return time;
    };
    open(); // Loads the fonts.
    const double baseline =
        timeOf([&] { spawnQuickly({"git", "-C", folder, "diff", "--numstat"}); });

    const StallMeter stalls;
    QList<double> times(7);
    std::ranges::generate(times, open);
    std::ranges::sort(times);
    reportRatio("2,000 files: listed / git diff --numstat", times[times.size() / 2], baseline, 2);

    list->choose(longFile);
    runLoop(200);
    click(&driver.window, "Show It");
    runLoop(16, [&] { return view->path() == longFile; });
    for (QScrollBar *bar :
         {view->verticalScrollBar(), view->verticalScrollBar(), list->verticalScrollBar()}) {
        int ticks = 0;
        runLoop(16, [&] {
            bar->setValue(bar->maximum() / 100 * ticks);
            return ++ticks == 100;
        });
        driver.trigger("side-by-side");
    }
    report("2,000 files: longest stall, to the end of 100,000 lines", stalls.longest(), " ms", 16);
    report("2,000 files: peak memory", memoryMiB("VmHWM"), " MiB", 150);
}

} // namespace sq::bench
