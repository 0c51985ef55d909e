#pragma once

#include "support/sandbox.h"

namespace sq {
class QuestList;
}

/// Benchmarks. Each prints ratios against a baseline that it takes in the same run.
namespace sq::bench {

void summarize();
void shapes();
void conversation();
void changes();
void recall();
void discovery();
void commands();
void terminal();
void idle();
void questLog();
void soak();
void hosts();
/// Types each query into the window's search, in the current home, whose index must be finished.
void keystrokes(const QStringList &queries);

/// The median of several runs, in milliseconds, after one to warm the caches.
double timeOf(const std::function<void()> &work, int runs = 7);
/// Runs a program to its end with no output. Returns its peak memory in MiB.
double spawn(const QStringList &command, const QString &inputFile = "/dev/null");
/// The same without the milliseconds that forking a large process takes.
void spawnQuickly(const QStringList &command);
/// Of this process: "VmRSS" now, or "VmHWM" at its peak.
double memoryMiB(const QString &field = "VmRSS");
/// Of a process and of the children that it has waited for.
double cpuSeconds(qint64 pid);
/// In milliseconds, of a few that are typed into its search.
double slowestKey(QuestList *list);
/// Runs the event loop for so long, and again until `until` holds.
void runLoop(int milliseconds, const std::function<bool()> &until = {});
void report(const QString &what, double value, const QString &unit, double target,
            const QString &detail = {});
void reportRatio(const QString &what, double measured, double baseline, double target);

} // namespace sq::bench
