#pragma once

#include "writer/model.h"

namespace sq {

/// A place where a writer can sit.
struct Seat
{
    QString id; ///< As in the settings.
    QString label;
    OpenModel *open = nullptr;

    bool isBuiltIn() const { return open == nullptr; }
};

/// The seats of an installation, and the router rules for them.
class Seats
{
public:
    /// `agents` is as for Router::parse().
    Seats(Installation installation, QList<Seat> ofAgents, QStringList agents)
        : m_installation(std::move(installation)), m_ofAgents(std::move(ofAgents)),
          m_agents(std::move(agents))
    {
    }

    static Seat builtIn();
    /// In the order of the settings' choices.
    QList<Seat> all() const;
    /// The Primary seat, with "auto" resolved, and then the Secondary if there is one.
    Result<QList<Seat>> inOrder(const Cancel &cancel = {}) const;
    /// The model of a seat other than the built-in one. Fails if Local only forbids it.
    Result<std::unique_ptr<Model>> open(const Seat &seat, const Cancel &cancel = {}) const;
    Result<Router> router() const { return Router::load(m_installation.home, m_agents); }
    /// Asks the seat for one word, and returns a sentence that says what answered.
    Result<QString> test(const Seat &seat, const Cancel &cancel = {}) const;

    /// Those in use to which the user has not yet let the window send a conversation.
    Result<QList<Seat>> unapproved(const Cancel &cancel = {}) const;
    Result<> approve(const QList<Seat> &seats) const;

private:
    Result<std::optional<Seat>> chosenAs(const QString &key) const;
    QStringList approvedIds() const;

    Installation m_installation;
    QList<Seat> m_ofAgents;
    QStringList m_agents;
};

} // namespace sq
