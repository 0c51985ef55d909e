#pragma once

#include "digest/facts.h"
#include "digest/folders.h"
#include "digest/shell.h"
#include "digest/timeline.h"

/// The parts of gatherFacts().
namespace sq {

struct Utterance
{
    quint32 index = 0;
    std::string text;
    int ofItsShape = 1; ///< How many messages it stands for.
};

/// A shell call that builds, tests, lints, changes files or runs git.
struct Run
{
    quint32 index = 0;
    std::string line;
    std::vector<SimpleCommand> commands;
    QString folder; ///< Absolute.
};

/// An edit call that succeeded.
struct EditCall
{
    quint32 index = 0;
    QString path; ///< Absolute.
};

/// What each part works from.
class Gathering
{
public:
    Gathering(const Conversation &conversation, const QString &directory, const QString &focus,
              Redactor &redactor);

    const Entry &entry(quint32 index) const { return conversation.entries()[index]; }
    const Entry *outputOf(quint32 call) const { return conversation.outputOf(entry(call)); }
    Content load(quint32 index) const { return conversation.load(entry(index)); }
    std::string promptAt(quint32 index) const;
    bool succeeded(quint32 call) const;
    /// Where in the conversation its result stands, or else the call.
    quint32 resultOf(quint32 call) const;
    QString folderOf(const Run &run, const SimpleCommand &command) const;

    Fact factAt(quint32 index, Role role = Role::Aside) const;
    /// Redacted, with relative paths. A longer text keeps its two ends.
    QString clean(std::string_view text, size_t mostBytes) const;
    Remark remarkAt(quint32 index, std::string_view text, qsizetype room) const;
    /// The agent's message.
    Quote quoteAt(quint32 index, Role role) const;
    bool isInFocus(const QString &text) const;
    bool isInFocus(std::string_view text) const;
    /// An edited file's name, with its folder's if another has the same.
    QString nameOf(const QString &path) const;
    /// The names of the files that edit calls changed from a place on, the latest first.
    QStringList editedFrom(quint32 from, quint32 to = Entry::none) const;
    QStringList editedWhere(const std::function<bool(const EditCall &)> &counts) const;
    /// The user's next message, if it opens by dropping what was planned.
    std::optional<Remark> callingOff(quint32 index) const;

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    const Conversation &conversation;
    Redactor &redactor;
    const Timeline timeline;
    Folders folders;
    /// The messages worth reading closely: all of a usual session's; of a huge one the first, the
    /// latest, those with a cue and those of a rare shape.
    std::vector<Utterance> prompts;
    std::vector<Utterance> replies;
    std::vector<Run> runs;
    std::vector<EditCall> edits;  ///< Those of the project that are in the conversation's order.
    QHash<quint32, Check> checks; ///< By call, once gatherChecks() has run.
    QHash<quint32, QStringList> gitActs; ///< By call, once gatherHistory() has run.
    // NOLINTEND(misc-non-private-member-variables-in-classes)

private:
    void findRuns();
    void findEdits();
    void chooseFocusWords(const QString &focus);

    std::vector<quint32> m_editCalls; ///< A patch of several files counts once.
    QSet<size_t> m_focusWords;
    QHash<QString, QSet<QString>> m_pathsByName;
};

inline QString fileNameOf(const QString &path)
{
    return path.section('/', -1);
}

void gatherWords(const Gathering &from, Facts &facts);
void gatherPlans(const Gathering &from, Facts &facts);
void gatherChecks(Gathering &from, Facts &facts);
void gatherHistory(Gathering &from, Facts &facts);
void gatherTurns(const Gathering &from, Facts &facts);
void gatherLastTurn(const Gathering &from, Facts &facts);
void gatherStatements(const Gathering &from, Facts &facts);
void gatherTodos(const Gathering &from, Facts &facts);
void gatherFiles(const Gathering &from, Facts &facts);
void gatherEdits(const Gathering &from, Facts &facts);
void comparePlanWithEdits(const Gathering &from, Facts &facts);

} // namespace sq
