#include "bench/bench.h"
#include "bench/stallmeter.h"
#include "gui/driver.h"
#include "search/indexkeeper.h"
#include "search/searchpage.h"

#include <QElapsedTimer>
#include <QLineEdit>

namespace sq::bench {

using namespace test;

namespace {

/// From the key to the painted list, in milliseconds.
double answerTime(SearchPage *search, const QString &letter)
{
    QEventLoop loop;
    QObject::connect(search, &SearchPage::answered, &loop, &QEventLoop::quit);
    QElapsedTimer timer;
    timer.start();
    QCoreApplication::postEvent(search->focusProxy(),
                                new QKeyEvent(QEvent::KeyPress, 0, Qt::NoModifier, letter));
    loop.exec();
    QCoreApplication::sendPostedEvents();
    return double(timer.nsecsElapsed()) / 1e6;
}

} // namespace

void keystrokes(const QStringList &queries)
{
    Driver driver(currentInstallation());
    driver.shortcut("Ctrl+Shift+J");
    auto *search = shown<SearchPage>(&driver.window);
    const auto *index = driver.window.findChild<IndexKeeper *>();
    eventually([&] { return !index->isBusy(); }, 600);
    runLoop(1500);

    const StallMeter stalls;
    std::vector<std::pair<double, QString>> times;
    auto *field = qobject_cast<QLineEdit *>(search->focusProxy());
    for (const QString &query : queries) {
        field->selectAll();
        for (const char32_t letter : query.toUcs4()) {
            const double time = answerTime(search, QString::fromUcs4(&letter, 1));
            times.emplace_back(time, field->text());
            runLoop(60);
        }
        runLoop(800); // The first hit opens.
    }
    if (times.empty())
        qFatal("There is nothing to type");
    std::ranges::sort(times);
    report("search: a keystroke to its results, median", times[times.size() / 2].first, " ms", 50);
    report("search: a keystroke to its results, worst", times.back().first, " ms", 50,
           times.back().second);
    report("search: longest stall of the GUI thread", stalls.longest(), " ms", 16);
}

} // namespace sq::bench
