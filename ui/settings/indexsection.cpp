#include "settings/pages.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "search/indexwidgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QTreeWidget>

namespace sq::pages {
namespace {

void addIndexSwitch(SettingsPage &page, IndexKeeper &index)
{
    auto *box = new QCheckBox(Tr::tr("Index conversations for the search"));
    const auto refresh = [&page, box] {
        box->setChecked(page.backend().desk().setting(indexSetting).value_or("") == "true");
        box->setEnabled(true);
    };
    const auto allow = [&page, &index, box, refresh](bool allowed) {
        box->setChecked(allowed);
        box->setEnabled(false);
        page.banner().hide();
        index.allow(allowed, box, [&page, refresh](const Result<> &done) {
            page.banner().accept(done);
            refresh();
        });
    };
    QObject::connect(box, &QCheckBox::clicked, &page, [&page, &index, box, allow](bool wanted) {
        if (wanted)
            return allow(true);
        box->setChecked(true);
        const int deleted = index.status() ? index.status()->deleted : 0;
        const QString loss =
            deleted > 0
                ? Tr::tr("%n conversation(s) whose transcript has been deleted will go for good.",
                         nullptr, deleted)
                : Tr::tr("A conversation whose transcript has been deleted goes for good.");
        confirm(&page, Tr::tr("Turn the index off, and empty it?"),
                Tr::tr("The search will find only handoffs and journal entries.") + ' ' + loss,
                Tr::tr("Turn Off and Empty"), [allow] { allow(false); });
    });
    page.form().addRow(box);
    refresh();
}

QStringList cellsOf(const Forgotten &what)
{
    if (!what.folder.isEmpty())
        return {Tr::tr("Project"), what.folder};
    return {Tr::tr("Session"), what.transcript};
}

/// Shown only while something is forgotten.
void addForgottenList(SettingsPage &page, IndexKeeper &index)
{
    QTreeWidget *table =
        tableWidget(Tr::tr("Forgotten"), {Tr::tr("Forgotten"), Tr::tr("Where it is")}, 1);
    table->setTextElideMode(Qt::ElideMiddle);
    table->setFixedHeight(table->fontMetrics().height() * 8);
    const auto listed = std::make_shared<QList<Forgotten>>();
    QPushButton *undo = button(Tr::tr("Index It Again"), &page, [&page, &index, table, listed] {
        index.unforget(listed->value(table->currentIndex().row()), &page,
                       [&page](const Result<> &done) { page.banner().accept(done); });
    });
    auto *column = new QVBoxLayout;
    column->addWidget(table);
    column->addLayout(row({nullptr, undo}));
    QWidget *section = widgetOf(column);
    page.form().addRow(section);
    section->hide();

    const auto fill = [&page, table, section, listed](const Result<QList<Forgotten>> &all) {
        if (!page.banner().accept(all))
            return;
        const int current = std::max(table->currentIndex().row(), 0);
        *listed = *all;
        table->clear();
        for (const Forgotten &what : *all)
            (new QTreeWidgetItem(table, cellsOf(what)))->setToolTip(1, plainTip(cellsOf(what)[1]));
        table->setCurrentItem(table->topLevelItem(std::min(current, int(all->size()) - 1)));
        section->setVisible(!all->isEmpty());
    };
    const auto reload = [&page, table, fill] {
        page.backend().load(table, &Desk::forgotten, fill);
    };
    QObject::connect(&index, &IndexKeeper::changedByUser, table, reload);
    reload();
}

} // namespace

void addIndexSection(SettingsPage &page, IndexKeeper &index)
{
    addIndexSwitch(page, index);
    page.addHint(Tr::tr(
        "Keeps what was said in every agent's sessions, with secrets removed, also after the agent has deleted them. Off empties it."));
    page.form().addRow(new IndexLine(index));
    addForgottenList(page, index);
    index.update();
}

} // namespace sq::pages
