#include "base/process.h"
#include "desk/desk.h"
#include "support/remote.h"

using namespace sq;
using namespace sq::test;

/// Handoffs between machines, with the work.
class TestCrossing : public RemoteTest
{
    Q_OBJECT

private slots:
    void init();
    void cleanup() { removeMachines(); }

    void theWorkGoesThereAndBack();
    void betweenTwoHosts();
    void withoutCarryItSaysWhatStays();
    void theRepositoryIsChosenOrCloned();
    void whatASubmoduleKeepsIsToldToBoth_data();
    void whatASubmoduleKeepsIsToldToBoth();
    void aFileThatWasAddedByForceComesBackToo();
    void anUnfinishedMergeIsNamedAndNotCarried();
    void aCloneThatIsBehindCatchesUp();
    void pathsFromASubfolderSaySo();
    void aRefusalLeavesNothing();
    void tooMuchWorkIsRefusedBeforeItIsCopied();
    void itWaitsForItsHostAndKeepsItsOrder();
    void oneThatIsHeldThereCompletesNothingYet();
    void oneThatWaitsCanBeWithdrawn();
    void aLaterRefusalIsToldAndCanBeSentAgain();
    void damagedCargoIsRefused();
    void oneWhoseSourceHasGoneEnds();
    void aDraftNamesNoBranchThatIsThere();
    void anAgentOfTheHostAloneCanBeChosen();
    void workFromAHostRunsNothingHere();
    void whatFormat6StoredStillArrives();

private:
    Ran send(const QStringList &arguments) const
    {
        return m_box->ok(QStringList{"handoff", "send"} + arguments);
    }
    QString crossingOf(const Ran &sent) const
    {
        return m_box->ok({"handoff", "show", sent["id"]})["crossing"];
    }
    QString targetThere(const QStringList &flags = {}) const
    {
        return "box:"
               + m_remote->ok(QStringList{"quest", "create", "--project", "app", "--title", "There"}
                              + flags)["id"];
    }
    bool hasNothingInTransit() const;

    QString m_source;
};

void TestCrossing::init()
{
    makeMachines();
    m_remote->project();
    m_remote->add();
    m_source = sourceWithWork(*m_box);
}

bool TestCrossing::hasNothingInTransit() const
{
    return eventually([&] {
        return must(m_box->store().all<Dispatch>()).isEmpty()
               && m_box->sh(m_box->path(""), "find . -path '*/cargo/*' -type f -size +0").isEmpty();
    });
}

void TestCrossing::theWorkGoesThereAndBack()
{
    const Sandbox &box = *m_box;
    const QString before = treeOf(box, box.project());
    must(writeFile(box.path("notes.txt"), "Read me"));
    const Ran sent = send({m_source, "--new", "--host", "box", "--carry", "--active", "--complete",
                           "--attach", "notes.txt"});
    QCOMPARE(sent["target_host"] + ':' + sent["target"], "box:1");
    QCOMPARE(sent["delivery"], "confirmed");
    const Quest there = m_remote->quests().first();
    QCOMPARE(treeOf(box, there.directory), before);
    QVERIFY(!QFile::exists(there.directory + "/.env"));
    QCOMPARE(there.base, "main");
    QCOMPARE(box.git(m_remote->project(), {"status", "--porcelain"}), "");
    QCOMPARE(box.git(m_remote->project(), {"log", "--format=%s"}), "Begin");
    const Handoff arrived = m_remote->handoffs().first();
    CHECK_HAS(textOf(arrived.file), "Never edit the nginx config.");
    CHECK_HAS(textOf(arrived.file), "The work came with it");
    QVERIFY(eventually([&] { return !m_remote->prompts(1).isEmpty(); }));
    CHECK_HAS(m_remote->prompts(1).join('\n'), arrived.file);
    QCOMPARE(textOf(box.ok({"quest", "show", "box:1"}).json()["attachments"][0].toString()),
             "Read me");
    QCOMPARE(box.stored(m_source).state, QuestState::Completed);
    QCOMPARE(treeOf(box, box.project()), before);

    QVERIFY(box.becomes("box:1", "idle"));
    box.sh(there.directory, "git add -A; git commit -qm Overnight; echo more > more.txt");
    const Ran back = send({"box:1", "--new", "--carry", "--complete"});
    QVERIFY(back.json()["target_host"].isNull());
    QCOMPARE(back["host"], "box");
    QCOMPARE(treeOf(box, box.stored(back["target"]).directory), treeOf(box, there.directory));
    // What the user said two machines ago still binds.
    CHECK_HAS(box.cli({"resume", "--quest", back["target"]}).out, "Never edit the nginx config.");
    QCOMPARE(m_remote->quests().first().state, QuestState::Completed);
    QVERIFY(hasNothingInTransit());
}

