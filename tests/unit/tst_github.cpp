#include "net/services.h"
#include "quest/github.h"
#include "support/sandbox.h"
#include "support/server.h"

using namespace sq;
using namespace sq::test;

/// Which repository is asked, and with which token.
class TestGitHub : public QObject
{
    Q_OBJECT

private slots:
    void addressesAreUnderstood_data();
    void addressesAreUnderstood();
    void aForkAsksItsBase();
    void aReviewFetchesFromTheBase();
    void aTokenGoesOnlyToItsHost_data();
    void aTokenGoesOnlyToItsHost();
    void aWithheldTokenIsExplained();
    void aPullRequestIsNoIssue();
    void aReviewSharesNoneOfTheProjectsTrust();
};

namespace {

/// As the real one, it prints a variable's token for any host, and else what a login has stored.
void useGh(const Sandbox &box)
{
    box.wrap("gh", R"(token=${GH_ENTERPRISE_TOKEN:-$GITHUB_TOKEN}
        [ -n "$token" ] && echo "$token" && exit
        [ "$4" = "$LOGGED_IN" ] && echo "login-$4")");
}

Ran createWithIssue(const Sandbox &box)
{
    return box.cli({"quest", "create", "--title", "Bug", "--issue", "7"}, box.project());
}

} // namespace

void TestGitHub::addressesAreUnderstood_data()
{
    QTest::addColumn<QString>("url");
    QTest::addColumn<QString>("host");
    for (const char *url :
         {"git@github.com:o/r.git", "https://me:p@ss@www.GitHub.com/o/r/",
          "git+ssh://git@github.com/o/r", "ssh://git@ssh.github.com:443/o/r.git", "work:o/r.git",
          "ssh://git@work/o/r", "hub:r", "https://github.com/o/r.git"})
        QTest::newRow(url) << url << "github.com";
    QTest::newRow("a port of ssh") << "ssh://git@git.invalid:2222/o/r" << "git.invalid";
    QTest::newRow("a port of the site") << "https://git.invalid:8443/o/r" << "git.invalid:8443";
    QTest::newRow("a tenant") << "acme@acme.ghe.com:o/r.git" << "acme.ghe.com";
    QTest::newRow("a look-alike") << "https://github.com@git.invalid/o/r" << "git.invalid";
    QTest::newRow("a folder") << "../o/r" << "";
}

void TestGitHub::addressesAreUnderstood()
{
    QFETCH(const QString, url);
    QFETCH(const QString, host);
    const Sandbox box;
    box.wrap("ssh", R"([ "$2" = work ] && echo "hostname ssh.github.com" || echo "hostname $2")");
    const QString folder = box.path("home");
    box.git(folder, {"init", "-q", "--template="});
    box.git(folder, {"config", "url.git@github.com:o/.insteadOf", "hub:"});
    box.git(folder, {"config", "url./mirror.insteadOf", "https://github.com/o/r.git"});
    box.git(folder, {"remote", "add", "origin", url});
    const HostedRepository base =
        baseRepositoryOf(folder, box.installation().environment).value_or(HostedRepository());
    QCOMPARE(base.host, host);
    QCOMPARE(base.name, host.isEmpty() ? "" : "o/r");
}

void TestGitHub::aForkAsksItsBase()
{
    const Sandbox box;
    const Server server([](const Request &) { return jsonResponse(QJsonObject{{"number", 7}}); });
    box.ok({"config", "set", "github.api-url", server.url()});
    const auto askedAfter = [&](const QStringList &arguments) {
        box.git(box.project(), arguments);
        return createWithIssue(box).exitCode == 0 ? server.requests().last().path.section('/', 2, 3)
                                                  : QString();
    };
    QCOMPARE(askedAfter({"remote", "add", "friend", "https://github.com/friend/r"}), "friend/r");
    QCOMPARE(askedAfter({"remote", "add", "origin", "https://github.com/me/r"}), "me/r");
    QCOMPARE(askedAfter({"remote", "add", "github", "https://github.com/hub/r"}), "hub/r");
    QCOMPARE(askedAfter({"remote", "add", "upstream", "https://other.invalid/far/r"}), "hub/r");
    QCOMPARE(askedAfter({"remote", "set-url", "upstream", "https://github.com/up/r"}), "up/r");
    QCOMPARE(askedAfter({"config", "remote.origin.gh-resolved", "base"}), "me/r");
    QCOMPARE(askedAfter({"config", "remote.origin.gh-resolved", "parent/r"}), "parent/r");
}

