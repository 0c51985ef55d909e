#pragma once

#include "common/backend.h"

#include <QTreeWidget>

namespace sq {

class Banner;

/// "All quests", then each workspace and each host with its projects.
class Sidebar : public QTreeWidget
{
    Q_OBJECT

public:
    Sidebar(Backend &backend, Banner &banner);

    /// The selected project, or 0.
    qint64 project() const;
    /// Selects this project, or else this workspace, once the overview has brought it.
    void awaitScope(qint64 workspace, qint64 project) { m_awaited = {workspace, project}; }
    void showAll() { setCurrentItem(topLevelItem(0)); }
    /// Asks for a folder, and adds it to the selected workspace.
    void addProject();
    void addWorkspace();
    /// Typing would change which quests are listed, and so the one that is shown.
    void keyboardSearch(const QString &) override {}
    /// Adds what can be done to the selected entry. For All quests, that is the project
    /// `otherwise`.
    void fillMenu(QMenu &menu, qint64 otherwise = 0);

signals:
    void scopeChanged(qint64 workspace, qint64 project);
    void settingsRequested(qint64 project);
    void forgetRequested(const sq::Project &project);

private:
    qint64 workspace() const;
    void rebuild();
    void showCounts();
    void showReach();
    void addProjectActions(QMenu &menu, const Project &chosen);
    void askForFolder(qint64 host, const QString &title,
                      const std::function<void(const QString &)> &take);
    void change(const std::function<Result<>(const Desk &)> &work);
    void placeProject(qint64 host, const QString &folder, const QString &name,
                      const QString &workspace);

    Backend &m_backend;
    Banner &m_banner;
    std::pair<qint64, qint64> m_awaited;
    QStringList m_shown; ///< What the tree was built from.
};

} // namespace sq
