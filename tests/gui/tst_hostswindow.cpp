#include "conversation/messagelist.h"
#include "courier/courierdialog.h"
#include "document/documentview.h"
#include "gui/driver.h"
#include "history/sessionrow.h"
#include "quest/questdialog.h"
#include "questlog/sidebar.h"
#include "review/diffview.h"
#include "search/resultlist.h"
#include "settings/settingsdialog.h"
#include "support/remote.h"
#include "terminal/terminalview.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>

using namespace sq;
using namespace sq::test;

/// Hosts in the window, through a real sshd.
class TestHostsWindow : public RemoteTest
{
    Q_OBJECT

private slots:
    void init() { makeMachines(); }
    void cleanup() { removeMachines(); }

    void aHostIsSetUpAndGivenAQuest();
    void everyTabWorksOnItsQuests();
    void nothingCrossesWhileNothingChanges();
    void itsSessionIsShownAgainWhenItReturns();
    void aHungHostHoldsNothingUp();
    void theCourierClonesOrWaits();
    void workIsExportedAndImported();

private:
    /// A running quest on the host, which is added. Returns its id here.
    QString farQuest(const QString &prompt = "Tune the wombat cache.") const;
};

namespace {

bool rowComesToSay(const Driver &driver, const QString &quest, const QString &text)
{
    return eventually([&] { return driver.rowOf(quest.toLongLong()).contains(text); });
}

bool isConnected(const Driver &driver)
{
    return eventually([&] { return driver.backend.overview().hosts.value(0).isReachable(); });
}

void pick(QComboBox *box, const QString &text)
{
    box->setCurrentIndex(box->findText(text, Qt::MatchStartsWith));
    emit box->activated(box->currentIndex());
}

CourierDialog *courierToTheHost(Driver &driver, const QString &source)
{
    driver.choose(source, "Handoff Quest");
    auto *courier = shown<CourierDialog>(&driver.window);
    click(courier, "New Quest");
    pick(courier->findChild<QComboBox *>("machine"), "box");
    return courier;
}

void chooseFile(const Driver &driver, const QString &path)
{
    auto *dialog = shown<QFileDialog>(&driver.window);
    dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
    static_cast<QDialog *>(dialog)->accept();
}

} // namespace

QString TestHostsWindow::farQuest(const QString &prompt) const
{
    m_remote->ok({"quest", "create", "--project", m_remote->project(), "--title", "Far", "--type",
                  "worktree", "--active", "--description", prompt});
    m_remote->add();
    eventually([this] { return !m_remote->prompts(1).isEmpty(); });
    return QString::number(idOn(1, 1));
}

void TestHostsWindow::aHostIsSetUpAndGivenAQuest()
{
    m_box->sh(
        m_remote->path("home"),
        "git init -q site; git -C site commit -q --allow-empty -m Begin; git -C site branch release");
    m_remote->ok({"agent", "set", "farhand", "--command", "cat"});
    Driver driver(m_box->installation());
    driver.trigger("settings");
    auto *settings = shown<SettingsDialog>(&driver.window);
    auto *pages = settings->findChild<QListWidget *>();
    pages->setCurrentItem(pages->findItems("Hosts", Qt::MatchExactly).first());
    const auto field = [&](const char *name) {
        return shown<QLineEdit>(settings,
                                [&](QLineEdit *one) { return one->objectName() == name; });
    };
    QTest::keyClicks(field("name"), "box");
    QTest::keyClicks(field("destination"), "box");
    QTest::keyClicks(field("program"), "/no/such");
    click(settings, "Save Host");
    QVERIFY(comesToSay(settings, "Install the package sidequest-cli there, or give"));
    field("program")->clear();
    click(settings, "Save Host");
    QVERIFY(comesToSay(settings, "box answers, with sidequest-cli " SIDEQUEST_VERSION));
    m_box->link("tmux", {});
    click(settings, "Test Connection");
    QVERIFY(comesToSay(settings, "install tmux"));
    m_box->link("tmux", "/usr/bin/tmux");
    settings->reject();

    auto *sidebar = shown<Sidebar>(&driver.window);
    sidebar->setCurrentItem(sidebar->findItems("box", Qt::MatchExactly).first());
    driver.trigger("add-project");
    auto *asking = shown<QInputDialog>(&driver.window);
    asking->setTextValue("~/site");
    asking->accept();
    QVERIFY(eventually([&] { return driver.backend.overview().projects.size() == 1; }));
    click(&driver.window, "New Quest");
    auto *dialog = shown<QuestDialog>(&driver.window);
    QCOMPARE(dialog->findChild<QComboBox *>("project")->currentText(), "box:site");
    QVERIFY(eventually([&] {
        return dialog->findChild<QComboBox *>("base")->findText("release") >= 0
               && dialog->findChild<QComboBox *>("agent")->findText("farhand") >= 0;
    }));
    QTest::keyClicks(dialog->findChild<QPlainTextEdit *>("prompt"), "Please ASK first.");
    click(dialog, "Start Quest");
    QVERIFY(rowComesToSay(driver, QString::number(idOn(1, 1)), "asking"));
    QCOMPARE(driver.window.windowTitle(), "(1) Sidequest");
    QVERIFY(must(m_box->store().all<Quest>()).isEmpty());
}

