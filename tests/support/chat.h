#pragma once

#include "support/sandbox.h"
#include "support/server.h"

/// What an OpenAI-compatible server puts on the wire.
namespace sq::test {

QByteArray chatEvent(const QJsonObject &chunk);
/// A whole stream that says the text. With 0 tokens it reports no usage.
Response chatStream(const QString &text, const QString &finishReason = "stop",
                    qint64 promptTokens = 0, qint64 answerTokens = 0);
/// Answers chat requests from the list, whose last entry repeats, and knows no other path.
Server::Handler chatInTurn(const QList<Response> &responses);
/// Makes the server the Primary seat, with the model "small".
void useChat(const Sandbox &box, const Server &server);
/// All the text of a chat request's messages.
QString promptOf(const Request &request);

} // namespace sq::test
