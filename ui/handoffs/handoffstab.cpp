#include "handoffs/handoffstab.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "desk/words.h"
#include "document/documentview.h"
#include "handoffs/chaingraph.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedLayout>
#include <QTreeWidget>

namespace sq {
namespace {

constexpr int mostListed = 200;

} // namespace

HandoffsTab::HandoffsTab(Backend &backend, Banner &banner)
    : ReadingTab(backend), m_banner(banner), m_pages(new QStackedLayout(page())),
      m_empty(new EmptyPane("scroll")), m_graph(new ChainGraph), m_graphArea(scrollArea(m_graph)),
      m_list(tableWidget(tr("Handoffs"), {tr("Handoff"), tr("Delivery"), tr("When")})),
      m_status(hintLabel()), m_document(new DocumentView(backend))
{

    m_graphArea->setAccessibleName(tr("The quests that led here"));
    flatten(m_list);
    flatten(m_document);
    auto *listed = new QWidget;
    auto *layout = new QVBoxLayout(listed);
    layout->addWidget(m_graphArea);
    layout->addWidget(m_list);
    layout->addWidget(m_document, 1);
    layout->addLayout(toolbar());
    m_pages->addWidget(m_empty);
    m_pages->addWidget(listed);
    connect(m_graph, &ChainGraph::questClicked, this, &QuestTab::questRequested);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &HandoffsTab::showCurrent);
    connect(m_document, &DocumentView::lineRequested, this,
            [this](const QString &where) { read(current().source, current().session, where); });
}

QLayout *HandoffsTab::toolbar()
{
    const auto copy = [this] {
        QGuiApplication::clipboard()->setText(m_document->markdown());
        m_banner.showNews(tr("The handoff is on the clipboard."));
    };
    const auto keep = [this] {
        backend().run(
            this, [id = current().id](const Desk &desk) { return desk.keepAsJournal(id); },
            [this](const Result<JournalEntry> &entry) {
                if (m_banner.accept(entry))
                    m_banner.showNews(
                        tr("“%1” is in the journal, and will never be pruned.").arg(entry->title));
            });
    };
    const auto resend = [this](bool now) {
        backend().run(
            this,
            [message = current().message(), now](const Desk &desk) {
                return desk.resend(message, now, 0);
            },
            [this](const Result<Message> &sent) { m_banner.accept(sent); });
    };
    m_again = button(tr("Send Again"), this, [resend] { resend(false); });
    m_now = button(tr("Send It Now"), this, [resend] { resend(true); });
    m_withdraw = button(tr("Withdraw"), this, [this] {
        backend().run(
            this, [id = current().id](const Desk &desk) { return desk.withdrawHandoff(id); },
            [this](const Result<Handoff> &withdrawn) { m_banner.accept(withdrawn); });
    });
    auto *exporting = new QPushButton(tr("Export"));
    auto *ways = new QMenu(exporting);
    ways->addAction(tr("The Document…"), this, [this] { askWhereToExport(Packing::Document); })
        ->setObjectName("export");
    m_withWork = ways->addAction(tr("With Commits and Changes…"), this,
                                 [this] { askWhereToExport(Packing::Work); });
    m_withWork->setObjectName("export-with-work");
    exporting->setMenu(ways);
    QHBoxLayout *state = row({m_status, m_again, m_now, m_withdraw});
    state->setStretch(0, 1);
    auto *layout = new QVBoxLayout;
    layout->addLayout(state);
    layout->addLayout(row({nullptr, button(tr("Copy"), this, copy), exporting,
                           button(tr("Keep as Journal Entry"), this, keep)}));
    return layout;
}

void HandoffsTab::reload(bool afresh)
{
    followQuest(afresh);
    backend().load(
        this, [id = quest().id](const Desk &desk) { return desk.chainOf(id, mostListed); },
        [this](const Result<HandoffChain> &chain) {
            if (m_banner.accept(chain))
                showHandoffs(chain->handoffs.mid(0, mostListed),
                             chain->ancestry.mid(0, mostListed));
        });
}

Handoff HandoffsTab::current() const
{
    return m_handoffs.value(m_list->currentIndex().row());
}

QString HandoffsTab::wayOf(const Handoff &handoff) const
{
    switch (handoff.kind) {
    case HandoffKind::Note:
        return tr("Session note: %1").arg(handoff.title);
    case HandoffKind::Cycle:
        return tr("To the next session: %1").arg(handoff.title);
    case HandoffKind::Written:
        return tr("Written handover: %1").arg(handoff.title);
    case HandoffKind::Sent:
    case HandoffKind::Imported:
        break;
    }
    if (const std::optional<Crossing> &crossing = handoff.crossing)
        return (crossing->isOutgoing ? tr("To “%1” on %2") : tr("From “%1” on %2"))
            .arg(crossing->title.isEmpty() ? QString::number(crossing->number) : crossing->title,
                 crossing->machine);
    if (handoff.target == quest().id)
        return tr("From “%1”")
            .arg(handoff.sourceTitle.isEmpty() ? handoff.title : handoff.sourceTitle);
    const Quest target = backend().overview().quest(handoff.target);
    return target.id != 0 ? tr("To “%1”").arg(target.title) : tr("To a deleted quest");
}

