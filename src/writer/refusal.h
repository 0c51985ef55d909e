#pragma once

#include "net/endpoint.h"
#include "net/http.h"

#include <QJsonObject>

namespace sq {

/// Why a model's server gave no answer, and whether waiting can help.
struct Refusal
{
    Error error; ///< TooLong if a smaller prompt can.
    bool mayRetry = false;
    http::Headers headers;
};

/// The error that a body or a chunk holds, in any server's shape. Empty if it holds none.
QJsonObject errorIn(const QJsonObject &body);

Refusal refusalOf(const http::Response &response, const Endpoint &endpoint);
/// For an error that came after the status 200.
Refusal refusalOf(const QJsonObject &error, const http::Headers &headers, const Endpoint &endpoint);

} // namespace sq
