#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// What only Qwen Code does, with the real program.
class TestRealQwen : public QObject
{
    Q_OBJECT

private slots:
    void init();
    void slashHandoffStartsAFreshSession();
    void usageLimitCarriesOnInCodex();
    void takesMessagesHoweverItIsSetUp();
    void holdsAtTheTrustDialog();
};

namespace {

void addSettings(const RealAgents &box, const QString &group, const QJsonObject &values)
{
    const QString path = box.path("home/.qwen/settings.json");
    QJsonObject settings = QJsonDocument::fromJson(must(readFile(path))).object();
    QVariantMap merged = settings[group].toObject().toVariantMap();
    merged.insert(values.toVariantMap());
    settings[group] = QJsonObject::fromVariantMap(merged);
    must(writeFile(path, QJsonDocument(settings).toJson()));
}

bool hears(const RealAgents &box, const QString &text)
{
    return eventually([&] { return !box.model.firstWith(text).isEmpty(); });
}

bool isHeld(const RealAgents &box, const QString &quest, const QString &text)
{
    return box.ok({"quest", "say", quest, text, "--wait", "0"})["delivery"] == "held";
}

} // namespace

void TestRealQwen::init()
{
    if (!runnableAgents().contains("qwen"))
        QSKIP("This agent needs a newer Node.");
}

void TestRealQwen::slashHandoffStartsAFreshSession()
{
    RealAgents box;
    const QString quest = box.started("qwen", "Move the login to OLD_GOAL tokens.");
    box.say(quest, "/handoff check auth.go first");
    QVERIFY2(hears(box, "Do not hand off again"), qPrintable(box.screen(quest)));
    const QString request = box.model.firstWith("Do not hand off again");
    for (const char *part : {"This is session 2", "OLD_GOAL", "check auth.go first"})
        CHECK_HAS(request, part);
    CHECK_LACKS(request, R"("role":"assistant")");
    QVERIFY(box.model.firstWith("hooks must be switched off").isEmpty());
    QVERIFY(box.isTakenOver(quest));
    QCOMPARE(box.git(box.project(), {"status", "--porcelain", "-uall"}), "");

    box.ok({"quest", "say", quest, "Go on with YOUR_TOOLS."});
    QVERIFY(hears(box, "YOUR_TOOLS"));
    CHECK_HAS(box.model.firstWith("YOUR_TOOLS"), "mcp__sidequest__write_handover");
}

void TestRealQwen::usageLimitCarriesOnInCodex()
{
    const RealAgents box;
    // Any other 429 it tries again for many minutes.
    const Server spent([](const Request &) {
        const QJsonObject error{{"message", "Your quota is exhausted. It will reset at noon."}};
        return jsonResponse(QJsonObject{{"error", error}}, 429, "x-should-retry: false\r\n");
    });
    const QJsonObject auth{
        {"selectedType", "openai"}, {"apiKey", apiKey}, {"baseUrl", spent.url() + "/v1"}};
    addSettings(box, "security", {{"auth", auth}});
    box.ok({"supervisor", "set", "Night", "--fallback-agent", "codex"});
    const QString quest =
        box.quest("Import", RealAgents::flags("qwen") << "--description" << "Speed it up.");
    box.ok({"quest", "edit", quest, "--supervisor", "Night"});
    QVERIFY2(eventually([&] { return box.stored(quest).agent == "codex"; }),
             qPrintable(box.screen(quest)));
    CHECK_HAS(box.log(quest), "usage limit");
}

void TestRealQwen::takesMessagesHoweverItIsSetUp()
{
    RealAgents box;
    addSettings(box, "general", {{"vimMode", true}});
    addSettings(box, "ui",
                {{"hideWindowTitle", true},
                 {"theme", "Dracula"},
                 {"statusLine", QJsonObject{{"type", "command"}, {"command", "echo '> mine'"}}}});
    must(writeFile(
        box.path("defaults.json"),
        R"({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": ": > ran"}]}]}})"));
    qputenv("QWEN_CODE_SYSTEM_DEFAULTS_PATH", box.path("defaults.json").toUtf8());
    box.wrap("qwen", "sleep 600 &\n\"$real\" \"$@\"\nexit");
    const QString quest = box.started("qwen", "Wait for news.");
    QVERIFY(QFile::exists(box.project() + "/ran"));
    QCOMPARE(box.tmux({"resize-window", "-x", "50", "-y", "16"}).exitCode, 0);

    box.ok({"quest", "say", quest, "Think about RUN_SLOW."});
    QVERIFY2(hears(box, "RUN_SLOW"), qPrintable(box.screen(quest)));
    QVERIFY(isHeld(box, quest, "Please RUN_TOOL now."));
    box.model.release();
    QVERIFY(hears(box, "RUN_TOOL") && box.becomes(quest, "waiting"));
    QVERIFY(isHeld(box, quest, "One AFTER_THE_PROMPT."));
    box.press(quest, "Escape");
    QVERIFY(hears(box, "AFTER_THE_PROMPT") && box.becomes(quest, "idle"));
    QVERIFY(!QFile::exists(box.project() + "/approved.txt"));

    box.press(quest, "i");
    QVERIFY(eventually([&] { return box.screen(quest).contains("INSERT --"); }));
    box.type(quest, "half a thought");
    box.press(quest, "Home");
    QVERIFY(eventually([&] { return box.screen(quest).contains("half a thought\n"); }));
    QVERIFY(isHeld(box, quest, "One AFTER_THE_DRAFT."));
    box.press(quest, "Enter");
    QVERIFY(hears(box, "AFTER_THE_DRAFT"));
}

void TestRealQwen::holdsAtTheTrustDialog()
{
    const RealAgents box;
    addSettings(box, "security", {{"folderTrust", QJsonObject{{"enabled", true}}}});
    const QString quest =
        box.quest("New place", RealAgents::flags("qwen") << "--description" << "Do FIRST_TASK.");
    QVERIFY(eventually([&] { return box.screen(quest).contains("Trust folder"); }));
    QVERIFY(box.becomes(quest, "waiting"));
    QVERIFY(isHeld(box, quest, "One AFTER_THE_DIALOG."));
    box.press(quest, "Enter");
    QVERIFY2(hears(box, "AFTER_THE_DIALOG"), qPrintable(box.screen(quest) + box.log(quest)));
    QCOMPARE(box.model.firstWith("AFTER_THE_DIALOG").count("FIRST_TASK"), 1);
}

QTEST_GUILESS_MAIN(TestRealQwen)
#include "tst_realqwen.moc"
