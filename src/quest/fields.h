#pragma once

#include "quest/draft.h"

namespace sq {

/// Changes to a draft by name, as a person gives them. What is not set stays, and lists add.
struct QuestFields
{
    std::optional<QString> project;
    std::optional<QString> title;
    std::optional<QString> description;
    std::optional<QuestType> type;
    std::optional<QString> base;
    std::optional<QString> branch;
    std::optional<int> pullRequest;
    std::optional<qint64> budget;
    std::optional<QString> supervisor;
    std::optional<QList<int>> issues;
    QStringList contextProjects;
    QStringList attachments;
    QList<qint64> journals;
    AgentChoice agent;
    bool active = false;
};

/// A draft that has no project yet takes the defaults of the one that it gets.
Result<QuestDraft> withFields(const Context &context, QuestDraft draft, const QuestFields &fields);

} // namespace sq
