#pragma once

#include "agents/registry.h"
#include "base/files.h"
#include "store/context.h"
#include "store/database.h"
#include "support/paths.h"
#include "support/sessionwriter.h"

#include <QProcessEnvironment>
#include <QTemporaryDir>
#include <QTest>

#define CHECK_HAS(text, part) CHECK_CONTAINS(text, part, true)
#define CHECK_LACKS(text, part) CHECK_CONTAINS(text, part, false)
/// Evaluates the text once, and fails with both texts in the message.
#define CHECK_CONTAINS(text, part, wanted)                                                         \
    if (const QString checked(text); checked.contains(part) != (wanted))                           \
    QFAIL(qPrintable(QString(part) + ((wanted) ? " is not in:\n" : " is in:\n")                    \
                     + checked.left(3000)))

namespace sq::test {

/// The value, or the end of the test program: for steps that only set the scene.
template <typename T>
T must(Result<T> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    return unwrap(std::move(result));
}

template <typename T>
QString errorOf(const Result<T> &result)
{
    return result ? "(no error)" : result.error().message;
}

struct Ran
{
    int exitCode = 0;
    QString out;
    QString err;

    QJsonValue json() const;
    QString operator[](const char *field) const { return json()[field].toVariant().toString(); }
};

/// While it lives, this process has a temporary home, no keys, and a PATH with only system tools
/// and the agents that a test puts there. Afterwards nothing of it runs.
class Sandbox
{
public:
    explicit Sandbox(const QString &homeName = "sq");
    ~Sandbox();
    Q_DISABLE_COPY_MOVE(Sandbox)

    QString path(const QString &relative) const { return m_root + '/' + relative; }
    Installation installation() const;
    const Context &context() const;
    const Store &store() const { return context().store; }
    /// A connection of its own, to count, lock or damage with.
    Database &db() const;
    /// Renames the home, or copies it, and goes on with the new one.
    void moveHome(const QString &name, bool asCopy = false);
    void link(const QString &name, const QString &program) const;
    /// Puts the scripted agent on PATH under the names of all three.
    void useScriptedAgents() const;

    /// Puts a shell script on PATH in the place of a program, which it can run as `"$real"`.
    void wrap(const QString &name, const QString &script) const;
    /// An active quest of the scripted agent, once it is idle.
    QString running(const QString &title, const QStringList &flags = {}) const;

    Ran cli(const QStringList &arguments, const QString &directory = {},
            const QByteArray &input = {}) const;
    /// The same with --json; the test program ends if the command fails.
    Ran ok(const QStringList &arguments, const QString &directory = {}) const;
    /// With that much memory and a minute of CPU, and the file as its standard input.
    Ran capped(const QStringList &arguments, const QString &inputFile = "/dev/null",
               int megabytes = 600) const;
    QString git(const QString &directory, const QStringList &arguments) const;
    /// Shell lines; the test program ends if one fails.
    QString sh(const QString &directory, const QString &script) const;
    Ran tmux(const QStringList &arguments) const;

    /// A git repository with one commit, added as a project. Returns its folder.
    QString project(const QString &name = "app", const QString &workspace = "Work") const;
    /// A quest in the project "app". Returns its id.
    QString quest(const QString &title, const QStringList &flags = {}) const;
    /// An imported quest in the project "app", whose session is about an upload limit.
    QString source(const QString &name = "source") const;

    Quest stored(const QString &quest) const
    {
        return must(store().get<Quest>(quest.toLongLong()));
    }
    QString attention(const QString &quest) const
    {
        return ok({"quest", "show", quest})["attention"];
    }
    /// As the watcher has recorded it, which is what the window shows.
    Glance glance(const QString &quest) const
    {
        return must(store().findOrNew<Glance>(quest.toLongLong()));
    }
    QString description(const QString &quest) const
    {
        return must(store().get<Brief>(quest.toLongLong())).description;
    }
    QString delivery(const QString &handoff) const
    {
        return storedNameOf(must(store().get<Handoff>(handoff.toLongLong())).delivery).name;
    }
    QStringList handoffFiles() const;

    QString activity(const QString &quest) const
    {
        return ok({"quest", "show", quest})["activity"];
    }
    bool becomes(const QString &quest, const QString &activity) const;
    QString screen(const QString &quest) const;
    /// As the user would type: text, or with `press` a key by tmux's name for it.
    void type(const QString &quest, const QString &text) const;
    void press(const QString &quest, const QString &key) const;
    void say(const QString &quest, const QString &text) const;
    /// What the scripted agent has noted under this name: "launch", "prompt", "primer",
    /// "approved" or, in hex, "keys".
    QList<QJsonValue> agentLog(const QString &quest, const QString &name) const;

    /// The prompts that it has got.
    QStringList prompts(const QString &quest) const;
    /// The variables of its latest launch, as NAME=value.
    QStringList launchEnvironment(const QString &quest) const;
    QString log(const QString &quest) const { return cli({"quest", "show", quest}).out; }

private:
    QProcessEnvironment m_before = QProcessEnvironment::systemEnvironment();
    QTemporaryDir m_folder;
    QString m_root;
    QString m_homeName;
    mutable std::unique_ptr<Context> m_context;
    mutable std::unique_ptr<Database> m_database;
};

/// With no secrets of the user's own.
inline Redactor plainRedactor()
{
    return Redactor(OwnSecrets());
}
/// The format of the agent with this id.
const Format &formatOf(const QString &agent);
QString textOf(const QString &path);
void backdate(const QString &path, int days);
/// Runs the event loop until the condition holds. The limit only keeps a failure from hanging.
bool eventually(const std::function<bool()> &condition, int seconds = 40);

} // namespace sq::test