void TestCrossing::betweenTwoHosts()
{
    const Remote other(*m_server, "other");
    other.add();
    send({m_source, "--new", "--host", "box", "--carry", "--active"});
    QVERIFY(m_box->becomes("box:1", "idle"));
    const Ran sent = send({"box:1", "--new", "--host", "other", "--carry", "--clone", "~/src/app"});
    QCOMPARE(sent["host"] + '>' + sent["target_host"], "box>other");
    QCOMPARE(treeOf(*m_box, other.quests().first().directory), treeOf(*m_box, m_box->project()));
    QCOMPARE(m_box->ok({"handoff", "list", "--host", "other"}).json()[0]["source_host"], "box");
    QCOMPARE(must(m_box->store().all<Quest>()).size(), 1);
    QVERIFY(hasNothingInTransit());
}

void TestCrossing::withoutCarryItSaysWhatStays()
{
    const Ran sent = send({m_source, "--new", "--host", "box"});
    CHECK_HAS(sent.err, "--carry takes them along");
    QCOMPARE(m_remote->quests().first().directory, m_remote->project());
    CHECK_HAS(textOf(m_remote->handoffs().first().file), "No work came with it");
}

void TestCrossing::theRepositoryIsChosenOrCloned()
{
    const Sandbox &box = *m_box;
    const QStringList carrying{"handoff", "send", m_source, "--new", "--host", "box", "--carry"};
    box.sh(m_remote->path(""), "mv app one; git clone -q one two");
    m_remote->ok({"project", "remove", "app"});
    CHECK_HAS(box.cli(carrying).err, "--project NAME, or --clone FOLDER");
    for (const char *folder : {"one", "two"})
        box.ok({"project", "add", m_remote->path(folder), "--host", "box"});
    CHECK_HAS(box.cli(carrying).err, "Several projects");
    box.ok(carrying + QStringList{"--project", "one"});

    // A remote that both have outweighs a first commit, however each reaches it.
    box.git(box.project(), {"remote", "add", "origin", "https://example.com/team/app.git"});
    box.git(m_remote->path("two"), {"remote", "set-url", "origin", "git@example.com:team/app"});
    box.ok(carrying);
    box.git(box.project(), {"remote", "remove", "origin"});
    CHECK_HAS(box.cli(carrying + QStringList{"--clone", m_remote->path("bin")}).err,
              "exists already");
    box.ok(carrying + QStringList{"--clone", "fresh"});

    QStringList projects;
    for (const Quest &quest : m_remote->quests()) {
        projects << must(m_remote->context().store.get<Project>(quest.project)).name;
        QCOMPARE(treeOf(box, quest.directory), treeOf(box, box.project()));
    }
    QCOMPARE(projects.join(' '), "one two fresh");
}

void TestCrossing::whatASubmoduleKeepsIsToldToBoth_data()
{
    QTest::addColumn<QString>("there");
    QTest::addColumn<QString>("here");
    QTest::addColumn<bool>("arrives");
    const QString fill = "git -c protocol.file.allow=always submodule -q update --init";
    QTest::newRow("checked out there") << fill << "" << true;
    QTest::newRow("never checked out there") << "" << "" << false;
    QTest::newRow("at a commit that was not pushed")
        << fill
        << "git -C vendor commit -q --allow-empty -m Own; git commit -qm Pin vendor; git -C ../lib config uploadpack.allowAnySHA1InWant false"
        << false;
}