void HandoffsTab::showHandoffs(const QList<Handoff> &handoffs, const QList<Ancestry> &chain)
{
    const bool canSend = quest().session != 0;
    m_empty->describe(
        tr("No handoffs yet"),
        tr("A handoff turns a quest's conversation into a short document for another quest's agent."),
        tr("Handoff Quest"),
        canSend ? [this] { emit actionRequested("handoff"); } : std::function<void()>());
    m_pages->setCurrentIndex(handoffs.isEmpty() ? 0 : 1);
    m_graph->setChain(quest(), chain);
    m_graphArea->setVisible(!chain.isEmpty());
    m_graphArea->setFixedHeight(std::min(m_graph->height(), 100)
                                + (m_graph->width() > width() - 24
                                       ? m_graphArea->horizontalScrollBar()->sizeHint().height()
                                       : 0)
                                + 2);

    const qint64 selected = current().id;
    m_handoffs = handoffs;
    m_list->headerItem()->setText(0,
                                  handoffs.size() < mostListed
                                      ? tr("Handoff")
                                      : tr("The newest %1; search finds the rest").arg(mostListed));

    const QSignalBlocker quiet(m_list);
    while (m_list->topLevelItemCount() > handoffs.size())
        delete m_list->takeTopLevelItem(0);
    for (int index = 0; const Handoff &handoff : handoffs) {
        QTreeWidgetItem *item = index < m_list->topLevelItemCount() ? m_list->topLevelItem(index)
                                                                    : new QTreeWidgetItem(m_list);
        item->setText(0, wayOf(handoff));
        item->setToolTip(0, plainTip(handoff.file));
        item->setText(1, deliveryLabel(handoff));
        item->setIcon(1, handoff.delivery == Delivery::None ? QIcon()
                         : isDelivered(handoff.delivery)    ? icon("check", Tone::Accent)
                                                            : icon("waiting", Tone::Warning));
        item->setText(2, agoText(handoff.created, backend().installation().clock()));
        if (index++ == 0 || handoff.id == selected)
            m_list->setCurrentItem(item);
    }
    m_list->setFixedHeight(((std::min(int(handoffs.size()), 5) + 1)
                            * std::max(m_list->sizeHintForRow(0), fontMetrics().height()))
                           + 2);
    showCurrent();
}

void HandoffsTab::showCurrent()
{
    const Handoff handoff = current();
    m_again->setVisible(remedyFor(handoff.message()) == Remedy::SendAgain);
    m_now->setVisible(remedyFor(handoff.message()) == Remedy::SendNow);
    m_withdraw->setVisible(handoff.delivery == Delivery::Held && handoff.hold == Hold::Away);
    m_withWork->setEnabled(handoff.source != 0);
    const Seat builtIn = backend().desk().seats().last();
    const QString writer = handoff.writer == builtIn.id ? builtIn.label : handoff.writer;
    m_status->setText((describeDelivery(handoff) + '\n'
                       + (handoff.writer.isEmpty() || handoff.kind == HandoffKind::Written
                              ? QString()
                              : tr("Writer: %1").arg(writer)))
                          .trimmed());
    if (handoff.id == 0)
        return;
    backend().load(
        m_list, [handoff](const Desk &desk) { return desk.documentOf(handoff); },
        [this, handoff](const Result<QString> &markdown) {
            m_document->showDocument(markdown.value_or(QString()), handoff.session != 0);
            if (!markdown)
                m_status->setText(markdown.error().message);
        });
}

void HandoffsTab::askWhereToExport(Packing packing)
{
    auto *dialog = new QFileDialog(this, tr("Export Handoff"),
                                   QDir::home().filePath(QFileInfo(current().file).fileName()));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    connect(
        dialog, &QFileDialog::fileSelected, this,
        [this, id = current().id, packing](const QString &path) { exportTo(id, path, packing); });
    present(dialog);
}

void HandoffsTab::exportTo(qint64 id, const QString &path, Packing packing)
{
    constexpr qsizetype mostShown = 12;
    backend().run(
        this, [=](const Desk &desk) { return desk.exportHandoff(id, path, packing); },
        [=, this](const Result<ExportReport> &report) {
            if (!m_banner.accept(report))
                return;
            if (report->isWritten)
                return m_banner.showNews(
                    (tr("Exported to %1").arg(path) + '\n' + report->remark).trimmed(),
                    !report->remark.isEmpty());
            QStringList places = report->secrets.mid(0, mostShown);
            if (report->secrets.size() > mostShown)
                places << tr("And %1 more.").arg(report->secrets.size() - mostShown);
            confirm(
                this, tr("The work has likely secrets. Export it with them?"),
                places.join('\n') + "\n\n"
                    + tr(
                        "They cannot be removed from commits and changes, so whoever gets the file gets them."),
                tr("Export Anyway"), [=, this] { exportTo(id, path, Packing::WorkWithSecrets); });
        });
}

} // namespace sq
