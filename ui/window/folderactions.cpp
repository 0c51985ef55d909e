#include "window/folderactions.h"

#include "common/banner.h"
#include "common/widgets.h"

#include <QAction>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>

namespace sq {

FolderActions::FolderActions(Backend &backend, Banner &banner, QWidget *window)
    : QObject(window), m_backend(backend), m_banner(banner)
{
    const auto openFolder = [this] {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(m_quest.directory)))
            m_banner.showError(tr("No file manager could open %1.").arg(m_quest.directory));
    };
    const auto copyPath = [this] {
        QGuiApplication::clipboard()->setText(m_quest.directory);
        m_banner.showNews(tr("The folder's path is on the clipboard."));
    };
    m_actions = {makeAction(this, "shell", tr("Shell"), "Ctrl+Shift+T", "shell",
                            [this] { emit shellRequested(); }),
                 makeAction(this, "run", tr("Run"), "Ctrl+Shift+X", "play", [this] { run(); }),
                 makeAction(this, "editor", tr("Open in Editor"), "Ctrl+Shift+L", "code",
                            [this] { openEditor(); }),
                 makeAction(this, "folder", tr("Open Folder"), "", "folder", openFolder),
                 makeAction(this, "copy-path", tr("Copy Path"), "", {}, copyPath),
                 makeAction(this, "set-up", tr("Set Up Worktree"), "", {}, [this] { setUp(); })};
    setQuest({});
}

void FolderActions::setQuest(const Quest &quest)
{
    m_quest = quest;
    const bool isHere = quest.hasFolder() && hostOf(quest.id) == 0;
    const QHash<QString, bool> possible{
        {"set-up", quest.ownsWorktree}, {"editor", isHere}, {"folder", isHere}};
    for (QAction *action : std::as_const(m_actions))
        action->setEnabled(possible.value(action->objectName(), quest.hasFolder()));
}

void FolderActions::run()
{
    if (m_backend.overview().projectSettings.value(m_quest.project).run.isEmpty()) {
        m_banner.showNews(tr("The project has no run command yet."));
        m_banner.offer(tr("Project Settings…"),
                       [this] { emit actionRequested("project-settings"); });
        return;
    }
    m_backend.run(
        this, [id = m_quest.id](const Desk &desk) { return desk.runProject(id); },
        [this, id = m_quest.id](const Result<> &started) {
            if (m_banner.accept(started))
                emit runStarted(id);
        });
}

void FolderActions::setUp()
{
    m_backend.run(
        this, [id = m_quest.id](const Desk &desk) { return desk.setUpWorktree(id); },
        [this, id = m_quest.id](const Result<bool> &hasCommand) {
            if (!m_banner.accept(hasCommand))
                return;
            if (*hasCommand)
                return emit runStarted(id);
            m_banner.showNews(tr(
                "The project has no set-up command, so only the files of .worktreeinclude were copied."));
            m_banner.offer(tr("Project Settings…"),
                           [this] { emit actionRequested("project-settings"); });
        });
}

void FolderActions::openEditor(const QString &file)
{
    m_backend.run(
        this, [id = m_quest.id, file](const Desk &desk) { return desk.openInEditor(id, file); },
        [this](const Result<> &opened) {
            if (!m_banner.accept(opened))
                m_banner.offer(tr("Settings…"), [this] { emit actionRequested("settings"); });
        });
}

} // namespace sq
