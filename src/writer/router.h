#pragma once

#include "base/home.h"
#include "base/names.h"

#include <QHash>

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
    /// A mistake is reported with its line.
    static Result<Router> parse(const QString &toml);
    static Result<Router> load(const Home &home);
    /// The file's text, or that of the built-in rules.
    static Result<QString> text(const Home &home);
    static QString builtInText();
    /// Saves the text if it is valid.
    static Result<> save(const Home &home, const QString &toml);

    /// `job` is "handoff", "note", "journal" or a quest type.
    Route route(const QString &job, Agent agent = Agent::Claude) const;

private:
    QHash<QString, Route> m_routes;
};

} // namespace sq
