#pragma once

#include "writer/model.h"

namespace sq {

/// Where a conversation took place. Empty for none in particular.
struct Whereabouts
{
    QString folder;
    QString transcript;
};

/// A place where a writer can sit.
struct Seat
{
    QString id; ///< As in the settings.
    QString label;
    OpenModel *open = nullptr;
    FindEndpoint *endpoint = nullptr;
    /// Of an agent: the server that its own set-up there puts in the place of its maker's. Empty if
    /// there is none.
    Result<QString> (*provider)(const Installation &, const Whereabouts &) = nullptr;
    /// Of an agent that "auto" takes only for its own sessions: whether this is one, and the seat's
    /// server is the one that it has talked to.
    bool (*hasHeard)(const Installation &, const Whereabouts &) = nullptr;
    QString server; ///< Set by Seats::unapproved().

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
    /// The Primary seat, with "auto" resolved for a conversation from `where`, and then the
    /// Secondary if there is one.
    Result<QList<Seat>> inOrder(const Cancel &cancel = {}, const Whereabouts &where = {}) const;
    /// Those in use, each with its address and key. Fails if one cannot be opened.
    Result<QString> describe(const Cancel &cancel = {}) const;
    /// The model of a seat other than the built-in one. Fails if Local only forbids it.
    Result<std::unique_ptr<Model>> open(const Seat &seat, const Cancel &cancel = {}) const;
    Result<Router> router() const { return Router::load(m_installation.home, m_agents); }
    /// Asks the seat for one word, and returns a sentence that says what answered.
    Result<QString> test(const Seat &seat, const Cancel &cancel = {}) const;

    /// Those in use, for any conversation, to whose present server the user has not yet let the
    /// window send one. An approval that names no server becomes one of the present server.
    Result<QList<Seat>> unapproved(const Cancel &cancel = {}) const;
    Result<> approve(const QList<Seat> &seats) const;

private:
    Result<std::optional<Seat>> chosenAs(const QString &key) const;
    Result<QStringList> providersIn(const Whereabouts &where) const;
    Seat automatic(const Whereabouts &where, const Cancel &cancel) const;
    bool mayChoose(const Seat &seat, const QStringList &providers, const Cancel &cancel) const;
    Result<QList<Seat>> forOwnSessions(const Cancel &cancel) const;
    Result<QList<Seat>> reachable(const Cancel &cancel) const;
    QStringList approvals() const;

    Installation m_installation;
    QList<Seat> m_ofAgents;
    QStringList m_agents;
};

} // namespace sq
