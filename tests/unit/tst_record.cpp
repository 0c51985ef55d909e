#include "document/markdown.h"
#include "support/handoffs.h"

using namespace sq;
using namespace sq::test;

/// What the record says of the conversation: turns, the user's words, plans and summaries.
class TestRecord : public QObject
{
    Q_OBJECT

private slots:
    void init();
    void cleanup();
    void decliningWordsBeginATurn();
    void anEarlierTurnTellsWhatWentWrong();
    void turnEndsOnlyWhenShown_data();
    void turnEndsOnlyWhenShown();
    void repliesPairOnlyWhenUnambiguous_data();
    void repliesPairOnlyWhenUnambiguous();
    void anAssentThatIsBrokenOffDecidesNothing();
    void dialogAnswersStandBesideTheirQuestion();
    void onlyTheLastQuestionIsOpen();
    void aParagraphCanHoldADeadEndAndADecision();
    void inlineCodeOpensNoFence();
    void todosAreDated();
    void anIntentionThatWasCarriedOutIsNoNextStep();
    void aTaskIsShownAsLastWorded();
    void anInterruptedRequestIsStillNamed();
    void anUnfinishedRequestKeepsItsMiddle();
    void aGuessComesWithWhatFollowed();
    void aRepeatedCallKeepsItsLastPlace();
    void theSessionEndsAtItsLastRecord();
    void aCutOfUnknownSizeStatesNone();
    void nothingIsDenied();
    void overtakenTextIsMarkedOrLeftOut();
    void planIsComparedWithTheEdits();
    void jobsAreOpenUntilTheyEnd();
    void aRuleSurvivesPastedLogs();
    void rulesAreWhatWasStatedAsOne();
    void aTurnGetsARealShareOrNone();
    void focusGivesRoomToWhatItConcerns();
    void otherLanguagesAreQuotedAlike();
    void everyCutGivesADocument_data();
    void everyCutGivesADocument();
    void aSubAgentsReportEndsItsJob();

private:
    Written written(const QString &focus = {}) const { return {*m_box, m_session->path(), focus}; }
    void busyTurn(const QString &request, const QString &reply);

    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<SessionWriter> m_session;
};

void TestRecord::init()
{
    m_box = std::make_unique<Sandbox>();
    m_session = std::make_unique<SessionWriter>(m_box->path("s.jsonl"));
}

void TestRecord::cleanup()
{
    m_session.reset();
    m_box.reset();
}

void TestRecord::busyTurn(const QString &request, const QString &reply)
{
    m_session->user(request).shell("ls", "a").shell("ls b", "c").shell("ls d", "e").agent(reply);
}

void TestRecord::decliningWordsBeginATurn()
{
    m_session->user("Free some space.")
        .declined("docker volume prune", "what would that remove?")
        .agent("Your database.")
        .endTurn();
    const Written record = written();
    CHECK_HAS(record[Part::Standing], "“what would that remove?”) ended with a reply");
    CHECK_HAS(record[Part::Words], "on declining `docker volume prune`");
}

void TestRecord::anEarlierTurnTellsWhatWentWrong()
{
    m_session->user("Copy the site.")
        .shell("./copy", "no route to host", true)
        .shell("./copy", "sent");
    m_session->agent("Copied.").user("Publish it.").shell("./publish", "bucket is full", true);
    m_session->agent("Hm.")
        .user("Why?")
        .agent("I will empty the bucket")
        .user("[Request interrupted by user]");
    m_session->user("No, keep it.").apiError("Overloaded").user("Go on.").agent("Kept.");
    const QString steps = written()[Part::Steps];
    CHECK_HAS(steps, "`./publish` (exit status not 0), which printed");
    CHECK_HAS(steps, "bucket is full");
    CHECK_LACKS(steps, "no route");
    CHECK_HAS(steps, "I will empty the bucket");
    CHECK_HAS(steps, "ended by a server error, “Overloaded”");
}

