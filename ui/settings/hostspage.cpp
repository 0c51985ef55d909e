#include "settings/pages.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "desk/words.h"

#include <QFormLayout>
#include <QTreeWidget>

namespace sq::pages {
namespace {

QString describe(const HostReport &report)
{
    const HostStatus &status = report.status;
    if (!status.isReachable())
        return status.problem;
    QStringList lines{
        Tr::tr("%1 answers, with sidequest-cli %2.").arg(status.host.name, status.version),
        status.problem};
    QStringList fine;
    for (const Finding &finding : report.tools) {
        if (finding.verdict == Finding::Verdict::Fine)
            fine << finding.subject;
        else
            lines << Tr::tr("%1: %2").arg(finding.subject, finding.detail);
    }
    if (!fine.isEmpty())
        lines.insert(1, Tr::tr("Found: %1.").arg(fine.join(", ")));
    lines.removeAll(QString());
    return lines.join('\n');
}

class HostsPage : public QObject
{
public:
    explicit HostsPage(SettingsPage &page);

private:
    void addForm();
    HostStatus current() const;
    void showHosts();
    void showCurrent();
    void test(qint64 host);
    void add();
    void remove();

    SettingsPage &m_page;
    QTreeWidget *m_table = tableWidget(
        Tr::tr("Hosts"),
        {Tr::tr("Name"), Tr::tr("Destination"), Tr::tr("Connection"), Tr::tr("Version")}, 1);
    QPushButton *m_test =
        button(Tr::tr("Test Connection"), this, [this] { test(current().host.id); });
    QPushButton *m_remove = button(Tr::tr("Remove"), this, [this] { remove(); });
    QLabel *m_report = plainLabel();
    QLineEdit *m_name = new QLineEdit;
    QLineEdit *m_destination = new QLineEdit;
    QLineEdit *m_program = new QLineEdit;
    qint64 m_added = 0; ///< To be selected once it is listed.
};

HostsPage::HostsPage(SettingsPage &page) : QObject(&page), m_page(page)
{
    page.addHint(Tr::tr(
        "A host is another machine that keeps quests of its own. Install the package sidequest-cli there, with tmux, git and an agent. Sidequest connects through your ssh and its configuration, and never asks for a password or accepts a host key."));
    m_table->setFixedHeight(150);
    m_report->setObjectName("report");
    m_report->setTextInteractionFlags(Qt::TextSelectableByMouse);
    page.form().addRow(m_table);
    page.form().addRow(row({nullptr, m_test, m_remove}));
    page.form().addRow(m_report);
    addForm();
    connect(&page.backend(), &Backend::changed, this, &HostsPage::showHosts);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &HostsPage::showCurrent);
    showCurrent();
    showHosts();
}

void HostsPage::addForm()
{
    m_name->setObjectName("name");
    m_destination->setObjectName("destination");
    m_destination->setPlaceholderText(
        Tr::tr("An alias of your ssh configuration, or user@machine"));
    m_program->setObjectName("program");
    m_program->setPlaceholderText(Tr::tr("sidequest-cli, on the PATH there"));
    m_page.form().addRow(Tr::tr("Name:"), m_name);
    m_page.form().addRow(Tr::tr("Destination:"), m_destination);
    m_page.form().addRow(Tr::tr("Program:"), m_program);
    m_page.form().addRow(row({nullptr, button(Tr::tr("Save Host"), this, [this] { add(); })}));
}

HostStatus HostsPage::current() const
{
    return m_page.backend().overview().hostWith(
        idOn(m_table->currentIndex().siblingAtColumn(0).data(Qt::UserRole).toLongLong(), 0));
}

void HostsPage::showHosts()
{
    const QList<HostStatus> &hosts = m_page.backend().overview().hosts;
    if (m_table->topLevelItemCount() > hosts.size())
        m_table->clear();
    for (int index = 0; const HostStatus &status : hosts) {
        QTreeWidgetItem *item = index < m_table->topLevelItemCount() ? m_table->topLevelItem(index)
                                                                     : new QTreeWidgetItem(m_table);
        item->setData(0, Qt::UserRole, status.host.id);
        for (int column = 0; const QString &text : cellsOf(status))
            item->setText(column++, text);
        item->setToolTip(2, plainTip(status.problem));
        if (status.host.id == m_added)
            m_table->setCurrentItem(item);
        ++index;
    }
    if (m_added != 0 && current().host.id == m_added)
        test(std::exchange(m_added, 0));
}

void HostsPage::showCurrent()
{
    const HostStatus status = current();
    Backend::drop(m_report);
    m_test->setEnabled(status.host.id != 0);
    m_remove->setEnabled(status.host.id != 0);
    m_report->setText(status.problem);
    m_name->setText(status.host.name);
    m_destination->setText(status.host.destination);
    m_program->setText(status.host.program);
}

void HostsPage::test(qint64 host)
{
    m_report->setText(Tr::tr("Connecting…"));
    m_page.backend().load(
        m_report, [host](const Desk &desk) { return desk.testHost(host); },
        [this](const Result<HostReport> &report) {
            m_report->setText(report ? describe(*report) : report.error().message);
        });
}

void HostsPage::add()
{
    m_page.banner().hide();
    m_page.backend().run(
        this,
        [typed = Host{0, m_name->text(), m_destination->text(), m_program->text()}](
            const Desk &desk) { return desk.addHost(typed); },
        [this](const Result<Host> &saved) {
            if (!m_page.banner().accept(saved))
                return;
            m_added = saved->id;
            showHosts();
        });
}

void HostsPage::remove()
{
    const Host host = current().host;
    confirm(
        &m_page, Tr::tr("Remove the host “%1”?").arg(host.name),
        Tr::tr("Its quests stay on it, and go on. Handoffs that still wait for it are withdrawn."),
        Tr::tr("Remove"), [this, host] {
            m_page.backend().run(
                this, [host](const Desk &desk) { return desk.removeHost(host.id); },
                [this](const Result<> &done) { m_page.banner().accept(done); });
        });
}

} // namespace

void hosts(SettingsPage &page)
{
    new HostsPage(page);
}

} // namespace sq::pages
