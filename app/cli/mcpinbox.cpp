#include "cli/mcpinbox.h"

#include "cli/verb.h"

#include <thread>
#include <unistd.h>

#include <QFile>

namespace sq::cli {
namespace {

/// So that replies keep their order unless a request is slow.
constexpr int pingPatience = 200;

void send(QJsonObject reply, const QJsonDocument &request)
{
    reply["jsonrpc"] = "2.0";
    reply["id"] = request.isObject() ? request["id"] : QJsonValue();
    printOut(QString::fromUtf8(QJsonDocument(reply).toJson(QJsonDocument::Compact)) + '\n');
}

} // namespace

std::shared_ptr<McpInbox> McpInbox::open(const Cancel &owner)
{
    auto inbox = std::make_shared<McpInbox>();
    inbox->m_owner = owner;
    // Nothing can interrupt a read, so the thread shares the inbox and is never waited for.
    std::thread([inbox] { inbox->read(); }).detach();
    return inbox;
}

void McpInbox::read()
{
    // Not through stdio, whose lock this thread would still hold when the program ends.
    QFile input;
    const bool isOpen = input.open(STDIN_FILENO, QFile::ReadOnly | QFile::Unbuffered);
    for (QByteArray line; isOpen && !(line = input.readLine()).isEmpty();) {
        if (!line.trimmed().isEmpty())
            take(QJsonDocument::fromJson(line));
    }
    const QMutexLocker lock(&m_mutex);
    m_hasEnded = true;
    m_changed.wakeAll();
}

void McpInbox::take(const QJsonDocument &message)
{
    const QMutexLocker lock(&m_mutex);
    if (message["method"] == "notifications/cancelled") {
        for (const Request &request : m_requests) {
            if (request.message["id"] == message["params"]["requestId"])
                request.cancel.request();
        }
    }
    const bool needsNoReply = message["id"].isUndefined() || message["method"].isUndefined();
    if (message.isObject() && needsNoReply)
        return;
    if (message["method"] != "ping") {
        m_requests.push_back({message, m_owner.child()});
        m_changed.wakeAll();
        return;
    }
    for (const QDeadlineTimer end(pingPatience); !m_requests.empty() && !end.hasExpired();)
        m_changed.wait(&m_mutex, end);
    send({{"result", QJsonObject()}}, message);
}

std::optional<McpInbox::Request> McpInbox::next()
{
    const QMutexLocker lock(&m_mutex);
    while (!m_owner.requested()) {
        std::erase_if(m_requests,
                      [](const Request &request) { return request.cancel.requested(); });
        if (!m_requests.empty())
            return m_requests.front();
        if (m_hasEnded)
            break;
        // A signal cannot wake this.
        m_changed.wait(&m_mutex, 1000);
    }
    return std::nullopt;
}

void McpInbox::answer(const QJsonObject &reply)
{
    const QMutexLocker lock(&m_mutex);
    if (const Request &request = m_requests.front(); !request.cancel.requested())
        send(reply, request.message);
    m_requests.pop_front();
    m_changed.wakeAll();
}

} // namespace sq::cli
