#include "digest/cues.h"
#include "digest/shell.h"
#include "digest/verdict.h"
#include "document/markdown.h"

#include <QTest>

using namespace sq;

/// Every turn of phrase that the record goes by, with texts that must and must not match.
class TestCues : public QObject
{
    Q_OBJECT

private slots:
    void cuesMatchOnlyWhatTheyShould_data();
    void cuesMatchOnlyWhatTheyShould();
    void commandsAreChecksOrNot_data();
    void commandsAreChecksOrNot();
    void outputsShowFailureOrNot_data();
    void outputsShowFailureOrNot();
    void noneIsNoItem();
};

namespace {

struct Examples
{
    const char *name;
    QStringList matching;
    QStringList others;
};

QMap<Cue, Examples> examples()
{
    return {
        {Cue::Filler,
         {"filler",
          {"ok, go on", "Thanks!", "好的，继续"},
          {"ok, but use tabs", "go on to the parser", "继续写测试"}}},
        {Cue::YesOrNo,
         {"yes or no",
          {"yes please", "No.", "ok, go ahead", "可以"},
          {"ok, let's go", "yesterday's build", "no idea", "now the docs"}}},
        {Cue::Rule,
         {"rule",
          {"Never force-push.", "Please don't add dependencies.", "Also, always run the formatter.",
           "From now on, write British English.", "Leave the vendor folder alone.",
           "The wire format must stay as it is.", "Fix it, but do not touch the schema.",
           "不要修改数据库。"},
          {"why don't we cache it?", "I don't like the name", "don't know", "Don't commit yet.",
           "never mind", "It never returns.", "always the same error", "field id must not be null",
           "don't do that", "Do not deploy until Friday.", "先不要提交"}}},
        {Cue::Dangling,
         {"dangling",
          {"Never touch it.", "Leave those alone.", "It must stay as it is."},
          {"Never touch this file.", "Don't rename items.",
           "Don't touch the schema: billing owns it."}}},
        {Cue::Insistence,
         {"insistence",
          {"use UTC instead", "No, the other one", "cents, not euros", "必须用中文"},
          {"what is left?", "notes look fine"}}},
        {Cue::CallingOff,
         {"calling off",
          {"Scrap that, use a map.", "never mind", "算了"},
          {"drop the column", "don't forget that, please", "cancel this order's refund"}}},
        {Cue::Decision,
         {"decision",
          {"I chose a heap because inserts dominate.", "Going with SQLite, since it is there.",
           "Decision: one table.", "因为更简单，我决定用队列。"},
          {"Vite picked another port because that one was busy.", "I'll use the search tool.",
           "Should I go with a heap, since it is faster?", "I decided to look."}}},
        {Cue::DeadEnd,
         {"dead end",
          {"I tried a larger buffer, but it changed nothing.", "Polling is a dead end.",
           "Caching did not help: the keys differ.", "这个方法行不通。"},
          {"Let me see why it did not work.", "I tried the command and it passed.",
           "If retrying does not help, tell me."}}},
        {Cue::Resolution,
         {"resolution",
          {"The mirror is back up.", "I fixed the flaky test.", "The VPN is no longer blocking us.",
           "问题已解决。"},
          {"We can ship once the mirror is fixed.", "Is the mirror fixed?",
           "I hope it is resolved.", "It has not been fixed.", "It isn't fixed.",
           "等问题已解决再发布"}}},
        {Cue::Intention,
         {"intention",
          {"Now let me run it.", "Need to add an import.", "The rest:", "I'll push next."},
          {"Pushed.", "Let me know if it helps.", "I'll push when you say so."}}},
        {Cue::Conclusion,
         {"conclusion",
          {"**Root cause**", "**Summary**"},
          {"**Files read**", "**Prefix handling**"}}},
        {Cue::Trouble,
         {"trouble", {"**Problem:**", "**The bug**"}, {"**Problem solving**", "**Bug fixes**"}}},
        {Cue::Caveat,
         {"caveat",
          {"However, two files conflict.", "I did not run the slow tests.",
           "Two known limitations:", "Renaming - skipped"},
          {"Notes are saved.", "It lifts both limitations.", "9 passed, 2 skipped", "Butter it."}}},
        {Cue::LeaningOn,
         {"leaning on",
          {"This would halve the time.", "Or drop it."},
          {"Thistles are listed.", "Order matters."}}},
        {Cue::WorkLeft,
         {"work left",
          {"**Next steps:**", "Remaining work:"},
          {"Next, I ran it:", "**Next.js upgrade**"}}},
        {Cue::OfTheMoment,
         {"of the moment",
          {"**Pending Tasks**", "Currently editing the parser.", "All 12 tests pass."},
          {"**Errors and fixes**", "Concurrent writes are serialised."}}},
    };
}

} // namespace