void TestHostsWindow::everyTabWorksOnItsQuests()
{
    m_box->quest("Near");
    m_box->ok({"config", "set", "privacy.index", "true"});
    m_remote->setProfile("export SHELL=" + m_box->path("bin/sh"));
    const QString far = farQuest();
    Driver driver(m_box->installation());
    MainWindow &window = driver.window;
    QVERIFY(isConnected(driver) && rowComesToSay(driver, far, "finished"));
    driver.select(far);
    QVERIFY(driver.comesToShow("Got:"));
    driver.type("And the numbat.\n");
    QVERIFY(eventually([&] { return m_remote->prompts(1).contains("And the numbat."); }));
    driver.trigger("shell");
    QVERIFY(eventually(
        [&] { return window.focusWidget() && window.focusWidget()->accessibleName() == "Shell"; }));
    driver.type("echo first > far.txt; echo $HOME\n");
    QVERIFY(driver.comesToShow("box/home"));
    QVERIFY(!window.findChild<QAction *>("editor")->isEnabled());

    driver.openTab(4);
    shown<DiffView>(&window, [](DiffView *view) { return view->path() == "far.txt"; });
    m_box->sh(m_remote->quests().first().directory, "rm far.txt; echo second > other.txt");
    shown<DiffView>(&window, [](DiffView *view) { return view->path() == "other.txt"; });

    driver.openTab(2);
    emit shown<SessionRow>(&window)->noteRequested();
    QVERIFY(comesToSay(&window, "Session 1 handed off"));
    driver.openTab(3);
    shown<DocumentView>(&window,
                        [](DocumentView *view) { return view->markdown().contains("wombat"); });
    driver.openTab(5);
    shown<QTextBrowser>(&window,
                        [](QTextBrowser *view) { return view->toPlainText().contains("box:1"); });

    driver.trigger("search");
    driver.type("numbat");
    auto *results = shown<ResultList>(
        &window, [](ResultList *list) { return list->results().rowCount() >= 4; });
    results->setCurrentIndex(results->results().index(results->results().rowCount() - 1));
    QCOMPARE(results->chosen().conversation.project, "box:app");
    shown<MessageList>(&window);
    click(&window, "Go to Quest");
    QCOMPARE(driver.log()->current(), far.toLongLong());
    // The desk and every terminal have shared one connection.
    QCOMPARE(textOf(m_server->file("log")).count("Accepted publickey"), 2);
}

void TestHostsWindow::nothingCrossesWhileNothingChanges()
{
    const QString far = farQuest();
    m_remote->setProfile("if [ ! -t 0 ]; then /usr/bin/tee asked | sidequest-cli serve; exit; fi");
    m_remote->ok({"quest", "stop", "1"});
    Driver driver(m_box->installation());
    driver.select(far);
    const auto asked = [&] { return textOf(m_remote->path("home/asked")); };
    for (const auto &[tab, call] : {std::pair(4, "awaitChange"), std::pair(2, "history")}) {
        driver.openTab(tab);
        QVERIFY(eventually([&, call = call] { return asked().contains(call); }));
        // The host's own housekeeping may still store something.
        QVERIFY(eventually([&] {
            const QString before = asked();
            m_box->quest("Unrelated");
            QTest::qWait(5500);
            return asked() == before;
        }));
    }
}

