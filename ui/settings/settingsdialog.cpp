#include "settings/settingsdialog.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "settings/pages.h"

#include <QListWidget>
#include <QScrollArea>
#include <QStackedWidget>

namespace sq {

SettingsDialog::SettingsDialog(Backend &backend, IndexKeeper &keeper, QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Settings"));
    auto *banner = new Banner(this);
    auto *list = new QListWidget;
    list->setAccessibleName(tr("Pages"));
    list->setFixedWidth(150);
    flatten(list);
    auto *stack = new QStackedWidget;
    const auto privacy = [&keeper](SettingsPage &page) { pages::privacy(page, keeper); };
    const QList<std::pair<QString, std::function<void(SettingsPage &)>>> all{
        {tr("General"), pages::general},   {tr("Agents"), pages::agents},
        {tr("Writers"), pages::writers},   {tr("Router Rules"), pages::routerRules},
        {tr("Accounts"), pages::accounts}, {tr("Supervisors"), pages::supervisors},
        {tr("Hosts"), pages::hosts},       {tr("Privacy"), privacy},
        {tr("Storage"), pages::storage}};
    for (const auto &[name, fill] : all) {
        (new QListWidgetItem(name, list))->setSizeHint({0, fontMetrics().height() + 14});
        auto *scroller = new QScrollArea;
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setWidgetResizable(true);
        stack->addWidget(scroller);
    }
    // A page is filled when it is first shown, as some ask the keychain or walk the disk.
    connect(list, &QListWidget::currentRowChanged, this,
            [this, &backend, banner, stack, all](int index) {
                banner->hide();
                stack->setCurrentIndex(index);
                if (auto *scroller = qobject_cast<QScrollArea *>(stack->currentWidget());
                    !scroller->widget()) {
                    auto *page = new SettingsPage(backend, *banner);
                    all[index].second(*page);
                    connect(page, &SettingsPage::saved, this, &SettingsDialog::saved);
                    scroller->setWidget(page);
                }
            });
    QVBoxLayout *side = column({list});
    side->setContentsMargins(space::gap, space::inset, space::gap, space::inset);
    QHBoxLayout *footer = row({nullptr, button(tr("Close"), this, [this] { reject(); })});
    footer->setContentsMargins(space::margin, space::inset, space::margin, space::inset);
    QVBoxLayout *content = column({stack, surface(Tone::Pane, footer, Qt::TopEdge)});
    content->setStretch(0, 1);
    QHBoxLayout *layout = row({surface(Tone::List, side, Qt::RightEdge)});
    layout->addLayout(content, 1);
    layout->setSpacing(0);
    setLayout(layout);
    list->setCurrentRow(0);
    resize(840, 640);
}

} // namespace sq
