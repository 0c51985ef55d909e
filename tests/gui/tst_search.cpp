#include "conversation/conversationview.h"
#include "courier/courierdialog.h"
#include "document/documentview.h"
#include "firstrun/welcome.h"
#include "gui/driver.h"
#include "questlog/sidebar.h"
#include "search/indexkeeper.h"
#include "search/journaldialog.h"
#include "search/resultlist.h"
#include "search/searchpage.h"
#include "settings/settingsdialog.h"
#include "support/recalling.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QDateEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>

using namespace sq;
using namespace sq::test;

/// The search over conversations, handoffs and journals, through the real window.
class TestSearch : public QObject
{
    Q_OBJECT

private slots:
    void asksBeforeIndexingAndNeedsNoProject();
    void decliningLeavesHandoffsAndJournals();
    void filtersNarrowBothHalves();
    void longResultsComeInPages();
    void handsOffFromAHit();
    void aHandoffsLinesOpenItsConversation();
    void anEarlierSessionIsHandedOffButNotResumed();
    void resumesASessionThatIsNoQuests();
    void anUpdateKeepsTheChosenHit();
    void aDeletedConversationCanBeReadAndForgotten();
    void settingsUndoForgettingAndEmptyTheIndex();
    void journalEntriesAreEditedAndDeleted();
    void theQuestLogOffersItsWords();
};

namespace {

/// A session in a folder that is no project.
QString writeBlog(const Sandbox &box)
{
    QDir().mkpath(box.path("blog"));
    SessionWriter(claudeTranscript(box, "blog"), box.path("blog"))
        .user("Add an RSS feed to the blog")
        .agent("The feed is in atom.xml now.")
        .user("The <b>pelican</b> theme breaks the feed")
        .agent("Mended the template.")
        .user("Now translate everything into Klingon")
        .agent("Done.");
    return claudeTranscript(box, "blog");
}

void allowIndex(const Sandbox &box)
{
    box.ok({"config", "set", "privacy.index", "true"});
}

QString consent(const Sandbox &box)
{
    return must(Desk(box.installation()).setting("privacy.index"));
}

void writeEntry(const Sandbox &box, const QString &folder, const QString &title)
{
    const Desk desk(box.installation());
    const qint64 project = must(desk.findProject(folder)).id;
    must(desk.writeJournal({.project = project, .title = title}, "The feed is cached."));
}

/// The window, with its search open.
class Searcher : public Driver
{
public:
    explicit Searcher(const Sandbox &box) : Driver(box.installation())
    {
        shortcut("Ctrl+Shift+J");
        page = shown<SearchPage>(&window);
        list = page->findChild<ResultList *>();
        index = window.findChild<IndexKeeper *>();
        new QAbstractItemModelTester(list->model(), list);
        eventually([this] { return !index->isBusy(); });
    }

