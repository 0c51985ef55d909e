#pragma once

#include "base/names.h"
#include "base/result.h"

namespace sq {

struct Workspace
{
    qint64 id = 0;
    QString name;

    static constexpr const char *table = "workspaces";
    static QString missing() { return Tr::tr("There is no workspace %1."); }
    void columns(auto &&column) { column("name", name); }
};

struct Project
{
    qint64 id = 0;
    qint64 workspace = 0;
    QString name;
    QString path;
    int lastSession = 0; ///< The highest number that one of its sessions has had.

    static constexpr const char *table = "projects";
    static QString missing() { return Tr::tr("There is no project %1."); }
    void columns(auto &&column)
    {
        column("workspace", workspace);
        column("name", name);
        column("path", path);
        column("last_session", lastSession);
    }
};

/// A named configuration folder of an agent.
struct Account
{
    qint64 id = 0;
    QString agent;
    QString name;
    QString folder;

    static constexpr const char *table = "accounts";
    void columns(auto &&column)
    {
        column("agent", agent);
        column("name", name);
        column("folder", folder);
    }
};

/// A rule that is 0 or empty is off.
struct Supervisor
{
    qint64 id = 0;
    QString name;
    int contextPercent = 0;
    QString fallbackAgent;
    QString fallbackAccount;
    int mostActive = 0;
    int hourlyCap = 3;
    bool hasVacancy = false; ///< One of its quests was completed, and it has yet to act on that.

    static constexpr const char *table = "supervisors";
    static QString missing() { return Tr::tr("There is no supervisor %1."); }
    void columns(auto &&column)
    {
        column("name", name);
        column("context_percent", contextPercent);
        column("fallback_agent", fallbackAgent);
        column("fallback_account", fallbackAccount);
        column("most_active", mostActive);
        column("hourly_cap", hourlyCap);
        column("has_vacancy", hasVacancy);
    }
};

struct JournalEntry
{
    qint64 id = 0;
    qint64 project = 0;
    QString title;
    QString summary;
    QStringList tags;
    QString file;
    qint64 modified = 0; ///< Of the file, when it was last indexed.

    /// Its file was not there at the last look. It keeps its id, in case the file returns.
    static constexpr qint64 away = -1;

    static constexpr const char *table = "journals";
    static QString missing() { return Tr::tr("There is no journal entry %1."); }
    void columns(auto &&column)
    {
        column("project", project);
        column("title", title);
        column("summary", summary);
        column("tags", tags);
        column("file", file);
        column("modified", modified);
    }
};

} // namespace sq
