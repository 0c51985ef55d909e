#pragma once

#include "desk/views.h"

#include <QJsonObject>

namespace sq {

// The fields are a public contract: add to them, and never rename or remove one.
QJsonObject jsonOf(const Account &account);
QJsonObject jsonOf(const ChangedFile &file);
QJsonObject jsonOf(const ChangeList &changes, const WorkStatus &status);
QJsonObject jsonOf(const Explanation &explanation);
QJsonObject jsonOf(const Finding &finding);
QJsonObject jsonOf(const Forgotten &forgotten);
QJsonObject jsonOf(const Handoff &handoff);
QJsonObject jsonOf(const HostStatus &status);
QJsonObject jsonOf(const IndexStatus &status);
QJsonObject jsonOf(const JournalEntry &entry);
QJsonObject jsonOf(const Message &message);
QJsonObject jsonOf(const ProjectView &view);
QJsonObject jsonOf(const Pruned &pruned);
QJsonObject jsonOf(const QuestView &view);
QJsonObject jsonOf(const RecallHit &hit);
QJsonObject jsonOf(const Resumption &resumption);
QJsonObject jsonOf(const SearchHit &hit);
QJsonObject jsonOf(const SummaryView &view);
QJsonObject jsonOf(const Supervisor &supervisor);
QJsonObject jsonOf(const TranscriptView &view);

template <typename View>
QJsonArray jsonOf(const QList<View> &views)
{
    QJsonArray array;
    for (const View &view : views)
        array << jsonOf(view);
    return array;
}

QString isoTime(qint64 milliseconds);

} // namespace sq