    void type(const QString &words) const
    {
        qobject_cast<QLineEdit *>(page->focusProxy())->clear();
        QTest::keyClicks(page->focusProxy(), words);
        QSignalSpy(page, &SearchPage::answered).wait(40'000);
    }

    QList<ResultRow> rows(ResultRow::Kind kind) const
    {
        QList<ResultRow> found;
        for (int row = 0; row < list->results().rowCount(); ++row)
            found << list->results().rowAt(list->results().index(row));
        found.removeIf([kind](const ResultRow &row) { return row.kind != kind; });
        return found;
    }

    bool comesToList(int documents, int conversations) const
    {
        return eventually([&] {
            return rows(ResultRow::Kind::Document).size() == documents
                   && rows(ResultRow::Kind::Conversation).size() == conversations;
        });
    }

    void filter(const QString &name, const QString &choice) const
    {
        auto *box =
            shown<QComboBox>(page, [&](QComboBox *one) { return one->accessibleName() == name; });
        eventually([&] { return box->findText(choice) >= 0; });
        box->setCurrentText(choice);
    }

    QPushButton *button(const QString &text) const
    {
        return shown<QPushButton>(
            page, [&](QPushButton *one) { return one->text() == text; }, text);
    }

    SearchPage *page = nullptr;
    ResultList *list = nullptr;
    IndexKeeper *index = nullptr;
};

void trigger(const QMenu *menu, const QString &text)
{
    const QList<QAction *> actions = menu->actions();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    if (found == actions.end())
        qFatal("No entry %s", qPrintable(text));
    (*found)->trigger();
}

/// Sends what the Courier was opened for to the only other quest, and returns the document.
QString sendHandoff(const Sandbox &box, const Driver &driver)
{
    auto *courier = shown<CourierDialog>(&driver.window);
    QTest::keyClicks(shown<QuestList>(courier)->searchBox(), "Target");
    click(courier, "Send Handoff");
    comesToSay(courier, "has been delivered");
    const Desk desk(box.installation());
    return must(desk.documentOf(must(desk.handoffs(0, false)).last()));
}

} // namespace

void TestSearch::asksBeforeIndexingAndNeedsNoProject()
{
    const Sandbox box;
    const QString blog = writeBlog(box);
    Searcher searcher(box);
    QVERIFY(comesToSay(searcher.page, "Sidequest keeps an index"));
    QVERIFY(!searcher.button("New Journal Entry…")->isEnabled());
    searcher.type("pelican theme");
    QVERIFY(says(searcher.page, "Nothing matches"));
    QCOMPARE(consent(box), "ask");

    click(searcher.page, "Index My Conversations");
    QVERIFY(searcher.comesToList(0, 1));
    QVERIFY(comesToSay(searcher.page, "1 session"));
    QVERIFY(!says(searcher.page, "Sidequest keeps an index"));
    const ResultRow hit = searcher.rows(ResultRow::Kind::Conversation).first();
    QCOMPARE(hit.details, "You · blog · Claude Code");
    QCOMPARE(hit.excerpt.mid(hit.marks.first().start, hit.marks.first().length), "pelican");
    QCOMPARE(shown<ConversationView>(searcher.page)->source().transcript, blog);

    searcher.shortcut("Esc");
    shown<Welcome>(&searcher.window);
    searcher.shortcut("Ctrl+Shift+J");
    click(searcher.page, "Make a Quest");
    QVERIFY(eventually([&] { return searcher.log()->current() == 1; }));
    searcher.shortcut("Ctrl+Shift+J");
    click(searcher.page, "Go to Quest");
    QVERIFY(!searcher.page->isVisible());
    QCOMPARE(must(box.store().all<Quest>()).size(), 1);
}

void TestSearch::decliningLeavesHandoffsAndJournals()
{
    const Sandbox box;
    box.ok({"handoff", "send", box.source(), "--new"});
    const Searcher searcher(box);
    click(searcher.page, "No, Thanks");
    QVERIFY(comesToSay(searcher.page, "The index is off"));
    QCOMPARE(consent(box), "false");
    searcher.type("NGINX");
    QVERIFY(searcher.rows(ResultRow::Kind::Conversation).isEmpty());
    const ResultRow hit = searcher.rows(ResultRow::Kind::Document).value(0);
    QCOMPARE(hit.excerpt.mid(hit.marks.value(0).start, hit.marks.value(0).length), "nginx");
    shown<DocumentView>(searcher.page,
                        [](DocumentView *view) { return !view->extraSelections().isEmpty(); });
}

void TestSearch::filtersNarrowBothHalves()
{
    const Sandbox box;
    writeBlog(box);
    const QString app = box.project();
    SessionWriter(claudeTranscript(box, "app"), app).user("Parse the price feed").agent("Parsed.");
    writeEntry(box, app, "Prices");
    writeEntry(box, box.project("site"), "Headlines");
    allowIndex(box);
    const Searcher searcher(box);
    searcher.type("feed");
    QVERIFY(searcher.comesToList(2, 4));

    const QList<std::tuple<QString, QString, int, int>> cases{
        {"Project", "app", 1, 1},       {"Speaker", "The agent", 0, 1},
        {"Agent", "Claude Code", 0, 4}, {"Agent", Desk::agent("codex").name, 0, 0},
        {"Kind", "Journal", 2, 0},      {"Kind", "Handoffs", 0, 0},
        {"Kind", "Conversations", 0, 4}};
    for (const auto &[name, choice, documents, conversations] : cases) {
        searcher.filter(name, choice);
        QVERIFY2(searcher.comesToList(documents, conversations), qPrintable(choice));
        click(searcher.page, "Clear Filters");
        QVERIFY(searcher.comesToList(2, 4));
    }
    searcher.filter("Date", "Between…");
    for (QDateEdit *day : searcher.page->findChildren<QDateEdit *>())
        day->setDate(QDate::currentDate().addDays(-2));
    QVERIFY(searcher.comesToList(0, 0));
    searcher.filter("Date", "The last 7 days");
    QVERIFY(searcher.comesToList(2, 4));
}

void TestSearch::longResultsComeInPages()
{
    const Sandbox box;
    const QString app = box.project();
    for (int number = 0; number < 60; ++number)
        SessionWriter(claudeTranscript(box, QString::number(number)), app)
            .user(QString("Mend feed %1").arg(number))
            .agent("Done.");
    for (int number = 0; number < 5; ++number)
        writeEntry(box, app, QString("Lore %1").arg(number));
    allowIndex(box);
    const Searcher searcher(box);
    searcher.type("feed");
    QVERIFY(searcher.comesToList(2, 50));
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
        QTest::keyClick(searcher.page->focusProxy(), key);
    QVERIFY(searcher.comesToList(5, 50));
    for (const Qt::Key key : {Qt::Key_End, Qt::Key_Return})
        QTest::keyClick(searcher.list, key);
    QVERIFY(searcher.comesToList(5, 60));
}

void TestSearch::handsOffFromAHit()
{
    const Sandbox box;
    writeBlog(box);
    box.quest("Target");
    allowIndex(box);
    const Searcher searcher(box);
    searcher.type("pelican");
    click(searcher.page, "Hand Off from Here");
    const QString document = sendHandoff(box, searcher);
    CHECK_HAS(document, "pelican");
    CHECK_LACKS(document, "Klingon");
}

void TestSearch::aHandoffsLinesOpenItsConversation()
{
    const Sandbox box;
    box.ok({"handoff", "send", box.source(), "--new", "--title", "Target"});
    const Searcher searcher(box);
    searcher.type("nginx");
    CHECK_LACKS(searcher.rows(ResultRow::Kind::Document).value(0).excerpt, "**");
    auto *document = shown<DocumentView>(
        searcher.page, [](DocumentView *view) { return view->toHtml().contains("L1</"); });
    emit document->lineRequested("L1");
    QCOMPARE(shown<ConversationView>(searcher.page)->source().session, 1);
    click(searcher.page, "Back to the Handoff");
    QVERIFY(document->isVisible());
    emit document->lineRequested("L1");
    click(searcher.page, "Hand Off from Here");
    CHECK_HAS(sendHandoff(box, searcher), "Cut at L1");
}

void TestSearch::anEarlierSessionIsHandedOffButNotResumed()
{
    const Sandbox box;
    const Desk desk(box.installation());
    const Quest quest =
        must(desk.importChosen({.sessions = {must(desk.findSession(writeBlog(box)))}})).first();
    const Session first = must(box.store().get<Session>(quest.session));
    Session later{.quest = quest.id,
                  .project = quest.project,
                  .agent = "claude",
                  .transcript = SessionWriter(claudeTranscript(box, "later"), box.path("blog"))
                                    .user("Paint the bikeshed")
                                    .agent("Painted.")
                                    .path()};
    must(box.store().beginSession(later));
    box.quest("Target");
    allowIndex(box);
    const Searcher searcher(box);
    searcher.type("pelican");
    QVERIFY(comesToSay(searcher.page, "has gone on in a later session"));
    QVERIFY(!searcher.button("Resume")->isEnabled());
    CHECK_HAS(errorOf(desk.resumeSession(first)), "has gone on in a later session");
    click(searcher.page, "Hand Off");
    const QString document = sendHandoff(box, searcher);
    CHECK_HAS(document, "Klingon");
    CHECK_LACKS(document, "bikeshed");
}

void TestSearch::resumesASessionThatIsNoQuests()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString id = "0b9d6f6e-3c1a-4a52-9d53-6f0f4f7a1c11";
    SessionWriter(claudeTranscript(box, id), box.project(), id)
        .user("Feed the pelican")
        .agent("Fed.");
    allowIndex(box);
    const Searcher searcher(box);
    searcher.type("pelican");
    click(searcher.page, "Resume");
    QVERIFY(eventually([&] { return !searcher.page->isVisible(); }));
    QVERIFY(eventually([&] { return !box.agentLog("1", "launch").isEmpty(); }));
    QVERIFY(box.agentLog("1", "launch").last()["arguments"].toArray().contains(id));
    QCOMPARE(searcher.log()->current(), 1);
}

