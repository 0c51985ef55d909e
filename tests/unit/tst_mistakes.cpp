#include "document/frontmatter.h"
#include "support/sandbox.h"

using namespace sq;
using namespace sq::test;

/// A mistake is named, with the way out, and nothing is deleted because of it.
class TestMistakes : public QObject
{
    Q_OBJECT

private slots:
    void aMistakenSettingStopsPruning_data();
    void aMistakenSettingStopsPruning();
    void aMisspeltSettingIsNotItsDefault();
    void commentsAndUnderscoresRead();
    void aTitleKeepsItsEnd();
    void aBadFileDoesNotStopAnImport();
};

void TestMistakes::aMistakenSettingStopsPruning_data()
{
    QTest::addColumn<QByteArray>("settings");
    QTest::addColumn<QString>("told");
    QTest::newRow("misspelt") << QByteArray("[storage]\nretension = never")
                              << "“retension” there. Make it “retention” under [storage]";
    QTest::newRow("misplaced") << QByteArray("[privacy]\nretention = never") << "line 2";
    QTest::newRow("misspelt section")
        << QByteArray("[stroage]\nretention = never") << "under [storage]";
    QTest::newRow("invented") << QByteArray("[storage]\n\nkeep = always")
                              << "line 3: there is no setting “keep”";
    QTest::newRow("twice") << QByteArray("[storage]\nretention = never\nretention = 7")
                           << "line 3: an earlier line";
    QTest::newRow("a link to nowhere") << QByteArray() << "dotfiles does not exist";
    QTest::newRow("Latin-1") << QByteArray("[storage]\n# f\xfcr immer\nretention = never")
                             << "line 2: this is not UTF-8";
}

void TestMistakes::aMistakenSettingStopsPruning()
{
    QFETCH(const QByteArray, settings);
    QFETCH(const QString, told);
    const Sandbox box;
    const Home home = box.installation().home;
    Handoff old{.file = home.handoffs() + "/old.md"};
    must(writeFile(old.file, "# Old"));
    must(box.store().save(old));
    backdate(old.file, 100);
    must(settings.isEmpty() ? writeLink(home.settings(), box.path("dotfiles"))
                            : writeFile(home.settings(), settings));
    CHECK_HAS(box.cli({"prune"}).err, told);
    QVERIFY(QFile::exists(old.file));
    CHECK_HAS(box.cli({"doctor"}).out, told);
}

void TestMistakes::aMisspeltSettingIsNotItsDefault()
{
    const Sandbox box;
    const Settings settings = box.installation().settings;
    must(writeFile(box.installation().home.settings(), "[privacy]\nlocal_onyl = true\n"));
    CHECK_HAS(errorOf(settings.flag("privacy.local-only")), "local_onyl");
    QVERIFY(must(settings.flag("privacy.memory")));
}

void TestMistakes::commentsAndUnderscoresRead()
{
    const Sandbox box;
    const Settings settings = box.installation().settings;
    must(writeFile(box.installation().home.settings(),
                   "[privacy] # mine\nlocal_only = true ; always\n[openai];x\nmodel = a_b#c\n"));
    must(settings.check());
    QVERIFY(must(settings.flag("privacy.local-only")));
    QCOMPARE(must(settings.text("openai.model")), "a_b#c");
}

void TestMistakes::aTitleKeepsItsEnd()
{
    for (const QString title : {"Fix for bug #42", "#42 again", "Plan: say \"no\""})
        QCOMPARE(must(Frontmatter::parse("---\ntitle: " + title + "\ntags: [a] # few\n---\nText"))
                     .value("title"),
                 title);
}

void TestMistakes::aBadFileDoesNotStopAnImport()
{
    const Sandbox box;
    must(writeFile(box.path("empty.jsonl"), {}));
    const Ran ran =
        box.cli({"import", "--json", box.path("empty.jsonl"), recorded("claude/plain.jsonl")});
    QCOMPARE(ran.json().toArray().size(), 1);
    CHECK_HAS(ran.err, "empty.jsonl");
    QCOMPARE(ran.exitCode, 1);
}

QTEST_GUILESS_MAIN(TestMistakes)
#include "tst_mistakes.moc"