void TestCues::cuesMatchOnlyWhatTheyShould_data()
{
    QTest::addColumn<int>("cue");
    QTest::addColumn<QString>("text");
    QTest::addColumn<bool>("matches");
    for (int cue = 0; cue < int(Cue::Count); ++cue) {
        const Examples rows = examples().value(Cue(cue));
        QVERIFY2(!rows.matching.isEmpty() && !rows.others.isEmpty(), "Each cue needs both.");
        for (const QString &text : rows.matching + rows.others)
            QTest::addRow("%s: %s", rows.name, qPrintable(text))
                << cue << text << rows.matching.contains(text);
    }
}

void TestCues::cuesMatchOnlyWhatTheyShould()
{
    QFETCH(const int, cue);
    QFETCH(const QString, text);
    QFETCH(const bool, matches);
    QCOMPARE(cues::has(Cue(cue), text), matches);
    if (matches && (Cue(cue) == Cue::Decision || Cue(cue) == Cue::DeadEnd))
        QVERIFY(cues::mayStateSomething(text.toStdString()));
}

void TestCues::commandsAreChecksOrNot_data()
{
    QTest::addColumn<unsigned>("kinds");
    const auto rows = [](unsigned kinds, const QByteArrayList &lines) {
        for (const QByteArray &line : lines)
            QTest::newRow(line) << kinds;
    };
    rows(TestCheck, {"python3 -m pytest -q", "timeout 60 cargo test", "pnpm --filter web test:unit",
                     "./run_tests.sh", "dotenv npm test"});
    rows(LintCheck, {"npx eslint .", "go vet ./...", "just check"});
    rows(BuildCheck, {"make", "cmake --build out", "npx tsc --noEmit", "docker compose build"});
    rows(TestCheck | LintCheck, {"make lint && make test | tail"});
    rows(0, {"grep -r test src", "mkdir build", "npm install jest", "git checkout test",
             "tmux new -s test", "pytest --collect-only", "python3 tool.py check",
             "git commit -m \"$(cat <<'END'\nA \"fix\nnpm test\nEND\n)\""});
}

void TestCues::commandsAreChecksOrNot()
{
    unsigned kinds = 0;
    for (const SimpleCommand &command : parseCommandLine(QTest::currentDataTag()))
        kinds |= command.checkKinds();
    QTEST(kinds, "kinds");
}

void TestCues::outputsShowFailureOrNot_data()
{
    QTest::addColumn<bool>("fails");
    for (const char *output :
         {"--- FAIL: TestSum (0.00s)", "src/a.c:3:9: unused x", "2 failed, 9 passed",
          "[lint] ERROR task failed", "a.ts(4,1): error TS2304: no name", "ValueError: bad",
          "make: *** [all] Error 2"})
        QTest::newRow(output) << true;
    for (const char *output :
         {"--- PASS: TestReportsFAILED (0.00s)", "✓ shows Error: when 3 failed",
          "9 passed, 0 failed", "src/a.c:3:9: warning: unused x",
          "Error: simulated outage\nok  \tshop\t0.1s", "test_error.py::test_x PASSED"})
        QTest::newRow(output) << false;
}

void TestCues::outputsShowFailureOrNot()
{
    QTEST(CheckOutput(QTest::currentDataTag()).showsFailure, "fails");
}

void TestCues::noneIsNoItem()
{
    for (const char *text : {"None.", "- None known; the suite passed.", "**None** — all green",
                             "No blockers.", "No information available.", "N/A", "暂无"})
        QVERIFY2(markdown::saysNothing(text), text);
    for (const char *text :
         {"None of the tests pass.", "No data reaches the queue.", "Nothing starts on port 80."})
        QVERIFY2(!markdown::saysNothing(text), text);
}

QTEST_GUILESS_MAIN(TestCues)
#include "tst_cues.moc"