void TestGitHub::aReviewFetchesFromTheBase()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString folder = box.project();
    for (const QString &owner : QStringList{"origin", "upstream", "parent"}) {
        const QString clone = box.path("hub/" + owner + "/r");
        box.git(folder, {"clone", "-q", ".", clone});
        box.git(clone, {"commit", "-qm", "Of " + owner, "--allow-empty"});
        box.git(clone, {"update-ref", "refs/pull/7/head", "HEAD"});
        if (owner != "parent")
            box.git(folder, {"remote", "add", owner, "https://github.com/" + owner + "/r"});
    }
    box.git(folder, {"config", "url." + box.path("hub/") + ".insteadOf", "https://github.com/"});
    const auto reviewed = [&] {
        return box.git(box.stored(box.quest("Review", {"--pr", "7", "--active"})).directory,
                       {"log", "-1", "--format=%s"});
    };
    QCOMPARE(reviewed(), "Of upstream");
    box.git(folder, {"config", "remote.origin.gh-resolved", "parent/r"});
    QCOMPARE(reviewed(), "Of parent");
}

void TestGitHub::aTokenGoesOnlyToItsHost_data()
{
    QTest::addColumn<QString>("host");
    QTest::addColumn<QString>("api");
    QTest::addColumn<QStringList>("variables");
    QTest::addColumn<QString>("token");
    const QStringList both{"GITHUB_TOKEN=public", "GH_ENTERPRISE_TOKEN=own"};
    const QString own = "https://git.invalid/api/v3";
    QTest::newRow("github.com") << "github.com" << "" << both << "public";
    QTest::newRow("a tenant") << "acme.ghe.com" << "" << both << "public";
    QTest::newRow("any remote") << "git.invalid" << "" << both << "";
    QTest::newRow("GH_HOST") << "git.invalid" << "" << both + QStringList("GH_HOST=git.invalid")
                             << "own";
    QTest::newRow("not GH_HOST") << "evil.invalid" << ""
                                 << both + QStringList("GH_HOST=git.invalid") << "";
    QTest::newRow("the setting") << "github.com" << own << both << "own";
    QTest::newRow("the setting, and github.com's tokens")
        << "github.com" << own << QStringList{"GITHUB_TOKEN=public", "LOGGED_IN=github.com"} << "";
    QTest::newRow("the setting is github.com")
        << "git.invalid" << "https://api.github.com/" << both << "public";
    QTest::newRow("without TLS") << "github.com" << "http://api.github.com" << both << "";
    QTest::newRow("a login of gh")
        << "git.invalid" << "" << both + QStringList("LOGGED_IN=git.invalid")
        << "login-git.invalid";
}

void TestGitHub::aTokenGoesOnlyToItsHost()
{
    QFETCH(const QString, host);
    QFETCH(const QString, api);
    QFETCH(const QStringList, variables);
    const Sandbox box;
    useGh(box);
    Installation installation = box.installation();
    must(installation.home.create());
    must(installation.settings.set("github.api-url", api));
    for (const QString &variable : variables)
        installation.environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
    qputenv("GH_TOKEN", "of-the-process");
    QTEST(must(services::gitHub(installation, host, {})).key, "token");
}

void TestGitHub::aWithheldTokenIsExplained()
{
    const Sandbox box;
    useGh(box);
    const Server server([](const Request &) { return jsonResponse(QJsonObject(), 401); });
    box.git(box.project(), {"remote", "add", "origin", "https://github.com/o/r"});
    box.ok({"config", "set", "github.api-url", server.url()});
    qputenv("GITHUB_TOKEN", "public");
    const Ran ran = createWithIssue(box);
    QVERIFY(!server.requests().first().headers.contains("authorization"));
    CHECK_HAS(ran.err, "GITHUB_TOKEN is for https://api.github.com");
}

void TestGitHub::aPullRequestIsNoIssue()
{
    const Sandbox box;
    const Server server([](const Request &) {
        return jsonResponse(QJsonObject{{"number", 7}, {"pull_request", QJsonObject()}});
    });
    box.git(box.project(), {"remote", "add", "origin", "https://github.com/o/r"});
    box.ok({"config", "set", "github.api-url", server.url()});
    CHECK_HAS(createWithIssue(box).err, "--pr 7");
    QVERIFY(must(box.store().quests({})).isEmpty());
}

void TestGitHub::aReviewSharesNoneOfTheProjectsTrust()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString folder = box.project();
    box.git(folder, {"update-ref", "refs/pull/7/head", "HEAD"});
    box.git(folder, {"remote", "add", "origin", "https://github.com/o/r"});
    box.git(folder, {"config", "url." + folder + ".insteadOf", "https://github.com/o/r"});
    must(writeFile(box.path("home/.gemini/trustedFolders.json"),
                   QJsonDocument(QJsonObject{{folder, "TRUST_FOLDER"}}).toJson()));
    const auto isTrusted = [&](const QStringList &flags) {
        const QString quest = box.quest("Work", flags + QStringList{"--agent=gemini", "--active"});
        eventually([&] { return !box.agentLog(quest, "launch").isEmpty(); });
        const QString list = box.launchEnvironment(quest).filter("TRUSTED_FOLDERS").value(0);
        return textOf(list.section('=', 1)).contains(box.stored(quest).directory);
    };
    QVERIFY(isTrusted({"--type", "worktree"}));
    QVERIFY(!isTrusted({"--pr", "7"}));
}

QTEST_GUILESS_MAIN(TestGitHub)
#include "tst_github.moc"
