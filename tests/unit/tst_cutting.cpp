#include "digest/cutting.h"
#include "digest/title.h"
#include "support/sandbox.h"

using namespace sq;
using namespace sq::test;

/// A shortened text must not say something else than the whole.
class TestCutting : public QObject
{
    Q_OBJECT

private slots:
    void keepsWholeSentencesAndMarksGaps();
    void conclusionsStayAndCodeGoesFirst();
    void itemsKeepTheirContext();
    void noProblemStandsWithoutItsSolution();
    void aParagraphKeepsWhatItLeansOn();
    void aCaveatOutlastsTheDetails();
    void everyNumberedStepIsNamed();
    void noCutFallsBeforeABut();
    void halfAWordShowsThatItIsOne();
    void usersMessagesLoseTheirMiddle();
    void pastesShrinkToTwoLines();
    void titles_data();
    void titles();
};

namespace {

QString padding(int sentences)
{
    return QString(" This sentence only fills the paragraph up to some length.")
        .repeated(sentences);
}

} // namespace

void TestCutting::keepsWholeSentencesAndMarksGaps()
{
    const QString cut = Cuttable("The cache is sound." + padding(9) + "\n\nMiddle." + padding(9)
                                 + "\n\nWe ship it today, as it stands.")
                            .within(220);
    QVERIFY2(cut.startsWith("The cache is sound.")
                 && cut.endsWith("We ship it today, as it stands."),
             qPrintable(cut));
    CHECK_HAS(cut, "length. […]");
    CHECK_LACKS(cut, "Middle");
}

void TestCutting::conclusionsStayAndCodeGoesFirst()
{
    const QString cut =
        Cuttable(
            "I looked.\n```c\n" + QString("int LISTING;\n").repeated(20)
            + "```\n## Files\nMany were read." + padding(5)
            + "\n## Root cause\nThe clock is read twice, in two different zones.\n## Aside\n- a\n- b")
            .within(200);
    CHECK_HAS(cut, "## Root cause\nThe clock is read twice");
    CHECK_LACKS(cut, "LISTING");
}

void TestCutting::itemsKeepTheirContext()
{
    const Cuttable text("Intro." + padding(4) + "\n## Rejected\nWe will not do these:\n- FIRST"
                        + padding(3) + "\n- SECOND\n- THIRD" + padding(3));
    for (int room = 60; room < 900; room += 20) {
        const QString cut = text.within(room);
        if (cut.contains("SECOND"))
            QVERIFY2(cut.contains("## Rejected\nWe will not do these:\n- FIRST"), qPrintable(cut));
        if (cut.contains("FIRST") && !cut.contains("THIRD"))
            CHECK_HAS(cut, "more in this list]");
    }
    CHECK_HAS(text.within(900), "SECOND");
}

void TestCutting::noProblemStandsWithoutItsSolution()
{
    const Cuttable text("## Summary\n**Problem:** Rows were LOST." + padding(2) + "\n- One cause"
                        + padding(1) + "\n- Another" + padding(1)
                        + "\n**Solution:** They are now QUEUED." + padding(2) + "\n## Files\n- a.c"
                        + padding(5));
    for (int room = 200; room < 800; room += 20)
        QVERIFY2(!text.within(room).contains("LOST") || text.within(room).contains("QUEUED"),
                 qPrintable(text.within(room)));
}

void TestCutting::aParagraphKeepsWhatItLeansOn()
{
    const Cuttable text("The test fails." + padding(2) + "\n```c\n"
                        + QString("PROPOSAL();\n").repeated(20)
                        + "```\nThis would make it pass on every platform.");
    CHECK_LACKS(text.within(220), "This would");
}

void TestCutting::everyNumberedStepIsNamed()
{
    CHECK_HAS(Cuttable("## Leak 1: pool\nIt grows." + padding(6)
                       + "\n## Leak 2: cache\nIt grows too." + padding(6))
                  .within(150),
              "## Leak 2: cache");
    QString options;
    QString steps = "The stack, from the bottom:\n";
    for (int number = 1; number <= 5; ++number) {
        options += QString("## Option %1: way %1\n").arg(number) + padding(6) + '\n';
        steps += QString("%1. Pull request %1 moves one more part of the importer.").arg(number)
                 + padding(6) + '\n';
    }
    QCOMPARE(Cuttable(options).within(380).count("## Option"), 5);
    QCOMPARE(Cuttable(steps).within(380).count("Pull request"), 5);
}