void TestRecord::turnEndsOnlyWhenShown_data()
{
    QTest::addColumn<QString>("message");
    QTest::addColumn<bool>("hasEndRecord");
    QTest::addColumn<QString>("said");
    const QString lengthy = QString("The parser now streams its input. ").repeated(15);
    QTest::newRow("an end record") << "Need to rest." << true << "ended with a reply";
    QTest::newRow("a question") << "Shall I push?" << false << "ended with a reply";
    QTest::newRow("a long message") << lengthy << false << "ended with a reply";
    QTest::newRow("narration") << "Need to add an import." << false << "has no closing reply";
    QTest::newRow("long narration")
        << lengthy + "Now let me test it." << false << "has no closing reply";
    QTest::newRow("neither") << "Pushed." << false << "no end of turn recorded";
}

void TestRecord::turnEndsOnlyWhenShown()
{
    QFETCH(const QString, message);
    QFETCH(const bool, hasEndRecord);
    QFETCH(const QString, said);
    m_session->user("Mend the parser.").agent(message);
    if (hasEndRecord)
        m_session->endTurn();
    const Written record = written();
    CHECK_HAS(record[Part::Abstract], said);
    QCOMPARE(record.list("next_steps").contains("Mend the parser"), said == "has no closing reply");
}

void TestRecord::repliesPairOnlyWhenUnambiguous_data()
{
    QTest::addColumn<QString>("message");
    QTest::addColumn<QString>("reply");
    QTest::addColumn<QString>("paired");
    const QString options = "Ways:\n1. Use a queue\n2. Use a cron job\nWhich one?";
    QTest::newRow("a label") << options << "2" << "Use a cron job";
    QTest::newRow("a label with its question")
        << "If the file exists:\n- A) Skip it\n- B) Replace it" << "B)"
        << "“If the file exists: […] B) Replace it”";
    QTest::newRow("a label in a sentence")
        << options << "let's go with 1, it is simpler" << "Use a queue";
    QTest::newRow("a label that two lists have")
        << "Found:\n1. A leak\n2. A race\n" + options << "2" << "";
    QTest::newRow("a label that is refused") << options << "not option 2" << "";
    QTest::newRow("yes to a question")
        << "It works. Shall I delete the old table?" << "yes" << "delete the old table?";
    QTest::newRow("yes to alternatives") << "Shall I keep it or drop it?" << "yes" << "";
    QTest::newRow("assent to prose") << "A queue would be sturdier." << "ok, let's go" << "";
}

void TestRecord::repliesPairOnlyWhenUnambiguous()
{
    QFETCH(const QString, message);
    QFETCH(const QString, reply);
    QFETCH(const QString, paired);
    m_session->user("Schedule the export.").agent(message).user(reply).agent("Done.");
    CHECK_HAS(written()[Part::Decisions], paired.isEmpty() ? "None shown" : paired);
}

void TestRecord::anAssentThatIsBrokenOffDecidesNothing()
{
    m_session->user("Tidy up.")
        .agent("Shall I delete the old table?")
        .user("yes")
        .user("[Request interrupted by user]")
        .user("Rename it instead.")
        .agent("Renamed.");
    CHECK_HAS(written()[Part::Decisions], "None shown");
}

void TestRecord::dialogAnswersStandBesideTheirQuestion()
{
    const QJsonObject option{{"label", "Teal"}, {"description", "Calm and dark"}};
    const QJsonObject question{{"question", "Which colour?"}, {"options", QJsonArray{option}}};
    m_session->user("Paint it.")
        .tool("AskUserQuestion", {{"questions", QJsonArray{question}}}, "Noted.", false,
              {{"answers", QJsonObject{{"Which colour?", "Teal"}}}});
    const Written record = written();
    CHECK_HAS(record[Part::Words], "“Teal”");
    CHECK_HAS(record[Part::Decisions],
              "Asked “Which colour?”, the user replied “Teal” (Calm and dark)");
}

void TestRecord::onlyTheLastQuestionIsOpen()
{
    m_session->user("Add a cache.")
        .agent("Should it expire?")
        .user("After an hour.")
        .agent("Done. Shall I document it?");
    QCOMPARE(written().list("open_threads"), "Done. Shall I document it?");
    m_session->user("Later.").agent("Fine.");
    QCOMPARE(written().list("open_threads"), "");
}

