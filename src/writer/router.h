#pragma once

#include "base/home.h"

#include <QHash>
#include <QStringList>

namespace sq {

/// Empty values leave the choice to the agent or the server.
struct Route
{
    QString model;
    QString effort;
};

QStringList effortLevels();

/// router-rules.toml: which model and effort each job gets.
class Router
{
public:
    /// A mistake is reported with its line. `agents` are the agents' ids; a quest type's own rule
    /// is for the first.
    static Result<Router> parse(const QString &toml, const QStringList &agents);
    static Result<Router> load(const Home &home, const QStringList &agents);
    /// The file's text, or that of the built-in rules.
    static Result<QString> text(const Home &home);
    static QString builtInText();
    /// Saves the text if it is valid.
    static Result<> save(const Home &home, const QString &toml, const QStringList &agents);

    /// `job` is "handoff", "note", "journal" or a quest type. For the first three `agent` is the
    /// seat's id. An agent other than the default one gets only what its own table says.
    Route route(const QString &job, const QString &agent = {}) const;

private:
    QHash<QString, Route> m_routes;
    QStringList m_agents;
};

} // namespace sq
