// Usage: sidequest-screenshots FOLDER [light|dark] [en|zh_cn]
// Saves a picture of every screen, over the sample session and a few made-up quests.
// QT_SCALE_FACTOR=2 gives them at 200%.

#include "base/language.h"
#include "conversation/messagelist.h"
#include "gui/driver.h"
#include "review/diffview.h"
#include "review/filelist.h"
#include "support/remote.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QTreeWidget>

using namespace sq;
using namespace sq::test;

namespace {

QByteArray cartSource(bool isEdited)
{
    const QByteArray line = isEdited ? "sum += item.price * item.quantity;" : "sum += item.price;";
    return R"(import { money } from "./money.js";
import { taxRate } from "./tax.js";

// Prices are in cents.
export function add(cart, item) {
  return [...cart, item];
}

export function remove(cart, id) {
  return cart.filter((item) => item.id !== id);
}

export function total(items) {
  let sum = 0;
  for (const item of items)
    )" + line
           + R"(
  return money.round(sum * taxRate);
}

export function isEmpty(cart) {
  return cart.length === 0;
}
)";
}

void populate(const Sandbox &box)
{
    box.useScriptedAgents();
    box.ok({"sample"});
    box.ok({"handoff", "send", "1", "--to", "2"});
    const QString folder = box.project("storefront", "Work");
    must(writeFile(folder + "/src/cart.js", cartSource(false)));
    box.sh(folder,
           "echo 'echo Ready on port 5173; sleep 600' > serve.sh; git add .; git commit -qm Cart");
    box.ok({"project", "set", folder, "--branch-pattern", "{title}", "--run", "sh serve.sh"});
    const auto start = [&](const QString &title, const QString &prompt, const QString &edit) {
        const Ran made = box.ok({"quest", "create", "--title", title, "--type", "worktree",
                                 "--active", "--description", prompt},
                                folder);
        box.sh(made["directory"], edit);
        box.ok({"quest", "changes", made["id"]});
    };
    start(
        "Cart quantities",
        "The cart total ignores quantity. SAY All 41 tests pass. Shall I commit?",
        R"(printf 'export const off = (sum, coupon) =>\n  sum - coupon.cents;\n' > src/coupon.js; echo '{}' > package-lock.json; printf '\0' > logo.png)");
    must(writeFile(box.stored("3").directory + "/src/cart.js", cartSource(true)));
    start("Coupon API", "Please ASK first.", "cat src/cart.js src/cart.js > src/api.js");
    start("Flaky cart test", "Stay BUSY please.", "echo retry > README.md");
    start("Invoice export", "Run into the LIMIT.", "cat src/cart.js > src/invoice.js");
    box.ok({"quest", "create", "--title", "Dark mode for receipts", "--agent", "codex", "--type",
            "worktree"},
           folder);
    box.sh(folder, "echo MIT > LICENSE; git add .; git commit -qm Licence");
    box.ok({"journal", "keep", "1"});
    box.ok({"supervisor", "set", "Night shift", "--context-percent", "80", "--fallback-agent",
            "codex"});
}

using Save = std::function<void(QWidget *, const QString &)>;

void showADaysWork(const Sandbox &box, Driver &driver, const Save &save)
{
    MainWindow &window = driver.window;
    const auto saveDialog = [&](const char *name) {
        driver.trigger(name);
        save(shown<QDialog>(&window), name);
        shown<QDialog>(&window)->reject();
    };
    driver.select("3");
    driver.openTab(4);
    shown<FileList>(&window, [](FileList *list) {
        return list->count() > 0;
    })->choose("src/cart.js");
    auto *diff =
        shown<DiffView>(&window, [](DiffView *view) { return view->path() == "src/cart.js"; });
    QTest::mouseClick(diff->viewport(), Qt::LeftButton, {}, diff->numberRect(16).center());
    QTest::keyClicks(window.focusWidget(), "What if quantity is missing? Default it to 1.");
    save(&window, "changes-typing");
    QTest::keyClick(window.focusWidget(), Qt::Key_Escape);
    driver.trigger("side-by-side");
    save(&window, "changes-side-by-side");
    driver.trigger("side-by-side");
    driver.trigger("changes-beside");
    driver.trigger("run");
    save(&window, "work");
    window.resize(800, 600);
    save(&window, "work-narrow");
    window.resize(1280, 720);
    driver.trigger("changes-beside");
    driver.trigger("commit");
    QTest::keyClicks(shown<QDialog>(&window)->focusWidget(), "Count quantities");
    shown<QDialog>(&window)->reject();
    saveDialog("commit");
    saveDialog("project-settings");
    box.sh(
        box.stored("3").directory,
        "git remote add origin https://github.com/example/storefront; git commit -qm 'Count quantities' src/cart.js");
    saveDialog("pull");
    driver.trigger("merge");
    save(&window, "refused");
    emit driver.log()->menuRequested(window.mapToGlobal(QPoint(300, 100)));
    save(shown<QMenu>(&window), "menu");
    shown<QMenu>(&window)->close();
    driver.select("6");
    save(&window, "limit");

    box.ok({"project", "set", "storefront", "--setup",
            "echo Fetching 214 packages; sleep 3; cat no-such-file"});
    driver.select("7");
    driver.trigger("start");
    save(&window, "set-up");
    eventually([&] { return box.ok({"quest", "show", "7"})["setup"] == "failed"; });
    save(&window, "set-up-failed");
    box.ok({"quest", "backlog", "7"});
}

