#include "cli/mcpinbox.h"

#include "cli/mcprevisions.h"
#include "cli/verb.h"

#include <thread>
#include <unistd.h>

#include <QFile>

namespace sq::cli {
namespace {

/// So that replies keep their order unless a request is slow.
constexpr int pingPatience = 200;

QJsonObject addressed(QJsonObject reply, const QJsonValue &request)
{
    reply["jsonrpc"] = "2.0";
    reply["id"] = request.isObject() ? request["id"] : QJsonValue();
    return reply;
}

void send(const QJsonDocument &line)
{
    printOut(QString::fromUtf8(line.toJson(QJsonDocument::Compact)) + '\n');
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
            takeLine(QJsonDocument::fromJson(line));
    }
    const QMutexLocker lock(&m_mutex);
    m_hasEnded = true;
    m_changed.wakeAll();
}

void McpInbox::takeLine(const QJsonDocument &line)
{
    const QMutexLocker lock(&m_mutex);
    if (line.isObject()) {
        if (line["method"] == "initialize")
            m_takesBatches = mcp::hasBatches(mcp::negotiated(line["params"]));
        take(line.object(), nullptr);
    } else if (m_takesBatches && !line.array().isEmpty()) {
        const auto batch = std::make_shared<Batch>();
        for (const QJsonValue message : line.array())
            take(message, batch);
    } else {
        take(line.isArray() ? QJsonValue(line.array()) : QJsonValue::Undefined, nullptr);
    }
}

void McpInbox::take(const QJsonValue &message, const std::shared_ptr<Batch> &batch)
{
    if (message["method"] == "notifications/cancelled") {
        for (const Request &request : m_requests) {
            if (request.message["id"] == message["params"]["requestId"])
                request.cancel.request();
        }
    }
    const bool needsNoReply = message["id"].isUndefined() || message["method"].isUndefined();
    if (message.isObject() && needsNoReply)
        return;
    if (message["method"] != "ping" || batch || mcp::isStateless(message)) {
        if (batch)
            ++batch->open;
        m_requests.push_back({message, m_owner.child(), batch});
        m_changed.wakeAll();
        return;
    }
    for (const QDeadlineTimer end(pingPatience); !m_requests.empty() && !end.hasExpired();)
        m_changed.wait(&m_mutex, end);
    send(QJsonDocument(addressed({{"result", QJsonObject()}}, message)));
}

std::optional<McpInbox::Request> McpInbox::next()
{
    const QMutexLocker lock(&m_mutex);
    while (!m_owner.requested()) {
        while (!m_requests.empty() && m_requests.front().cancel.requested())
            finishFirst({});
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
    finishFirst(reply);
}

void McpInbox::finishFirst(const QJsonObject &reply)
{
    const Request request = m_requests.front();
    m_requests.pop_front();
    const bool isWanted = !request.cancel.requested();
    if (const std::shared_ptr<Batch> &batch = request.batch) {
        if (isWanted)
            batch->replies << addressed(reply, request.message);
        if (--batch->open == 0 && !batch->replies.isEmpty())
            send(QJsonDocument(batch->replies));
    } else if (isWanted) {
        send(QJsonDocument(addressed(reply, request.message)));
    }
    m_changed.wakeAll();
}

} // namespace sq::cli
