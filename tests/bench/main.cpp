#include "bench/bench.h"
#include "window/mainwindow.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLabel>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sq::bench {

double timeOf(const std::function<void()> &work, int runs)
{
    work();
    std::vector<double> times(runs);
    for (double &time : times) {
        QElapsedTimer timer;
        timer.start();
        work();
        time = double(timer.nsecsElapsed()) / 1e6;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

namespace {

/// `start` returns the id of a process that it has given the arguments. Returns its peak memory.
double runToEnd(const QStringList &command, const std::function<pid_t(char *const *)> &start)
{
    QByteArrayList words;
    std::vector<char *> arguments;
    for (const QString &word : command)
        arguments.push_back(words.emplace_back(word.toUtf8()).data());
    arguments.push_back(nullptr);
    int status = 0;
    rusage usage = {};
    if (::wait4(start(arguments.data()), &status, 0, &usage) < 0 || status != 0)
        qFatal("%s failed", qPrintable(command.mid(0, 3).join(' ')));
    return double(usage.ru_maxrss) / 1024;
}

} // namespace

double spawn(const QStringList &command, const QString &inputFile)
{
    return runToEnd(command, [input = inputFile.toUtf8()](char *const *arguments) {
        const pid_t child = ::fork();
        if (child == 0) {
            ::dup2(::open(input.constData(), O_RDONLY), STDIN_FILENO);
            ::dup2(::open("/dev/null", O_WRONLY), STDOUT_FILENO);
            ::dup2(STDOUT_FILENO, STDERR_FILENO);
            ::execvp(arguments[0], arguments);
            ::_exit(127);
        }
        return child;
    });
}

void spawnQuickly(const QStringList &command)
{
    runToEnd(command, [](char *const *arguments) {
        posix_spawn_file_actions_t streams;
        ::posix_spawn_file_actions_init(&streams);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            ::posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
        pid_t child = 0;
        if (::posix_spawnp(&child, arguments[0], &streams, nullptr, arguments, environ) != 0)
            qFatal("%s did not start", arguments[0]);
        ::posix_spawn_file_actions_destroy(&streams);
        return child;
    });
}

double memoryMiB(const QString &field)
{
    return test::textOf("/proc/self/status").section(field + ':', 1).section("kB", 0, 0).toDouble()
           / 1024;
}

void runLoop(int milliseconds, const std::function<bool()> &until)
{
    QEventLoop loop;
    QTimer poll;
    poll.callOnTimeout([&] {
        if (!until || until())
            loop.quit();
    });
    poll.start(milliseconds);
    loop.exec();
}

void report(const QString &what, double value, const QString &unit, double target,
            const QString &detail)
{
    std::puts(qPrintable(QString("%1 %2%3 (target %4%3%5)  %6")
                             .arg(what, -54)
                             .arg(value, 7, 'f', 2)
                             .arg(unit)
                             .arg(target)
                             .arg(value > target ? ", MISSED" : "", detail)));
    std::fflush(stdout);
}

void reportRatio(const QString &what, double measured, double baseline, double target)
{
    report(what, measured / baseline, "x", target,
           QString("%1 ms / %2 ms").arg(measured, 0, 'f', 1).arg(baseline, 0, 'f', 1));
}

namespace {

class QuitOnPaint : public QObject
{
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::Paint)
            QTimer::singleShot(0, [] { ::_exit(0); });
        return false;
    }
};

/// What the start-up benchmark runs: a window, up to the end of its first paint.
int showUntilPainted(QWidget &window)
{
    QuitOnPaint quit;
    window.installEventFilter(&quit);
    window.show();
    return QApplication::exec();
}

} // namespace
} // namespace sq::bench

int main(int argc, char **argv)
{
    using namespace sq;
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList asked = QApplication::arguments().mid(1);
    if (asked.contains("--empty-window")) {
        QMainWindow window;
        window.setCentralWidget(new QLabel("Empty"));
        window.resize(1280, 720);
        return bench::showUntilPainted(window);
    }
    if (asked.contains("--our-window")) {
        Backend backend(currentInstallation());
        MainWindow window(backend);
        window.resize(1280, 720);
        if (asked.contains("--until-listed")) {
            window.show();
            bench::runLoop(1, [&] { return !backend.overview().quests.isEmpty(); });
            window.repaint();
            ::_exit(0);
        }
        return bench::showUntilPainted(window);
    }
    const std::pair<const char *, void (*)()> all[] = {
        {"summarize", bench::summarize}, {"shapes", bench::shapes},
        {"discovery", bench::discovery}, {"commands", bench::commands},
        {"recall", bench::recall},       {"terminal", bench::terminal},
        {"idle", bench::idle},           {"quest-log", bench::questLog},
        {"soak", bench::soak},           {"conversation", bench::conversation},
        {"changes", bench::changes},     {"hosts", bench::hosts}};
    for (const auto &[name, benchmark] : all) {
        if (asked.isEmpty() || asked.contains(name))
            benchmark();
    }
    return 0;
}
