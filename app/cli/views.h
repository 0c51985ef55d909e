#pragma once

#include "cli/verb.h"

/// Records as the command line prints them. The JSON fields are a public contract.
namespace sq::cli {

Result<Output> viewOf(const Context &context, const Quest &quest);
Result<Output> viewOf(const Context &context, const QList<Quest> &quests);
QJsonObject jsonOf(const Handoff &handoff);
QString isoTime(qint64 milliseconds);

} // namespace sq::cli