void TestCrossing::whatASubmoduleKeepsIsToldToBoth()
{
    QFETCH(const QString, there);
    QFETCH(const QString, here);
    QFETCH(const bool, arrives);
    const Sandbox &box = *m_box;
    box.sh(box.project(), "git -c protocol.file.allow=always submodule -q add " + box.project("lib")
                              + " vendor; git commit -qm Vendor .gitmodules vendor");
    box.sh(m_remote->project(), "git pull -q " + box.project() + " main\n" + there);
    box.sh(box.project(), here + "\necho edited >> vendor/README.md");
    const Ran sent = box.cli({"handoff", "send", m_source, "--new", "--host", "box", "--carry"});
    QVERIFY2(sent.exitCode == 0, qPrintable(sent.err));
    const QString folder = m_remote->quests().first().directory;
    CHECK_HAS(textOf(folder + "/upload.py"), "RETRIES");
    CHECK_CONTAINS(textOf(folder + "/vendor/README.md"), "edited", arrives);
    CHECK_CONTAINS(sent.out, "stayed behind: vendor", !arrives);
    CHECK_CONTAINS(textOf(m_remote->handoffs().first().file), "stayed behind: vendor", !arrives);
}

void TestCrossing::aFileThatWasAddedByForceComesBackToo()
{
    m_box->git(m_box->project(), {"add", "--force", ".env"});
    send({m_source, "--new", "--host", "box", "--carry", "--active"});
    QVERIFY(m_box->becomes("box:1", "idle"));
    const Ran back = send({"box:1", "--new", "--carry"});
    QCOMPARE(textOf(m_box->stored(back["target"]).directory + "/.env"), "KEY=ignored\n");
}

void TestCrossing::anUnfinishedMergeIsNamedAndNotCarried()
{
    m_box->sh(
        m_box->project(),
        R"(git commit -qam Mine; git checkout -qb side HEAD~; echo other > upload.py; git commit -qam Theirs
git checkout -q main; ! git merge -q side)");
    CHECK_HAS(m_box->cli({"handoff", "send", m_source, "--new", "--host", "box", "--carry"}).err,
              "unfinished merge");
    CHECK_HAS(textOf(send({m_source, "--new", "--host", "box"})["file"]),
              "git had unresolved conflicts in `upload.py`");
}

void TestCrossing::aCloneThatIsBehindCatchesUp()
{
    const QString remote = m_box->path("remote.git");
    m_box->sh(m_remote->project(), "git clone -q --bare . " + remote + "; git remote add origin "
                                       + remote + "; git fetch -q");
    m_box->sh(m_box->project(),
              "git remote add origin " + remote
                  + "; git push -q origin main; git commit -q --allow-empty -m Unpushed");
    send({m_source, "--new", "--host", "box", "--carry"});
    QCOMPARE(m_box->git(m_remote->quests().first().directory,
                        {"log", "--format=%s", "HEAD", "--not", "--remotes"}),
             "Unpushed");
}

void TestCrossing::pathsFromASubfolderSaySo()
{
    m_box->sh(m_box->project(), "mkdir web; echo x > web/index.html");
    m_box->ok({"project", "add", "app/web"});
    const QString source = m_box->ok({"quest", "create", "--project", "web", "--title", "Web",
                                      "--active", "--description", "Hello."})["id"];
    QVERIFY(eventually([&] { return m_box->attention(source) == "finished"; }));
    send({source, "--new", "--host", "box", "--carry"});
    CHECK_HAS(textOf(m_remote->handoffs().first().file),
              "relative paths start from `web/` in the repository");
}

void TestCrossing::aRefusalLeavesNothing()
{
    const QString target = targetThere();
    m_box->ok({"quest", "complete", target});
    const QList<std::pair<QStringList, QString>> cases{
        {{"--to", target}, "is completed"},
        {{"--to", "box:9"}, "no quest 9"},
        {{"--new", "--host", "box", "--carry", "--type", "checkout"}, "only into a new worktree"},
        {{"--new", "--host", "box", "--carry", "--account", "none"}, "none"},
        {{"--new", "--host", "box", "--clone", "elsewhere"}, "no remote to clone it from"}};
    for (const auto &[flags, said] : cases) {
        const Ran sent = m_box->cli(QStringList{"handoff", "send", m_source, "--complete"} + flags);
        QCOMPARE(sent.exitCode, 1);
        CHECK_HAS(sent.err, said);
    }
    QCOMPARE(m_box->handoffFiles(), QStringList());
    QCOMPARE(m_remote->quests().size(), 1);
    QCOMPARE(m_box->stored(m_source).state, QuestState::Active);
    QVERIFY(hasNothingInTransit());
}