void TestRecord::aParagraphCanHoldADeadEndAndADecision()
{
    m_session->user("Queue it.")
        .agent("I tried a list, but it was too slow. I chose a heap because inserts dominate.");
    const Written record = written();
    CHECK_HAS(record[Part::Findings], "said at L2: “I tried a list, but it was too slow.”");
    QCOMPARE(record.list("decisions"), "I chose a heap because inserts dominate.");
    m_session->user("Scrap that, use a ring.").agent("Done.");
    QCOMPARE(written().list("decisions"), "");
    m_session->agent("I chose a ring because it is bounded. The test still fails.");
    QCOMPARE(written().list("decisions"), "I chose a ring because it is bounded.");
}

void TestRecord::inlineCodeOpensNoFence()
{
    m_session->user("Store the results.")
        .agent("```make check``` is slow.\nI decided to use SQLite because it needs no server.")
        .user("Go on.")
        .agent("Done.");
    CHECK_HAS(written()[Part::Decisions], "SQLite");
    QCOMPARE(
        markdown::outlineOf("```make check``` is slow.\n\n## Blockers\n\n- The disk is full.\n")
            .toCarry()
            .blockers.size(),
        1);
}

void TestRecord::todosAreDated()
{
    m_session->user("Port it.")
        .todos({"Read"}, {"Write the shim"})
        .agent("Half way.")
        .user("thanks")
        .agent("Welcome.");
    CHECK_HAS(
        written()[Part::NextSteps],
        "(L2, with 1 done; 1 turn followed), though some may have been done since:\n  - Write the shim");
    busyTurn("Now the docs.", "Done.");
    busyTurn("Now the logo.", "Done.");
    const Written later = written();
    QCOMPARE(later.list("next_steps"), "");
    CHECK_HAS(later[Part::Steps], "“Write the shim”. The work that followed may have done them.");

    m_session->user("Verify.").tool("TodoWrite",
                                    {{"todos", QJsonArray{QJsonObject{{"content", "Run the checks"},
                                                                      {"status", "in_progress"}}}}},
                                    "Saved.");
    m_session->shell("make", "").shell("make lint", "").shell("make test", "");
    CHECK_HAS(written().list("next_steps"), "Run the checks");
    m_session->agent("All pass.").endTurn();
    QCOMPARE(written().list("next_steps"), "");

    m_session->user("Add icons.")
        .todos({}, {"Draw icons"})
        .agent("Planned.")
        .user("Scrap that.")
        .agent("Dropped.");
    QCOMPARE(written().list("next_steps"), "");
}

void TestRecord::anIntentionThatWasCarriedOutIsNoNextStep()
{
    m_session->user("Answer the review.").agent("Now let me post the REPLIES.");
    CHECK_HAS(written()[Part::NextSteps], "REPLIES");
    m_session->shell("gh api replies", R"({"id": 7, "node": "RAW_JSON"})")
        .shell("gh pr ready", "Marked as ready");
    const Written record = written();
    CHECK_LACKS(record[Part::NextSteps], "REPLIES");
    CHECK_HAS(record[Part::Standing],
              "→ `gh api replies`; `gh pr ready`, which printed `Marked as ready`");
    CHECK_LACKS(record.document, "RAW_JSON");
}

void TestRecord::aTaskIsShownAsLastWorded()
{
    m_session->user("Find the leak.")
        .tool("TaskCreate", {{"subject", "Blame the CACHE"}, {"description", "It GROWS."}},
              "Task #1 created")
        .tool("TaskUpdate", {{"taskId", "1"}, {"description", "They are never CLOSED."}}, "Updated")
        .tool("TaskUpdate", {{"taskId", "1"}, {"subject", "Mend the SOCKETS"}}, "Updated")
        .tool("TaskUpdate", {{"taskId", "1"}, {"status", "in_progress"}}, "Updated");
    CHECK_HAS(written()[Part::NextSteps], "[in progress] Mend the SOCKETS: They are never CLOSED.");

    m_session->raw(
        R"({"type":"progress","data":{"message":{"message":{"content":[{"type":"tool_use",)"
        R"("id":"s","name":"TaskUpdate","input":{"taskId":"1","status":"completed"}}]}}}})"
        "\n");
    CHECK_LACKS(written()[Part::NextSteps], "SOCKETS");
}

