#include "bench/bench.h"
#include "bench/stallmeter.h"
#include "document/documentview.h"
#include "gui/driver.h"
#include "history/sessionrow.h"
#include "quest/draft.h"
#include "review/diffview.h"
#include "store/projects.h"
#include "support/remote.h"

#include <list>

namespace sq::bench {

using namespace test;

namespace {

void addQuests(const Context &context, const QString &folder, int count)
{
    must(context.store.transaction([&]() -> Result<> {
        for (int number = 0; number < count; ++number) {
            const qint64 project =
                TRY(ensureProject(context, folder + QString::number(number % 5))).id;
            const qint64 id =
                TRY(storeDraft(context, {{.project = project,
                                          .title = QString("Task %1 of the long list").arg(number),
                                          .agent = "claude"}}))
                    .id;
            TRY(context.store.update(Quest{.id = id, .state = QuestState(number % 3)},
                                     &Quest::state));
        }
        return {};
    }));
}

template <typename Widget>
void awaitShown(const Driver &driver, const std::function<bool(Widget *)> &fits)
{
    runLoop(1, [&] {
        return std::ranges::any_of(driver.window.findChildren<Widget *>(),
                                   [&](Widget *one) { return one->isVisible() && fits(one); });
    });
}

/// From the click on the second of two quests until its tab has what it shows.
double timeToOpen(Driver &driver, int tab, const QList<qint64> &quests)
{
    driver.openTab(tab);
    std::vector<double> times;
    for (int turn = 0; turn < 12; ++turn) {
        const qint64 quest = quests[turn % 2];
        const QString word = turn % 2 == 0 ? "wombat" : "numbat";
        QElapsedTimer timer;
        timer.start();
        driver.window.showQuest(quest);
        if (tab == 1)
            awaitShown<TerminalView>(
                driver, [&](TerminalView *view) { return view->screenText().contains(word); });
        else if (tab == 2)
            awaitShown<SessionRow>(driver,
                                   [&](SessionRow *row) { return row->session().quest == quest; });
        else if (tab == 3)
            awaitShown<DocumentView>(driver, [&](DocumentView *view) {
                return view->markdown().contains("Tune the " + word);
            });
        else if (tab == 4)
            awaitShown<DiffView>(driver, [&](DiffView *view) { return view->path() == word; });
        else
            awaitShown<QTextBrowser>(driver, [&](QTextBrowser *view) {
                return view->toPlainText().contains("Tune the " + word);
            });
        times.push_back(double(timer.nsecsElapsed()) / 1e6);
        runLoop(450);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// Two quests of the host, or else of this machine, whose tabs all have something to show.
QList<qint64> addPair(const Sandbox &box, const QStringList &place)
{
    QList<qint64> quests;
    for (const QString word : {"wombat", "numbat"}) {
        const Ran made =
            box.ok(QStringList{"quest", "create", "--title", word, "--type", "worktree", "--active",
                               "--description", "Tune the " + word}
                       + place,
                   box.project());
        const QString quest = place.isEmpty() ? made["id"] : made["host"] + ':' + made["id"];
        eventually([&] { return box.cli({"note", quest}).exitCode == 0; });
        must(writeFile(made["directory"] + '/' + word, "changed\n"));
        quests << idOn(place.isEmpty() ? 0 : 1, made["id"].toLongLong());
    }
    return quests;
}

} // namespace

void hosts()
{
    const Sandbox box;
    box.useScriptedAgents();
    const SshServer server(box);
    addQuests(box.context(), box.path("project-"), 50);
    const QList<qint64> near = addPair(box, {});
    const auto start = [] {
        return timeOf(
            [] {
                spawn({QCoreApplication::applicationFilePath(), "--our-window", "--until-listed"});
            },
            21);
    };
    const double startAlone = start();
    const double openAlone = [&] {
        Driver driver(box.installation());
        runLoop(1000);
        return timeToOpen(driver, 4, near);
    }();

    std::list<Remote> remotes;
    for (int number = 1; number <= 10; ++number) {
        const Remote &remote = remotes.emplace_back(server, QString("box%1").arg(number));
        addQuests(remote.context(), remote.path("project-"), 500);
        remote.add();
    }
    remotes.front().project();
    const QList<qint64> far = addPair(box, {"--host", "box1"});
    remotes.back().relay.hang();
    reportRatio("ten hosts, one hung: own quests painted / none", start(), startAlone, 1.1);

    Driver driver(box.installation());
    runLoop(300);
    {
        const StallMeter stalls;
        runLoop(8000);
        report("ten hosts connecting: longest stall", stalls.longest(), " ms", 50,
               QString("%1 quests").arg(driver.backend.overview().quests.size()));
    }
    reportRatio("ten hosts, one hung: a local tab opens / none", timeToOpen(driver, 4, near),
                openAlone, 1.25);
    report("ten hosts, one hung: slowest key in the search", slowestKey(driver.log()), " ms", 16);
    driver.openTab(2);
    runLoop(3000);
    constexpr int seconds = 30;
    const double before = cpuSeconds(QCoreApplication::applicationPid());
    runLoop(seconds * 1000);
    report("ten hosts, one hung: the idle window",
           (cpuSeconds(QCoreApplication::applicationPid()) - before) * 100 / seconds, "% of a core",
           1);

    constexpr int delay = 100;
    for (int tab = 1;
         const char *name : {"Terminal", "History", "Handoffs", "Changes", "Details"}) {
        remotes.front().relay.delay(0);
        const double prompt = timeToOpen(driver, tab, far);
        remotes.front().relay.delay(delay);
        const double delayed = timeToOpen(driver, tab++, far);
        report(QString("a host's %1 tab, at 100 ms").arg(name),
               std::round((delayed - prompt) / delay), " round trips", 2,
               QString("%1 ms, and %2 ms without").arg(delayed, 0, 'f', 0).arg(prompt, 0, 'f', 0));
    }
}

} // namespace sq::bench