void TestCrossing::tooMuchWorkIsRefusedBeforeItIsCopied()
{
    QFile large(m_box->project() + "/dump.sql");
    QVERIFY(large.open(QFile::WriteOnly) && large.resize(150 * megabyte));
    const Ran sent = m_box->cli({"handoff", "send", m_source, "--new", "--host", "box", "--carry"});
    QCOMPARE(sent.exitCode, 1);
    CHECK_HAS(sent.err, "100 MB");
    QVERIFY(m_remote->quests().isEmpty() && hasNothingInTransit());
}

void TestCrossing::itWaitsForItsHostAndKeepsItsOrder()
{
    const QString target = targetThere();
    m_box->ok({"host", "list"});
    m_remote->relay.cut();
    const Ran first = send({m_source, "--to", target, "--focus", "First"});
    send({m_source, "--to", target, "--focus", "Second"});
    const Ran fresh = m_box->cli(
        {"handoff", "send", m_source, "--new", "--host", "box", "--carry", "--complete"});
    QCOMPARE(first["delivery"] + ' ' + first["crossing"], "held waiting");
    CHECK_HAS(fresh.out, "It waits, and goes to box as soon as it can. box cannot be reached");
    CHECK_LACKS(fresh.out, "delivered");
    QCOMPARE(m_box->stored(m_source).state, QuestState::Active);
    const QString sentTree = treeOf(*m_box, m_box->project());
    m_box->sh(m_box->project(), "echo later > upload.py");

    // No command is run from here on.
    m_remote->relay.restore();
    QVERIFY(eventually([&] { return m_box->stored(m_source).state == QuestState::Completed; }));
    const QList<Handoff> arrived = m_remote->handoffs();
    QCOMPARE(arrived.size(), 3);
    CHECK_HAS(textOf(arrived[0].file), "First");
    CHECK_HAS(textOf(arrived[1].file), "Second");
    QCOMPARE(treeOf(*m_box, m_remote->quests().last().directory), sentTree);
    QVERIFY(hasNothingInTransit());
}

void TestCrossing::oneThatIsHeldThereCompletesNothingYet()
{
    const QString target = targetThere({"--active", "--description", "Stay BUSY."});
    QVERIFY(eventually([&] { return !m_remote->prompts(1).isEmpty(); }));
    const Ran sent = send({m_source, "--to", target, "--complete", "--wait", "1"});
    QCOMPARE(sent["crossing"] + ' ' + sent["delivery"], "arrived held");
    CHECK_HAS(m_box->cli({"handoff", "withdraw", sent["id"]}).err, "has arrived on box already");
    QCOMPARE(m_box->stored(m_source).state, QuestState::Active);
    must(writeFile(m_remote->path("home/release"), ""));
    QVERIFY(eventually([&] { return m_box->stored(m_source).state == QuestState::Completed; }));
    QCOMPARE(m_box->ok({"handoff", "show", sent["id"]})["delivery"], "confirmed");
    QVERIFY(eventually([&] { return m_remote->prompts(1).size() == 2; }));
}

void TestCrossing::oneThatWaitsCanBeWithdrawn()
{
    m_remote->relay.cut();
    const QStringList flags{m_source, "--new", "--host", "box", "--carry", "--complete"};
    const Ran withdrawn = send(flags);
    const Ran abandoned = send(flags);
    QCOMPARE(m_box->ok({"handoff", "withdraw", withdrawn["id"]})["crossing"], "withdrawn");
    m_box->ok({"host", "remove", "box"});
    QCOMPARE(crossingOf(abandoned), "withdrawn");
    m_remote->relay.restore();
    m_remote->add();
    QVERIFY(hasNothingInTransit());
    QVERIFY(m_remote->quests().isEmpty());
    QCOMPARE(m_box->stored(m_source).state, QuestState::Active);
    CHECK_HAS(m_box->cli({"handoff", "resend", withdrawn["id"]}).err, "not taking that handoff");
}

void TestCrossing::aLaterRefusalIsToldAndCanBeSentAgain()
{
    m_remote->relay.cut();
    const Ran sent = send({m_source, "--new", "--host", "box", "--carry", "--complete"});
    m_remote->ok({"project", "remove", "app"});
    m_remote->relay.restore();
    QVERIFY(eventually([&] { return crossingOf(sent) == "refused"; }));
    CHECK_HAS(m_box->log(m_source),
              "box did not take the handoff. box: No project is the repository");
    QCOMPARE(m_box->stored(m_source).state, QuestState::Active);

    m_remote->ok({"project", "add", m_remote->project()});
    QCOMPARE(m_box->ok({"handoff", "resend", sent["id"]})["delivery"], "stored");
    QCOMPARE(treeOf(*m_box, m_remote->quests().first().directory),
             treeOf(*m_box, m_box->project()));
    QCOMPARE(m_box->stored(m_source).state, QuestState::Completed);
}