void TestSearch::anUpdateKeepsTheChosenHit()
{
    const Sandbox box;
    const QString blog = writeBlog(box);
    allowIndex(box);
    const Searcher searcher(box);
    searcher.type("feed");
    QTest::keyClick(searcher.page->focusProxy(), Qt::Key_Down);
    const QString chosen = searcher.list->chosen().key;
    QCOMPARE(chosen, searcher.rows(ResultRow::Kind::Conversation).value(1).key);
    SessionWriter(blog, box.path("blog")).user("Feed feed feed").agent("A feed.");
    searcher.index->update();
    QVERIFY(searcher.comesToList(0, 5));
    QCOMPARE(searcher.list->results().rowAt(searcher.list->currentIndex()).key, chosen);
}

void TestSearch::aDeletedConversationCanBeReadAndForgotten()
{
    const Sandbox box;
    const QString blog = writeBlog(box);
    allowIndex(box);
    const Searcher searcher(box);
    QVERIFY(QFile::remove(blog));
    searcher.type("pelican");
    searcher.index->update();
    QVERIFY(comesToSay(searcher.page, "Its transcript has been deleted"));
    for (const char *name : {"Hand Off", "Resume", "Make a Quest"})
        QVERIFY2(!searcher.button(name)->isEnabled(), name);
    trigger(searcher.button("Forget")->menu(), "Forget This Session…");
    click(shown<QMessageBox>(&searcher.window), "Forget");
    QVERIFY(searcher.comesToList(0, 0));
    QVERIFY(eventually([&] { return !says(searcher.page, "Its transcript has been deleted"); }));
}

