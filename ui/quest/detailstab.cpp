#include "quest/detailstab.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "desk/words.h"

#include <QJsonObject>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTimer>
#include <QTreeWidget>

namespace sq {

struct DetailsTab::Details
{
    Brief brief;
    QString supervisor;
    QList<LogEntry> log;
    Carry carry;
    QList<UsageLimit> limits;
};

DetailsTab::DetailsTab(Backend &backend, Banner &banner)
    : QuestTab(backend), m_banner(banner), m_text(new QTextBrowser),
      m_carried(tableWidget(tr("Carried to the next session"),
                            {tr("Kind"), tr("Carried to the next session")}, 1)),
      m_limitReset(new QTimer(this))
{
    m_limitReset->setInterval(std::chrono::minutes(1));
    connect(m_limitReset, &QTimer::timeout, this, [this] { reload(false); });
    m_text->setAccessibleName(tr("Details"));
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(0);
    m_text->document()->setDefaultStyleSheet("h3 { margin: 22px 0 6px 0 } p { margin: 0 }");
    flatten(m_text);
    QPushButton *retire = button(tr("Stop Carrying"), this, [this] { retireCurrent(); });
    retire->setEnabled(false);
    connect(m_carried, &QTreeWidget::currentItemChanged, retire,
            [retire](const QTreeWidgetItem *item) { retire->setEnabled(item != nullptr); });
    auto *carried = new QVBoxLayout;
    carried->addWidget(m_carried);
    QHBoxLayout *footer =
        row({hintLabel(tr("Retire an instruction or dismiss a blocker that no longer holds.")),
             retire});
    footer->setStretch(0, 1);
    carried->addLayout(footer);
    m_carriedPanel = widgetOf(carried);
    m_carriedPanel->setMaximumHeight(190);
    m_carriedPanel->hide();
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_carriedPanel);
}

void DetailsTab::reload(bool)
{
    const auto load = [shown = quest()](const Desk &desk) -> Result<Details> {
        const QuestView view = TRY(desk.recordsOf(shown.id));
        const Carry carry = TRY(desk.carriedTo(shown));
        QList<LogEntry> newest(view.log.rbegin(), view.log.rend());
        return Details{view.brief, view.supervisor, newest.mid(0, 100), carry, view.limits};
    };
    backend().load(this, load, [this](const Result<Details> &details) {
        showDetails(details.value_or(Details()));
    });
}

QString DetailsTab::describe(const Details &details) const
{
    const Quest &shown = quest();
    const Brief &brief = details.brief;
    const auto tableOf = [](const QList<std::pair<QString, QString>> &rows) {
        QString html = "<table cellspacing='0' style='margin-top:8px'>";
        for (const auto &[name, value] : rows) {
            if (!value.isEmpty())
                html +=
                    QString(
                        "<tr><td style='color:%1; white-space:nowrap; padding:0 14px 8px 0'>%2</td><td style='white-space:pre-wrap'>%3</td></tr>")
                        .arg(colour(Tone::Muted).name(), name.toHtmlEscaped(),
                             value.toHtmlEscaped());
        }
        return html + "</table>";
    };
    QStringList issues;
    for (const auto &issue : brief.issues)
        issues << QString("#%1 %2")
                      .arg(issue.toObject()["number"].toInt())
                      .arg(issue.toObject()["title"].toString());
    const QString type = QStringList{tr("Checkout"), tr("Worktree"),
                                     tr("Review of pull request %1").arg(shown.pullRequest)}
                             .value(int(shown.type));
    const QString tokens = shown.budget > 0  ? tr("%L1 of %L2").arg(shown.spent).arg(shown.budget)
                           : shown.spent > 0 ? QLocale().toString(shown.spent)
                                             : QString();
    QStringList limits;
    for (const UsageLimit &limit : details.limits)
        limits << describeLimit(limit);
    QString html =
        "<h3>" + tr("Prompt") + "</h3><p style='white-space:pre-wrap'>"
        + (brief.description.isEmpty() ? tr("None.")
                                       : elide(brief.description, 20'000).toHtmlEscaped())
        + "</p><h3>" + tr("Quest") + "</h3>";
    html += tableOf({{tr("Id"), backend().overview().referenceTo(shown.id)},
                     {tr("Type"), type},
                     {tr("Folder"), shown.directory},
                     {tr("Branch"), shown.branch},
                     {tr("Base branch"), shown.base},
                     {tr("Agent"), Desk::agent(shown.agent).name},
                     {tr("Account"), shown.account},
                     {tr("Model"), shown.model},
                     {tr("Effort"), shown.effort},
                     {tr("Supervisor"), details.supervisor},
                     {tr("Tokens"), tokens},
                     {tr("Usage"), limits.join('\n')},
                     {tr("GitHub issues"), issues.join('\n')},
                     {tr("Context projects"), brief.contextProjects.join('\n')},
                     {tr("Attachments"), (brief.attachments + brief.journals).join('\n')},
                     {tr("Created"), dateText(shown.created)}});
    QList<std::pair<QString, QString>> log;
    for (const LogEntry &entry : details.log)
        log.append({dateText(entry.time), entry.text});
    return log.isEmpty() ? html : html + "<h3>" + tr("Log") + "</h3>" + tableOf(log);
}

void DetailsTab::showDetails(const Details &details)
{
    // A limit's period ends with no change to the records.
    if (details.limits.isEmpty() || hostOf(quest().id) != 0)
        m_limitReset->stop();
    else
        m_limitReset->start();
    if (const QString html = describe(details); std::exchange(m_shownText, html) != html) {
        const int scrolled = m_text->verticalScrollBar()->value();
        m_text->setHtml(html);
        m_text->verticalScrollBar()->setValue(scrolled);
    }
    QList<QStringList> carried;
    for (const Blocker &blocker : details.carry.blockers)
        carried.append({blocker.urgent ? tr("Urgent blocker") : tr("Blocker"), blocker.text});
    for (const QString &instruction : details.carry.instructions)
        carried.append({tr("Instruction"), instruction});
    for (const QString &decision : details.carry.decisions)
        carried.append({tr("Decision"), decision});
    if (std::exchange(m_shownCarried, carried) == carried)
        return;
    m_carried->clear();
    for (const QStringList &line : std::as_const(carried))
        (new QTreeWidgetItem(m_carried, {line[0], line[1].simplified()}))
            ->setToolTip(1, plainTip(line[1]));
    m_carriedPanel->setVisible(!carried.isEmpty());
}

void DetailsTab::retireCurrent()
{
    const auto work = [project = quest().project, text = m_carried->currentItem()->text(1)](
                          const Desk &desk) { return desk.retire(project, text); };
    backend().run(this, work, [this](const Result<> &done) { m_banner.accept(done); });
}

} // namespace sq
