#pragma once

#include "digest/cutting.h"
#include "digest/verdict.h"
#include "git/repository.h"
#include "redact/redactor.h"
#include "transcript/conversation.h"

/// The record of a session. Each fact is a quotation with its line, or something that code can
/// prove. Its type is its kind; its texts are redacted, and are not yet Markdown.
namespace sq {

/// What a fact is to the session, which decides how much room it gets.
enum class Role {
    FirstRequest,
    LatestRequest,
    OtherWords,
    Plan,
    FinalMessage,
    PreviousTurn,
    OlderTurn,
    Compaction,
    Report,
    Step,
    Edit,
    File,
    Aside, ///< Of a fixed size.
};

struct Fact
{
    Role role = Role::Aside;
    quint32 index = 0; ///< Its place in the conversation.
    QString where;     ///< "L1234".
    int age = 0;       ///< Turns of substance that began after it.
    int turnsSince = 0;
    int editsSince = 0; ///< Edit calls in the project.
    bool inFocus = false;
};

struct Remark : Fact
{
    QString text;
};

struct Quote : Fact
{
    Cuttable text;
    QString title; ///< A plan's heading, or a sub-agent's task.
};

struct Words : Fact
{
    enum class How { Prompt, MidTurn, Declining, Answer, Goal, Plan };

    How how = How::Prompt;
    QString text;
    QString about;        ///< The question, option or call that they answer.
    QString meaning;      ///< Of the option that they pick.
    bool settles = false; ///< `about` leaves no doubt what they chose.
    bool isFiller = false;
    bool isShrunk = false; ///< A paste in them was cut.
    QStringList rules;     ///< Those of their sentences that state one.
    int rank = 0;          ///< The highest go first when room runs out.
};

/// A run of a test, a linter or a build.
struct Check : Fact
{
    QString command;
    QString folder; ///< Unless it ran in the project's own, or says where.
    QStringList keys;
    unsigned kinds = 0; ///< Of CheckKind.
    Verdict verdict = Verdict::NoResult;
    QStringList lines;      ///< Of its output: those that tell the verdict, most telling first.
    bool isCurrent = false; ///< No call that could have changed a file came after it.
    std::optional<Remark> comment; ///< What the agent said next, after a failure.
    QString goneAt;                ///< Where a rerun was clean.
};

/// A call, and how it went.
struct Deed : Fact
{
    /// Declined leaves open whether it had begun, as several agents' logs do.
    enum class Outcome { Done, Failed, NotRun, Declined, Interrupted, Background, NoResult };

    Tool tool = Tool::Other;
    QString name; ///< The tool's; empty for a command that is shown as it was typed.
    QString subject;
    QStringList includes; ///< The git commands in it, which a cut must not hide.
    Outcome outcome = Outcome::Done;
    QString output;
    std::optional<Check> check;
    bool byUser = false;
};

/// A message of the last turn, and the calls that followed it.
struct TurnStep : Quote
{
    bool byUser = false;
    QList<Deed> deeds;
};

enum class Ending {
    Replied,
    Unrecorded, ///< A short message is last, and nothing tells whether more was to come.
    Announced,  ///< A message is last that says what was to come.
    AmidCalls,
    Unanswered,
    Interrupted,
    ServerError,
};

struct Turn : Fact
{
    QString request;
    bool implementsPlan = false; ///< `request` is then the plan's title.
    Ending ending = Ending::Replied;
    int calls = 0;
    QList<Quote> replies; ///< The last, after the longest if that is much longer.
    QStringList edited;
    QStringList editedAgain; ///< Of the files that it edited or names, by later turns.
    QStringList commits;
    std::array<QStringList, 3> gitActs; ///< Before its edits, before its last commit, and after it.
    bool isSummarized = false;
    // Of an earlier turn:
    QString serverError;
    std::optional<Deed> failedLast; ///< Its last call, a command that failed and is no check.
};

struct FileChange : Fact
{
    enum class Source { EditTool, SubAgent, Shell, Staged, Uncommitted, Committed };
    enum class State { Changed, New, Removed, Moved, Restored, Gone, Rewound };

