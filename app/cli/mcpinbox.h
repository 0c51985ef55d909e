#pragma once

#include "base/cancel.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QMutex>
#include <QWaitCondition>

#include <deque>

namespace sq::cli {

/// An MCP client's requests, in their order. Standard input is read on a thread of its own, so
/// that a ping or a cancellation does not wait behind the request that is being worked on.
class McpInbox
{
public:
    /// Requests that came as one array, and get their replies as one.
    struct Batch
    {
        QJsonArray replies;
        qsizetype open = 0;
    };

    struct Request
    {
        QJsonValue message; ///< Undefined for a line that is no JSON.
        Cancel cancel;
        std::shared_ptr<Batch> batch;
    };

    static std::shared_ptr<McpInbox> open(const Cancel &owner);

    /// Blocks. Nothing once the input has ended or the owner is cancelled.
    std::optional<Request> next();
    /// Replies to the one that next() gave, unless the client has cancelled it.
    void answer(const QJsonObject &reply);

private:
    void read();
    void takeLine(const QJsonDocument &line);
    void take(const QJsonValue &message, const std::shared_ptr<Batch> &batch);
    void finishFirst(const QJsonObject &reply);

    Cancel m_owner;
    QMutex m_mutex;
    QWaitCondition m_changed;
    std::deque<Request> m_requests; ///< The first stays until it is answered.
    bool m_hasEnded = false;
    bool m_takesBatches = false;
};

} // namespace sq::cli
