#include "history/historytab.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "courier/consent.h"
#include "history/sessionrow.h"

#include <QScrollArea>

namespace sq {
namespace {

constexpr int pageSize = 40;

} // namespace

HistoryTab::HistoryTab(Backend &backend, Banner &banner)
    : ReadingTab(backend), m_banner(banner), m_scope(new QComboBox), m_list(new QVBoxLayout),
      m_empty(new EmptyPane("comment")), m_more(button(tr("Show Earlier Sessions"), this, [this] {
          m_limit += pageSize;
          reload(false);
      }))
{
    m_scope->addItems({tr("This quest"), tr("The whole project")});
    m_scope->setAccessibleName(tr("Whose sessions to list"));
    m_empty->describe(tr("No sessions yet"),
                      tr("Start the quest, and each conversation is listed here."));
    auto *content = new QVBoxLayout;
    content->addLayout(m_list);
    content->addWidget(m_more);
    content->addWidget(m_empty, 1);
    content->addStretch();
    QScrollArea *scroller = scrollArea(widgetOf(content));
    scroller->setWidgetResizable(true);

    auto *layout = new QVBoxLayout(page());
    layout->addLayout(row({m_scope, nullptr}));
    layout->addWidget(scroller);
    m_more->hide();
    connect(m_scope, &QComboBox::currentIndexChanged, this, [this] { reload(true); });
    // Time passes, and an imported session may be talked in elsewhere. A host is not polled.
    m_again.callOnTimeout(this, [this] {
        if (hostOf(quest().id) == 0)
            showQuest(quest());
    });
    m_again.start(std::chrono::seconds(5));
}

void HistoryTab::reload(bool afresh)
{
    followQuest(afresh);
    if (afresh)
        m_limit = pageSize;
    const bool ofProject = m_scope->currentIndex() == 1;
    const auto load = [shown = quest(), ofProject, limit = m_limit](const Desk &desk) {
        return desk.history(shown, ofProject, limit);
    };
    backend().load(this, load, [this](const Result<QList<SessionStatus>> &sessions) {
        if (m_banner.accept(sessions))
            showSessions(sessions->mid(0, m_limit));
    });
}

void HistoryTab::addRow()
{
    auto *row = new SessionRow;
    connect(row, &SessionRow::clicked, this,
            [this, row] { read(row->session().quest, row->session().id); });
    connect(row, &SessionRow::noteRequested, this, [this, row] {
        withConsent(backend(), quest().id, row,
                    [this, session = row->session()](bool offline) { handOff(session, offline); });
    });
    m_list->addWidget(row);
    m_rows << row;
}

void HistoryTab::showSessions(const QList<SessionStatus> &sessions)
{
    while (m_rows.size() > sessions.size())
        delete m_rows.takeLast();
    while (m_rows.size() < sessions.size())
        addRow();
    for (qsizetype index = 0; index < sessions.size(); ++index)
        m_rows[index]->showStatus(sessions[index], backend().installation().clock());
    m_empty->setVisible(sessions.isEmpty());
    m_more->setVisible(sessions.size() == m_limit);
}

void HistoryTab::handOff(const Session &session, bool offline)
{
    m_banner.showNews(tr("Handing off…"), true);
    backend().run(
        this, [id = session.id, offline](const Desk &desk) { return desk.writeNote(id, offline); },
        [this, session](const Result<std::pair<Handoff, QString>> &note) {
            if (m_banner.accept(note))
                m_banner.showNews(note->second);
            else if (note.error().kind == Error::Kind::Writer)
                m_banner.offer(tr("Write without a model"),
                               [this, session] { handOff(session, true); });
        });
}

} // namespace sq
