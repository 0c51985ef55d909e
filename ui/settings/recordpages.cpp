#include "settings/pages.h"

#include "base/files.h"
#include "common/banner.h"
#include "common/widgets.h"

#include <QFormLayout>
#include <QSpinBox>
#include <QTreeWidget>

namespace sq::pages {
namespace {

/// A table that follows the database. `cells` makes a row of a record.
template <typename Record>
std::shared_ptr<QList<Record>> addTable(SettingsPage &page, QTreeWidget *table,
                                        Result<QList<Record>> (Desk::*list)() const,
                                        QStringList (*cells)(const Record &))
{
    const auto records = std::make_shared<QList<Record>>();
    const auto shown = std::make_shared<QList<QStringList>>();
    const auto fill = [=](const Result<QList<Record>> &loaded) {
        *records = loaded.value_or(QList<Record>());
        QList<QStringList> rows;
        for (const Record &record : std::as_const(*records))
            rows << cells(record);
        if (std::exchange(*shown, rows) == rows)
            return;
        table->clear();
        for (const QStringList &row : std::as_const(rows))
            table->addTopLevelItem(new QTreeWidgetItem(row));
    };
    const auto reload = [&page, table, list, fill] { page.backend().load(table, list, fill); };
    QObject::connect(&page.backend(), &Backend::changed, table, reload);
    reload();

    page.form().addRow(table);
    return records;
}

void change(SettingsPage &page, const std::function<Result<>(const Desk &)> &work)
{
    page.banner().hide();
    page.backend().run(&page, work, [&page](const Result<> &done) { page.banner().accept(done); });
}

void addRemoveButton(SettingsPage &page, QTreeWidget *table, const std::function<void(int)> &remove)
{
    QPushButton *action =
        button(Tr::tr("Remove"), &page, [table, remove] { remove(table->currentIndex().row()); });
    action->setEnabled(false);
    QObject::connect(
        table, &QTreeWidget::currentItemChanged, action,
        [action](const QTreeWidgetItem *item) { action->setEnabled(item != nullptr); });
    page.form().addRow(row({nullptr, action}));
}

QComboBox *agentBox(const QStringList &agents)
{
    auto *box = new QComboBox;
    for (const QString &agent : agents)
        box->addItem(Desk::agent(agent).name, agent);
    return box;
}

QSpinBox *addNumber(SettingsPage &page, const QString &label, int least, int most,
                    const QString &suffix = {})
{
    auto *box = new QSpinBox;
    box->setRange(least, most);
    box->setSuffix(suffix);
    box->setSpecialValueText(least == 0 ? Tr::tr("Off") : QString());
    page.form().addRow(label, box);
    return box;
}

QStringList supervisorCells(const Supervisor &supervisor)
{
    const auto orDash = [](int number, const char *unit) {
        return number > 0 ? QString::number(number) + unit : QString("–");
    };
    return {supervisor.name, orDash(supervisor.contextPercent, "%"),
            (supervisor.fallbackAgent + ' ' + supervisor.fallbackAccount).trimmed(),
            orDash(supervisor.mostActive, ""), orDash(supervisor.hourlyCap, "")};
}

} // namespace

void accounts(SettingsPage &page)
{
    page.addHint(Tr::tr(
        "An account is a configuration folder of an agent, with its own login and transcripts. The agent asks you to log in when it first starts there. Sidequest never reads a login."));
    QTreeWidget *table =
        tableWidget(Tr::tr("Accounts"), {Tr::tr("Name"), Tr::tr("Agent"), Tr::tr("Folder")}, 2);
    const auto records =
        addTable<Account>(page, table, &Desk::accounts, [](const Account &account) {
            return QStringList{account.name, Desk::agent(account.agent).name, account.folder};
        });
    addRemoveButton(page, table, [&page, records](int index) {
        change(page, [account = records->value(index)](const Desk &desk) {
            return withoutValue(desk.removeAccount(account.agent, account.name));
        });
    });
    auto *name = new QLineEdit;
    auto *folder = new QLineEdit;
    folder->setPlaceholderText(Tr::tr("A new one in Sidequest's home"));
    QComboBox *agent = agentBox(Desk::agentIds());
    page.form().addRow(Tr::tr("Name:"), name);
    page.form().addRow(Tr::tr("Agent:"), agent);
    page.form().addRow(Tr::tr("Folder:"), folder);
    const auto add = [&page, name, agent, folder] {
        const QString path = withoutTilde(folder->text());
        change(page, [account = Account{0, agent->currentData().toString(), name->text(), path}](
                         const Desk &desk) { return withoutValue(desk.addAccount(account)); });
    };
    page.form().addRow(row({nullptr, button(Tr::tr("Add Account"), &page, add)}));
}

void supervisors(SettingsPage &page)
{
    page.addHint(Tr::tr(
        "A supervisor hands off for the quests assigned to it, between turns, and never answers a prompt for you."));
    QTreeWidget *table =
        tableWidget(Tr::tr("Supervisors"), {Tr::tr("Name"), Tr::tr("Context"), Tr::tr("Fallback"),
                                            Tr::tr("Active"), Tr::tr("Cap")});
    const auto records = addTable<Supervisor>(page, table, &Desk::supervisors, supervisorCells);
    addRemoveButton(page, table, [&page, records](int index) {
        change(page, [id = records->value(index).id](const Desk &desk) {
            return desk.removeSupervisor(id);
        });
    });
    auto *name = new QLineEdit;
    name->setObjectName("name");
    page.form().addRow(Tr::tr("Name:"), name);
    QSpinBox *percent =
        addNumber(page, Tr::tr("Cycle when the context is this full:"), 0, 100, "%");
    QComboBox *agent = agentBox(page.backend().desk().agentChoices().value_or(Desk::agentIds()));
    agent->insertItem(0, Tr::tr("Off"), "");
    page.form().addRow(Tr::tr("On a usage limit or a crash, go on in:"), agent);
    auto *account = new QLineEdit;
    account->setPlaceholderText(Tr::tr("Default"));
    page.form().addRow(Tr::tr("Under the account:"), account);
    QSpinBox *active =
        addNumber(page, Tr::tr("Start backlog quests, up to this many active:"), 0, 99);
    QSpinBox *cap = addNumber(page, Tr::tr("Hourly limit of handoffs for a quest:"), 1, 99);
    const auto show = [=](const Supervisor &supervisor) {
        name->setText(supervisor.name);
        percent->setValue(supervisor.contextPercent);
        selectData(agent, supervisor.fallbackAgent);
        account->setText(supervisor.fallbackAccount);
        active->setValue(supervisor.mostActive);
        cap->setValue(supervisor.hourlyCap);
    };
    show({.contextPercent = 80});
    QObject::connect(table, &QTreeWidget::currentItemChanged, &page, [=](QTreeWidgetItem *item) {
        if (item)
            show(records->value(table->indexOfTopLevelItem(item)));
    });
    const auto save = [=, &page] {
        const Supervisor typed{0,
                               name->text(),
                               percent->value(),
                               agent->currentData().toString(),
                               account->text().trimmed(),
                               active->value(),
                               cap->value()};
        change(page, [typed](const Desk &desk) { return withoutValue(desk.setSupervisor(typed)); });
    };
    page.form().addRow(row({nullptr, button(Tr::tr("Save Supervisor"), &page, save)}));
}

} // namespace sq::pages
