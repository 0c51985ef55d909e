#include "gui/driver.h"
#include "settings/settingsdialog.h"
#include "support/chat.h"
#include "support/models.h"

#include <QListWidget>
#include <QPlainTextEdit>

using namespace sq;
using namespace sq::test;

/// Settings shows what is in force, and takes what is to be redacted.
class TestSettings : public QObject
{
    Q_OBJECT

private slots:
    void whatIsInForceIsShownAndFollowed();
    void namedSecretsAreCheckedAndSaved();
};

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
    SettingsDialog dialog(backend, nullptr);
    dialog.show();
    QVERIFY(comesToSay(&dialog, "key comes from GH_TOKEN"));

    dialog.findChild<QListWidget *>()->setCurrentRow(1);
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
    SettingsDialog dialog(backend, nullptr);
    dialog.show();
    auto *pages = dialog.findChild<QListWidget *>();
    pages->setCurrentItem(pages->findItems("Privacy", Qt::MatchExactly).first());
    auto *list = shown<QPlainTextEdit>(&dialog);
    QTest::keyClicks(list, "/blue(bird/");
    click(&dialog, "Save List");
    QVERIFY(comesToSay(&dialog, "line 1: this is not a pattern"));
    list->setPlainText("/blue(bird|tit)/");
    click(&dialog, "Save List");
    QVERIFY(comesToSay(&dialog, "Saved."));
    QCOMPARE(box.stored(box.quest("Ship bluetit")).title, "Ship [REDACTED]");
}

QTEST_MAIN(TestSettings)
#include "tst_settings.moc"