void TestSearch::settingsUndoForgettingAndEmptyTheIndex()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "app"), box.project())
        .user("Feed the pelican")
        .agent("Fed.");
    allowIndex(box);
    Searcher searcher(box);
    searcher.type("pelican");
    QVERIFY(searcher.comesToList(0, 1));
    searcher.shortcut("Esc");
    auto *sidebar = shown<Sidebar>(&searcher.window);
    sidebar->setCurrentItem(sidebar->findItems("app", Qt::MatchRecursive).value(0));
    QMenu menu;
    sidebar->fillMenu(menu);
    trigger(&menu, "Forget Its Conversations…");
    click(shown<QMessageBox>(&searcher.window), "Forget");
    QVERIFY(comesToSay(&searcher.window, "is forgotten"));
    searcher.shortcut("Ctrl+Shift+J");
    QVERIFY(searcher.comesToList(0, 0));

    searcher.shortcut("Ctrl+,");
    auto *settings = shown<SettingsDialog>(&searcher.window);
    auto *pages = settings->findChild<QListWidget *>();
    pages->setCurrentItem(pages->findItems("Privacy", Qt::MatchExactly).value(0));
    click(settings, "Index It Again");
    QVERIFY(searcher.comesToList(0, 1));
    QVERIFY(comesToSay(settings, "1 session"));

    const QString name = "Index conversations for the search";
    click(settings, name);
    shown<QMessageBox>(settings)->reject();
    QVERIFY(shown<QCheckBox>(settings, [&](QCheckBox *one) {
                return one->text() == name;
            })->isChecked());
    QCOMPARE(consent(box), "true");
    click(settings, name);
    click(shown<QMessageBox>(settings), "Turn Off and Empty");
    QVERIFY(comesToSay(settings, "No conversations are indexed"));
    QVERIFY(searcher.comesToList(0, 0));
    QCOMPARE(consent(box), "false");
}

void TestSearch::journalEntriesAreEditedAndDeleted()
{
    const Sandbox box;
    writeEntry(box, box.project(), "Prices");
    const Searcher searcher(box);
    click(searcher.page, "Edit…");
    auto *editor = shown<JournalDialog>(searcher.page);
    auto *title = shown<QLineEdit>(editor, [](QLineEdit *one) { return one->text() == "Prices"; });
    QTest::keyClicks(title, " of old");
    click(editor, "Save");
    QVERIFY(comesToSay(searcher.page, "Prices of old"));
    click(searcher.page, "Delete…");
    click(shown<QMessageBox>(searcher.page), "Delete");
    QVERIFY(searcher.comesToList(0, 0));
    QVERIFY(must(Desk(box.installation()).journal()).isEmpty());
}

void TestSearch::theQuestLogOffersItsWords()
{
    const Sandbox box;
    writeBlog(box);
    box.quest("Pelican care");
    allowIndex(box);
    Searcher searcher(box);
    searcher.shortcut("Ctrl+Shift+F");
    QTest::keyClicks(searcher.log()->searchBox(), "pelican");
    const auto *complete = searcher.window.findChild<QAction *>("complete");
    QVERIFY(complete->isEnabled());
    click(&searcher.window, "Search Everything for “pelican”");
    QVERIFY(searcher.comesToList(0, 1));
    QVERIFY(!complete->isEnabled());
    click(searcher.page, "Back");
    QVERIFY(complete->isEnabled());
}

QTEST_MAIN(TestSearch)
#include "tst_search.moc"
