#include "desk/asking.h"

#include "digest/title.h"
#include "quest/import.h"
#include "quest/lifecycle.h"
#include "quest/placement.h"
#include "quest/projectsettings.h"
#include "session/attention.h"

#include <QTemporaryDir>

namespace sq {

Result<QuestDraft> Desk::draftOf(qint64 id) const
{
    ON_HOST(id, draftOf, id);
    const Store &store = TRY(open())->store;
    if (id == 0)
        return QuestDraft{{.agent = agents().first().id}};
    const Quest quest = TRY(store.get<Quest>(id));
    const Brief brief = TRY(store.get<Brief>(id));
    return QuestDraft{quest, brief};
}

Result<QuestDraft> Desk::withFields(QuestDraft draft, const QuestFields &fields) const
{
    const qint64 host = hostFor(draft.quest.project);
    if (host == 0)
        return on(0).with(sq::withFields, draft, fields);
    // The current directory and the attachments are this machine's.
    QuestFields there = fields;
    there.attachments.clear();
    if (draft.quest.project == 0 && !fields.project)
        there.project = TRY(findProject({})).path;
    QuestDraft filled = TRY(ask(host, "withFields", &Desk::withFields, draft, there));
    for (const QString &path : attachedHere(draft) + fields.attachments)
        filled.brief.attachments << resolvedPath(path);
    return filled;
}

Quest Desk::withDefaults(const Quest &quest, const ProjectSettings &settings)
{
    return sq::withDefaults(quest, settings);
}

Quest Desk::withAgent(const Quest &quest, const AgentChoice &choice)
{
    return sq::withAgent(quest, choice);
}

Result<> Desk::checkDraft(const QuestDraft &draft) const
{
    ON_HOST(draft.quest.project, checkDraft, draft);
    return with(sq::checkDraft, draft);
}

Result<Quest> Desk::saveDraft(const QuestDraft &draft) const
{
    const qint64 host = hostFor(draft.quest.id != 0 ? draft.quest.id : draft.quest.project);
    if (host == 0)
        return on(0).with(draft.quest.id != 0 ? editQuest : createQuest, draft);
    Cargo attached;
    TRY(attached.attach(attachedHere(draft)));
    const Stowed files = TRY(stow(m_installation.home, attached));
    const Result<> sent = on(host).sendCargo(files);
    sq::dropCargo(m_installation.home, files.token);
    TRY(sent);
    return ask(host, "saveDraftWith", &Desk::saveDraftWith, draft, files);
}

Result<Quest> Desk::saveDraftWith(QuestDraft draft, const Stowed &files) const
{
    const Cargo cargo = TRY(unstow(m_installation.home, files));
    sq::dropCargo(m_installation.home, files.token);
    const QTemporaryDir unloaded(m_installation.home.path("cargo/files-XXXXXX"));
    draft.brief.attachments += TRY(cargo.unloadFiles(unloaded));
    return saveDraft(draft);
}

Result<Quest> Desk::start(qint64 quest) const
{
    ON_HOST(quest, start, quest);
    return with(startQuest, quest);
}

Result<Quest> Desk::startWithoutSetUp(qint64 quest) const
{
    ON_HOST(quest, startWithoutSetUp, quest);
    return with(sq::startWithoutSetUp, quest);
}

Result<std::optional<SetUp>> Desk::awaitSetUp(qint64 quest, int wait) const
{
    ON_HOST(quest, awaitSetUp, quest, wait);
    return with(sq::awaitSetUp, quest, wait);
}

Result<> Desk::markRead(qint64 quest) const
{
    ON_HOST(quest, markRead, quest);
    return with(sq::markRead, quest, false);
}

Result<Quest> Desk::dismiss(qint64 quest) const
{
    ON_HOST(quest, dismiss, quest);
    const Quest dismissed = TRY(reconcile(quest));
    TRY(with(sq::markRead, quest, true));
    return dismissed;
}

Result<Quest> Desk::stop(qint64 quest) const
{
    ON_HOST(quest, stop, quest);
    return with(stopQuest, quest);
}

Result<Quest> Desk::moveToBacklog(qint64 quest) const
{
    ON_HOST(quest, moveToBacklog, quest);
    return with(sq::moveToBacklog, quest);
}

Result<Quest> Desk::complete(qint64 quest) const
{
    ON_HOST(quest, complete, quest);
    return with(completeQuest, quest);
}

Result<Quest> Desk::restore(qint64 quest) const
{
    ON_HOST(quest, restore, quest);
    return with(restoreQuest, quest);
}

Result<Quest> Desk::activate(qint64 quest) const
{
    ON_HOST(quest, activate, quest);
    const Store &store = TRY(open())->store;
    if (TRY(store.get<Quest>(quest)).state != QuestState::Completed)
        return start(quest);
    const Quest restored = TRY(restore(quest));
    return restored.state == QuestState::Active ? restored : start(quest);
}

Result<Quest> Desk::undoComplete(const Quest &before) const
{
    ON_HOST(before.id, undoComplete, before);
    const Quest restored =
        TRY(before.state == QuestState::Backlog ? moveToBacklog(before.id) : restore(before.id));
    return before.activity != Activity::Stopped ? start(before.id) : restored;
}

Result<Quest> Desk::reconcile(qint64 quest) const
{
    ON_HOST(quest, reconcile, quest);
    return with(reconciled, quest);
}

Result<Removal> Desk::planRemoval(qint64 quest) const
{
    ON_HOST(quest, planRemoval, quest);
    const Store &store = TRY(open())->store;
    return with(sq::planRemoval, TRY(store.get<Quest>(quest)));
}

QString Desk::describe(const Removal &removal)
{
    return removal.describe();
}

Result<> Desk::deleteQuest(qint64 quest, const std::optional<Removal> &approved) const
{
    ON_HOST(quest, deleteQuest, quest, approved);
    return with(sq::deleteQuest, quest, approved);
}

Result<QList<Removal>> Desk::finishedWorktrees() const
{
    return with(sq::finishedWorktrees);
}

Result<> Desk::removeWorktrees(const QList<Removal> &approved) const
{
    for (const Removal &removal : approved) {
        if (hostOf(removal.quest) != 0)
            TRY(ask(hostOf(removal.quest), "removeWorktrees", &Desk::removeWorktrees, {removal}));
        else if (removal.isPossible())
            TRY(with(removeWorktree, removal));
    }
    return {};
}

Result<FoundSessions> Desk::findSessions() const
{
    FoundSessions found;
    const OnUnreadable note = [&](const Error &error) { found.problems << error.message; };
    const OnUnreadable skip = [&](const Error &error) { found.skipped << error.message; };
    const Redactor own = TRY(Redactor::of(m_installation.home));
    const QList<SessionFile> files = TRY(with(findNewSessions, note, skip));
    const QHash<QString, Project> projects = TRY(with(placeSessions, files));
    for (const SessionFile &file : files) {
        TRY(m_cancel.check());
        Redactor redactor = own;
        found.sessions << FoundSession{file, sessionTitle(file, redactor), file.format->name(),
                                       isRecent(file, m_installation.clock()),
                                       projects.value(folderOf(file))};
    }
    return found;
}

Result<SessionFile> Desk::findSession(const QString &transcript) const
{
    return findConversation(transcript);
}

Result<SessionPreview> Desk::previewSession(const QString &transcript) const
{
    const SessionFile file = TRY(findConversation(transcript));
    return previewOf(file, TRY(Redactor::of(m_installation.home)), m_cancel);
}

Result<QList<Quest>> Desk::importChosen(const ImportChoice &choice) const
{
    return with(sq::importSessions, choice);
}

Result<Quest> Desk::addSample() const
{
    return with(sq::addSample);
}

} // namespace sq
