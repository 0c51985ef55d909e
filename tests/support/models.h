#pragma once

#include "support/server.h"

#include <mutex>

/// What the model APIs put on the wire.
namespace sq::test {

QByteArray event(const QString &type, QJsonObject data = {});
/// A Messages API stream that says the text, after some thinking.
QByteArray anthropicStream(const QString &text, const QString &stopReason = "end_turn");
Response anthropicError(int status, const QString &type, const QString &message,
                        const QByteArray &headers = {});
/// A summary such as a model writes, titled "Upload Limit Handoff".
QString modelSummary();

/// A Messages API that the process's environment points at. It stops half-way through
/// modelSummary() until `released` is set.
struct PausingApi
{
    PausingApi();

    std::atomic_bool released = false;
    Server server;
};
/// Points the process's environment at the server, with a dummy key.
void useApi(const Server &server);
inline const char *const apiKey = "dummy-key-0123456789";

/// Stands in for the model of any agent. It answers "OK.", except that a last message
/// with RUN_TOOL gets, once, a shell call that needs permission, RUN_SLOW an answer that is held
/// until release(), and RUN_LIMIT a usage-limit error from the Messages or Chat Completions API.
/// In the first, RUN_SERVER gets a command that stays in the background; in the second, RUN_WRITE
/// and a path get a call that writes the file.
class AgentModel
{
public:
    AgentModel();

    QString url() const { return m_server.url(); }

    void release() { m_released = true; }
    /// The call that the Messages API answers the next RUN_NAMED with.
    void nameCall(const QString &tool, const QJsonObject &input);
    /// The bodies of the agents' requests, without those for a title.
    QStringList turns() const;
    /// The first that holds the text, or an empty string.
    QString firstWith(const QString &text) const;

private:
    Response answer(const Request &request);

    std::atomic_bool m_released = false;
    bool m_called = false;
    std::mutex m_mutex;
    std::optional<std::pair<QJsonObject, QString>> m_namedCall;
    Server m_server;
};

} // namespace sq::test
