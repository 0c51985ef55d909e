#pragma once

#include "base/result.h"
#include "redact/redacted.h"

#include <QJsonObject>

namespace sq {

/// What an agent tells `sidequest-cli hook --agent ID`.
struct HookEvent
{
    enum class Kind { Start, Resume, Prompt, Other };

    Kind kind = Kind::Other;
    QString resumeId;
    QString transcript;
    QString directory;
    QString prompt;
    std::optional<QString> failure; ///< Set if the turn ended in an error.
    qint64 contextWindow = 0;
};

/// Whose hook it is, by the variables that a launch sets. Both are 0 outside Sidequest.
struct HookCaller
{
    qint64 quest = 0;
    qint64 session = 0; ///< The one that it was launched for. Earlier releases set none.
};

struct HookReply
{
    Redacted primer;
    QString refusal; ///< If set, the prompt goes to no model, and the user is shown this.
};

/// The start-up hook in the user's own settings, which primes sessions started outside.
class OutsideHook
{
public:
    OutsideHook() = default;
    virtual ~OutsideHook() = default;
    Q_DISABLE_COPY_MOVE(OutsideHook)

    /// The `program` that it was set with, or an empty string.
    virtual Result<QString> program(const QString &configFolder) const = 0;
    /// `program` is the start of a shell command that runs sidequest-cli. Empty removes the hook.
    virtual Result<> set(const QString &configFolder, const QString &program) const = 0;
};

/// The way in which an agent calls Sidequest. By default in the form that several agents share, and
/// that resources/bridge.mjs speaks.
class Hooks
{
public:
    Hooks() = default;
    virtual ~Hooks() = default;
    Q_DISABLE_COPY_MOVE(Hooks)

    virtual HookEvent read(const QJsonObject &event) const;
    /// Empty if there is nothing to say.
    virtual QJsonObject write(const HookReply &reply) const;
    /// Whether what they answer to a session's start is sure to reach the model.
    virtual bool givesPrimer() const { return true; }
    virtual const OutsideHook *outside() const { return nullptr; }
};

/// The "hooks" of settings in that form, which run the shell command on each event.
QJsonObject hookSettings(const QString &command, const QStringList &events);

} // namespace sq
