#pragma once

#include "digest/redactor.h"
#include "git/repository.h"
#include "transcript/conversation.h"

namespace sq {

/// Something that code found in a session. Its texts are redacted.
struct Fact
{
    QString text;
    QString where;         ///< "L1234".
    QString remark;        ///< How or when it came about.
    QString detail;        ///< A failure's error lines.
    double weight = 0;     ///< From 0 to 100. The lightest go first when room runs out.
    bool standing = false; ///< Words of the user's that go on binding later sessions.
};
using FactList = QList<Fact>;

/// What the whole session establishes, whoever writes the prose. Lists are in session order.
struct Facts
{
    QList<SessionFile> sources;
    QString title;
    int turns = 0;
    int rewoundTurns = 0;
    int lostLines = 0;
    bool lacksEarlierPart = false;

    FactList words;
    int wordsLeftOut = 0;
    FactList steps;
    FactList files;
    FactList rewoundFiles;
    FactList decisions;
    FactList deadEnds;
    FactList findings;
    FactList failures;
    FactList passes;            ///< Builds and tests whose latest run succeeded.
    QStringList passedCommands; ///< Keys of the commands whose latest run succeeded.
    FactList obstacles;         ///< What the agent says it waits for.
    FactList resolutions;       ///< What either side says is no longer in the way.
    FactList todos;
    FactList plannedSteps; ///< What the agent says comes next.
    FactList questions;
    std::optional<Fact> lastReply;
    std::optional<Fact> compaction;
    std::optional<Fact> plan;
    std::optional<Fact> ending; ///< An interruption or a server's error that came last.

    QString directory;
    std::optional<GitState> git;
};

/// Reads a transcript for gatherFacts().
Result<Conversation> readForFacts(const QString &path, const Cancel &cancel = {});

/// `directory` is where the work is now; the transcript's own is used if it is empty.
Facts gatherFacts(const Conversation &conversation, const QString &directory, Redactor &redactor);

/// A redacted name for the session: the agent's, or the start of the first prompt.
QString sessionTitle(const SessionFile &file);

/// "L12", or "L12 of part 2" for another of the conversation's files.
QString lineReference(const Entry &entry);

} // namespace sq