void TestRecord::anUnfinishedRequestKeepsItsMiddle()
{
    for (int turn = 0; turn < 60; ++turn) {
        const QString name =
            QString(3, QChar('a' + (turn % 20))) + QString(3, QChar('a' + (turn / 20)));
        busyTurn(
            QString(
                "Give the table %1 an index. Its rows are sorted by the date on which they came in, and then by the name of whoever sent them. Say how long the build of it takes, and how much room it needs on the disk.")
                .arg(name),
            QString("It took long. ").repeated(60));
    }
    const QString aside = QString("The report goes on for a while. ").repeated(18);
    m_session->user(aside + "Round DOWN there. " + aside);
    CHECK_HAS(written()[Part::Words], "Round DOWN there.");
}

void TestRecord::anInterruptedRequestIsStillNamed()
{
    m_session->user("Compare the totals.")
        .agent("They differ: the ledger has 310 rows and the export has only 12 of them.")
        .shell("ls", "a")
        .user("[Request interrupted by user]");
    CHECK_HAS(written()[Part::NextSteps], "interrupted the request at L1, “Compare the totals.”");
    m_session->user("Why is that?");
    CHECK_HAS(written()[Part::Steps], "the export has only 12");
}

void TestRecord::aGuessComesWithWhatFollowed()
{
    m_session->user("Port the client.")
        .agent(
            "The WRONG branch seems to be checked out, which would explain why the old client is "
            "still here, and why none of the new modules can be imported by it. Let me check:")
        .shell("git branch", "* main")
        .agent("It was a CACHE.")
        .tool("Read", {{"file_path", "client.py"}}, "import old");
    for (int step = 0; step < 8; ++step)
        m_session->agent("Next file.").edit(QString("part%1.py").arg(step));
    const QString standing = written()[Part::Standing];
    CHECK_HAS(standing, "WRONG");
    CHECK_HAS(standing, "CACHE");
}

void TestRecord::aRepeatedCallKeepsItsLastPlace()
{
    m_session->user("Rename it.").edit("a.py").shell("grep -c old a.py", "1").edit("a.py");
    CHECK_HAS(written()[Part::Standing], "which printed `1`; edit `a.py`");
}

