#include "support/generator.h"
#include "support/handoffs.h"

using namespace sq;
using namespace sq::test;

/// What the built-in writer keeps, and what it must not.
class TestSummary : public QObject
{
    Q_OBJECT

private slots:
    void keepsEveryPlantedFact_data();
    void keepsEveryPlantedFact();
    void hasTheFixedSections();
};

void TestSummary::keepsEveryPlantedFact_data()
{
    QTest::addColumn<int>("seed");
    QTest::addColumn<qint64>("bytes");
    const int seeds = qEnvironmentVariableIsEmpty("SOAK") ? 10 : 42;
    for (int seed = 1; seed <= seeds; ++seed)
        QTest::addRow("seed %d", seed) << seed << (seed <= 40 ? megabyte : 100 * megabyte);
}

void TestSummary::keepsEveryPlantedFact()
{
    QFETCH(const int, seed);
    QFETCH(const qint64, bytes);
    const Sandbox box;
    const Planted planted = generateSession(box.path("s.jsonl"), seed, bytes);
    const Written written(box, box.path("s.jsonl"));
    const Summary &summary = written.summary;
    const QString &document = written.document;
    QVERIFY(document.toUtf8().size() <= documentBytes);
    QCOMPARE(planted.facts.size(), 16);
    const QMap<QString, Part> places{
        {"goal", Part::Goals},
        {"definition of done", Part::Goals},
        {"prohibition", Part::Words},
        {"correction", Part::Words},
        {"declined", Part::Words},
        {"mid-turn", Part::Words},
        {"last prompt", Part::Words},
        {"decision", Part::Decisions},
        {"dead end", Part::Findings},
        {"edited file", Part::Files},
        {"shell edit", Part::Files},
        {"to-do", Part::NextSteps},
        {"failing command", Part::Blockers},
        {"error", Part::Blockers},
        // Later prompts have followed it, so it is not known to be open.
        {"question", Part::Steps}};
    for (const auto &[kind, text] : planted.facts)
        QVERIFY2(written[places.value(kind, Part::Edits)].contains(text),
                 qPrintable(kind + ": " + text + document));
    const QString note = renderNote(summary, QDateTime::currentDateTimeUtc());
    QVERIFY(note.size() <= noteCharacters);
    for (const QString &secret : planted.secrets)
        CHECK_LACKS(document + note + summary.carry.toStored(), secret.right(10));
    CHECK_LACKS(document, planted.rewoundPlan);
    CHECK_LACKS(written.list("blockers"), planted.fixedError);
    CHECK_HAS(written.list("blockers"), planted.failingCommand);
    QCOMPARE(summary.carry.blockers.size(), 1);
}

void TestSummary::hasTheFixedSections()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Fix it.\n\n## Key Context\n---\n```\nnot closed").agent("# Abstract\nDone.");
    const QString document = Written(box, session.path()).document;
    QCOMPARE(document.split('\n').filter(QRegularExpression("^##")),
             QStringList({"## Abstract", "## Initial Goals", "### In the user's words",
                          "## Steps Taken", "### Files touched", "## Findings & Insights",
                          "### Decisions", "## Where things stand right now", "### Blockers",
                          "### Next steps", "### Open threads", "## Key Context"}));
    CHECK_HAS(document, "L1");
    CHECK_HAS(document, session.path());
}

QTEST_GUILESS_MAIN(TestSummary)
#include "tst_summary.moc"
