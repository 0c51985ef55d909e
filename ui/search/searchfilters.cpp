#include "search/searchfilters.h"

#include "base/text.h"
#include "common/widgets.h"

#include <QDateEdit>

namespace sq {
namespace {

enum Kind { Everything, Conversations, Handoffs, Journal };
enum Period { AnyTime, Today, Week, Month, Between };

QDateEdit *dateField(const QString &name, QDate date)
{
    auto *field = new QDateEdit(date);
    field->setAccessibleName(name);
    field->setCalendarPopup(true);
    field->setDisplayFormat("yyyy-MM-dd");
    return field;
}

} // namespace

QString speakerLabel(Speaker speaker)
{
    const QStringList labels{Tr::tr("You"), Tr::tr("The agent"), Tr::tr("A tool call")};
    return labels.value(int(speaker));
}

SearchFilters::SearchFilters(Backend &backend)
    : m_backend(backend), m_kind(addBox(tr("Kind"), {tr("Everything"), tr("Conversations"),
                                                     tr("Handoffs"), tr("Journal")})),
      m_project(addBox(tr("Project"), {tr("Any project")})),
      m_agent(addBox(tr("Agent"), {tr("Any agent")})),
      m_speaker(addBox(tr("Speaker"), {tr("Any speaker"), speakerLabel(Speaker::User),
                                       speakerLabel(Speaker::Agent), speakerLabel(Speaker::Tool)})),
      m_period(addBox(tr("Date"), {tr("Any time"), tr("Today"), tr("The last 7 days"),
                                   tr("The last 30 days"), tr("Between…")})),
      m_first(dateField(tr("First day"), backend.installation().clock().date().addMonths(-1))),
      m_last(dateField(tr("Last day"), backend.installation().clock().date())),
      m_days(widgetOf(row({m_first, plainLabel("–"), m_last}))),
      m_clear(button(tr("Clear Filters"), this, [this] { clear(); }))
{
    for (const AgentProfile &agent : Desk::agents())
        m_agent->addItem(agent.name, agent.id);
    setLayout(row({m_kind, m_project, m_agent, m_speaker, m_period, m_days, m_clear, nullptr}));
    m_days->hide();
    m_clear->setFlat(true);
    m_clear->hide();
    for (const QDateEdit *field : {m_first, m_last})
        connect(field, &QDateEdit::dateChanged, this, &SearchFilters::changed);
    connect(&backend, &Backend::changed, this, &SearchFilters::listProjects);
    listProjects();
}

QComboBox *SearchFilters::addBox(const QString &name, const QStringList &choices)
{
    auto *box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->addItems(choices);
    connect(box, &QComboBox::currentIndexChanged, this, &SearchFilters::onChanged);
    m_boxes << box;
    return box;
}

void SearchFilters::listProjects()
{
    QList<std::pair<QString, qint64>> projects;
    for (const Project &project : m_backend.overview().projects)
        projects.emplaceBack(elide(project.name, 32), project.id);
    if (std::exchange(m_projects, projects) == projects)
        return;
    const QVariant chosen = m_project->currentData();
    QSignalBlocker quiet(m_project);
    while (m_project->count() > 1)
        m_project->removeItem(m_project->count() - 1);
    for (const auto &[name, id] : std::as_const(projects))
        m_project->addItem(name, id);
    selectData(m_project, chosen);
    quiet.unblock();
    if (m_project->currentData() != chosen)
        onChanged();
}

void SearchFilters::onChanged()
{
    m_days->setVisible(m_period->currentIndex() == Between);
    m_clear->setVisible(isNarrowed());
    emit changed();
}

RecallQuery SearchFilters::query() const
{
    RecallQuery query{.project = m_project->currentData().toLongLong(),
                      .agent = m_agent->currentData().toString()};
    if (m_speaker->currentIndex() > 0)
        query.speaker = Speaker(m_speaker->currentIndex() - 1);
    const QDateTime now = m_backend.installation().clock().toLocalTime();
    const int period = m_period->currentIndex();
    if (period == Today) {
        query.since = now.date().startOfDay();
    } else if (period == Week || period == Month) {
        query.since = now.addDays(period == Week ? -7 : -30);
    } else if (period == Between) {
        query.since = std::min(m_first->date(), m_last->date()).startOfDay();
        query.until = std::max(m_first->date(), m_last->date()).endOfDay();
    }
    return query;
}

bool SearchFilters::wantsConversations() const
{
    return m_kind->currentIndex() == Everything || m_kind->currentIndex() == Conversations;
}

std::optional<DocumentKinds> SearchFilters::documentKinds() const
{
    switch (m_kind->currentIndex()) {
    case Conversations:
        return std::nullopt;
    case Handoffs:
        return DocumentKinds::Handoffs;
    case Journal:
        return DocumentKinds::Journal;
    default:
        return DocumentKinds::Both;
    }
}

bool SearchFilters::isNarrowed() const
{
    return std::ranges::any_of(m_boxes,
                               [](const QComboBox *box) { return box->currentIndex() > 0; });
}

void SearchFilters::clear()
{
    for (QComboBox *box : std::as_const(m_boxes))
        box->setCurrentIndex(0);
}

} // namespace sq
