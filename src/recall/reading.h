#pragma once

#include "recall/citation.h"
#include "recall/scope.h"
#include "recall/views.h"

/// What the user or an agent gets of a conversation. With no scope it is the user.
namespace sq {

Result<TranscriptView> readCited(const SessionFile &file, const LineRange &range,
                                 const Redactor &redactor, const std::optional<AgentScope> &scope,
                                 const Cancel &cancel);
Result<TranscriptView> readCited(KeptConversation kept, const LineRange &range,
                                 const std::optional<AgentScope> &scope);

/// Drops what lies past a cut, and looks for bare secrets more closely than the index can afford.
Result<> fitForAgent(const Context &context, const AgentScope &scope, QList<RecallHit> &hits);

} // namespace sq
