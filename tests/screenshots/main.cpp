// Usage: sidequest-screenshots FOLDER [light|dark] [en|zh_cn]
// Saves a picture of every screen, over the sample session and a few made-up quests.

#include "base/language.h"
#include "conversation/messagelist.h"
#include "gui/driver.h"

#include <QCheckBox>
#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>

using namespace sq;
using namespace sq::test;

namespace {

void populate(const Sandbox &box)
{
    box.useScriptedAgents();
    box.ok({"sample"});
    box.ok({"handoff", "send", "1", "--to", "2"});
    const QString folder = box.project("storefront", "Work");
    const auto start = [&](const QString &title, const QString &prompt) {
        box.ok({"quest", "create", "--title", title, "--type", "worktree", "--active",
                "--description", prompt},
               folder);
    };
    start("Speed up search", "Use TOKENS=61000 on it.");
    start("Coupon API", "Please ASK first.");
    start("Flaky cart test", "Stay BUSY please.");
    box.ok({"quest", "create", "--title", "Dark mode for receipts", "--agent", "codex"}, folder);
    box.ok({"journal", "keep", "1"});
    box.ok({"supervisor", "set", "Night shift", "--context-percent", "80", "--fallback-agent",
            "codex"});
    must(writeFile(box.stored("3").directory + "/README.md",
                   "# Storefront\n\nSearch uses an index.\n"));
}

void leaveSessions(const Sandbox &box)
{
    const QList<std::pair<QString, QString>> sessions{
        {"work/cli", "Print the version in the help text"},
        {"work/cli/.worktrees/colours", "Respect NO_COLOR in every command"},
        {"forks/cli", "Rebase the fork on the new release"},
        {"blog", "Add an RSS feed with the ten newest posts"}};
    for (int number = 0; const auto &[folder, request] : sessions)
        SessionWriter(box.path(QString("home/.claude/projects/p/%1.jsonl").arg(++number)),
                      "/home/user/" + folder)
            .user(request)
            .agent("That is done, and **all tests pass**. Nothing is committed yet.");
    must(writeFile(box.path("home/.codex/sessions/rollout-old.jsonl"),
                   must(readFile(recorded("codex/plain.jsonl"))).replace("\"2026-", "\"2025-")));
}

} // namespace

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const QDir folder(QDir(arguments.value(1, ".")).absolutePath());
    const auto save = [&](QWidget *widget, const QString &name) {
        QTest::qWait(900);
        if (!folder.mkpath(".") || !widget->grab().save(folder.filePath(name + ".png")))
            qFatal("Cannot save %s", qPrintable(name));
    };
    const Sandbox box;
    box.ok({"config", "set", "window.theme", arguments.value(2, "light")});
    installLanguage(arguments.value(3, "en"));
    Driver driver(box.installation());
    save(&driver.window, "welcome");
    leaveSessions(box);
    driver.window.hide();
    driver.window.show();
    save(&driver.window, "welcome-sessions");
    populate(box);

    const QList<std::pair<QString, QString>> tabs{
        {"terminal", "3"}, {"history", "1"}, {"handoffs", "2"}, {"changes", "3"}, {"details", "2"}};
    for (int number = 1; const auto &[name, quest] : tabs) {
        driver.select(quest);
        driver.openTab(number++);
        save(&driver.window, name);
    }
    box.ok({"quest", "say", "4", "Keep the old endpoint working too."});
    box.ok({"handoff", "send", "1", "--to", "4"});
    driver.select("4");
    driver.window.findChild<QAction *>("why")->trigger();
    save(shown<QDialog>(&driver.window), "why");
    shown<QDialog>(&driver.window)->reject();
    driver.log()->view()->selectAll();
    save(&driver.window, "several");
    driver.window.findChild<QAction *>("delete")->trigger();
    save(shown<QDialog>(&driver.window), "delete-several");
    shown<QDialog>(&driver.window)->reject();
    driver.window.findChild<QAction *>("search")->trigger();
    save(&driver.window, "search-journal");
    box.ok({"config", "set", "privacy.index", "true"});
    driver.window.findChild<QAction *>("search")->trigger();
    QTest::keyClicks(driver.window.focusWidget(), "webhook retr");
    save(&driver.window, "search-handoff");
    QTest::keyClick(driver.window.focusWidget(), Qt::Key_PageDown);
    save(&driver.window, "search");
    driver.window.findChild<QAction *>("find")->trigger();
    driver.select("1");
    for (const char *name : {"handoff", "new", "cycle", "delete", "import", "switch", "settings"}) {
        driver.window.findChild<QAction *>(name)->trigger();
        auto *dialog = shown<QDialog>(&driver.window);
        save(dialog, name);
        if (name == QLatin1String("handoff")) {
            for (QRadioButton *choice : dialog->findChildren<QRadioButton *>()) {
                if (choice->shortcut() == QKeySequence("Alt+N"))
                    choice->click();
            }
            save(dialog, "handoff-new");
            dialog->findChildren<QCheckBox *>().last()->click();
            shown<QPushButton>(dialog, [](QPushButton *one) { return one->isDefault(); })->click();
            auto *draft = shown<QPlainTextEdit>(
                dialog, [](QPlainTextEdit *text) { return !text->isReadOnly(); });
            draft->find("REDACTED]");
            draft->moveCursor(QTextCursor::EndOfLine);
            save(dialog, "handoff-review");
        }
        auto *pages =
            name == QLatin1String("settings") ? dialog->findChild<QListWidget *>() : nullptr;
        for (int page = 1; pages && page < pages->count(); ++page) {
            pages->setCurrentRow(page);
            save(dialog, QString("settings-%1").arg(page));
        }
        dialog->reject();
    }
    driver.openTab(1);
    save(&driver.window, "conversation");
    shown<MessageList>(&driver.window)->reveal(5);
    save(&driver.window, "conversation-unfolded");
    emit shown<MessageList>(&driver.window)->handOffRequested();
    save(shown<QDialog>(&driver.window), "handoff-from-here");
    return 0;
}
