#pragma once

#include <QtGlobal>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sq {

enum class Kind : quint8 {
    Prompt,  ///< The user's own words.
    Command, ///< A slash command that asks nothing of the agent.
    Reply,
    Call,
    Output,
    Compaction, ///< The agent's summary of what came before.
    Notice,     ///< From a sub-agent, a background task or a hook.
    Interrupt,
    ApiError,

    // Steps of an agent's log that say nothing themselves. They never reach a Conversation.
    Link,    ///< `id` follows from, or stands for, `parent`.
    Unqueue, ///< The queued prompt with this text, or else all, went back to the input.
    TurnEnd,
    Rewind, ///< To `id`, or by `parent` turns.
    Remove,
    Replace,
    Reset,
};

enum class Tool : quint8 {
    Other,
    Search,
    Agent,
    Question,
    Shell,
    Edit,
    Read,
    TodoList,
    TaskAdd,
    TaskUpdate,
    Plan,
};

using Flags = quint32;
enum Flag : Flags {
    Failed = 1 << 0,
    Declined = 1 << 1, ///< An output: the call was refused or stopped. A prompt: typed then.
    MidTurn = 1 << 2,
    Answer = 1 << 3,     ///< Chosen in one of the agent's question dialogs.
    NoExitCode = 1 << 4, ///< Only the text can tell how the command went.
    SubAgent = 1 << 5,
    Rewound = 1 << 6,
    Dropped = 1 << 7,   ///< A copy of something else.
    Secondary = 1 << 8, ///< The log may hold the same in a better form.
    Slash = 1 << 9,
    Closing = 1 << 10,    ///< A reply after which the agent recorded the end of its turn.
    Background = 1 << 11, ///< An output: the call goes on, as the job that `subject` names.
    EndsJob = 1 << 12,    ///< An output or notice: the job that `subject` names is over.
    Creates = 1 << 13,    ///< An edit, or its output.
    Removes = 1 << 14,    ///< An edit.
    Goal = 1 << 15,       ///< A prompt that the agent keeps as its objective, and logs repeatedly.
    Planned = 1 << 16,    ///< A message whose text is a plan. As a prompt, one that was approved.
    NotRun = 1 << 17,     ///< An output: the call never began, by the harness's or the user's word.
    ByUser = 1 << 18,     ///< A command that the user ran themselves.
    Commentary = 1 << 19, ///< A reply that the agent marked as said on the way.
    HadBegun = 1 << 20,   ///< A declined output: the call was stopped while it ran.
    OnScreen = 1 << 24,   ///< A reply that is a terminal's text, whoever wrote it.
};

/// Ids are kept as hashes; 0 is "none".
inline quint64 hashOf(std::string_view text)
{
    return text.empty() ? 0 : std::hash<std::string_view>()(text) | 1;
}

/// One place in a file, before and after an edit.
struct Hunk
{
    std::string before;
    std::string after;
    std::string scope; ///< A line further up, by which a patch finds the place.
};

struct DialogQuestion
{
    std::string id; ///< What its answer calls it.
    std::string text;
    std::vector<std::pair<std::string, std::string>> options; ///< Labels and what they mean.
};

/// What only a full reading gives, and only of some events.
struct Detail
{
    std::string description; ///< Of a command, by the agent.
    std::string directory;   ///< Where a call ran.
    std::vector<Hunk> hunks;
    bool writesWholeFile = false;
    std::string original; ///< An edit's output: the whole file as it was.
    std::vector<DialogQuestion> questions;
};

/// One thing that a line of a transcript says, in terms common to all agents.
struct Event
{
    Kind kind = Kind::Link;
    Tool tool = Tool::Other;
    Flags flags = 0;
    quint32 lineOffset = 0; ///< Within a record that spans lines.
    quint64 id = 0;
    quint64 parent = 0;
    quint64 call = 0;    ///< Joins a call and its output.
    std::string subject; ///< A call's command, path or task; an answer's question, or its id.
    std::string text;
    std::unique_ptr<Detail> detail;
};

struct Usage
{
    /// The same wherever a request's figures repeat, as in a fork's copy. 0 for running totals.
    quint64 reply = 0;
    qint64 spent = -1; ///< New input and output tokens.
    qint64 context = -1;
    qint64 window = 0;
    qint64 usualWindow = 0; ///< That of its model, which settings can change.
    /// A running total, if there is one beside `reply`. While it stands still, nothing was spent.
    qint64 total = 0;
};

/// How much an account has used of what it may use in some period.
struct UsageLimit
{
    qint64 usedPercent = 0;
    qint64 minutes = 0; ///< The period's length, if that is told.
    qint64 resets = 0;  ///< In milliseconds since 1970, like `seen`.
    qint64 seen = 0;

    bool operator==(const UsageLimit &) const = default;
};

/// Everything in one line of a transcript.
struct Record
{
    std::vector<Event> events;
    Usage usage;
    bool recognised = false; ///< It has the shape of this agent's records.
    bool bySubAgent = false;

    // Left empty by Depth::Skim.
    std::vector<Usage> earlierUsage; ///< If it holds several replies, of all but the last.
    std::vector<UsageLimit> limits;
    std::string sessionId;
    std::string directory;
    std::string branch;
    std::string title;
    bool titledByUser = false;
    std::string firstTime;
    std::string lastTime;
    /// The transcript that this one continues, and where.
    std::string baseId;
    qint64 baseEnd = 0;
};

/// Both depths give the same events; a skim leaves out the text of calls and outputs.
enum class Depth { Skim, Full };

} // namespace sq