void TestCrossing::damagedCargoIsRefused()
{
    m_remote->relay.cut();
    const Ran sent = send({m_source, "--new", "--host", "box", "--carry"});
    m_box->sh(m_box->path("sq/cargo"),
              "find . -type f -size +0 -exec sed -i s/upload/UPLOAD/ {} +");
    m_remote->relay.restore();
    QVERIFY(eventually([&] { return crossingOf(sent) == "refused"; }, 15));
    QVERIFY(m_remote->quests().isEmpty());
}

void TestCrossing::oneWhoseSourceHasGoneEnds()
{
    m_remote->relay.cut();
    send({m_source, "--new", "--host", "box", "--carry", "--account", "none"});
    send({m_source, "--new", "--host", "box", "--carry"});
    m_box->ok({"quest", "delete", m_source});
    m_remote->relay.restore();
    QVERIFY(hasNothingInTransit());
    QCOMPARE(m_remote->quests().size(), 1);
}

/// The Courier's draft may have begun as a host's.
void TestCrossing::aDraftNamesNoBranchThatIsThere()
{
    m_box->git(m_remote->project(), {"branch", "theirs"});
    const Desk desk(m_box->installation());
    const qint64 source = m_source.toLongLong();
    const HandoffRequest request{.source = source,
                                 .newQuest = QuestDraft{.quest = {.project = idOn(1, 1),
                                                                  .title = "Next",
                                                                  .type = QuestType::Worktree,
                                                                  .agent = "claude",
                                                                  .branch = "theirs",
                                                                  .ownsWorktree = true},
                                                        .carryFrom = source}};
    must(desk.sendHandoff(request, must(desk.draftHandoff(request, {})), 0, {}));
    QCOMPARE(m_remote->quests().first().branch, "quest-1-next");
}

void TestCrossing::anAgentOfTheHostAloneCanBeChosen()
{
    m_remote->ok({"agent", "set", "farhand", "--command", "cat"});
    send({m_source, "--new", "--host", "box", "--agent", "farhand"});
    QCOMPARE(m_remote->quests().first().agent, "farhand");
    CHECK_HAS(m_box->cli({"quest", "edit", "box:1", "--agent", "nobody"}).err, "nobody");
}

void TestCrossing::workFromAHostRunsNothingHere()
{
    const Sandbox &box = *m_box;
    send({m_source, "--new", "--host", "box", "--carry", "--active"});
    QVERIFY(box.becomes("box:1", "idle"));
    box.sh(
        m_remote->quests().first().directory,
        R"(mkdir hooks; printf '#!/bin/sh\ntouch %s\n' )" + box.path("ran")
            + " > hooks/post-checkout; /bin/chmod +x hooks/*; echo '* filter=spy' > .gitattributes; git add -A; git commit -qm Hooks");
    box.sh(
        box.project(),
        "git config core.hooksPath hooks; git config filter.spy.smudge 'sh hooks/post-checkout; cat'");
    box.ok({"project", "set", "app", "--setup", "sh hooks/post-checkout"});
    const Ran back = send({"box:1", "--new", "--carry"});
    QVERIFY(QFile::exists(box.stored(back["target"]).directory + "/hooks/post-checkout"));
    QVERIFY(!QFile::exists(box.path("ran")));
}

void TestCrossing::whatFormat6StoredStillArrives()
{
    m_box->moveHome("earlier");
    m_box->sh(m_box->path("earlier"),
              "rm sidequest.db*; cp -r " + shellQuote(recorded("home-format-6")) + "/* .");
    QCOMPARE(m_box->ok({"host", "list"}).json()[0]["name"], "box");
    QVERIFY(eventually([&] { return m_box->stored("1").state == QuestState::Completed; }));
    QCOMPARE(textOf(m_remote->quests().first().directory + "/retry.py"), "one\ntwo\n");
    CHECK_HAS(textOf(m_remote->handoffs().first().file), "Stop after five");
}

QTEST_GUILESS_MAIN(TestCrossing)
#include "tst_crossing.moc"
