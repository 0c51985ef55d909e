#include "search/hitactions.h"

#include "common/banner.h"
#include "common/keptdialog.h"
#include "common/widgets.h"
#include "search/indexwidgets.h"
#include "search/journaldialog.h"

#include <QMenu>

namespace sq {

HitActions::HitActions(Backend &backend, IndexKeeper &index, Banner &banner)
    : m_backend(backend), m_banner(banner),
      m_handOff(button(tr("Hand Off"), this, [this] { handOff({}); })),
      m_resume(button(tr("Resume"), this, [this] { resume(); })),
      m_quest(button({}, this, [this] { goToQuest(); })), m_forget(new QPushButton(tr("Forget"))),
      m_edit(button(tr("Edit…"), this, [this] { editEntry(); })),
      m_delete(button(tr("Delete…"), this, [this] { deleteEntry(); }))
{
    m_handOff->setIcon(icon("scroll"));
    m_resume->setIcon(icon("play"));
    m_quest->setIcon(icon("flag"));
    auto *menu = new QMenu(m_forget);
    menu->addAction(tr("Forget This Session…"), this, [this, &index] {
        askToForget(
            index, {.transcript = m_hit.conversation.conversation, .host = m_hit.conversation.host},
            m_hit.title, m_banner);
    });
    m_forgetProject = menu->addAction(tr("Forget This Project…"), this, [this, &index] {
        askToForget(index, {.folder = m_hit.conversation.folder, .host = m_hit.conversation.host},
                    m_hit.conversation.project, m_banner);
    });
    m_forget->setMenu(menu);
    setLayout(row({m_handOff, m_resume, m_quest, m_edit, m_delete, nullptr, m_forget}));
    refresh();
}

void HitActions::showHit(const ResultRow &hit)
{
    m_hit = hit;
    refresh();
}

Quest HitActions::quest() const
{
    return m_backend.overview().quest(std::max(m_hit.conversation.quest, m_hit.document.quest));
}

bool HitActions::isEarlierSession() const
{
    return m_hit.conversation.quest != 0 && quest().id != 0
           && quest().session != m_hit.conversation.session;
}

QString HitActions::remark() const
{
    if (m_hit.conversation.isDeleted)
        return tr(
            "Its transcript has been deleted, so it cannot be resumed or handed off. This is what the index has kept.");
    if (isEarlierSession())
        return tr("Its quest has gone on in a later session, so this one cannot be resumed.");
    return {};
}

void HitActions::refresh()
{
    const bool isConversation = m_hit.kind == ResultRow::Kind::Conversation;
    const bool isUsable = isConversation && !m_hit.conversation.isDeleted && !m_isAdopting;
    const bool hasQuest = quest().id != 0;
    for (QPushButton *one : {m_handOff, m_resume, m_forget})
        one->setVisible(isConversation);
    for (QPushButton *one : {m_edit, m_delete})
        one->setVisible(m_hit.document.found.record.isJournal);
    m_handOff->setEnabled(isUsable);
    m_resume->setEnabled(isUsable && !isEarlierSession());
    m_quest->setText(hasQuest ? tr("Go to Quest") : tr("Make a Quest"));
    m_quest->setVisible(isConversation || hasQuest);
    m_quest->setEnabled(isUsable || hasQuest);
    m_forgetProject->setEnabled(!m_hit.conversation.folder.isEmpty());
}

void HitActions::withSession(const Then &then)
{
    if (std::exchange(m_isAdopting, true))
        return;
    refresh();
    m_banner.hide();
    const RecallHit hit =
        m_hit.kind == ResultRow::Kind::Conversation
            ? m_hit.conversation
            : RecallHit{.quest = m_hit.document.quest, .session = m_hit.document.session};
    m_backend.run(
        this, [hit](const Desk &desk) { return desk.adoptSession(hit); },
        [this, then](const Result<Session> &session) {
            m_isAdopting = false;
            refresh();
            emit hitChanged();
            if (m_banner.accept(session))
                onceListed(*session, then);
        });
}

/// The window knows of a new quest only from the next overview.
void HitActions::onceListed(const Session &session, const Then &then)
{
    if (m_backend.overview().quest(session.quest).id != 0) {
        then(session);
        return;
    }
    connect(
        &m_backend, &Backend::changed, this, [this, session, then] { onceListed(session, then); },
        Qt::SingleShotConnection);
}

void HitActions::handOff(const QString &where)
{
    withSession([this, where](const Session &session) {
        emit handOffRequested(session.quest, {session.id, where});
    });
}

void HitActions::resume()
{
    withSession([this](const Session &session) {
        m_backend.run(
            this, [session](const Desk &desk) { return desk.resumeSession(session); },
            [this](const Result<Quest> &resumed) {
                if (!m_banner.accept(resumed))
                    return;
                emit questRequested(resumed->id);
                emit terminalRequested();
            });
    });
}

void HitActions::goToQuest()
{
    if (const qint64 id = quest().id)
        emit questRequested(id);
    else
        withSession([this](const Session &session) { emit questRequested(session.quest); });
}

void HitActions::editEntry()
{
    const DocumentHit &entry = m_hit.document;
    presentKept(this, QString("entry-%1").arg(entry.found.record.id), [this, entry] {
        auto *dialog = new JournalDialog(m_backend, entry.project, entry.found.record.id, this);
        connect(dialog, &QDialog::accepted, this, &HitActions::hitChanged);
        return dialog;
    });
}

void HitActions::deleteEntry()
{
    const SearchHit &entry = m_hit.document.found;
    const auto remove = [id = entry.record.id](const Desk &desk) { return desk.deleteJournal(id); };
    confirm(this, tr("Delete the journal entry “%1”?").arg(entry.title), entry.file, tr("Delete"),
            [this, remove] {
                m_backend.run(this, remove, [this](const Result<> &done) {
                    if (m_banner.accept(done))
                        emit hitChanged();
                });
            });
}

} // namespace sq
