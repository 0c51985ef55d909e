#pragma once

#include "agents/agentsettings.h"
#include "writer/streaming.h"

/// What the agents that can be a seat have in common.
namespace sq {

/// An agent that is run for one answer, and prints a JSON event a line.
class HeadlessModel : public Model
{
public:
    HeadlessModel(QString name, Command command)
        : m_name(std::move(name)), m_command(std::move(command))
    {
    }

    bool isLocal() const final { return false; }

protected:
    /// The program and its environment.
    Command command() const { return m_command; }
    /// Runs the command to its end, or until the question is cancelled.
    static Result<Finished> follow(Command command, const Question &question,
                                   const std::function<void(const QJsonValue &)> &onEvent);
    /// `said` is the agent's own reason, if it gave one.
    std::unexpected<Error> failure(const Finished &finished, const QString &said) const;
    /// Fails unless the stop reason is among `complete`, and the text is of a fit size.
    static Result<ModelAnswer> answerOf(const Stream &stream, const QStringList &complete,
                                        const QString &model);

private:
    QString m_name;
    Command m_command;
};

} // namespace sq