void showHosts(const Sandbox &box, Driver &driver, const Save &save)
{
    const SshServer server(box);
    Remote builder(server, "builder");
    box.sh(builder.path("home"), "git clone -q " + box.path("storefront"));
    builder.add();
    box.ok({"project", "add", "storefront", "--host", "builder"});
    box.ok({"handoff", "send", "3", "--new", "--host", "builder", "--carry", "--active"});
    const QString far = QString::number(idOn(1, 1));
    driver.select(far);
    save(&driver.window, "host");
    driver.select("3");
    driver.trigger("handoff");
    auto *dialog = shown<QDialog>(&driver.window);
    dialog->findChildren<QRadioButton *>().at(1)->click();
    dialog->findChild<QComboBox *>("machine")->setCurrentIndex(1);
    save(dialog, "handoff-to-host");
    dialog->reject();
    driver.trigger("settings");
    dialog = shown<QDialog>(&driver.window);
    dialog->findChild<QListWidget *>()->setCurrentRow(6);
    auto *table = shown<QTreeWidget>(dialog);
    table->setCurrentItem(table->topLevelItem(0));
    shown<QPushButton>(dialog, [](QPushButton *one) {
        return one->isEnabled() && !one->isDefault();
    })->click();
    save(dialog, "settings-hosts");
    dialog->reject();
    builder.relay.cut();
    box.ok({"handoff", "send", "3", "--to", "builder:1"});
    driver.select(far);
    save(&driver.window, "host-unreachable");
    driver.select("3");
    driver.openTab(3);
    save(&driver.window, "handoff-waiting");
    box.ok({"host", "remove", "builder"});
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
    driver.shortcut("Ctrl+1");

    const QList<std::pair<QString, QString>> tabs{
        {"terminal", "3"}, {"history", "1"}, {"handoffs", "2"}, {"changes", "3"}, {"details", "2"}};
    for (int number = 1; const auto &[name, quest] : tabs) {
        driver.select(quest);
        driver.openTab(number++);
        save(&driver.window, name);
    }
    showADaysWork(box, driver, save);
    box.ok({"quest", "say", "4", "Keep the old endpoint working too."});
    box.ok({"handoff", "send", "1", "--to", "4"});
    driver.select("4");
    driver.trigger("why");
    save(shown<QDialog>(&driver.window), "why");
    shown<QDialog>(&driver.window)->reject();
    driver.log()->view()->selectAll();
    save(&driver.window, "several");
    driver.trigger("delete");
    save(shown<QDialog>(&driver.window), "delete-several");
    shown<QDialog>(&driver.window)->reject();
    driver.trigger("search");
    save(&driver.window, "search-journal");
    box.ok({"config", "set", "privacy.index", "true"});
    driver.trigger("search");
    QTest::keyClicks(driver.window.focusWidget(), "webhook retr");
    save(&driver.window, "search-handoff");
    QTest::keyClick(driver.window.focusWidget(), Qt::Key_PageDown);
    save(&driver.window, "search");
    driver.trigger("find");
    driver.openTab(1);
    showHosts(box, driver, save);
    driver.openTab(5);
    driver.select("1");
    for (const char *name : {"handoff", "new", "cycle", "delete", "import", "switch", "settings"}) {
        driver.trigger(name);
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