void TestRecord::theSessionEndsAtItsLastRecord()
{
    m_session->user("Read the long report, and say what is in it.")
        .raw(
            R"({"type":"assistant","uuid":"z","timestamp":"2031-02-03T04:05:06.000Z","message":{"content":")"
            + QByteArray("long ").repeated(20'000) + "\"}}\n");
    CHECK_HAS(written()[Part::Context], "to 2031-02-03 04:05 UTC");
}

void TestRecord::aCutOfUnknownSizeStatesNone()
{
    m_session->user("Read this: " + QString(3'000'000, 'x')).agent("Done.");
    CHECK_LACKS(written().document, "bytes cut");
}

void TestRecord::nothingIsDenied()
{
    m_session->user("Try it.").shell("./prove-it --all &", "started").agent("It runs.").endTurn();
    const Written record = written();
    for (const Part part :
         {Part::Files, Part::Decisions, Part::Blockers, Part::NextSteps, Part::Threads})
        QVERIFY(record[part].startsWith("None shown"));
    const Carry imported = markdown::outlineOf(record.summary.body).toCarry();
    QCOMPARE(imported.decisions + imported.nextSteps + imported.openThreads, QStringList());
    QVERIFY(imported.blockers.isEmpty());
    QCOMPARE(imported.goal, "Try it.");
    QVERIFY2(imported.abstract.endsWith("“It runs.”") && !imported.abstract.contains('*'),
             qPrintable(imported.abstract));
    QVERIFY2(!record.summary.body.contains(
                 QRegularExpression("\\b[Nn]o (?:test|background|approved|commit|file)")),
             qPrintable(record.document));
}

void TestRecord::overtakenTextIsMarkedOrLeftOut()
{
    m_session->user("Speed it up.")
        .edit("pool.py")
        .agent("I made `pool.py` use threads.")
        .compact(
            "Summary:\n1. Primary Request and Intent:\n   - SECONDHAND wish\n2. Key Technical Concepts:\n   - LASTING fact\n   - The FLEETING part is still failing\n3. Pending Tasks:\n   - STALE task\n");
    CHECK_HAS(written()[Part::Findings], "STALE task");
    CHECK_HAS(written()[Part::Findings], "SECONDHAND wish");
    m_session->user("Use processes.").edit("pool.py").edit("pool.py").agent("Done.");
    const Written record = written();
    CHECK_HAS(record[Part::Steps], "later turns edited pool.py");
    CHECK_HAS(record[Part::Findings], "1 turn and 2 edit calls followed");
    CHECK_HAS(record[Part::Findings], "LASTING");
    CHECK_LACKS(record.document, "STALE");
    CHECK_LACKS(record.document, "FLEETING");
    CHECK_LACKS(record.document, "SECONDHAND");
}

void TestRecord::planIsComparedWithTheEdits()
{
    m_session
        ->user(
            "Implement the following plan:\n\n# Split the mailer\n## Steps\n1. `mail/send.py`: move the client\n2. `mail/queue.py`: retry\n"
            "3. Add `flushQueue()`\n\nNames look like `mail/example.py`.")
        .edit("mail/send.py");
    const Written record = written();
    QCOMPARE(record.summary.title.text(), "Split the mailer");
    CHECK_HAS(record[Part::NextSteps], "has touched so far: queue.py, flushQueue().");
    CHECK_LACKS(record[Part::Words], "move the client");
    m_session->shell("pytest", "9 passed");
    CHECK_LACKS(written()[Part::NextSteps], "queue.py");
}

void TestRecord::jobsAreOpenUntilTheyEnd()
{
    m_session->user("Serve it.")
        .tool("Bash", {{"command", "npm test"}}, "Running.", false, {{"backgroundTaskId", "j1"}})
        .agent("Started.");
    CHECK_HAS(written()[Part::Threads], "no end recorded: `npm test`");
    m_session->user(
        "<task-notification><task-id>j1</task-id><status>failed</status><summary>It failed with exit code 1</summary></task-notification>");
    const Written record = written();
    CHECK_HAS(record[Part::Threads], "None shown");
    CHECK_HAS(record.list("blockers"), "`npm test` fails");
}

void TestRecord::aRuleSurvivesPastedLogs()
{
    m_session->user("Import the ledgers.")
        .agent("Yes.")
        .user("Never round the amounts.")
        .agent("Noted.");
    for (int paste = 0; paste < 150; ++paste) {
        const QString word =
            QString::number(paste * 7919, 26).replace(QRegularExpression("\\d"), "q");
        m_session
            ->user(
                QString(
                    "Again:\nERROR row %1: %1x must not be empty\nValidation of %1y says it must not repeat")
                    .arg(word))
            .agent("Mended.");
    }
    const Written record = written();
    CHECK_HAS(record[Part::Words], "Never round the amounts.");
    CHECK_HAS(record[Part::Words], "messages left out");
    QCOMPARE(record.summary.carry.instructions, QStringList("Never round the amounts."));
    CHECK_HAS(record.summary.noteBody, "Never round the amounts.");
}

void TestRecord::rulesAreWhatWasStatedAsOne()
{
    for (const char *words : {"Tidy the repo. Do not rename packages.", "why don't we use tabs?",
                              "actually that is neat", "Don't push yet.",
                              "The billing schema is shared. Never change it.", "Never change it."})
        m_session->user(words).agent("Yes.");
    m_session->declined("rm -r old", "not that one");
    QCOMPARE(
        written().summary.carry.instructions,
        QStringList({"Do not rename packages.", "The billing schema is shared. Never change it."}));
}

void TestRecord::aTurnGetsARealShareOrNone()
{
    for (int turn = 0; turn < 60; ++turn)
        busyTurn(QString("Explain part %1.").arg(turn),
                 "Good question.\n\n"
                     + QString("The part hands its rows to the next one in order. ").repeated(40));
    const QStringList turns = written()[Part::Steps].split("\n- **").mid(1);
    QVERIFY(turns.size() > 5 && turns.size() < 50);
    for (const QString &turn : turns)
        CHECK_HAS(turn, "hands its rows");
}

void TestRecord::focusGivesRoomToWhatItConcerns()
{
    const QString lengthy = QString(" It has many details, which all take room.").repeated(40);
    busyTurn("Begin with the shop.", "Begun.");
    m_session->user("Look at the coupons.")
        .edit("old/vouchers.py")
        .agent("Vouchers expire at MIDNIGHT." + lengthy);
    for (int turn = 0; turn < 80; ++turn) {
        m_session->user(QString("Do part %1.").arg(turn))
            .edit(QString("old/part%1.py").arg(turn))
            .edit(QString("old/test%1.py").arg(turn));
        m_session->agent(QString("Part %1 is done.").arg(turn) + lengthy);
    }
    const Written plain = written();
    CHECK_LACKS(plain.document, "MIDNIGHT");
    CHECK_LACKS(plain[Part::Files].left(1000), "vouchers.py");
    const Written focused = written("Finish the vouchers");
    CHECK_HAS(focused[Part::Steps], "MIDNIGHT");
    CHECK_HAS(focused[Part::Files].left(60), "vouchers.py");
}

void TestRecord::otherLanguagesAreQuotedAlike()
{
    m_session->user("Bitte baue den Export um. Ändere niemals das Schema.")
        .agent("Soll ich CSV nehmen?");
    for (int turn = 0; turn < 40; ++turn)
        m_session->user(QString("第%1步：请把导出改成流式写入。").arg(turn))
            .agent(QString("导出现在逐行写入文件，内存占用保持不变。").repeated(60));
    const Written record = written();
    QVERIFY(record.document.toUtf8().size() <= documentBytes && record.document.isValidUtf16());
    CHECK_HAS(record[Part::Goals], "Ändere niemals das Schema.");
    CHECK_HAS(record[Part::Words], "第39步");
    CHECK_HAS(record[Part::Standing], "保持不变。");
    QCOMPARE(record.list("open_threads") + record.list("blockers") + record.list("next_steps"), "");
}

void TestRecord::everyCutGivesADocument_data()
{
    QTest::addColumn<QString>("failure");
    QTest::newRow("claude/tools.jsonl") << "KEEP_TEST_FAILURE";
    QTest::newRow("claude/interrupted.jsonl") << "KEEP_API_ERROR";
    QTest::newRow("codex/tools.jsonl") << "KEEP_CX_FAILURE";
    QTest::newRow("gemini/tools.jsonl") << "KEEP_GM_FAILURE";
}

void TestRecord::everyCutGivesADocument()
{
    QFETCH(const QString, failure);
    const QByteArray whole = must(readFile(recorded(QTest::currentDataTag())));
    bool wasShown = false;
    for (qsizetype end = 0; (end = whole.indexOf('\n', end) + 1) > 0;) {
        const QByteArray cut = whole.left(end + 20);
        must(writeFile(m_box->path("cut.jsonl"), cut));
        const Result<SessionFile> file = findConversation(m_box->path("cut.jsonl"));
        const Result<Summary> summary =
            file ? summarize({.transcript = *file, .offline = true}, seatsOf(m_box->installation()),
                             plainRedactor())
                 : std::unexpected(file.error());
        if (!summary) {
            QVERIFY2(summary.error().message.contains(
                         QRegularExpression("nothing was said|not a transcript")),
                     qPrintable(summary.error().message));
            continue;
        }
        for (const QRegularExpressionMatch &cited :
             QRegularExpression("\\bL(\\d+)").globalMatch(summary->body))
            QVERIFY(cited.captured(1).toInt() <= cut.count('\n'));
        const bool awaitsResult =
            cut.count("\"type\":\"tool_use\"") > cut.count("\"type\":\"tool_result\"");
        if (awaitsResult)
            CHECK_LACKS(sectionOf(summary->body, Part::Standing), "ended with a reply");
        wasShown = wasShown || summary->body.contains(failure);
    }
    QVERIFY(wasShown);
}

void TestRecord::aSubAgentsReportEndsItsJob()
{
    const Written record(*m_box, recorded("claude/subagent.jsonl"));
    CHECK_HAS(record[Part::Findings], "KEEP_SUB_REPORT");
    CHECK_LACKS(record.document, "no end recorded");
}

QTEST_GUILESS_MAIN(TestRecord)
#include "tst_record.moc"