    QString folder; ///< Empty for the project's own.
    QString path;   ///< Within that, or absolute.
    QString given;  ///< As the call or git named it.
    Source source = Source::EditTool;
    State state = State::Changed;
    QString movedTo;
    int filesWithin = 0;                 ///< For a whole folder that git does not track.
    QStringList added, changed, removed; ///< Definitions, the latest first.
    int rank = 0;
};

struct Edit : Fact
{
    QString file;
    QStringList within;
    QString diff; ///< Whole. Empty if it is long, or a later edit changed its lines.
    int linesAdded = 0;
    int linesRemoved = 0;
    QStringList namesAdded;
    QStringList namesRemoved; ///< Those on no added line.
    bool endsConflict = false;
};

/// A file's last edit, of which a later read shows the old text again.
struct UndoneEdit
{
    QString file;
    QString editedAt;
    QString readAt;
};

struct Commit : Fact
{
    QString hash; ///< Empty if git did not print it.
    QString branch;
    QString folder; ///< Empty for the project's own.
    QString subject;
    QString fate; ///< Such as "undone at L12", if its hash may be in the branch no more.
};

struct Todo
{
    QString text;
    QString detail;
    bool inProgress = false;
};

struct TodoList : Fact
{
    QList<Todo> open;
    int done = 0;
    /// Its last items were under way, and the agent worked on and replied without updating it.
    bool wasLeftBehind = false;
    std::optional<Remark> calledOff;
};

/// Git's latest line that names a folder's branch.
struct BranchLine : Remark
{
    QString folder;
    int changedPaths = 0; ///< That a short status listed under it.
};

/// What git did and said in the project, as the transcript shows it.
struct History
{
    QList<Commit> commits;
    /// Pushes, resets, rebases and the like since the last commit, in words.
    QList<Remark> laterActs;

    std::optional<Remark> failedCommit; ///< With none after it.
    std::optional<Remark> conflict;     ///< With no end shown.
    QList<BranchLine> branches;
    QString branch;          ///< The one named last where the last edit was made.
    QStringList editedSince; ///< Files, with no commit call or status since that clears them.
};

/// Lists are in the session's order.
struct Facts
{
    QList<SessionFile> sources;
    QString title;
    QString root;      ///< The folder in which the session worked. Paths are relative to it.
    QString directory; ///< Where that work is now.
    std::optional<GitState> git;
    QString cutAt; ///< The last line that was read, if the later ones were left out.
    int turnCount = 0;
    int rewoundTurns = 0;
    int lostLines = 0;
    bool lacksEarlierPart = false;
    bool beganFromHandoff = false; ///< With no request of its own.

    /// The end of a custom agent's terminal. With it there are only words and git's files.
    std::optional<Remark> screen;

    QList<Words> words;
    int wordCount = 0; ///< Of all the user's messages, with those that `words` lacks.
    QList<Quote> plans;
    std::optional<Remark> planCalledOff;
    QStringList notInEdits; ///< Files and functions that a plan under way names.
    QList<Remark> tickets;

    QList<Turn> turns; ///< The earlier ones that could be shown.
    Turn last;
    QList<TurnStep> steps;
    std::optional<Remark> serverError;
    QList<Remark> questions;       ///< That nothing follows.
    std::optional<Quote> workLeft; ///< As the final message lists it.

    std::optional<Quote> compaction;
    QList<Quote> reports;
    QList<Remark> decisions;
    QList<Remark> deadEnds;
    QStringList resolutions;

    QList<Check> blockers;
    QList<Check> latestChecks; ///< Without the blockers.
    QList<Check> mended;
    QStringList passedKeys;
    std::optional<Fact> lastTest;
    QStringList editedSinceTest;

    QList<FileChange> files;
    int filesLeftOut = 0;
    QStringList unnamedEdits; ///< Where commands edited files that only git could list.
    QStringList filesRead;    ///< The latest first.
    QList<Edit> edits;
    QList<UndoneEdit> undone;
    History history;
    QList<Remark> links;
    std::optional<TodoList> todos;
    QList<Deed> jobs; ///< In the background, with no end recorded.
};

/// Reads a transcript for gatherFacts(): all of it, or up to the line reference `until`.
Result<Conversation> readForFacts(const SessionFile &file, const Cancel &cancel = {},
                                  const QString &until = {});

/// `directory` is where the work is now; the transcript's own is used if it is empty. Facts that
/// share rare words with `focus` are marked.
Facts gatherFacts(const Conversation &conversation, const QString &directory, const QString &focus,
                  Redactor &redactor);

/// "L12", or "L12 of part 2" for another of the conversation's files.
QString lineReference(const Entry &entry);

} // namespace sq
