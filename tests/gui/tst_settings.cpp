#include "gui/driver.h"
#include "search/indexkeeper.h"
#include "settings/settingsdialog.h"
#include "support/chat.h"
#include "support/models.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace sq;
using namespace sq::test;

/// Settings shows what is in force, and takes what is to be redacted.
class TestSettings : public QObject
{
    Q_OBJECT

private slots:
    void whatIsInForceIsShownAndFollowed();
    void namedSecretsAreCheckedAndSaved();
    void agentsAreShownChangedAndAdded();
};

namespace {

void openPage(const SettingsDialog &dialog, const QString &name)
{
    auto *pages = dialog.findChild<QListWidget *>();
    pages->setCurrentItem(pages->findItems(name, Qt::MatchExactly).first());
}

} // namespace

void TestSettings::whatIsInForceIsShownAndFollowed()
{
    const Sandbox box;
    const Server chosen(chatInTurn({chatStream("OK")}));
    box.ok({"config", "set", "seats.primary", "openai"});
    box.ok({"config", "set", "openai.model", "small"});
    const Server other(chatInTurn({chatStream("OK")}));
    qputenv("OPENAI_BASE_URL", other.url().toUtf8());
    qputenv("OPENAI_API_KEY", apiKey);
    qputenv("GH_TOKEN", apiKey);
    Backend backend(box.installation());
    IndexKeeper index(backend);
    SettingsDialog dialog(backend, index, nullptr);
    dialog.show();
    QVERIFY(comesToSay(&dialog, "key comes from GH_TOKEN"));

    openPage(dialog, "Writers");
    QVERIFY(comesToSay(&dialog,
                       other.url() + ", from OPENAI_BASE_URL. The key comes from OPENAI_API_KEY"));
    auto *address = dialog.findChild<QLineEdit *>("openai.base-url");
    QCOMPARE(address->text(), QString());
    QTest::keyClicks(address, chosen.url());
    emit address->editingFinished();
    click(&dialog, "Test Connection");
    QVERIFY(comesToSay(&dialog, "Connected"));
    QVERIFY(other.requests().isEmpty());
    QVERIFY(
        comesToSay(&dialog, chosen.url() + ", from the setting openai.base-url. No key is sent"));
    QVERIFY(!says(&dialog, apiKey));
}

void TestSettings::namedSecretsAreCheckedAndSaved()
{
    const Sandbox box;
    Backend backend(box.installation());
    IndexKeeper index(backend);
    SettingsDialog dialog(backend, index, nullptr);
    dialog.show();
    openPage(dialog, "Privacy");
    auto *list = shown<QPlainTextEdit>(&dialog);
    QTest::keyClicks(list, "/blue(bird/");
    click(&dialog, "Save List");
    QVERIFY(comesToSay(&dialog, "line 1: this is not a pattern"));
    list->setPlainText("/blue(bird|tit)/");
    click(&dialog, "Save List");
    QVERIFY(comesToSay(&dialog, "Saved."));
    QCOMPARE(box.stored(box.quest("Ship bluetit")).title, "Ship [REDACTED]");
}

void TestSettings::agentsAreShownChangedAndAdded()
{
    const Sandbox box;
    box.link("claude", builtProgram("scripted-agent"));
    Backend backend(box.installation());
    IndexKeeper index(backend);
    SettingsDialog dialog(backend, index, nullptr);
    dialog.show();
    openPage(dialog, "Agents");
    auto *table = shown<QTreeWidget>(&dialog);
    const auto comesToList = [&](const QString &text, int column) {
        return eventually(
            [&] { return !table->findItems(text, Qt::MatchExactly, column).isEmpty(); });
    };
    const auto field = [&](const char *name) { return dialog.findChild<QLineEdit *>(name); };
    QVERIFY(comesToList("0.0.1", 1) && comesToList(box.path("bin/claude"), 2));
    field("arguments")->setText("--verbose");
    shown<QPlainTextEdit>(&dialog)->setPlainText("TEAM=a\n\n");
    const QTreeWidgetItem *before = table->topLevelItem(0);
    const QPersistentModelIndex row(table->indexFromItem(before));
    click(&dialog, "Save Agent");
    QVERIFY(eventually([&] { return !row.isValid(); }));
    const AgentSettings saved = must(backend.desk().agentSettings("claude"));
    QCOMPARE(saved.arguments + saved.environment.join(','), "--verboseTEAM=a");

    click(&dialog, "New Custom Agent");
    field("name")->setText("Codex");
    field("command")->setText("cat '{prompt-file}");
    click(&dialog, "Save Agent");
    QVERIFY(comesToSay(&dialog, "already"));
    field("name")->setText("mine");
    click(&dialog, "Save Agent");
    QVERIFY(comesToSay(&dialog, "nothing closes"));
    field("command")->setText("cat {prompt-file}");
    click(&dialog, "Save Agent");
    QVERIFY(comesToList("mine", 0));
    QCOMPARE(box.stored(box.quest("T", {"--agent", "mine"})).agent, "mine");
    click(&dialog, "Remove");
    QVERIFY(comesToSay(&dialog, "uses this agent"));
}

QTEST_MAIN(TestSettings)
#include "tst_settings.moc"
