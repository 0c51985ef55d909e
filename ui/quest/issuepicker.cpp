#include "quest/issuepicker.h"

#include "base/text.h"
#include "common/widgets.h"

#include <QListWidget>

namespace sq {

IssuePicker::IssuePicker(Backend &backend)
    : m_backend(backend), m_search(searchField(tr("Search open issues"))), m_list(new QListWidget),
      m_status(hintLabel())
{
    m_list->setAccessibleName(tr("GitHub issues"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(row({m_search, button(tr("Reload"), this, [this] { fetch(); })}));
    layout->addWidget(m_list);
    layout->addWidget(m_status);
    connect(m_search, &QLineEdit::textChanged, this, &IssuePicker::filter);
    connect(m_list, &QListWidget::itemChanged, this, &IssuePicker::selectionChanged);
}

void IssuePicker::setProject(const Project &project, const QJsonArray &selected)
{
    m_project = project;
    m_fetched = false;
    fill(selected, {});
    if (isVisible())
        fetch();
}

void IssuePicker::showEvent(QShowEvent *)
{
    if (!m_fetched)
        fetch();
}

void IssuePicker::fetch()
{
    m_fetched = true;
    m_status->setText(tr("Asking GitHub…"));
    m_backend.load(
        this,
        [project = m_project](const Desk &desk) {
            return desk.on(hostOf(project.id)).openIssuesOf(project.path);
        },
        [this, id = m_project.id](const Result<QJsonArray> &open) {
            if (id != m_project.id)
                return;
            m_status->setText(open ? tr("Open issues: %1. Those you tick are quoted to the agent.")
                                         .arg(open->size())
                                   : open.error().message);
            fill(selected(), open.value_or(QJsonArray()));
        });
}

void IssuePicker::fill(const QJsonArray &selected, const QJsonArray &open)
{
    m_list->clear();
    QSet<int> listed;
    for (const QJsonArray *issues : {&selected, &open}) {
        for (const auto &value : *issues) {
            const QJsonObject issue = value.toObject();
            const int number = issue["number"].toInt();
            if (listed.contains(number))
                continue;
            listed << number;
            auto *item = new QListWidgetItem(
                QString("#%1  %2").arg(number).arg(oneLine(issue["title"].toString())));
            item->setData(Qt::UserRole, issue);
            item->setCheckState(issues == &selected ? Qt::Checked : Qt::Unchecked);
            m_list->addItem(item);
        }
    }
    filter();
    emit selectionChanged();
}

void IssuePicker::filter()
{
    for (int index = 0; index < m_list->count(); ++index)
        m_list->item(index)->setHidden(
            !m_list->item(index)->text().contains(m_search->text().trimmed(), Qt::CaseInsensitive));
}

QJsonArray IssuePicker::selected() const
{
    QJsonArray issues;
    for (int index = 0; index < m_list->count(); ++index) {
        if (m_list->item(index)->checkState() == Qt::Checked)
            issues << m_list->item(index)->data(Qt::UserRole).toJsonObject();
    }
    return issues;
}

} // namespace sq
