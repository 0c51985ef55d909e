#pragma once

#include "desk/views.h"
#include "remote/wire.h"

/// How the desk's values cross between machines. The names are a contract between releases: add to
/// them, and never rename one.
namespace sq {

/// All that the quest log shows of one quest.
struct QuestRow
{
    Quest quest;
    std::optional<Glance> glance;
    std::optional<SetUp> setUp;
    std::optional<PullRequest> pull;
    std::optional<Message> waiting;
    bool isCycling = false;
};

constexpr ChangedFile::Opacity lastOf(ChangedFile::Opacity)
{
    return ChangedFile::Opacity::Repository;
}
constexpr Console lastOf(Console)
{
    return Console::Run;
}
constexpr DocumentKinds lastOf(DocumentKinds)
{
    return DocumentKinds::Journal;
}
constexpr Error::Kind lastOf(Error::Kind)
{
    return Error::Kind::Usage;
}
constexpr FileStatus lastOf(FileStatus)
{
    return FileStatus::Renamed;
}
constexpr Indexing lastOf(Indexing)
{
    return Indexing::Off;
}
constexpr Move lastOf(Move)
{
    return Move::Merge;
}
constexpr Passage::Shape lastOf(Passage::Shape)
{
    return Passage::Shape::Diff;
}
constexpr Passage::Voice lastOf(Passage::Voice)
{
    return Passage::Voice::Aside;
}
constexpr ShownLine::Kind lastOf(ShownLine::Kind)
{
    return ShownLine::Kind::Removed;
}
constexpr Stage lastOf(Stage)
{
    return Stage::Delivering;
}

void describe(Fields &field, AgentChoice &value);
void describe(Fields &field, Ancestry &value);
void describe(Fields &field, Asker &value);
void describe(Fields &field, Carry &value);
void describe(Fields &field, ChangedFile &value);
void describe(Fields &field, ChangeList &value);
void describe(Fields &field, Composition &value);
void describe(Fields &field, ConversationMap &value);
void describe(Fields &field, ConversationRows &value);
void describe(Fields &field, ConversationSource &value);
void describe(Fields &field, Departure &value);
void describe(Fields &field, DocumentHit &value);
void describe(Fields &field, Explanation &value);
void describe(Fields &field, Fallback &value);
void describe(Fields &field, FileDiff &value);
void describe(Fields &field, Finding &value);
void describe(Fields &field, Forgotten &value);
void describe(Fields &field, GitState &value);
void describe(Fields &field, Handoff &value);
void describe(Fields &field, HandoffChain &value);
void describe(Fields &field, HandoffDraft &value);
void describe(Fields &field, HandoffRequest &value);
void describe(Fields &field, IndexStatus &value);
void describe(Fields &field, Mark &value);
void describe(Fields &field, Message &value);
void describe(Fields &field, Parcel &value);
void describe(Fields &field, Passage &value);
void describe(Fields &field, PassageQuery &value);
void describe(Fields &field, Project &value);
void describe(Fields &field, ProjectView &value);
void describe(Fields &field, PullDraft &value);
void describe(Fields &field, PullRequest &value);
void describe(Fields &field, QuestDraft &value);
void describe(Fields &field, QuestFields &value);
void describe(Fields &field, QuestFilter &value);
void describe(Fields &field, QuestRow &value);
void describe(Fields &field, QuestView &value);
void describe(Fields &field, RecallHit &value);
void describe(Fields &field, RecallQuery &value);
void describe(Fields &field, Recollection &value);
void describe(Fields &field, Removal &value);
void describe(Fields &field, RepositoryMark &value);
void describe(Fields &field, ResumeQuery &value);
void describe(Fields &field, Resumption &value);
void describe(Fields &field, SearchHit &value);
void describe(Fields &field, Seat &value);
void describe(Fields &field, SessionLine &value);
void describe(Fields &field, SessionStatus &value);
void describe(Fields &field, ShownLine &value);
void describe(Fields &field, ShownLine::Span &value);
void describe(Fields &field, SourceWork &value);
void describe(Fields &field, Stowed &value);
void describe(Fields &field, StowedWork &value);
void describe(Fields &field, Successor &value);
void describe(Fields &field, Summary &value);
void describe(Fields &field, UsageLimit &value);
void describe(Fields &field, WaitingMessage &value);
void describe(Fields &field, WorkStatus &value);

/// The files of a host's draft that are on this machine. Its others start with that host's name.
QStringList attachedHere(const QuestDraft &draft);

} // namespace sq
