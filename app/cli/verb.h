#pragma once

#include "desk/desk.h"
#include "desk/json.h"

namespace sq::cli {

struct Option
{
    /// A Record is an id, or NAME:ID for one of a host.
    enum class Kind { Text, Number, Flag, List, Record };

    QString name; ///< "--title", "-m,--message", or "QUEST" for a positional argument.
    QString help;
    Kind kind = Kind::Text;
    bool required = false;
    QStringList choices;

    bool isPositional() const { return !name.startsWith('-'); }
    /// "title", "message" or "quest".
    QString key() const;
};

struct Output
{
    QJsonValue json; ///< Null for a verb that prints for itself.
    QString text;
    int exitCode = 0;
};

/// One use of a verb: its arguments by Option::key(), and where it works.
class Call
{
public:
    Call(QHash<QString, QStringList> arguments, const Cancel &cancel,
         std::optional<Asker> asker = {})
        : m_arguments(std::move(arguments)), m_cancel(cancel), m_desk(Desk::here(), cancel),
          m_asker(std::move(asker))
    {
    }

    bool has(const QString &key) const { return m_arguments.contains(key); }
    QString text(const QString &key) const { return m_arguments.value(key).value(0); }
    QStringList list(const QString &key) const { return m_arguments.value(key); }
    qint64 number(const QString &key, qint64 otherwise = 0) const
    {
        return has(key) ? text(key).toLongLong() : otherwise;
    }
    std::optional<QString> given(const QString &key) const
    {
        return has(key) ? std::optional(text(key)) : std::nullopt;
    }
    /// The text, or standard input if it is "-".
    QString textOrInput(const QString &key) const;

    /// The --wait argument, in milliseconds.
    int wait() const { return int(std::min<qint64>(number("wait", 10), 86'400) * 1000); }

    /// Turns each NAME:ID into an id, and finds the machine that the call is about: that of its
    /// first record, or else of --host.
    Result<> findHosts(const QList<Option> &options);
    /// The --host argument, or 0.
    qint64 host() const { return m_chosenHost; }
    /// The name of the host that it is about, or an empty string.
    QString hostName() const { return m_hostNames.value(m_host); }
    /// As the user would give it.
    QString reference(qint64 id) const { return referenceTo(m_hostNames.value(hostOf(id)), id); }

    /// On the machine that it is about.
    const Desk &desk() const { return m_desk; }
    const Cancel &cancel() const { return m_cancel; }
    /// Set if an agent calls through MCP.
    const std::optional<Asker> &asker() const { return m_asker; }
    /// Reports the stages on standard error.
    Progress progress() const;
    /// Prints what went wrong without stopping it, as the quest's log has it since this call began.
    Result<> printProblemsOf(qint64 quest) const;

    /// The QUEST argument, or the quest in whose terminal or shell this runs.
    Result<qint64> quest() const;
    /// The --agent argument, or the default agent.
    QString agent() const;
    /// The --project argument, or the project of the current directory.
    Result<Project> project() const;

private:
    QHash<QString, QStringList> m_arguments;
    Cancel m_cancel;
    Desk m_desk;
    std::optional<Asker> m_asker;
    qint64 m_host = 0;
    qint64 m_chosenHost = 0;
    QHash<qint64, QString> m_hostNames;
    qint64 m_began = QDateTime::currentMSecsSinceEpoch();
};

struct Verb
{
    QString name; ///< "quest create"
    QString help; ///< Empty for one that only Sidequest itself calls.
    QList<Option> options;
    std::function<Result<Output>(Call &)> run;

    Result<Output> invoke(Call &call) const;
};

QList<Verb> projectVerbs();
QList<Verb> hostVerbs();
QList<Verb> agentVerbs();
QList<Verb> questVerbs();
QList<Verb> workVerbs();
QList<Verb> handoffVerbs();
QList<Verb> messageVerbs();
QList<Verb> memoryVerbs();
QList<Verb> recallVerbs();
QList<Verb> systemVerbs();
QList<Verb> allVerbs();

/// Options that several verbs have.
Option questOption();
Option projectOption();
Option hostOption();
Option offlineOption();
Option waitOption();
Option nowOption();
/// It takes any name if agents.json cannot be read, so that the command can say why.
Option agentOption(const QString &name, const QString &help);

/// The quest in whose terminal this runs, or 0.
qint64 surroundingQuest();
void printOut(const QString &text);
void printError(const QString &line);
void printErrors(const QStringList &lines);
/// Stops at 16 MB, which is past every limit on what comes this way.
QByteArray readInput();
/// Rows as aligned columns.
QString table(const QList<QStringList> &rows);
QList<QStringList> rowsOf(const QList<Finding> &findings);

} // namespace sq::cli
