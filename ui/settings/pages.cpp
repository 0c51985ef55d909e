#include "settings/pages.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "document/sourceview.h"

#include <QCheckBox>
#include <QFormLayout>

namespace sq::pages {
namespace {

void testSeats(SettingsPage &page)
{
    page.afterSaving([&page] {
        page.banner().showNews(Tr::tr("Testing…"), true);
        page.backend().load(&page, &Desk::testSeats, [&page](const Result<QStringList> &answer) {
            if (page.banner().accept(answer))
                page.banner().showNews(answer->join('\n'), true);
        });
    });
}

void addServiceStatus(SettingsPage &page, const QString &service)
{
    page.addStatus(service + "-status",
                   [service](const Desk &desk) { return desk.describeService(service); });
}

void measureStorage(SettingsPage &page, QLabel *label)
{
    page.backend().load(label, &Desk::spaceUsed, [label](const Result<SpaceUsed> &used) {
        label->setText(used ? Tr::tr("%1 in all: handoffs %2, worktrees %3")
                                  .arg(sizeText(used->all), sizeText(used->handoffs),
                                       sizeText(used->worktrees))
                            : used.error().message);
    });
}

void offerWorktrees(SettingsPage &page, QLabel *used, const QList<Removal> &removals)
{
    QStringList details;
    QStringList titles;
    for (const Removal &removal : removals) {
        details << removal.title + '\n' + Desk::describe(removal);
        if (removal.isPossible())
            titles << removal.title;
    }
    if (titles.isEmpty()) {
        page.banner().showNews((page.banner().text() + '\n' + details.join('\n')).trimmed(), true);
        return;
    }
    const auto remove = [removals](const Desk &desk) { return desk.removeWorktrees(removals); };
    confirm(&page, Tr::tr("Remove the worktrees of completed quests?"), details.join("\n\n"),
            Tr::tr("Remove Worktrees"), [&page, used, remove, titles] {
                page.backend().run(&page, remove, [&page, used, titles](const Result<> &done) {
                    if (page.banner().accept(done))
                        page.banner().showNews(Tr::tr("Removed the worktree(s) of %n quest(s): %1.",
                                                      nullptr, int(titles.size()))
                                                   .arg(titles.join(", ")),
                                               true);
                    measureStorage(page, used);
                });
            });
}

QString describePruned(const Pruned &pruned)
{
    QStringList names;
    for (const QString &file : pruned.files)
        names << QFileInfo(file).fileName();
    return names.isEmpty()
               ? Tr::tr("No handoff was old enough to be removed.")
               : Tr::tr("Removed %n old handoff(s), %1: %2.", nullptr, int(names.size()))
                     .arg(sizeText(pruned.bytes), names.join(", "));
}

void cleanUp(SettingsPage &page, QLabel *used)
{
    using Found = std::pair<Pruned, QList<Removal>>;
    const auto work = [](const Desk &desk) -> Result<Found> {
        const Pruned pruned = TRY(desk.prune());
        const QList<Removal> removals = TRY(desk.finishedWorktrees());
        return Found{pruned, removals};
    };
    page.backend().run(&page, work, [&page, used](const Result<Found> &found) {
        if (!page.banner().accept(found))
            return;
        page.banner().showNews(describePruned(found->first), true);
        measureStorage(page, used);
        offerWorktrees(page, used, found->second);
    });
}

void addOutsideHook(SettingsPage &page, const AgentProfile &agent)
{
    auto *hook = new QCheckBox(Tr::tr("Give %1 the latest note there too").arg(agent.name));
    page.form().addRow(hook);
    const auto refresh = [&page, hook, id = agent.id] {
        page.backend().run(
            hook, [id](const Desk &desk) { return desk.hasOutsideHook(id); },
            [hook](const Result<bool> &has) { hook->setChecked(has.value_or(false)); });
    };
    QObject::connect(
        hook, &QCheckBox::clicked, &page, [&page, refresh, id = agent.id](bool wanted) {
            page.backend().run(
                &page, [id, wanted](const Desk &desk) { return desk.setOutsideHook(id, wanted); },
                [&page, refresh](const Result<> &done) {
                    page.banner().accept(done);
                    refresh();
                });
        });
    refresh();
}

void addOwnSecrets(SettingsPage &page)
{
    page.addHeading(Tr::tr("More to remove from handoffs"));
    auto *editor = new QPlainTextEdit;
    editor->setAccessibleName(Tr::tr("More to remove from handoffs"));
    editor->setPlaceholderText(Tr::tr("On each line a value, or a /pattern/"));
    editor->setTabChangesFocus(true);
    editor->setFixedHeight(editor->fontMetrics().lineSpacing() * 5);
    page.backend().run(&page, &Desk::ownSecrets, [&page, editor](const Result<QString> &text) {
        if (page.banner().accept(text) && !text->isEmpty())
            editor->setPlainText(text->trimmed());
    });
    const auto save = [&page, editor] {
        page.backend().run(
            &page,
            [text = editor->toPlainText()](const Desk &desk) { return desk.saveOwnSecrets(text); },
            [&page, editor](const Result<> &done) {
                editor->document()->setModified(!done);
                if (page.banner().accept(done))
                    page.banner().showNews(
                        Tr::tr("Saved. What is written from now on leaves these out."));
            });
    };
    page.form().addRow(editor);
    page.form().addRow(row({nullptr, button(Tr::tr("Save List"), &page, save)}));
}

} // namespace

void general(SettingsPage &page)
{
    page.addChoice(Tr::tr("Theme:"), "window.theme",
                   {Tr::tr("Follow the system"), Tr::tr("Light"), Tr::tr("Dark")});
    page.addChoice(Tr::tr("Language:"), "window.language",
                   {Tr::tr("Follow the system"), "English", "简体中文（机器翻译）"});
    page.addHint(Tr::tr("A change of language takes effect at the next start."));
    page.addFixedFont(Tr::tr("Terminal font:"), "window.terminal-font");
    page.addText(Tr::tr("Editor:"), "window.editor",
                 Tr::tr("Its command, such as: code --new-window"));
    page.addFlag(Tr::tr("Notify me when a quest needs me"), "window.notifications");
    page.addHeading("GitHub");
    page.addAddress(Tr::tr("API address:"), "github.api-url", Tr::tr("From the project's remote"));
    page.addSecret(Tr::tr("Token:"), "github");
    addServiceStatus(page, "github");
    page.addHint(Tr::tr(
        "GH_TOKEN and GITHUB_TOKEN come before this token, and that of the gh program after it."));
}

void writers(SettingsPage &page)
{
    page.addHint(Tr::tr(
        "A writer composes the text of a handoff: a model, or the built-in writer, which needs none."));
    QStringList seats;
    for (const Seat &seat : page.backend().desk().seats())
        seats << seat.label;
    page.addChoice(Tr::tr("Primary:"), "seats.primary", QStringList(Tr::tr("Automatic")) + seats);
    page.addChoice(Tr::tr("Secondary:"), "seats.secondary", QStringList(Tr::tr("None")) + seats);
    page.addStatus("seats-status", &Desk::describeSeats);
    page.form().addRow(
        QString(),
        row({button(Tr::tr("Test Connection"), &page, [&page] { testSeats(page); }), nullptr}));
    page.addHint(Tr::tr(
        "The Secondary is tried when the Primary fails. Automatic is the API if there is a key, else an installed agent that can write, else the built-in writer. It keeps to the provider that your agent is set up for."));
    page.addHeading(Tr::tr("Anthropic API"));
    page.addAddress(Tr::tr("Address:"), "anthropic.base-url", Tr::tr("Not set"));
    page.addSecret(Tr::tr("Key:"), "anthropic");
    addServiceStatus(page, "anthropic");
    page.addHeading(Tr::tr("OpenAI-compatible server"));
    page.addAddress(Tr::tr("Address:"), "openai.base-url", Tr::tr("Not set"));
    page.addText(Tr::tr("Model:"), "openai.model");
    page.addText(Tr::tr("Character limit:"), "openai.max-characters");
    page.addSecret(Tr::tr("Key:"), "openai");
    addServiceStatus(page, "openai");
}

void routerRules(SettingsPage &page)
{
    auto *editor = new SourceView(page.backend(), "toml");
    editor->setAccessibleName(Tr::tr("Router Rules"));
    editor->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    editor->setMinimumHeight(400);
    page.backend().run(&page, &Desk::routerRules, [&page, editor](const Result<QString> &text) {
        if (page.banner().accept(text))
            editor->setPlainText(*text);
    });
    const auto save = [&page, editor] {
        page.backend().run(
            &page,
            [text = editor->toPlainText()](const Desk &desk) { return desk.saveRouterRules(text); },
            [&page, editor](const Result<> &done) {
                editor->document()->setModified(!done);
                if (page.banner().accept(done))
                    page.banner().showNews(Tr::tr("The rules are saved."));
            });
    };
    page.form().addRow(editor);
    page.form().addRow(row({button(Tr::tr("Show the Built-in Rules"), &page,
                                   [editor] { editor->setPlainText(Desk::builtInRouterRules()); }),
                            nullptr, button(Tr::tr("Save Rules"), &page, save)}));
}

void privacy(SettingsPage &page, IndexKeeper &index)
{
    page.addFlag(
        Tr::tr("Memory"), "privacy.memory",
        Tr::tr(
            "Sessions leave notes, and a new session starts from the latest. With this off, none is written or given."));
    page.addFlag(Tr::tr("Local only"), "privacy.local-only",
                 Tr::tr("Allows only the built-in writer and servers on this machine."));
    addIndexSection(page, index);
    addOwnSecrets(page);
    page.addHeading(Tr::tr("Work that you did not ask for"));
    page.addText(Tr::tr("Minutes of quiet before a note:"), "memory.quiet-minutes");
    page.addText(Tr::tr("Uses of a model a day:"), "memory.daily-seat-cap");
    page.addHint(Tr::tr(
        "With 0, these notes and the handoffs of supervisors come from the built-in writer."));
    page.addHeading(Tr::tr("Sessions started outside Sidequest"));
    for (const AgentProfile &agent : Desk::agentsWithHooks())
        addOutsideHook(page, agent);
    page.addHint(
        Tr::tr("Adds a start-up hook to your own settings of that agent, or takes it out."));
}

void storage(SettingsPage &page)
{
    page.addChoice(
        Tr::tr("Handoff Retention"), "storage.retention",
        {Tr::tr("7 days"), Tr::tr("30 days"), Tr::tr("90 days"), Tr::tr("Never delete")});
    page.addHint(Tr::tr(
        "A handoff that has yet to reach its agent stays, as do journal entries and each open quest's newest note."));
    QLabel *used = plainLabel(Tr::tr("Measuring…"));
    page.form().addRow(Tr::tr("Space used"), used);
    page.form().addRow(QString(), row({button(Tr::tr("Clean Up Now"), &page,
                                              [&page, used] { cleanUp(page, used); }),
                                       nullptr}));
    page.addHint(Tr::tr(
        "Removes old handoffs, then lists the worktrees of completed quests and asks before any goes."));
    measureStorage(page, used);
}

} // namespace sq::pages