void TestCutting::aCaveatOutlastsTheDetails()
{
    const QString details =
        "The import works.\n"
        + QString("- A row of figures that came out as they should.\n").repeated(9);
    const QString ending = "\nThe run shows:\n- that rows are read\n- that sums are right";
    CHECK_HAS(Cuttable(details + "Two caveats:\n- The second file was never opened." + ending)
                  .within(300),
              "Two caveats:\n- The second file was never opened.");
    CHECK_HAS(Cuttable(details + "I did not run the slow tests on Windows." + ending).within(300),
              "I did not run");
    const QString aside =
        Cuttable("# Review\n" + details + "## Naming\nIt is uneven." + padding(3)
                 + "\nNote that this is harmless for the time being.\n## End\nShip.")
            .within(300);
    CHECK_HAS(aside, "## Naming");
}

void TestCutting::noCutFallsBeforeABut()
{
    const QString text =
        "We could skip the review for this change, as it is small and none of its code is ever run in production. However, the rules forbid that."
        + padding(9);
    CHECK_HAS(cutLine(text, 110), "the rules forbid that.");
    CHECK_HAS(Cuttable(text).within(180), "the rules forbid that.");
}

void TestCutting::halfAWordShowsThatItIsOne()
{
    QCOMPARE(
        cutLine(
            "please look at https://example.com/a/long/way/issues/1140 and then at the rest of it",
            40),
        "please look at […]");
    QVERIFY(cutLine(QString("1234567890").repeated(20), 40).endsWith("9…"));
    QCOMPARE(
        cutLine("run `make all the things in the whole tree and then` some more words to cut", 20)
            .count('`'),
        2);
}

void TestCutting::usersMessagesLoseTheirMiddle()
{
    const QString cut =
        cutMiddle("See this." + padding(20) + " Never retry." + padding(20) + " Why does it hang?",
                  200, {"Never retry."});
    QVERIFY2(cut.startsWith("See this.") && cut.endsWith("Why does it hang?") && cut.size() < 260,
             qPrintable(cut));
    CHECK_HAS(cut, "[…] Never retry. […]");
}

void TestCutting::pastesShrinkToTwoLines()
{
    QString log;
    for (int line = 1; line <= 30; ++line)
        log += QString("12:00:%1 worker[7] job=%2 state=stuck\n").arg(10 + line).arg(line);
    QCOMPARE(
        withoutPastes("It hangs:\n" + log + "Any idea why?"),
        "It hangs:\n12:00:11 worker[7] job=1 state=stuck\n12:00:12 worker[7] job=2 state=stuck\n[…]\nAny idea why?");
    CHECK_LACKS(withoutPastes("It hangs:\n" + log + "commit one\n    Use the old engine."),
                "old engine");
    CHECK_HAS(withoutPastes("It hangs:\n" + log + "Please:\n    - use the old engine"),
              "old engine");
    const QString chinese =
        QString("请把导入功能改成可以断点续传的方式。\n").repeated(40).trimmed();
    QCOMPARE(withoutPastes(chinese), chinese);
}

void TestCutting::titles_data()
{
    QTest::addColumn<QStringList>("prompts");
    QTest::addColumn<QString>("title");
    const auto row = [](const QStringList &prompts, const QString &title) {
        QTest::newRow(qPrintable(title)) << prompts << title;
    };
    row({"Implement the following plan:\n\n# Plan: Resumable uploads for large files\n\nText."},
        "Resumable uploads for large files");
    row({"hi", "Can you make the export stream its rows, please?"},
        "Make the export stream its rows");
    row({"The nightly import of supplier prices drops rows with accents in their names, and nobody has noticed it for weeks"},
        "The nightly import of supplier prices drops rows with accents in their names");
    row({"Replace every handwritten retry loop throughout our payment service modules with the shared helper"},
        "Replace every handwritten retry loop throughout our payment service modules…");
    row({"Take one more very critical look at everything that is written in quarterly-architecture-review-notes.md"},
        "Take one more very critical look at everything that is written…");
    row({"Write down for me all the cases when we show the banner about expired cards to paying customers"},
        "Write down for me all the cases when we show the banner about expired cards…");
    row({"Explain once more how this can happen: the ledger shows two refunds for one order number"},
        "Explain once more how this can happen: the ledger shows two refunds for one…");
    row({"/review"}, "/review (fix/tax)");
    row({"Tell me what is wrong on this branch."},
        "Tell me what is wrong on this branch (fix/tax)");
    row({"Look into https://example.com/org/shop/issues/88 for me"}, "Look into issues/88 for me");
}

void TestCutting::titles()
{
    QFETCH(const QStringList, prompts);
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    for (const QString &prompt : prompts)
        session.user(prompt).agent("Yes.");
    SessionFile file = must(findConversation(session.path()));
    file.branch = "fix/tax";
    Redactor redactor{OwnSecrets()};
    QTEST(sessionTitle(file, redactor).text(), "title");
}

QTEST_GUILESS_MAIN(TestCutting)
#include "tst_cutting.moc"
