#pragma once

#include "digest/passages.h"
#include "redact/redactor.h"
#include "transcript/conversation.h"

namespace sq {

/// The rows of the conversation as it now stands, and those that were rewound along with `where`.
Result<ConversationMap> mapConversation(const SessionFile &file, const QString &where,
                                        const Cancel &cancel = {});

/// Sets what follows from the rows: the prompts, and the focus for that line reference.
Result<> completeMap(ConversationMap &map, const QString &where);

/// Their texts have a bounded size, whatever the transcript holds.
Result<QList<Passage>> readPassages(const SessionFile &file, const PassageQuery &query,
                                    Redactor redactor, const Cancel &cancel = {});

Result<QList<qsizetype>> findRows(const SessionFile &file, const QList<ConversationRow> &rows,
                                  const QString &text, Redactor redactor,
                                  const Cancel &cancel = {});

/// A passage with what its entry alone tells.
Passage passageWithoutText(const Entry &entry);

} // namespace sq