void TestHostsWindow::itsSessionIsShownAgainWhenItReturns()
{
    m_box->quest("Near");
    const QString far = farQuest("Stay BUSY.");
    {
        Driver driver(m_box->installation());
        QVERIFY(isConnected(driver));
        driver.select(far);
        QVERIFY(driver.comesToShow("BUSY") && rowComesToSay(driver, far, "working"));
        m_remote->relay.cut();
        QVERIFY(comesToSay(&driver.window, "box is unreachable"));
        CHECK_HAS(driver.rowOf(far.toLongLong()), "unreachable, Last known: working");
        QVERIFY(!driver.window.findChild<QAction *>("start")->isEnabled());
        driver.window.close();
    }
    Driver driver(m_box->installation());
    QVERIFY(comesToSay(&driver.window, "box is unreachable"));
    QVERIFY(says(&driver.window, "state was: working"));
    must(writeFile(m_remote->path("home/release"), ""));
    m_remote->relay.restore();
    driver.window.goTo(far.toLongLong());
    QVERIFY(driver.comesToShow("BUSY"));
    QVERIFY(rowComesToSay(driver, far, "Done."));
    QCOMPARE(m_remote->prompts(1).size(), 1);
}

void TestHostsWindow::aHungHostHoldsNothingUp()
{
    const QString near = m_box->source();
    const QString far = farQuest();
    m_remote->relay.hang();
    Driver driver(m_box->installation());
    QVERIFY(rowComesToSay(driver, far, "connecting"));
    driver.select(near);
    driver.openTab(2);
    shown<SessionRow>(&driver.window);
    QCOMPARE(driver.backend.overview().hosts.first().reach, Reach::Connecting);
    QVERIFY(rowComesToSay(driver, far, "unreachable"));
}

void TestHostsWindow::theCourierClonesOrWaits()
{
    const QString source = sourceWithWork(*m_box);
    m_remote->add();
    Driver driver(m_box->installation());
    QVERIFY(isConnected(driver));
    QPointer courier = courierToTheHost(driver, source);
    QVERIFY(comesToSay(courier, "No project is the repository of “app”"));
    pick(courier->findChild<QComboBox *>("project"), "A new clone");
    click(courier, "Send Handoff");
    QVERIFY(eventually([&] { return courier.isNull(); }));
    QCOMPARE(must(m_remote->context().store.get<Project>(1)).path, m_remote->path("home/app"));
    QCOMPARE(treeOf(*m_box, m_remote->quests().first().directory),
             treeOf(*m_box, m_box->project()));

    m_remote->relay.cut();
    courier = courierToTheHost(driver, source);
    click(courier, "Send Handoff");
    QVERIFY(comesToSay(courier, "It waits, and goes to box as soon as it can."));
    click(courier, "Close");
    driver.openTab(3);
    auto *list = shown<QTreeWidget>(&driver.window, [](QTreeWidget *one) {
        return !one->findItems("waiting", Qt::MatchExactly, 1).isEmpty();
    });
    list->setCurrentItem(list->findItems("waiting", Qt::MatchExactly, 1).first());
    CHECK_HAS(list->currentItem()->text(0), "” on box");
    click(&driver.window, "Withdraw");
    QVERIFY(comesToSay(&driver.window, "It was withdrawn."));
}

void TestHostsWindow::workIsExportedAndImported()
{
    const QString source = sourceWithWork(*m_box);
    m_box->ok({"handoff", "send", source, "--new"});
    m_box->sh(m_box->project(), "echo DB_PASSWORD=hunter2hunter2 > settings.ini");
    Driver driver(m_box->installation());
    driver.select(source);
    driver.openTab(3);
    shown<DocumentView>(&driver.window,
                        [](DocumentView *view) { return !view->markdown().isEmpty(); });
    driver.trigger("export-with-work");
    chooseFile(driver, m_box->path("shift.md"));
    auto *question = shown<QMessageBox>(&driver.window);
    CHECK_HAS(question->text(), "settings.ini (DB_PASSWORD)");
    QVERIFY(!QFile::exists(m_box->path("shift.md")));
    click(question, "Export Anyway");
    QVERIFY(comesToSay(&driver.window, "Exported to"));

    driver.trigger("import-handoff");
    chooseFile(driver, m_box->path("shift.md"));
    QVERIFY(eventually([&] { return driver.log()->current() == 3; }));
    QCOMPARE(treeOf(*m_box, m_box->stored("3").directory), treeOf(*m_box, m_box->project()));
}

QTEST_MAIN(TestHostsWindow)
#include "tst_hostswindow.moc"
