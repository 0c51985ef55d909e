#include "base/process.h"
#include "support/sandbox.h"

using namespace sq;
using namespace sq::test;

/// packaging/run.sh, on a system whose package tools and build are scripts.
class TestPackaging : public QObject
{
    Q_OBJECT

private slots:
    void aptIsAskedWhatItHas_data();
    void aptIsAskedWhatItHas();
};

void TestPackaging::aptIsAskedWhatItHas_data()
{
    QTest::addColumn<QString>("offered");
    QTest::addColumn<QString>("installed");
    QTest::newRow("Qt 5 only") << "libkf5*" << "libkf5syntaxhighlighting-tools";
    QTest::newRow("both") << "libkf*" << "libkf6syntaxhighlighting-dev";
}

void TestPackaging::aptIsAskedWhatItHas()
{
    QFETCH(const QString, offered);
    const QString dirname = must(findProgram("dirname"));
    const Sandbox box;
    box.link("dirname", dirname);
    for (const char *script : {"/packaging/run.sh", "/packaging/common.sh"})
        must(writeFile(box.path("tree") + script, textOf(sourcePath({}) + script).toUtf8()));
    box.wrap("id", "echo 0");
    box.wrap("dpkg-query", R"(case $4 in libkf*) exit 1 ;; *) echo installed ;; esac)");
    box.wrap("apt-get", R"(touch "$HOME/lists"; echo "apt-get $*")");
    box.wrap("apt-cache",
             "[ -e \"$HOME/lists\" ] && case $2 in " + offered
                 + ") echo '  Candidate: 1.0' ;; *) echo '  Candidate: (none)' ;; esac");
    box.wrap("cmake", R"(echo "cmake $*")");
    const QString said = QString::fromUtf8(
        must(run({.program = "bash", .arguments = {box.path("tree/packaging/run.sh")}})).output);
    QTEST(said.section("--no-install-recommends ", 1).section('\n', 0, 0), "installed");
    // Or `cmake --install` would miss them.
    CHECK_HAS(said.section("cmake --build", 1), "manuals");
}

QTEST_GUILESS_MAIN(TestPackaging)
#include "tst_packaging.moc"
