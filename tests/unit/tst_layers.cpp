#include "base/process.h"
#include "support/rules.h"
#include "support/sandbox.h"

#include <QDirIterator>

using namespace sq;
using namespace sq::test;

/// The rules of docs/architecture.md that the compiler cannot hold.
class TestLayers : public QObject
{
    Q_OBJECT

private slots:
    void rulesHold_data();
    void rulesHold();
    void everyFolderIsALayer();
    void noTwoTypesShareAName();
    void frontEndsLinkOnlyToTheDesk();
    void whatIsAskedOfAHostIsServed();
};

namespace {

using Rule = QString (*)(const Source &);

QStringList symbolsOf(const QStringList &arguments)
{
    const Finished listed =
        must(run({.program = "nm", .arguments = QStringList{"--format=just-symbols"} + arguments}));
    return QString::fromUtf8(listed.output).split('\n', Qt::SkipEmptyParts);
}

} // namespace

void TestLayers::rulesHold_data()
{
    QTest::addColumn<Rule>("rule");
    QTest::addColumn<QStringList>("breaches");
    QTest::newRow("SQL only in the store")
        << Rule(sqlIn)
        << QStringList{R"(list("WHERE id = ?");)", "QSqlQuery rows;",
                       R"(#include "store/database.h")"};
    QTest::newRow("an agent only in its folder")
        << Rule(agentIn)
        << QStringList{R"(if (id == "codex"))", "isGemini();", "claude::agent();",
                       R"(get("CODEX_HOME"))"};
    QTest::newRow("nothing past the desk")
        << Rule(reachIn)
        << QStringList{R"(#include "memory/notes.h")", "Context::open(here);",
                       "installation.settings.text(key);"};
    QTest::newRow("Linux in one file")
        << Rule(linuxCallIn) << QStringList{R"(read("/proc/1");)", "#include <sys/inotify.h>"};
    QTest::newRow("no TRY in braces") << Rule(tryInBracesIn)
                                      << QStringList{"void f() { return Pair{a, TRY(b())}; }",
                                                     "void f() { g({.a = TRY(b({1})), .c = {}}); }",
                                                     "void f() { g({[] { a(); }, TRY(b())}); }"};
}

void TestLayers::rulesHold()
{
    QFETCH(const Rule, rule);
    QFETCH(const QStringList, breaches);
    for (const QString &breach : breaches)
        QVERIFY2(!rule({"ui/x/y.cpp", breach}).isEmpty(), qPrintable("Not noticed: " + breach));
    static const QList<Source> sources = sourcesIn({"src", "ui", "app"});
    QVERIFY(sources.size() > 100);
    QStringList broken;
    for (const Source &source : sources) {
        if (const QString breach = rule(source); !breach.isEmpty())
            broken << source.path + ": " + breach;
    }
    QVERIFY2(broken.isEmpty(), qPrintable('\n' + broken.join('\n')));
}

void TestLayers::everyFolderIsALayer()
{
    QStringList sorted = layers;
    sorted.sort();
    QCOMPARE(sorted,
             QDir(sourcePath("src")).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name));
}

/// The linker would give both one set of inline functions, without a word.
void TestLayers::noTwoTypesShareAName()
{
    QHash<QString, QString> homes;
    for (const Source &source : sourcesIn({"src", "ui", "app", "tests/support"})) {
        for (const QString &type : sharedTypesIn(source)) {
            QVERIFY2(!homes.contains(type),
                     qPrintable(type + " is in " + homes.value(type) + " and " + source.path));
            homes.insert(type, source.path);
        }
    }
    QVERIFY(homes.contains("sq::Desk"));
}

/// The desk's headers bring other libraries' along for their types, so the linker has the last
/// word.
void TestLayers::frontEndsLinkOnlyToTheDesk()
{
    QStringList objects{builtProgram("../ui/libsq_ui.a")};
    for (QDirIterator files(builtProgram("../app"), {"*.o"}, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        // One whose source has gone is left over from an earlier build.
        const QString object = files.next();
        if (QFile::exists(sourcePath("app/" + object.section(".dir/", -1).chopped(2))))
            objects << object;
    }
    QVERIFY(objects.size() > 5);
    const QStringList called = symbolsOf(QStringList("--undefined-only") + objects);
    QVERIFY(!called.filter("Desk").isEmpty());
    QStringList libraries;
    for (const QString &layer : layers) {
        if (!forFrontEnds.contains(layer))
            libraries << builtProgram("../src/libsq_" + layer + ".a");
    }
    const QStringList past = symbolsOf(QStringList{"--defined-only", "--extern-only"} + libraries)
                                 .filter(QRegularExpression(R"(\A_ZNK?2sq)"));
    QVERIFY(!past.isEmpty());
    const QSet<QString> reached =
        QSet(called.begin(), called.end()) & QSet(past.begin(), past.end());
    QVERIFY2(reached.isEmpty(), qPrintable(reached.values().join('\n')));
}

void TestLayers::whatIsAskedOfAHostIsServed()
{
    static const QRegularExpression call(
        R"(SERVED\((\w+)\),|ON_HOST\((?:[\w.]+|[^;]*?\)),\s+(\w+)[^;]*;|\x22(\w+)\x22,\s+&Desk::)");
    QSet<QString> served;
    QSet<QString> asked;
    for (const QFileInfo &file : QDir(sourcePath("src/desk")).entryInfoList({"*.cpp"})) {
        for (const QRegularExpressionMatch &found : call.globalMatch(textOf(file.filePath())))
            (found.hasCaptured(1) ? served : asked) << found.capturedTexts().last();
    }
    QVERIFY(served.size() > 50);
    QCOMPARE((asked - served).values() + (served - asked).values(), QStringList());
}

QTEST_GUILESS_MAIN(TestLayers)
#include "tst_layers.moc"
